#include "server/chat/read/small_talk.h"
#include "core/array.h"
#include "server/chat/read/text.h"

#include <string.h>

static const char *const stock_phrases[] = {
    "hi|hiya|hello|hey|heya|yo|good morning|bye|goodbye|anyone",
    "thanks|thank you|thanx|thx|ty|ta|cheers|please|pls|sorry|pardon",
    "ok|okay|yes|yeah|yep|yup|sure|no|noo|nope|nah|maybe|idk|dunno",
    "lol|lolol|lmao|lmfao|rofl|omg|wtf|brb|gg",
    "what|huh|eh|really|seriously|wait|hm|hmm|um|umm|erm|oh|ooh|ohh|ah|ahh|aha",
    "wow|yay|woohoo|phew|cool|nice|great|good|well done|good luck",
    "oops|whoops|ugh|argh|aargh|meh|yikes|damn|damnit|dammit|too bad",
    "stop|cancel|end|info|exit|menu|next|skip|reset|restart|score|lives|hints",
};

/* No word has a letter three times running, as "hmmmm" does. */
static bool is_drawn_out(const char *text) {
    for (const char *at = text; *at; at++)
        if (hm_is_letter(at[0]) && at[1] == at[0] && at[2] == at[0])
            return true;
    return false;
}

static bool is_laugh(const char *text) {
    return (strstr(text, "hah") && hm_letters_in(text) == hm_letters_in("ha")) ||
           (strstr(text, "heh") && hm_letters_in(text) == hm_letters_in("he"));
}

bool small_talk_is(const char *text) {
    for (size_t i = 0; i < COUNT_OF(stock_phrases); i++)
        if (text_is_any(text, stock_phrases[i]))
            return true;
    return is_drawn_out(text) || is_laugh(text);
}
