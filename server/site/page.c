/* The page's JSON interface, which docs/openapi.json describes. */
#include "server/chat/codes.h"
#include "server/chat/games/define.h"
#include "server/chat/games/insight.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/people/settings.h"
#include "server/chat/view/game_json.h"
#include "server/content/readings.h"
#include "server/crypto.h"
#include "server/request/fields.h"
#include "server/request/visitor.h"
#include "server/site/admission.h"
#include "server/site/site.h"

#include <string.h>

static bool read_timezone(exchange *exchange) {
    const char *zone = exchange_header(exchange, "X-Timezone");
    return !zone || !zone[0] || timezone_read(zone, &exchange->job.message.utc_offset) ||
           exchange_refuse(exchange, STATUS_BAD_REQUEST,
                           "X-Timezone must be an offset from -12:00 to +14:00.");
}

/* The key is a digest, so that a copy of the database gives nobody a cookie. */
static bool admit(exchange *exchange, bool is_leaving) {
    exchange_add_header(exchange, "Cache-Control", "no-store");
    if (!visitor_is_from_this_site(exchange) || !admission_charge_large_body(exchange) ||
        !read_timezone(exchange))
        return false;
    hm_buffer address = hm_buffer_over(exchange->job.address, sizeof exchange->job.address);
    client_add_address(&address, &exchange->service->proxies, exchange->peer,
                       exchange_header(exchange, "X-Forwarded-For"));
    chat_set_languages(&exchange->job.message, exchange_header(exchange, "Accept-Language"));
    char token[VISITOR_TOKEN_LENGTH + 1];
    visitor_identify(exchange, is_leaving, token);
    hm_buffer digest = HM_BUFFER(VISITOR_TOKEN_LENGTH + 1);
    crypto_add_digest(&digest, token);
    return endpoint_set_player(exchange, &page_message_endpoint, TEXTS(digest.text));
}

static bool receive_look(exchange *exchange) {
    exchange->job.message.kind = MESSAGE_LOOK;
    return admit(exchange, false);
}

/* The next person at a shared device becomes a new visitor. Nothing of the last is deleted. */
static bool receive_leave(exchange *exchange) {
    exchange->job.message.kind = MESSAGE_LOOK;
    return admit(exchange, true);
}

static bool receive_message(exchange *exchange) {
    if (!admit(exchange, false))
        return false;
    /* No other site's form can send this type. */
    if (!exchange_has_media_type(exchange, MEDIA_JSON))
        return exchange_refuse(exchange, STATUS_WRONG_MEDIA_TYPE,
                               "The Content-Type must be " MEDIA_JSON ".");
    if (!fields_read_json(exchange))
        return false;
    const char *text = fields_text(exchange, "text");
    if (!text)
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "The field \"text\" is missing, or is not a string.");
    endpoint_set_text_or_list(exchange, text);
    if (cJSON_IsTrue(fields_at(exchange->fields, "is_lengths")))
        exchange->job.message.kind = MESSAGE_LENGTHS;
    const cJSON *turn = fields_at(exchange->fields, "turn");
    return !turn ||
           endpoint_set_turn(exchange, cJSON_IsNumber(turn) ? fields_text(exchange, "turn") : NULL);
}

static void add_readings(cJSON *json, const chat_world *world, const store_match *match,
                         hm_guess *guess) {
    hm_position position = hm_game_position(&match->game);
    readings readings;
    readings_find(&readings, &world->blocklist, world->solver, &position, match->denied);
    readings_discount(&readings.lost, guess->chances);
    for (const hm_reading *each = readings.all; each < readings.all + readings.count; each++) {
        cJSON *reading = cJSON_CreateObject();
        json_add_count(reading, "place", (int64_t)each->place + 1);
        json_add_text(reading, "word", show_small(world->alphabet, each->word.cells).text);
        json_add_chance(reading, "chance", each->chance);
        cJSON_AddItemToArray(json, reading);
    }
}

