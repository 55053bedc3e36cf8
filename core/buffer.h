/* Writing to an hm_buffer, and other helpers for bounded text. */
#ifndef CORE_BUFFER_H
#define CORE_BUFFER_H

#include "core/hangman.h"

#include <stdarg.h>

#define HM_PRINTF(string, first) __attribute__((format(printf, string, first)))

/* Empties the buffer and opens it again, keeping its storage. */
void hm_buffer_clear(hm_buffer *buffer);
/* Adds terminated text. */
void hm_buffer_add(hm_buffer *buffer, const char *text);
/* Adds `length` bytes, which need not be terminated. */
void hm_buffer_add_bytes(hm_buffer *buffer, const char *bytes, size_t length);
/* Adds one byte. */
void hm_buffer_add_char(hm_buffer *buffer, char character);
/* Adds a number's digits, at a fraction of printf's cost. */
void hm_buffer_add_number(hm_buffer *buffer, int64_t number);
/* Adds a count with its thousands marked, as in 101,666. */
void hm_buffer_add_count(hm_buffer *buffer, size_t count);
/* Adds what printf would print. */
void hm_buffer_printf(hm_buffer *buffer, const char *format, ...) HM_PRINTF(2, 3);
/* Adds what vprintf would print. */
void hm_buffer_vprintf(hm_buffer *buffer, const char *format, va_list arguments) HM_PRINTF(2, 0);

/* Copies text into `size` bytes. Returns false if it had to be cut. */
bool hm_copy(char *storage, size_t size, const char *text);

/* Whether the bytes are UTF-8 with no NUL among them. */
bool hm_is_utf8(const char *bytes, size_t length);

#endif
