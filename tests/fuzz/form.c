/* Forms and JSON: whatever is accepted holds only UTF-8, and whatever is not gets a 4xx. */
#include "server/request/fields.h"
#include "tests/fuzz/fuzz.h"

static void check_text(const cJSON *item) {
    for (; item; item = item->next) {
        assert(!item->string || hm_is_utf8(item->string, strlen(item->string)));
        assert(!item->valuestring || hm_is_utf8(item->valuestring, strlen(item->valuestring)));
        check_text(item->child);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int is_json = 0; is_json < 2; is_json++) {
        exchange exchange;
        exchange_init(&exchange, NULL);
        hm_buffer_add_bytes(&exchange.body, (const char *)data, size);
        if (is_json ? fields_read_json(&exchange)
                    : fields_read_form(&exchange, (const char *)data, size)) {
            fields_text(&exchange, "message.chat.id");
            check_text(exchange.fields);
        } else {
            assert(exchange.status / 100 == 4);
        }
        exchange_free(&exchange);
    }
    return 0;
}
