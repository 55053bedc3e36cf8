/* Reads a word list as a challenge would have it, so that the page can show what was read. */
#include "server/chat/challenges/word_list.h"
#include "server/chat/view/json.h"
#include "server/chat/view/show.h"
#include "server/request/fields.h"
#include "server/request/visitor.h"
#include "server/site/admission.h"
#include "server/site/site.h"

#include <string.h>

enum { ENCODINGS = 3, TITLE_WORDS = 3 };

static void add_entries(cJSON *json, const hm_alphabet *alphabet, const store_secret *secrets,
                        size_t count) {
    hm_buffer title = HM_BUFFER(STORE_TITLE_SIZE);
    cJSON *entries = cJSON_AddArrayToObject(json, "entries");
    for (size_t i = 0; i < count && i < STORE_SECRETS_MAX; i++) {
        const store_secret *each = &secrets[i];
        shown capitals = show_as_spelt(alphabet, each->secret.cells, each->spelling);
        cJSON *entry = json_add_object(entries);
        cJSON_AddStringToObject(entry, "word", show_small(alphabet, each->secret.cells).text);
        cJSON_AddStringToObject(entry, "spelling", each->spelling);
        cJSON_AddStringToObject(entry, "capitals", capitals.text);
        cJSON_AddStringToObject(entry, "clue", each->clue);
        cJSON_AddStringToObject(entry, "category", each->category);
        if (i < TITLE_WORDS)
            hm_buffer_printf(&title, "%s%s", i > 0 ? ", " : "", capitals.text);
    }
    cJSON_AddStringToObject(json, "title", title.text);
}

static void add_set_aside(cJSON *json, const word_list *list) {
    cJSON *lines = cJSON_AddArrayToObject(json, "set_aside");
    cJSON *skipped = NULL;
    size_t faults = list->set_aside_total - list->set_aside_count;
    for (size_t i = 0; i < list->set_aside_count; i++) {
        const word_list_aside *each = &list->set_aside[i];
        cJSON *line = json_add_object(lines);
        cJSON_AddNumberToObject(line, "line", (double)each->line);
        cJSON_AddStringToObject(line, "text", each->text);
        if (each->is_fault && !skipped)
            cJSON_AddItemToObject(json, "skipped", skipped = cJSON_Duplicate(line, true));
        cJSON_AddStringToObject(line, "cause", each->cause);
        faults += each->is_fault;
    }
    if (skipped)
        cJSON_AddNumberToObject(skipped, "count", (double)faults);
    cJSON_AddNumberToObject(json, "set_aside_count", (double)list->set_aside_total);
}

static void add_problem(cJSON *json, const word_list *list) {
    cJSON *notes = cJSON_AddArrayToObject(json, "notes");
    const char *problem = list->doubt ? list->doubt : list->problem;
    if (problem[0])
        cJSON_AddStringToObject(json, "problem", problem);
    if (list->refused == HM_REFUSED_NOT)
        return;
    cJSON *note = json_add_object(notes);
    cJSON_AddStringToObject(note, "text", problem);
    bool is_of_column =
        list->refused == HM_REFUSED_NO_SUCH_COLUMN || list->refused == HM_REFUSED_UNCLEAR_COLUMN;
    json_add_text(note, "option",
                  list->refused == HM_REFUSED_ENCODING ? "encoding"
                  : is_of_column                       ? "column"
                                                       : "");
}

static bool read_list(exchange *exchange) {
    const hm_buffer *body = &exchange->body;
    const chat_world *world =
        visitor_is_from_this_site(exchange) ? page_world_asked_for(exchange) : NULL;
    if (!world || !admission_charge(exchange, quotas_cost_of_reading(body->length)))
        return false;
    if (!chat_may_be_list(body->text, body->length))
        return exchange_refuse(
            exchange, STATUS_TOO_LARGE,
            "That list is too long: a challenge holds up to %d words, in %d KiB.",
            STORE_SECRETS_MAX, LIMIT_CHALLENGE_BYTES / 1024);
    /* Those in which spreadsheets save. A visitor can't have iconv load any other. */
    const char *const encodings[ENCODINGS] = {hm_alphabet_encoding(world->alphabet), "MACINTOSH",
                                              "UTF-16LE"};
    const char *column = fields_optional(exchange, "column");
    const char *encoding = fields_optional(exchange, "encoding");
    word_list_source source = {body->text, body->length, column[0] ? column : NULL, NULL};
    for (size_t i = 0; i < ENCODINGS; i++)
        if (strcasecmp(encoding, encodings[i]) == 0)
            source.encoding = encodings[i];
    if (encoding[0] && !source.encoding)
        return exchange_refuse(exchange, STATUS_BAD_REQUEST, "The encoding must be %s, %s or %s.",
                               encodings[0], encodings[1], encodings[2]);
    word_list list;
    store_secret secrets[STORE_SECRETS_MAX];
    word_list_read(&list, secrets, world, &source);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "count", (double)list.count);
    cJSON_AddNumberToObject(json, "most", STORE_SECRETS_MAX);
    add_entries(json, world->alphabet, secrets, list.count);
    add_set_aside(json, &list);
    add_problem(json, &list);
    if (source.encoding || list.refused == HM_REFUSED_ENCODING)
        cJSON_AddItemToObject(json, "encodings", cJSON_CreateStringArray(encodings, ENCODINGS));
    exchange_add_header(exchange, "Cache-Control", "no-store");
    exchange_respond_json(exchange, json);
    return false;
}

const endpoint page_list_endpoint = {.name = "web", .is_part_of_page = true, .receive = read_list};
