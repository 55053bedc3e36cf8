/* What a challenge's setter can do with it afterwards, from any device that has its private key. */
#ifndef SERVER_CHAT_CHALLENGES_MANAGE_H
#define SERVER_CHAT_CHALLENGES_MANAGE_H

#include "server/chat/view/say.h"

/* manage.c */

/* Unless the loaded challenge is one that the sender set or manages, says why not. */
bool manage_refuses(step *step);
/* Its title, for a sentence. With none, its first words if the reader may see them, or its code. */
shown manage_title(step *step);
/* The same as plain text, but nothing in place of its code. */
void manage_add_title(step *step, hm_buffer *title);
/* Gives a program the loaded challenge. Each of `key` and `text` may be NULL. */
void manage_describe(step *step, const char *key, const char *text);
/* Gives a new challenge its key, which only a program is told: a reply's prose may be stored. */
void manage_give_first_key(step *step);

void manage_close(step *step);
void manage_reopen(step *step);
/* `link CODE` gives a new key, and `manage KEY` uses one. */
void manage_give_key(step *step);
store_wants manage_needs_keyed(const step *step);
void manage_take_key(step *step);
/* Asks about a command that the sender may have meant. */
void manage_propose(step *step);

/* edit.c */

store_wants edit_needs(const step *step);
void edit_challenge(step *step);

#endif
