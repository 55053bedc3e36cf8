#include "server/chat/view/game_json.h"
#include "server/chat/codes.h"
#include "server/chat/match.h"
#include "server/chat/view/buttons.h"
#include "server/chat/view/render.h"
#include "server/chat/view/show.h"

static void add_letters(cJSON *object, const char *name, const hm_alphabet *alphabet,
                        hm_letters letters) {
    hm_buffer cells = HM_BUFFER(HM_LETTERS_MAX + 1);
    for (const char *letter = hm_alphabet_cells(alphabet); *letter; letter++)
        hm_buffer_add_bytes(&cells, letter, (hm_letter(*letter) & letters) != 0);
    cJSON_AddStringToObject(object, name, show_capitals(alphabet, cells.text).text);
}

static void add_wrong_words(cJSON *object, const hm_game *game) {
    cJSON *words = cJSON_AddArrayToObject(object, "wrong_words");
    for (const hm_move *move = game->moves; move < game->moves + game->move_count; move++)
        if (game->mode == HM_PLAYER_GUESSES && hm_guessing_is_wrong_word(game, move))
            cJSON_AddItemToArray(
                words, cJSON_CreateString(show_capitals(game->alphabet, move->text.cells).text));
}

static cJSON *describe_challenge(const store_match *match) {
    const char *code = match->challenge;
    if (!code[0])
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    json_add_text(json, "code", show_code(code_is_daily(code) ? "" : code).text);
    cJSON_AddBoolToObject(json, "is_daily", code_is_daily(code));
    cJSON_AddBoolToObject(json, "is_race", match->is_race);
    json_add_count(json, "place", match->challenge_place);
    json_add_count(json, "size", match->challenge_size);
    return json;
}

static cJSON *describe(const store_match *match) {
    const hm_game *game = &match->game;
    static const char *const states[] = {
        [HM_PLAYING] = "playing", [HM_BOT_WON] = "bot_won", [HM_PLAYER_WON] = "player_won"};
    if (game->mode == HM_NO_GAME)
        return cJSON_CreateNull();
    const hm_alphabet *alphabet = game->alphabet;
    hm_position position = hm_game_position(game);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "mode",
                            game->mode == HM_BOT_GUESSES ? "bot_guesses" : "player_guesses");
    cJSON_AddStringToObject(json, "state", states[hm_game_result(game)]);
    cJSON_AddStringToObject(json, "board", show_board(match, &position.board).text);
    json_add_count(json, "lives", position.lives);
    json_add_count(json, "max_lives", game->lives);
    add_letters(json, "guessed", alphabet, position.guessed);
    add_letters(json, "missed", alphabet, hm_position_missed(&position));
    if (game->mode == HM_BOT_GUESSES) {
        json_add_text(json, "question", show_letter(alphabet, game->question).text);
        cJSON_AddStringToObject(json, "strategy", game->strategy->name);
    } else {
        cJSON_AddStringToObject(json, "level", hm_level_of(game->difficulty)->name);
        json_add_text(json, "category", hm_guessing_category(game));
        json_add_text(json, "secret",
                      hm_game_is_on(game) ? "" : show_board(match, &game->start).text);
        json_add_text(json, "topic", match->topic);
        json_add_count(json, "hint_cost", match_hint_cost(match));
        cJSON_AddItemToObject(json, "challenge", describe_challenge(match));
    }
    cJSON_AddStringToObject(json, "language", match->language);
    json_add_text(json, "clue", match->clue);
    json_add_text(json, "named", show_spelt(alphabet, match->named.cells, match->spelling).text);
    add_wrong_words(json, game);
    return json;
}

static void print_string(hm_buffer *out, const char *text) {
    char quoted[sizeof "\\u0000" * BUTTON_TEXT_SIZE];
    cJSON string = {.type = cJSON_String, .valuestring = (char *)text};
    hm_buffer_add(out,
                  cJSON_PrintPreallocated(&string, quoted, sizeof quoted, false) ? quoted : "null");
}

/* Printed without cJSON's nodes, since a keyboard would need more of them than all the rest. */
static void add_buttons(cJSON *object, const reply *reply) {
    hm_buffer out = hm_buffer_growing(LIMIT_DETAILS_BYTES);
    hm_buffer_add_char(&out, '[');
    for (const reply_button *each = reply->buttons; each < reply->buttons + reply->button_count;
         each++) {
        hm_buffer command = HM_BUFFER(BUTTON_TEXT_SIZE);
        hm_buffer_add_char(&command, '/');
        hm_buffer_add(&command, each->command);
        hm_buffer_add(&out, each > reply->buttons ? ",{\"label\":" : "{\"label\":");
        print_string(&out, each->label);
        hm_buffer_add(&out, ",\"command\":");
        print_string(&out, command.text);
        hm_buffer_add(&out, ",\"group\":");
        hm_buffer_add_number(&out, (int64_t)each->group);
        hm_buffer_add(&out, ",\"turn\":");
        hm_buffer_add_number(&out, reply->turn);
        hm_buffer_add_char(&out, '}');
    }
    hm_buffer_add_char(&out, ']');
    cJSON_AddRawToObject(object, "buttons", out.text);
    hm_buffer_free(&out);
}

void game_json_add_prose(cJSON *json, const char *name, const reply *reply, const char *omitted) {
    reply_style style = reply_plain;
    hm_copy(style.omitted, sizeof style.omitted, omitted);
    hm_buffer text = HM_BUFFER(LIMIT_REPLY_BYTES);
    reply_render(reply, &style, &text);
    cJSON_AddStringToObject(json, name, text.text);
}

cJSON *game_json_of(const store_conversation *conversation, const reply *reply) {
    cJSON *json = cJSON_CreateObject();
    game_json_add_prose(json, "reply", reply, "");
    game_json_add_prose(json, "chat", reply, (char[]){REPLY_PICTURE, '\0'});
    cJSON_AddBoolToObject(json, "is_move", reply->is_move);
    cJSON_AddItemToObject(json, "game", describe(&conversation->match));
    add_buttons(json, reply);
    json_add_count(json, "turn", conversation->turn);
    if (reply->code[0])
        cJSON_AddStringToObject(json, "code", reply->code);
    if (reply_find(reply, REPLY_TO_SHARE))
        cJSON_AddStringToObject(json, "share", reply_find(reply, REPLY_TO_SHARE));
    if (reply->details_name)
        cJSON_AddRawToObject(json, reply->details_name, reply->details.text);
    return json;
}
