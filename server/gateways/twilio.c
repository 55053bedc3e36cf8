/* SMS and WhatsApp through Twilio: a signed form in, TwiML out. */
#include "server/chat/text.h"
#include "server/chat/view/render.h"
#include "server/crypto.h"
#include "server/gateways/gateways.h"
#include "server/gateways/sms.h"
#include "server/request/fields.h"
#include "server/request/url.h"

#include <stdlib.h>
#include <string.h>

static const chat_medium whatsapp = {0};

static const char *check_settings(const service *service, const char *credential) {
    (void)credential;
    return service->public_url ? NULL
                               : "it needs HANGBOT_PUBLIC_URL too, since Twilio signs the URL";
}

static int compare_fields(const void *one, const void *other) {
    const cJSON *first = *(const cJSON *const *)one;
    const cJSON *second = *(const cJSON *const *)other;
    int order = strcmp(first->string, second->string);
    return order != 0 ? order : strcmp(first->valuestring, second->valuestring);
}

/* Each distinct name and value, in order. */
static void add_sorted_fields(hm_buffer *out, const cJSON *form) {
    const cJSON *fields[LIMIT_FORM_FIELDS];
    size_t count = 0;
    for (const cJSON *field = form ? form->child : NULL; field; field = field->next)
        fields[count++] = field;
    qsort(fields, count, sizeof(const cJSON *), compare_fields);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_fields(&fields[i - 1], &fields[i]) != 0)
            hm_buffer_printf(out, "%s%s", fields[i]->string, fields[i]->valuestring);
}

/* The URL comes from the settings, since behind a proxy the request's own is not the one signed. */
static bool is_signed(const exchange *exchange, bool with_port) {
    url_parts url;
    url_parse(exchange->service->public_url, &url);
    hm_buffer text = hm_buffer_growing(URL_SIZE + LIMIT_HEADER_BYTES + LIMIT_BODY_BYTES);
    url_add_origin(&text, &url, with_port);
    hm_buffer_printf(&text, "%s%s%s%s", url.path, exchange->path, exchange->query[0] ? "?" : "",
                     exchange->query);
    add_sorted_fields(&text, exchange->fields);
    bool matches = crypto_is_sha1_base64(exchange_header(exchange, "X-Twilio-Signature"),
                                         exchange->credential, &text);
    hm_buffer_free(&text);
    return matches;
}

static void respond(exchange *exchange, const hm_buffer *text) {
    hm_buffer *xml = exchange_respond(exchange, "text/xml; charset=utf-8");
    hm_buffer_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><Response>");
    if (text && text->length > 0) {
        hm_buffer_add(xml, "<Message>");
        reply_escape_markup(xml, text->text, text->length);
        hm_buffer_add(xml, "</Message>");
    }
    hm_buffer_add(xml, "</Response>");
}

/* Delivery reports have no body, and pictures an empty one. Twilio passes on opt-outs too. */
static bool is_for_the_bot(const exchange *exchange, const char *body) {
    if (!body || (!body[0] && strtol(fields_optional(exchange, "NumMedia"), NULL, 10) > 0))
        return false;
    if (strlen(body) > LIMIT_MESSAGE_BYTES)
        return true;
    chat_text text;
    text_read(&text, NULL, body);
    return exchange->job.message.medium == &whatsapp || strpbrk(text.whole, "_-*") ||
           !text_is_any(text.whole, TEXT_SMS_OPT_OUTS);
}

static bool receive(exchange *exchange) {
    if (!fields_read_form(exchange, exchange->body.text, exchange->body.length))
        return false;
    if (!is_signed(exchange, false) && !is_signed(exchange, true))
        return exchange_refuse(exchange, STATUS_FORBIDDEN,
                               "X-Twilio-Signature is missing or wrong. Check the auth token, and "
                               "that the webhook's URL is HANGBOT_PUBLIC_URL and /twilio.");
    const char *sender = fields_required(exchange, "From");
    if (!sender)
        return false;
    exchange->job.message.medium = strncmp(sender, "whatsapp:", 9) == 0 ? &whatsapp : &sms_medium;
    const char *body = fields_text(exchange, "Body");
    if (!is_for_the_bot(exchange, body)) {
        respond(exchange, NULL);
        return false;
    }
    chat_set_text(&exchange->job.message, body);
    endpoint_set_delivery_id(exchange, fields_optional(exchange, "MessageSid"));
    return endpoint_set_player(exchange, &twilio_gateway, TEXTS(sender));
}

static void respond_with_reply(exchange *exchange) {
    hm_buffer text = HM_BUFFER(LIMIT_REPLY_BYTES);
    if (exchange->job.message.medium == &whatsapp && exchange->job.result == JOB_DONE)
        reply_render(&exchange->job.reply, &reply_markdown, &text);
    else
        sms_render(&exchange->job, &text);
    respond(exchange, &text);
}

const endpoint twilio_gateway = {.name = "twilio",
                                 .credential_name = "HANGBOT_TWILIO_AUTH_TOKEN",
                                 .is_off_without_credential = true,
                                 .check_settings = check_settings,
                                 .receive = receive,
                                 .reply = respond_with_reply};