static void add_chances(cJSON *json, const chat_world *world, const store_match *match,
                        const readings_denied *lost, size_t *work_left) {
    const hm_game *game = &match->game;
    const hm_solver *solver = world->solver;
    cJSON *by_letter = cJSON_AddObjectToObject(json, "chances");
    cJSON *readings = cJSON_AddArrayToObject(json, "readings");
    hm_position position = hm_game_position(game);
    if (!hm_solver_pay(solver, game->strategy, &position, work_left))
        return;
    hm_guess guess;
    if (game->strategy->weighs_readings) {
        guess = game->strategy->guess(solver, &position);
        if (readings)
            add_readings(readings, world, match, &guess);
    } else if (game->strategy->falls_back_on_readings && !match->denied[0] &&
               !hm_dictionary_covers(hm_solver_dictionary(solver), &position)) {
        /* A name such as PIKACHU has better chances by reading than by spelling alone. */
        guess = hm_strategy_named("psychic")->guess(solver, &position);
    } else {
        hm_solver_chances(solver, &position, guess.chances);
        readings_discount(lost, guess.chances);
    }
    for (const char *letter = world->alphabet->cells; *letter; letter++)
        if (!(hm_letter(*letter) & position.guessed))
            json_add_chance(by_letter, show_letter(world->alphabet, *letter).text,
                            guess.chances[hm_letter_index(*letter)]);
}

static cJSON *describe_thinking(const chat_world *world, const store_match *match) {
    const hm_game *game = &match->game;
    if (game->mode != HM_BOT_GUESSES || !hm_game_is_on(game))
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    insight_examples examples = insight_fitting_words(world, match);
    json_add_count(json, "fitting", (int64_t)examples.fitting);
    cJSON_AddItemToObject(json, "examples",
                          json_of_words(world->alphabet, examples.words, examples.count));

    size_t work_left = LIMIT_THINKING_WORK;
    add_chances(json, world, match, &examples.lost, &work_left);

    bool is_known = insight_is_known(world, match);
    odds_tally tally;
    bool has_odds = is_known && odds_of_game(world->odds, game, match->denied, &work_left, &tally);
    cJSON_AddBoolToObject(json, "in_dictionary", is_known);
    cJSON_AddItemToObject(json, "win_percent",
                          has_odds ? cJSON_CreateNumber(odds_win_percent(&tally))
                                   : cJSON_CreateNull());
    return json;
}

static void add_record(cJSON *stats, const char *name, const store_record *record) {
    cJSON *json = cJSON_AddObjectToObject(stats, name);
    json_add_count(json, "played", record->played);
    json_add_count(json, "won", record->won);
    json_add_count(json, "streak", record->streak);
    json_add_count(json, "best_streak", record->best_streak);
}

static cJSON *describe_choices(const chat_world *world) {
    cJSON *json = cJSON_CreateObject();
    cJSON *levels = cJSON_AddObjectToObject(json, "levels");
    for (hm_difficulty level = 0; level < HM_LEVELS; level++)
        json_add_count(levels, hm_level_of(level)->name, hm_level_of(level)->lives);
    cJSON *strategies = cJSON_AddObjectToObject(json, "strategies");
    cJSON *opponents = cJSON_AddArrayToObject(json, "opponents");
    for (size_t i = 0; i < hm_strategy_count(); i++) {
        const hm_strategy *strategy = hm_strategy_at(i);
        cJSON_AddStringToObject(strategies, strategy->name,
                                catalogue_text(world->language, strategy->summary));
        bool is_offered = i == 0 || strategy->weighs_readings;
        if (opponents && is_offered &&
            (!strategy->needs_english || hm_alphabet_is_english(world->alphabet)))
            cJSON_AddItemToArray(opponents, cJSON_CreateString(strategy->name));
    }
    return json;
}

static void add_languages(cJSON *json, const chat_world *worlds, const chat_world *world) {
    cJSON_AddStringToObject(json, "language", world->language->code);
    cJSON *languages = cJSON_AddObjectToObject(json, "languages");
    for (const chat_world *each = worlds; each; each = each->next)
        cJSON_AddStringToObject(languages, each->language->code, each->language->name);
    const hm_alphabet *alphabet = world->alphabet;
    cJSON *letters = cJSON_AddObjectToObject(json, "alphabet");
    cJSON_AddStringToObject(letters, "name", alphabet->name);
    cJSON_AddStringToObject(letters, "capitals", show_capitals(alphabet, alphabet->cells).text);
    cJSON_AddStringToObject(letters, "small", show_small(alphabet, alphabet->cells).text);
}

static void add_lasting(cJSON *json, const store_rows *rows, int senders_offset) {
    cJSON *settings = cJSON_AddObjectToObject(json, "settings");
    json_add_text(settings, "name", rows->player.name);
    for (store_setting each = 0; each < STORE_SETTINGS; each++)
        json_add_text(settings, settings_name_of(each), settings_value(&rows->conversation, each));
    int offset = timezone_of(&rows->conversation.lasting, senders_offset);
    int64_t today = timezone_day(offset, rows->now);
    json_add_count(json, "daily_streak",
                   match_daily_streak(&rows->conversation.lasting, offset, today));
    const char *code = rows->conversation.match.challenge;
    cJSON *challenge = cJSON_GetObjectItem(cJSON_GetObjectItem(json, "game"), "challenge");
    if (cJSON_IsObject(challenge) && code_is_daily(code) && code_day(code) < today)
        cJSON_AddTrueToObject(challenge, "is_past");
}

