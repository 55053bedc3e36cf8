#ifndef CORE_WORDS_ENCODING_H
#define CORE_WORDS_ENCODING_H

#include "core/hangman.h"

/* Works out how a file was saved, and adds its text to `text` as UTF-8 with LF line ends. */
hm_status hm_encoding_decode(const char *bytes, size_t length, hm_buffer *text);

#endif
