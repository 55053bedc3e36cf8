#include "server/request/fields.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this a double no longer tells neighbouring ids apart. */
static const double exact_integer_max = 9007199254740991.0;

/* As in browsers, a "%" without two hex digits is itself. */
static void add_form_decoded(hm_buffer *out, const char *at, const char *end) {
    for (; at < end; at++) {
        if (*at == '%' && end - at > 2 && isxdigit((unsigned char)at[1]) &&
            isxdigit((unsigned char)at[2])) {
            hm_buffer_add_char(out, (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16));
            at += 2;
        } else {
            hm_buffer_add_bytes(out, *at == '+' ? " " : at, 1);
        }
    }
}

static bool add_form_field(exchange *exchange, const char *start, const char *end,
                           hm_buffer *scratch) {
    const char *equals = memchr(start, '=', (size_t)(end - start));
    hm_buffer_clear(scratch);
    add_form_decoded(scratch, start, equals ? equals : end);
    size_t name_length = scratch->length;
    hm_buffer_add_char(scratch, '\0');
    add_form_decoded(scratch, equals ? equals + 1 : end, end);
    if (scratch->overflowed)
        return exchange_refuse_for_now(exchange, hm_status_text(HM_NO_MEMORY));

    const char *value = scratch->text + name_length + 1;
    if (!hm_is_utf8(scratch->text, name_length) ||
        !hm_is_utf8(value, scratch->length - name_length - 1))
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "A field is not valid UTF-8 text, or holds a NUL.");
    return cJSON_AddStringToObject(exchange->fields, scratch->text, value) ||
           exchange_refuse_for_now(exchange, hm_status_text(HM_NO_MEMORY));
}

bool fields_read_form(exchange *exchange, const char *form, size_t length) {
    exchange->fields = cJSON_CreateObject();
    hm_buffer scratch = hm_buffer_growing(length + 1);
    const char *end = form + length;
    bool is_read = true;
    for (size_t count = 0; is_read && form < end; count++) {
        const char *field_end = memchr(form, '&', (size_t)(end - form));
        field_end = field_end ? field_end : end;
        if (count == LIMIT_FORM_FIELDS)
            is_read = exchange_refuse(exchange, STATUS_TOO_LARGE,
                                      "The form has more than %d fields.", LIMIT_FORM_FIELDS);
        else if (field_end > form)
            is_read = add_form_field(exchange, form, field_end, &scratch);
        form = field_end + 1;
    }
    hm_buffer_free(&scratch);
    return is_read;
}

/* What cJSON would let through: \u0000 silently cuts a string, and nesting goes 1,000 deep. */
static bool check_json_text(exchange *exchange, const char *text) {
    bool is_in_string = false;
    int depth = 0;
    for (const char *at = text; *at; at++) {
        if (is_in_string && strncmp(at, "\\u0000", 6) == 0)
            return exchange_refuse(exchange, STATUS_BAD_REQUEST, "A JSON string holds a NUL.");
        if (is_in_string && at[0] == '\\' && at[1] != '\0')
            at++;
        else if (*at == '"')
            is_in_string = !is_in_string;
        else if (!is_in_string)
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (depth > LIMIT_JSON_DEPTH)
            return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                                   "The JSON is nested more than %d deep.", LIMIT_JSON_DEPTH);
    }
    return true;
}

/* cJSON reads an escape with bad hex digits as \u0000, too. */
static bool has_bad_escape(const char *text) {
    for (const char *at = strchr(text, '\\'); at && at[1]; at = strchr(at + 2, '\\'))
        if (at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") < 4)
            return true;
    return false;
}

bool fields_read_json(exchange *exchange) {
    const hm_buffer *body = &exchange->body;
    if (!hm_is_utf8(body->text, body->length))
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "The body is not valid UTF-8 text, or holds a NUL.");
    if (!check_json_text(exchange, body->text))
        return false;
    const char *end = body->text;
    exchange->fields = cJSON_ParseWithLengthOpts(body->text, body->length + 1, &end, true);
    if (!exchange->fields)
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "The body is not valid JSON: it breaks near byte %td.",
                               end - body->text + 1);
    if (has_bad_escape(body->text))
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "The body is not valid JSON: \\u needs four hex digits.");
    return cJSON_IsObject(exchange->fields) ||
           exchange_refuse(exchange, STATUS_BAD_REQUEST, "The JSON must be an object.");
}

bool fields_read(exchange *exchange) {
    const hm_buffer *body = &exchange->body;
    if (exchange_has_media_type(exchange, MEDIA_JSON))
        return fields_read_json(exchange);
    if (!exchange_has_media_type(exchange, "application/x-www-form-urlencoded") &&
        !exchange_has_media_type(exchange, ""))
        return exchange_refuse(
            exchange, STATUS_WRONG_MEDIA_TYPE,
            "The Content-Type must be application/x-www-form-urlencoded or application/json.");
    if (body->text[0] == '{')
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "The body looks like JSON: send Content-Type: application/json.");
    return fields_read_form(exchange, body->text, body->length);
}

const cJSON *fields_at(const cJSON *object, const char *path) {
    size_t length = strcspn(path, ".");
    const cJSON *member = object && cJSON_IsObject(object) ? object->child : NULL;
    while (member && (strncmp(member->string, path, length) != 0 || member->string[length]))
        member = member->next;
    return path[length] ? fields_at(member, path + length + 1) : member;
}

const char *fields_member_text(const cJSON *object, const char *path) {
    cJSON *member = (cJSON *)fields_at(object, path);
    if (cJSON_IsNumber(member) && !member->valuestring) {
        double number = member->valuedouble;
        if (number > exact_integer_max || number < -exact_integer_max ||
            number != (double)(long long)number)
            return NULL;
        /* cJSON_Delete frees any member's `valuestring`. */
        hm_buffer digits = HM_BUFFER(24);
        hm_buffer_printf(&digits, "%lld", (long long)number);
        member->valuestring = strdup(digits.text);
    }
    return member ? member->valuestring : NULL;
}

const char *fields_text(const exchange *exchange, const char *path) {
    return fields_member_text(exchange->fields, path);
}

const char *fields_first(const exchange *exchange, const char *const *paths) {
    const char *found = NULL;
    for (; *paths && !(found && found[0]); paths++) {
        const char *text = fields_text(exchange, *paths);
        found = text ? text : found;
    }
    return found;
}

const char *fields_required(exchange *exchange, const char *path) {
    const char *text = fields_text(exchange, path);
    if (text && text[0])
        return text;
    exchange_refuse(exchange, STATUS_BAD_REQUEST, "The field \"%s\" is missing or empty.", path);
    return NULL;
}

const char *fields_optional(const exchange *exchange, const char *path) {
    const char *text = fields_text(exchange, path);
    return text ? text : "";
}
