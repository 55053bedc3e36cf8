/* Replies for chat apps that read Markdown, or something like it. */
#ifndef SERVER_GATEWAYS_MARKDOWN_H
#define SERVER_GATEWAYS_MARKDOWN_H

#include "server/chat/view/render.h"

/* All that came from a player goes in code, where nothing is markup or a mention. */
extern const reply_style markdown_style;

#endif
