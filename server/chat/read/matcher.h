/* Finds every stretch of a message that a pattern of the grammar matches. */
#ifndef SERVER_CHAT_READ_MATCHER_H
#define SERVER_CHAT_READ_MATCHER_H

#include "server/chat/read/scene.h"
#include "server/chat/read/tokens.h"

enum { MATCHES_MAX = 768 };

typedef struct {
    frame frame;
    uint8_t start, end; /* in tokens */
    pattern_kind kind;
} match;

typedef struct {
    const scene *scene;
    const tokens *tokens;
    size_t
        steps_left;   /* once this is 0, the matches are incomplete and the message means nothing */
    uint64_t hazards; /* a bit for each token at which one starts */
    size_t count;
    match all[MATCHES_MAX]; /* in order of their starts */
} matches;

void matcher_find(matches *matches, const tokens *tokens, const scene *scene);

/* A slot's value for some text of the message. One below 1 << 16 is a word of the grammar instead.
 */
static inline int32_t matcher_span(size_t start, size_t end) {
    return (int32_t)(end << 16 | start);
}

/* Adds the text that such a value stands for. */
void matcher_add_text(const matches *matches, int32_t value, hm_buffer *text);

#endif
