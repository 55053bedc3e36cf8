/* What Slack, Mattermost and Discord share: a slash command, and who sees its reply. */
#ifndef SERVER_GATEWAYS_SLASH_H
#define SERVER_GATEWAYS_SLASH_H

#include "server/gateways/keyboard.h"

/* Makes the message of a command, whose name may have its slash, and what was typed after it. */
void slash_read(exchange *exchange, const char *name, const char *text);
/* Sets `reply_to.command`, so that a reply suggests "/hangman undo" and not "undo". */
void slash_set_command(exchange *exchange, const char *name);

/* Whether the reply is for the sender's eyes only. */
bool slash_is_ephemeral(const exchange *exchange);
/* The reply's keys, which are none for a notice or a reply that only its sender may see. */
void slash_keyboard_of(keyboard *keyboard, const exchange *exchange);

#endif
