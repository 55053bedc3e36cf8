/* Turns a reply's parts into the text of one medium. */
#ifndef SERVER_CHAT_VIEW_RENDER_H
#define SERVER_CHAT_VIEW_RENDER_H

#include "server/chat/view/reply.h"

typedef struct {
    const char *open, *close;
} reply_markup;

typedef struct {
    const char *line_break;
    reply_markup typed;
    reply_markup verbatim;
    reply_markup block;
    /* Adds text so that the medium shows it as it is. NULL if all text is safe. */
    void (*escape)(hm_buffer *out, const char *text, size_t length);
    const char *command; /* what each message to the bot must start with; or NULL */
    char omitted[12];    /* the kinds of part to leave out */
    bool omits_closing;  /* leaves out the parts from `closing` on, unless they are all there is */
} reply_style;

extern const reply_style reply_plain;
/* All that came from a player goes in code, where nothing is markup or a mention. */
extern const reply_style reply_markdown;

/* Escapes the three characters that HTML, XML and Slack all treat as markup. */
void reply_escape_markup(hm_buffer *out, const char *text, size_t length);

/* Adds the reply to `out`, with no line break after it. */
void reply_render(const reply *reply, const reply_style *style, hm_buffer *out);

#endif
