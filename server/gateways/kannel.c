/* SMS through Kannel's post-url: the fields are in the query, and the message is the body. */
#include "server/gateways/gateways.h"
#include "server/gateways/sms.h"
#include "server/request/fields.h"
#include "server/request/token.h"

#include <string.h>

static bool receive(exchange *exchange) {
    if (!token_admits(exchange))
        return false;
    /* 8-bit data is no message. Any other status would send the phone a stock error. */
    if (exchange_has_media_type(exchange, "application/octet-stream")) {
        exchange_respond(exchange, MEDIA_TEXT);
        return false;
    }
    if (!fields_read_form(exchange, exchange->query, strlen(exchange->query)))
        return false;
    const char *sender = fields_required(exchange, "userkey");
    if (!sender)
        return false;
    const hm_buffer *body = &exchange->body;
    if (!hm_is_utf8(body->text, body->length))
        return exchange_refuse(
            exchange, STATUS_BAD_REQUEST,
            "The body is not UTF-8 text: set mo-recode = true in the smsbox group.");
    /* The query's copy has its spaces squeezed, and two spaces can part words. */
    chat_set_text(&exchange->job.message,
                  body->length ? body->text : fields_optional(exchange, "msg"));
    endpoint_set_delivery_id(exchange, fields_optional(exchange, "message_id"));
    return endpoint_set_player(exchange, &kannel_gateway, TEXTS(sender));
}

static void respond_with_reply(exchange *exchange) {
    hm_buffer *text = exchange_respond(exchange, MEDIA_TEXT);
    sms_render(&exchange->job, text);
    if (!sms_is_gsm(text->text))
        exchange_add_header(exchange, "X-Kannel-Coding", "2");
}

const endpoint kannel_gateway = {.name = "kannel",
                                 .medium = &sms_medium,
                                 .credential_name = TOKEN_NAME,
                                 .receive = receive,
                                 .reply = respond_with_reply};
