#include "server/request/game_json.h"
#include "server/chat/codes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/view/buttons.h"
#include "server/chat/view/show.h"

#include <string.h>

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
        if (hm_guessing_is_wrong_word(game, move))
            cJSON_AddItemToArray(
                words, cJSON_CreateString(show_capitals(game->alphabet, move->text.cells).text));
}

static cJSON *describe_challenge(const store_conversation *conversation) {
    const char *code = conversation->match.challenge;
    if (!code[0])
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    details_add_text(json, "code", show_code(code_is_daily(code) ? "" : code).text);
    cJSON_AddBoolToObject(json, "is_daily", code_is_daily(code));
    details_add_count(json, "place", conversation->match.challenge_place);
    details_add_count(json, "size", conversation->match.challenge_size);
    return json;
}

static cJSON *describe(const store_conversation *conversation) {
    const hm_game *game = &conversation->match.game;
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
    cJSON_AddStringToObject(
        json, "board",
        show_spelt(alphabet, position.board.cells, conversation->match.spelling).text);
    details_add_count(json, "lives", position.lives);
    details_add_count(json, "max_lives", game->lives);
    add_letters(json, "guessed", alphabet, position.guessed);
    add_letters(json, "missed", alphabet, hm_position_missed(&position));
    if (game->mode == HM_BOT_GUESSES) {
        details_add_text(json, "question", show_letter(alphabet, game->question).text);
        cJSON_AddStringToObject(json, "strategy", game->strategy->name);
    } else {
        cJSON_AddStringToObject(json, "level", hm_level_of(game->difficulty)->name);
        details_add_text(json, "category", hm_guessing_category(game));
        details_add_text(json, "secret",
                         show_spelt(alphabet, hm_game_is_on(game) ? "" : game->start.cells,
                                    conversation->match.spelling)
                             .text);
        details_add_text(json, "topic", conversation->match.topic);
        details_add_count(json, "hint_cost", player_guesses_hint_cost(game));
        cJSON_AddItemToObject(json, "challenge", describe_challenge(conversation));
    }
    cJSON_AddStringToObject(json, "language",
                            conversation->match.language[0] ? conversation->match.language
                                                            : language_english->code);
    details_add_text(json, "clue", conversation->match.clue);
    details_add_text(json, "named", show_capitals(alphabet, conversation->match.named.cells).text);
    add_wrong_words(json, game);
    return json;
}

static void add_buttons(cJSON *object, const hm_buffer *reply) {
    cJSON *buttons = cJSON_AddArrayToObject(object, "buttons");
    for (button button = {0}; buttons_next(reply, &button);) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "label", button.label);
        cJSON_AddStringToObject(json, "command", button.command);
        details_add_count(json, "group", (int64_t)button.group);
        details_add_count(json, "turn", button.turn);
        cJSON_AddItemToArray(buttons, json);
    }
}

cJSON *game_json_of(const job *job, const char *reply) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "reply", reply);
    cJSON_AddItemToObject(json, "game", describe(&job->rows.conversation));
    add_buttons(json, &job->reply);
    details_add_count(json, "turn", job->rows.conversation.turn);
    reply_part part = reply_find(&job->reply, REPLY_CODE);
    if (part.text) {
        hm_buffer code = HM_BUFFER(STORE_CODE_SIZE);
        hm_buffer_add_bytes(&code, part.text, part.length);
        cJSON_AddStringToObject(json, "code", code.text);
    }
    const chat_details *details = job->message.details;
    if (details && details->name)
        cJSON_AddRawToObject(json, details->name, details->json.text);
    return json;
}

cJSON *game_json_suggestions(const job *job) {
    cJSON *groups = cJSON_CreateArray();
    cJSON *group = NULL;
    for (button button = {0}; buttons_next(&job->reply, &button);) {
        if ((size_t)cJSON_GetArraySize(groups) <= button.group)
            cJSON_AddItemToArray(groups, group = cJSON_CreateArray());
        cJSON_AddItemToArray(group, cJSON_CreateString(button_as_typed(
                                        &button, &job->rows.conversation.match.game)));
    }
    return groups;
}
