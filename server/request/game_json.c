#include "server/request/game_json.h"
#include "server/chat/say/show.h"

#include <string.h>

static void add_letters(cJSON *object, const char *name, hm_letters letters) {
    hm_buffer text = HM_BUFFER(HM_ALPHABET + 1);
    for (int letter = 0; letter < HM_ALPHABET; letter++)
        if (letters >> letter & 1U)
            hm_buffer_add_char(&text, (char)('A' + letter));
    cJSON_AddStringToObject(object, name, text.text);
}

static void add_text_or_null(cJSON *object, const char *name, const char *text) {
    cJSON_AddItemToObject(object, name, text[0] ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static cJSON *describe(const hm_game *game) {
    static const char *const states[] = {
        [HM_PLAYING] = "playing", [HM_BOT_WON] = "bot_won", [HM_PLAYER_WON] = "player_won"};
    if (game->mode == HM_NO_GAME)
        return cJSON_CreateNull();
    hm_position position = hm_game_position(game);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "mode",
                            game->mode == HM_BOT_GUESSES ? "bot_guesses" : "player_guesses");
    cJSON_AddStringToObject(json, "state", states[hm_game_result(game)]);
    cJSON_AddStringToObject(json, "board", show_capitals(position.board.cells).text);
    cJSON_AddNumberToObject(json, "lives", position.lives);
    cJSON_AddNumberToObject(json, "max_lives", game->lives);
    add_letters(json, "guessed", position.guessed);
    add_letters(json, "missed", hm_position_missed(&position));
    if (game->mode == HM_BOT_GUESSES) {
        add_text_or_null(json, "question", (char[]){show_letter(game->question), '\0'});
        cJSON_AddStringToObject(json, "strategy", game->strategy->name);
    } else {
        cJSON_AddStringToObject(json, "level", hm_level_of(game->difficulty)->name);
        add_text_or_null(json, "category", hm_guessing_category(game));
        add_text_or_null(json, "secret",
                         show_capitals(hm_game_is_on(game) ? "" : game->start.cells).text);
    }
    return json;
}

cJSON *game_json_of(const job *job, const char *reply) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "reply", reply);
    cJSON_AddItemToObject(json, "game", describe(&job->rows.conversation.game));
    return json;
}

static cJSON *list_messages(const reply_part *part) {
    cJSON *json = cJSON_CreateArray();
    for (const char *at = part->text; at < part->text + part->length;
         at += strcspn(at, "|\n") + 1) {
        hm_buffer message = HM_BUFFER(HM_BOARD_MAX);
        hm_buffer_add_bytes(&message, at, strcspn(at, "|\n"));
        cJSON_AddItemToArray(json, cJSON_CreateString(message.text));
    }
    return json;
}

cJSON *game_json_suggestions(const hm_buffer *reply) {
    cJSON *groups = cJSON_CreateArray();
    for (reply_part part = {0}; reply_next(reply, &part);)
        if (part.kind == REPLY_SUGGESTIONS)
            cJSON_AddItemToArray(groups, list_messages(&part));
    return groups;
}
