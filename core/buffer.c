#include "core/buffer.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256, CHARACTER_BYTES_MAX = 4 };

hm_buffer hm_buffer_over(char *storage, size_t size) {
    assert(size > 0);
    storage[0] = '\0';
    return (hm_buffer){.text = storage, .capacity = size - 1, .limit = size - 1};
}

hm_buffer hm_buffer_growing(size_t limit) {
    /* With no capacity, nothing is ever written to the literal. */
    return (hm_buffer){.text = (char *)"", .limit = limit};
}

void hm_buffer_free(hm_buffer *buffer) {
    if (buffer->on_heap)
        free(buffer->text);
    *buffer = hm_buffer_growing(buffer->limit);
}

void hm_buffer_clear(hm_buffer *buffer) {
    if (buffer->length > 0)
        buffer->text[0] = '\0';
    buffer->length = 0;
    buffer->overflowed = false;
}

/* Grows the buffer as far as it may, and returns how many of `wanted` more bytes now fit. */
static size_t make_room(hm_buffer *buffer, size_t wanted) {
    if (buffer->overflowed)
        return 0;
    if (wanted > buffer->capacity - buffer->length && buffer->capacity < buffer->limit) {
        size_t capacity = buffer->capacity + buffer->capacity / 2 + wanted + FIRST_CAPACITY;
        if (capacity > buffer->limit)
            capacity = buffer->limit;
        char *text = realloc(buffer->on_heap ? buffer->text : NULL, capacity + 1);
        if (text) {
            text[buffer->length] = '\0';
            buffer->text = text;
            buffer->capacity = capacity;
            buffer->on_heap = true;
        }
    }
    size_t room = buffer->capacity - buffer->length;
    buffer->overflowed = wanted > room;
    return wanted > room ? room : wanted;
}

/* How many of the last bytes begin a UTF-8 character without finishing it. */
static size_t unfinished_length(const char *text, size_t length) {
    for (size_t count = 1; count <= length && count < CHARACTER_BYTES_MAX; count++) {
        unsigned char byte = (unsigned char)text[length - count];
        if ((byte & 0xc0U) == 0x80)
            continue;
        /* Bytes from 0xf8 on are no part of UTF-8: each is a whole cell (HM_SPARE_CELLS). */
        size_t needed = byte < 0x80 || byte >= 0xf8 ? 1 : byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2;
        return count < needed ? count : 0;
    }
    return 0;
}

/*
 * Takes in `length` bytes just written. A character that an overflow has cut is dropped whole, even
 * if its first bytes came in earlier pieces.
 */
static void advance(hm_buffer *buffer, size_t length) {
    buffer->length += length;
    if (buffer->overflowed)
        buffer->length -= unfinished_length(buffer->text, buffer->length);
    if (buffer->capacity > 0)
        buffer->text[buffer->length] = '\0';
}

void hm_buffer_add_bytes(hm_buffer *buffer, const char *bytes, size_t length) {
    size_t fitting = make_room(buffer, length);
    if (fitting > 0)
        memcpy(buffer->text + buffer->length, bytes, fitting);
    advance(buffer, fitting);
}

void hm_buffer_add(hm_buffer *buffer, const char *text) {
    if (text[0])
        hm_buffer_add_bytes(buffer, text, strlen(text));
}

/* Much text is written a byte at a time, so the usual case makes no call. */
void hm_buffer_add_char(hm_buffer *buffer, char character) {
    if (buffer->length == buffer->capacity || buffer->overflowed) {
        hm_buffer_add_bytes(buffer, &character, 1);
        return;
    }
    buffer->text[buffer->length++] = character;
    buffer->text[buffer->length] = '\0';
}

void hm_buffer_add_number(hm_buffer *buffer, int64_t number) {
    char digits[sizeof "-9223372036854775808"];
    char *start = digits + sizeof digits;
    for (int64_t rest = number; rest != 0 || start == digits + sizeof digits; rest /= 10)
        *--start = (char)('0' + llabs(rest % 10));
    if (number < 0)
        *--start = '-';
    hm_buffer_add_bytes(buffer, start, (size_t)(digits + sizeof digits - start));
}

void hm_buffer_add_count(hm_buffer *buffer, size_t count) {
    if (count < 1000) {
        hm_buffer_printf(buffer, "%zu", count);
        return;
    }
    hm_buffer_add_count(buffer, count / 1000);
    hm_buffer_printf(buffer, ",%03zu", count % 1000);
}

void hm_buffer_vprintf(hm_buffer *buffer, const char *format, va_list arguments) {
    if (!strchr(format, '%')) {
        hm_buffer_add(buffer, format);
        return;
    }
    char small[FIRST_CAPACITY];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, arguments);
    assert(length >= 0);
    if ((size_t)length < sizeof small) {
        hm_buffer_add_bytes(buffer, small, (size_t)length);
    } else {
        size_t fitting = make_room(buffer, (size_t)length);
        if (fitting > 0)
            vsnprintf(buffer->text + buffer->length, fitting + 1, format, again);
        advance(buffer, fitting);
    }
    va_end(again);
}

void hm_buffer_printf(hm_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

bool hm_copy(char *storage, size_t size, const char *text) {
    size_t length = text[0] ? strnlen(text, size) : 0;
    bool fits = length < size;
    length = fits ? length : size - 1 - unfinished_length(text, size - 1);
    if (length > 0)
        memcpy(storage, text, length);
    storage[length] = '\0';
    return fits;
}
