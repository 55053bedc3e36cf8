/* Replies for chat apps that read Markdown, or something like it. */
#ifndef SERVER_GATEWAYS_MARKDOWN_H
#define SERVER_GATEWAYS_MARKDOWN_H

#include "server/chat/say/reply.h"
#include "server/request/exchange.h"

/* All that came from a player goes in code, where nothing is markup or a mention. */
extern const reply_style markdown_style;

/* Whether a reply to a slash command is for the sender's eyes only. */
bool markdown_is_ephemeral(const job *job);

/* Responds to a slash command as Slack and Mattermost both expect. */
void markdown_respond_to_command(exchange *exchange, const reply_style *style);

#endif