/* The page draws the game and has buttons. It shows the verdict and the line to share on their own.
 */
static void add_prose(cJSON *json, const struct reply *reply) {
#define DRAWN REPLY_BLOCK, REPLY_PICTURE, REPLY_TIP, REPLY_STATUS
    game_json_add_prose(json, "summary", reply, (char[]){DRAWN, '\0'});
    game_json_add_prose(json, "note", reply,
                        (char[]){DRAWN, REPLY_VERDICT, REPLY_VERDICT_LINE, REPLY_TO_SHARE, '\0'});
}

/* The fixed phrase that holds for the game, so that the page need not look for it in the prose. */
static void add_verdict(cJSON *json, const language *language, const hm_game *game) {
    hm_buffer text = HM_BUFFER(sizeof(shown));
    if (game->question)
        hm_buffer_printf(&text, catalogue_text(language, "How about %s?"),
                         show_letter(game->alphabet, game->question).text);
    else if (game->mode != HM_NO_GAME && !hm_game_is_on(game))
        hm_buffer_add(
            &text,
            catalogue_text(language, hm_game_result(game) == HM_BOT_WON ? "I win!" : "You win!"));
    json_add_text(json, "verdict", text.text);
}

static void add_last_letter(cJSON *json, const hm_game *game) {
    char letter = '\0';
    for (const hm_move *move = game->moves; move < game->moves + game->move_count; move++)
        letter = move->letter ? move->letter : letter;
    json_add_text(json, "last_letter", letter ? show_letter(game->alphabet, letter).text : "");
}

static void respond_with_reply(exchange *exchange) {
    const job *job = &exchange->job;
    const store_rows *rows = &job->rows;
    const chat_world *world =
        world_current(exchange->service->worlds, &rows->conversation, job->message.languages);
    cJSON *json = game_json_of(&rows->conversation, &job->reply);
    add_prose(json, &job->reply);
    /* A game's last reply is in its language, though the next game need not be. */
    const chat_world *played =
        world_of_stored(exchange->service->worlds, rows->conversation.match.language,
                        rows->conversation.match.game.alphabet);
    add_verdict(json, (job->reply.is_move && played ? played : world)->language,
                &rows->conversation.match.game);
    json_add_text(json, "name", rows->player.name);
    json_add_text(json, "rematch", rows->conversation.match.rematch);
    cJSON_AddBoolToObject(json, "awaits_word", rows->conversation.match.awaits_word);
    cJSON_AddBoolToObject(json, "has_meaning", define_knows_last(world, &rows->conversation.match));
    cJSON_AddBoolToObject(json, "has_hint", player_guesses_has_hint(&rows->conversation.match));
    add_last_letter(json, &rows->conversation.match.game);
    cJSON_AddItemToObject(json, "thinking", describe_thinking(world, &rows->conversation.match));
    cJSON_AddStringToObject(json, "strategy", world_strategy(world, &rows->player)->name);
    cJSON *stats = cJSON_AddObjectToObject(json, "stats");
    add_record(stats, "bot_guesses", &rows->player.records[HM_BOT_GUESSES]);
    add_record(stats, "player_guesses", &rows->player.records[HM_PLAYER_GUESSES]);
    cJSON_AddItemToObject(json, "choices", describe_choices(world));
    add_lasting(json, rows, job->message.utc_offset);
    add_languages(json, exchange->service->worlds, world);
    exchange_respond_json(exchange, json);
}

static const chat_medium page = {.has_json = true, .has_one_chat = true};

const endpoint page_game_endpoint = {.name = "web",
                                     .medium = &page,
                                     .is_part_of_page = true,
                                     .understands_429 = true,
                                     .receive = receive_look,
                                     .reply = respond_with_reply};
const endpoint page_leave_endpoint = {.name = "web",
                                      .medium = &page,
                                      .is_part_of_page = true,
                                      .understands_429 = true,
                                      .receive = receive_leave,
                                      .reply = respond_with_reply};
const endpoint page_message_endpoint = {.name = "web",
                                        .medium = &page,
                                        .is_part_of_page = true,
                                        .understands_429 = true,
                                        .receive = receive_message,
                                        .reply = respond_with_reply};
