/* The page's text in a language. */
#include "server/content/catalogue.h"
#include "server/request/fields.h"
#include "server/site/admission.h"
#include "server/site/site.h"

#include <string.h>

/* In every language's rule for plurals, a larger count is like 100 plus its last two digits. */
enum { COUNTS_LISTED = 200 };
enum { CATALOGUE_COST = 10 };

const chat_world *page_world_asked_for(exchange *exchange) {
    if (!fields_read_form(exchange, exchange->query, strlen(exchange->query)))
        return NULL;
    const char *named = fields_optional(exchange, "language");
    return world_for(exchange->service->worlds,
                     named[0] ? named : exchange_header(exchange, "Accept-Language"));
}

static bool give_text(exchange *exchange) {
    const chat_world *world = page_world_asked_for(exchange);
    if (!world || !admission_charge(exchange, CATALOGUE_COST))
        return false;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "language", world->language->code);
    char plural_forms[COUNTS_LISTED + 1] = "";
    for (size_t count = 0; count < COUNTS_LISTED; count++)
        plural_forms[count] = (char)('0' + world->language->plural_form(count));
    cJSON_AddStringToObject(json, "plural_forms", plural_forms);
    cJSON *sentences = cJSON_AddObjectToObject(json, "sentences");
    catalogue_entry entry;
    for (size_t i = 0; catalogue_page_entry(world->language, i, &entry); i++) {
        cJSON *forms = cJSON_AddArrayToObject(sentences, entry.english);
        for (const char *form = entry.forms; forms && form < entry.end; form += strlen(form) + 1)
            cJSON_AddItemToArray(forms, cJSON_CreateString(form));
    }
    /* The strategies have the names that the chat gives them. */
    for (size_t i = 0; i < hm_strategy_count(); i++) {
        const char *english = hm_strategy_at(i)->name;
        const char *name = catalogue_text(world->language, english);
        cJSON_AddItemToObject(sentences, english, cJSON_CreateStringArray(&name, 1));
    }
    exchange_add_header(exchange, "Cache-Control", "private, no-cache");
    exchange_respond_json(exchange, json);
    return false;
}

const endpoint page_text_endpoint = {.name = "web", .is_part_of_page = true, .receive = give_text};
