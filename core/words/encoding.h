#ifndef CORE_WORDS_ENCODING_H
#define CORE_WORDS_ENCODING_H

#include "core/buffer.h"

/* Adds bytes in an encoding that iconv knows to `text`, as UTF-8 whose every line ends with LF. */
hm_status hm_encoding_convert(const char *encoding, const char *bytes, size_t length,
                              hm_buffer *text);

#endif
