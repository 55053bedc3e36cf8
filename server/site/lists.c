/* Reads a word list as a challenge would have it, so that the page can show what was read. */
#include "server/chat/challenges/challenge.h"
#include "server/chat/view/json.h"
#include "server/chat/view/show.h"
#include "server/request/fields.h"
#include "server/request/visitor.h"
#include "server/site/admission.h"
#include "server/site/site.h"

#include <string.h>

static cJSON *describe(const hm_list *list, hm_status status) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "count", (double)list->count);
    cJSON_AddNumberToObject(json, "most", STORE_SECRETS_MAX);
    cJSON *entries = cJSON_AddArrayToObject(json, "entries");
    for (size_t i = 0; status == HM_OK && i < list->count && i < STORE_SECRETS_MAX; i++) {
        cJSON *entry = json_add_object(entries);
        cJSON_AddStringToObject(entry, "word",
                                show_small(list->alphabet, list->entries[i].word).text);
        cJSON_AddStringToObject(entry, "spelling", list->entries[i].spelling);
        cJSON_AddStringToObject(
            entry, "capitals",
            show_spelt(list->alphabet, list->entries[i].word, list->entries[i].spelling).text);
        cJSON_AddStringToObject(entry, "clue", list->entries[i].clue);
        cJSON_AddStringToObject(entry, "category", list->entries[i].category);
    }
    if (list->skipped > 0) {
        cJSON *skipped = cJSON_AddObjectToObject(json, "skipped");
        cJSON_AddNumberToObject(skipped, "count", (double)list->skipped);
        cJSON_AddNumberToObject(skipped, "line", (double)list->first_skipped_line);
        cJSON_AddStringToObject(skipped, "text", list->first_skipped);
    }
    cJSON *notes = cJSON_AddArrayToObject(json, "notes");
    const hm_list_note *first = status == HM_OK ? list->warnings : &list->refusal;
    for (size_t i = 0; i < (status == HM_OK ? list->warning_count : 1); i++) {
        cJSON *note = json_add_object(notes);
        cJSON_AddStringToObject(note, "text", first[i].text);
        json_add_text(note, "option", first[i].option ? first[i].option : "");
    }
    return json;
}

/* Plain text is read as the chat would read it. A table, or UTF-16, is left as it is. */
static hm_status read_body(hm_list *list, const language *language, const hm_buffer *body,
                           const hm_list_options *options) {
    hm_buffer table = hm_buffer_growing(LIMIT_CHALLENGE_BYTES);
    if (options->format == HM_LIST_PLAIN && strlen(body->text) == body->length)
        challenge_tabulate(language, body->text, &table);
    const hm_buffer *source = table.length > 0 && !table.overflowed ? &table : body;
    hm_status status = hm_list_read(list, source->text, source->length, options);
    hm_buffer_free(&table);
    return status;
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
    const char *format = fields_optional(exchange, "format");
    const char *column = fields_optional(exchange, "column");
    hm_list_options options = {.format = strcmp(format, "csv") == 0   ? HM_LIST_CSV
                                         : strcmp(format, "tsv") == 0 ? HM_LIST_TSV
                                                                      : HM_LIST_PLAIN,
                               .column = column[0] ? column : NULL,
                               .alphabet = world->alphabet};
    hm_list list;
    hm_status status = read_body(&list, world->language, body, &options);
    exchange_add_header(exchange, "Cache-Control", "no-store");
    exchange_respond_json(exchange, describe(&list, status));
    hm_list_free(&list);
    return false;
}

const endpoint page_list_endpoint = {.name = "web", .is_part_of_page = true, .receive = read_list};
