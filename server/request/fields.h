/*
 * Decodes a request's fields. A form and JSON both become a cJSON object, in which every name and
 * string is UTF-8 with no NUL. A gateway asks for them once it has checked the caller.
 *
 * Whatever returns false has refused the request, and named the cause.
 */
#ifndef SERVER_REQUEST_FIELDS_H
#define SERVER_REQUEST_FIELDS_H

#include "server/request/exchange.h"

/* Decodes the body, as its media type says, into the exchange's `fields`. */
bool fields_read(exchange *exchange);
bool fields_read_form(exchange *exchange, const char *form, size_t length);
bool fields_read_json(exchange *exchange);
/* Replaces the fields with those of the JSON that one of them holds. */
bool fields_unwrap_json(exchange *exchange, const char *name);

/* The member at a path such as "message.chat.id", or NULL. Names are case-sensitive. */
const cJSON *fields_at(const cJSON *object, const char *path);

/*
 * The text at a path, or NULL if there is none. A whole number is turned into its digits, exactly,
 * since ids come as either.
 */
const char *fields_text(const exchange *exchange, const char *path);
/* The first of these paths whose text is not empty; "" if they all are; NULL if none is there. */
const char *fields_first(const exchange *exchange, const char *const *paths);
/* The text at a path. If it is missing or empty, this refuses the request and returns NULL. */
const char *fields_required(exchange *exchange, const char *path);
/* The text at a path, or "". */
const char *fields_optional(const exchange *exchange, const char *path);
const char *fields_text_in(const cJSON *object, const char *path);

#endif
