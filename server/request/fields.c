#include "server/request/fields.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this a double no longer tells neighbouring ids apart. */
static const double exact_integer_max = 9007199254740991.0;

static int hex_value(char digit) {
    return digit <= '9' ? digit - '0' : (digit | ('a' - 'A')) - 'a' + 10;
}

static bool starts_with_hex(const char *text, int digits) {
    while (digits > 0 && isxdigit((unsigned char)*text++))
        digits--;
    return digits == 0;
}

/*
 * Decodes into `out`, terminates it and returns its length. As in browsers, a "%" without two hex
 * digits is itself.
 */
static size_t decode_form_text(char *out, const char *at, const char *end) {
    size_t length = 0;
    for (; at < end; at++) {
        if (*at == '%' && end - at > 2 && starts_with_hex(at + 1, 2)) {
            out[length++] = (char)(hex_value(at[1]) * 16 + hex_value(at[2]));
            at += 2;
        } else {
            out[length++] = (char)(*at == '+' ? ' ' : *at);
        }
    }
    out[length] = '\0';
    return length;
}

/* `scratch` has room for the field and two terminators. */
static bool add_form_field(exchange *exchange, const char *start, const char *end, char *scratch) {
    const char *equals = memchr(start, '=', (size_t)(end - start));
    size_t name_length = decode_form_text(scratch, start, equals ? equals : end);
    char *value = scratch + name_length + 1;
    size_t value_length = decode_form_text(value, equals ? equals + 1 : end, end);
    if (!hm_is_utf8(scratch, name_length) || !hm_is_utf8(value, value_length))
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "A field is not valid UTF-8 text, or holds a NUL.");
    return cJSON_AddStringToObject(exchange->fields, scratch, value) ||
           exchange_refuse_for_now(exchange, hm_status_text(HM_NO_MEMORY));
}

bool fields_read_form(exchange *exchange, const char *form, size_t length) {
    exchange->fields = cJSON_CreateObject();
    char *scratch = malloc(length + 2);
    if (!scratch)
        return exchange_refuse_for_now(exchange, hm_status_text(HM_NO_MEMORY));
    const char *end = form + length;
    bool is_read = true;
    for (size_t count = 0; is_read && form < end; count++) {
        const char *field_end = memchr(form, '&', (size_t)(end - form));
        field_end = field_end ? field_end : end;
        if (count == LIMIT_FORM_FIELDS)
            is_read = exchange_refuse(exchange, STATUS_TOO_LARGE,
                                      "The form has more than %d fields.", LIMIT_FORM_FIELDS);
        else if (field_end > form)
            is_read = add_form_field(exchange, form, field_end, scratch);
        form = field_end + 1;
    }
    free(scratch);
    return is_read;
}

/* cJSON silently cuts a string at \u0000, and reads an escape with bad hex digits as that. */
static const char *fault_of_escape(const char *digits) {
    if (!starts_with_hex(digits, 4))
        return "The body is not valid JSON: \\u needs four hex digits.";
    return memcmp(digits, "0000", 4) == 0 ? "A JSON string holds a NUL." : NULL;
}

/* Returns the end of the string that starts here, or NULL once it has refused the request. */
static const char *check_json_string(exchange *exchange, const char *at) {
    for (at++; *at && *at != '"'; at++) {
        if (*at != '\\' || !at[1])
            continue;
        const char *fault = *++at == 'u' ? fault_of_escape(at + 1) : NULL;
        if (fault) {
            exchange_refuse(exchange, STATUS_BAD_REQUEST, "%s", fault);
            return NULL;
        }
    }
    return *at ? at : at - 1;
}

/* cJSON would nest 1,000 deep, and allocate for any number of values. */
static bool check_json_text(exchange *exchange, const char *text) {
    int depth = 0;
    int values = 1;
    for (const char *at = text; *at; at++) {
        if (*at == '"') {
            at = check_json_string(exchange, at);
            if (!at)
                return false;
        } else if (*at == '}' || *at == ']') {
            depth--;
        } else if (*at == '{' || *at == '[' || *at == ',') {
            depth += *at != ',';
            if (depth > LIMIT_JSON_DEPTH)
                return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                                       "The JSON is nested more than %d deep.", LIMIT_JSON_DEPTH);
            if (++values > LIMIT_JSON_VALUES)
                return exchange_refuse(exchange, STATUS_TOO_LARGE,
                                       "The JSON has more than %d values.", LIMIT_JSON_VALUES);
        }
    }
    return true;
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
    return cJSON_IsObject(exchange->fields) ||
           exchange_refuse(exchange, STATUS_BAD_REQUEST, "The JSON must be an object.");
}

bool fields_unwrap_json(exchange *exchange, const char *name) {
    /* The body is no longer needed, and the decoded field is shorter than it. */
    hm_buffer_clear(&exchange->body);
    hm_buffer_add(&exchange->body, fields_optional(exchange, name));
    cJSON_Delete(exchange->fields);
    exchange->fields = NULL;
    return fields_read_json(exchange);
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

static const char *text_or_null(const cJSON *object, const char *path) {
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
    return text_or_null(exchange->fields, path);
}

const char *fields_text_in(const cJSON *object, const char *path) {
    const char *text = text_or_null(object, path);
    return text ? text : "";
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
    return fields_text_in(exchange->fields, path);
}
