#include "server/chat/view/json.h"
#include "server/chat/view/show.h"

enum { NUMBER_SIZE = 24 };

void json_add_text(cJSON *object, const char *name, const char *text) {
    cJSON_AddItemToObjectCS(object, name, text[0] ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_add_count(cJSON *object, const char *name, int64_t count) {
    hm_buffer digits = HM_BUFFER(NUMBER_SIZE);
    hm_buffer_add_number(&digits, count);
    cJSON_AddItemToObjectCS(object, name, cJSON_CreateRaw(digits.text));
}

void json_add_chance(cJSON *object, const char *name, double chance) {
    hm_buffer digits = HM_BUFFER(NUMBER_SIZE);
    hm_buffer_printf(&digits, "%g", chance);
    cJSON_AddRawToObject(object, name, digits.text);
}

cJSON *json_add_object(cJSON *array) {
    cJSON *object = array ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(array, object);
    return object;
}

cJSON *json_of_words(const hm_alphabet *alphabet, const char *const *words, size_t count) {
    cJSON *json = cJSON_CreateArray();
    for (size_t i = 0; json && i < count; i++)
        cJSON_AddItemToArray(json, cJSON_CreateString(show_small(alphabet, words[i]).text));
    return json;
}

/* Printed without cJSON's nodes, since a class's results have thousands of figures. */
static void add_marks(cJSON *object, const char *marks) {
    store_total total = store_total_of(marks);
    json_add_count(object, "played", total.played);
    json_add_count(object, "solved", total.solved);
    json_add_count(object, "misses", total.misses);
    hm_buffer words = HM_BUFFER(STORE_SECRETS_MAX * sizeof "null" + 4);
    hm_buffer_add_char(&words, '[');
    for (const char *mark = marks; *mark; mark++) {
        hm_buffer_add(&words, mark > marks ? "," : "");
        if (*mark >= STORE_MARK_SOLVED)
            hm_buffer_add_count(&words, (size_t)(*mark - STORE_MARK_SOLVED));
        else
            hm_buffer_add(&words, *mark >= STORE_MARK_LOST ? "-1" : "null");
    }
    hm_buffer_add_char(&words, ']');
    cJSON_AddRawToObject(object, "words", words.text);
}

json_others json_count_others(const store_extras *extras) {
    json_others others = {.players = extras->player_count - (extras->own_rank > 0)};
    for (int64_t rank = 1; rank <= extras->player_count; rank++)
        others.solved += rank != extras->own_rank && extras->totals[rank - 1].solved > 0;
    /* Those who solved it come first, in order of their misses. */
    int64_t middle = (others.solved + 1) / 2;
    middle += extras->own_rank > 0 && extras->own_rank <= middle;
    others.median_misses = others.solved > 0 ? extras->totals[middle - 1].misses : 0;
    return others;
}

static void add_others(cJSON *json, json_others others) {
    json_add_count(json, "players", others.players);
    json_add_count(json, "solved", others.solved);
    json_add_count(json, "median_misses", others.median_misses);
}

static void add_standing(cJSON *json, const store_result *result, const blocklist *blocklist) {
    hm_buffer name = HM_BUFFER(STORE_NAME_SIZE + NUMBER_SIZE);
    if (!blocklist_catches_prose(blocklist, result->name))
        hm_buffer_add(&name, result->name);
    if (name.length > 0 && result->namesakes > 0)
        hm_buffer_printf(&name, " (%d)", result->namesakes + 1);
    json_add_text(json, "name", name.text);
    cJSON_AddBoolToObject(json, "is_own", result->is_own);
    json_add_count(json, "id", result->id);
    json_add_count(json, "done", store_total_of(result->marks).played);
    if (result->played_at)
        json_add_count(json, "played_at", result->played_at);
    else
        cJSON_AddNullToObject(json, "played_at");
    add_marks(json, result->marks);
}

cJSON *json_of_results(const store_extras *extras, const blocklist *blocklist,
                       const char *bot_marks, long first_rank, bool counts_others) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "is_closed", extras->challenge.is_closed);
    cJSON_AddBoolToObject(json, "may_manage", store_is_setters(&extras->challenge));
    json_add_count(json, "players", extras->player_count);
    json_add_count(json, "expires", extras->challenge.expires);
    cJSON *secrets = cJSON_AddArrayToObject(json, "secrets");
    for (int64_t i = 0; i < extras->challenge.size; i++) {
        cJSON *secret = json_add_object(secrets);
        json_add_text(secret, "secret",
                      show_as_spelt(extras->challenge.alphabet, extras->secrets[i].secret.cells,
                                    extras->secrets[i].spelling)
                          .text);
        json_add_text(secret, "clue", extras->secrets[i].clue);
    }
    add_marks(cJSON_AddObjectToObject(json, "bot"), bot_marks);
    add_marks(cJSON_AddObjectToObject(json, "own"), extras->result.marks);
    if (counts_others)
        add_others(cJSON_AddObjectToObject(json, "others"), json_count_others(extras));
    cJSON *standings = cJSON_AddArrayToObject(json, "standings");
    for (const store_result *each = extras->standings;
         each < extras->standings + extras->standing_count; each++, first_rank++) {
        if (!each->marks[0])
            continue;
        cJSON *standing = json_add_object(standings);
        json_add_count(standing, "rank", first_rank);
        add_standing(standing, each, blocklist);
    }
    return json;
}

cJSON *json_of_challenges(const store_extras *extras) {
    cJSON *json = cJSON_CreateArray();
    for (const store_challenge *each = extras->own; each < extras->own + extras->own_count;
         each++) {
        cJSON *challenge = json_add_object(json);
        cJSON_AddStringToObject(challenge, "code", show_code(each->code).text);
        json_add_text(challenge, "title", each->title);
        cJSON_AddBoolToObject(challenge, "is_closed", each->is_closed);
        json_add_count(challenge, "size", each->size);
        json_add_count(challenge, "expires", each->expires);
        cJSON_AddBoolToObject(challenge, "is_race", each->is_drawn);
    }
    return json;
}
