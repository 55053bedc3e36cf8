/* Works out the outlines of a grammar's parts, and those of a message to compare them with. */
#ifndef SERVER_CHAT_READ_OUTLINE_H
#define SERVER_CHAT_READ_OUTLINE_H

#include "server/chat/read/grammar.h"
#include "server/chat/read/tokens.h"

outline outline_of_sequence(const node *first);
outline outline_of_choice(const choice *choice);

/*
 * Outlines the rest of a message from each token on, and from its end. There `shortest` is how many
 * tokens are left, `starts` has those that can be matched next, and `needs` has them all.
 */
void outline_tokens(outline *rests, const grammar *grammar, const tokens *tokens);

#endif
