/* Fills in the parts of a message that a player wrote. */
#include "server/chat/message.h"
#include "server/chat/quote.h"
#include "server/chat/text.h"

#include <string.h>

void chat_set_text(chat_message *message, const char *text) {
    message->is_too_long = !hm_copy(message->text, sizeof message->text, text);
}

void chat_set_languages(chat_message *message, const char *languages) {
    hm_copy(message->languages, sizeof message->languages, languages);
}

bool chat_may_be_list(const char *bytes, size_t length) {
    size_t line_ends = 0;
    for (size_t i = 0; i < length && length <= LIMIT_CHALLENGE_BYTES; i++)
        line_ends += bytes[i] == '\n' || bytes[i] == '\r';
    return length <= LIMIT_CHALLENGE_BYTES && line_ends <= LIMIT_CHALLENGE_LINE_ENDS;
}

/* A nickname is a word, perhaps with a short number after it: no address, serial number or hash. */
static bool is_nickname(const char *id) {
    enum { WORD_BYTES_MAX = 24, DIGITS_MAX = 4 };
    size_t word = strcspn(id, TEXT_DIGITS "@:/+=#");
    size_t digits = strspn(id + word, TEXT_DIGITS);
    return word > (digits > 0) && word <= WORD_BYTES_MAX && digits <= DIGITS_MAX &&
           !id[word + digits];
}

void chat_set_name(chat_message *message, const char *name, const char *id) {
    quote_name(message->name, strcmp(name, id) == 0 && !is_nickname(id) ? "" : name);
}
