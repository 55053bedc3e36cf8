/*
 * A reply's buttons, which every front end draws in its own way.
 *
 * A group is one part of the reply, with "|" between its buttons. A button is its label and, where
 * its command is not a slash and that label, a tab and the command without its slash.
 */
#ifndef SERVER_CHAT_VIEW_BUTTONS_H
#define SERVER_CHAT_VIEW_BUTTONS_H

#include "server/chat/view/reply.h"

enum { BUTTON_TEXT_SIZE = 64 };

/* The commands of the buttons that open forms. A language's code may follow. They are never sent
 * to the chat. */
#define BUTTON_GUESS_FORM "form guess"
#define BUTTON_WORD_FORM "form word"
#define BUTTON_CHALLENGE_FORM "form challenge"

typedef struct {
    char label[BUTTON_TEXT_SIZE];
    char command[BUTTON_TEXT_SIZE]; /* it starts with a slash, so it is never taken for a word */
    size_t group;                   /* from 0 */
    int64_t turn;                   /* of the conversation, when the button was offered */

    reply_part part; /* where buttons_next has come to */
    const char *next;
} button;

/* Adds a button to a group that is being made. Neither text may hold "|" or a tab. */
void buttons_add(hm_buffer *group, const char *label, const char *command);

/* Steps through a reply's buttons, starting from a zeroed one. Returns false after the last. */
bool buttons_next(const hm_buffer *reply, button *button);

/* For a key that sends the text on it: the label, unless that could be the word of the game. */
const char *button_as_typed(const button *button, const hm_game *game);

#endif
