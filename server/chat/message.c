/* Fills in the parts of a message that a player wrote. */
#include "server/chat/chat.h"
#include "server/chat/say/quote.h"

#include <string.h>

void chat_set_text(chat_message *message, const char *text) {
    message->is_too_long = !hm_copy(message->text, sizeof message->text, text);
}

void chat_set_name(chat_message *message, const char *name, const char *id) {
    quote_name(message->name, strcmp(name, id) == 0 ? "" : name);
}
