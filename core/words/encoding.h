#ifndef CORE_WORDS_ENCODING_H
#define CORE_WORDS_ENCODING_H

#include "core/buffer.h"

/* Adds bytes in an encoding that iconv knows to `text`, as UTF-8 with LF line ends. */
hm_status hm_encoding_convert(const char *encoding, const char *bytes, size_t length,
                              hm_buffer *text);
/* The same, but it works out the encoding, and names it in `assumed` unless it is UTF-8. */
hm_status hm_encoding_decode(const char *bytes, size_t length, const hm_alphabet *alphabet,
                             hm_buffer *text, const char **assumed);

#endif
