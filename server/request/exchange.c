#include "server/request/exchange.h"
#include "core/array.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

enum { RESPONSE_MAX = 1024 * 1024, USUAL_JSON_BYTES = 4096 };

void exchange_init(exchange *exchange, const service *service) {
    /* The rest is half of it, and is storage that is written before it is read. */
    memset(exchange, 0, (size_t)((char *)exchange->job.reply.parts - (char *)exchange));
    exchange->service = service;
    exchange->query = "";
    exchange->body = hm_buffer_growing(LIMIT_BODY_BYTES);
    exchange->long_text = hm_buffer_growing(LIMIT_CHALLENGE_BYTES);
    exchange->reply_to.address = hm_buffer_growing(LIMIT_HEADER_BYTES);
    exchange->response = hm_buffer_growing(RESPONSE_MAX);
}

void exchange_release_request(exchange *exchange) {
    hm_buffer_free(&exchange->body);
    cJSON_Delete(exchange->fields);
    exchange->fields = NULL;
}

void exchange_free(exchange *exchange) {
    exchange_release_request(exchange);
    reply_free(&exchange->job.reply);
    hm_buffer_free(&exchange->long_text);
    hm_buffer_free(&exchange->reply_to.address);
    hm_buffer_free(&exchange->response);
}

const char *exchange_header(const exchange *exchange, const char *name) {
    const char *value = exchange->find_header(exchange->headers, name);
    return value ? value : "";
}

bool exchange_has_media_type(const exchange *exchange, const char *type) {
    const char *header = exchange_header(exchange, "Content-Type");
    size_t length = strcspn(header, "; \t");
    return length == strlen(type) && strncasecmp(header, type, length) == 0;
}

hm_buffer *exchange_respond(exchange *exchange, const char *media_type) {
    exchange->status = STATUS_OK;
    exchange->media_type = media_type;
    hm_buffer_clear(&exchange->response);
    return &exchange->response;
}

void exchange_respond_json(exchange *exchange, cJSON *json) {
    char *text = cJSON_PrintBuffered(json, USUAL_JSON_BYTES, false);
    if (text) {
        hm_buffer_add(exchange_respond(exchange, MEDIA_JSON), text);
        hm_buffer_add_char(&exchange->response, '\n');
    } else {
        exchange_refuse_for_now(exchange, hm_status_text(HM_NO_MEMORY));
    }
    cJSON_free(text);
    cJSON_Delete(json);
}

bool exchange_refuse(exchange *exchange, unsigned status, const char *format, ...) {
    hm_buffer *body = exchange_respond(exchange, MEDIA_TEXT);
    exchange->status = status;
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(body, format, arguments);
    va_end(arguments);
    hm_buffer_add_char(body, '\n');
    return false;
}

bool exchange_refuse_for_now(exchange *exchange, const char *cause) {
    exchange_add_header(exchange, "Retry-After", "2");
    return exchange_refuse(exchange, STATUS_UNAVAILABLE, "Try again shortly: %s.", cause);
}

void exchange_add_header(exchange *exchange, const char *name, const char *value) {
    assert(exchange->response_header_count < COUNT_OF(exchange->response_headers));
    response_header *header = &exchange->response_headers[exchange->response_header_count++];
    header->name = name;
    hm_copy(header->value, sizeof header->value, value);
}
