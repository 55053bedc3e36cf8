/*
 * The chat maps a message and its rows to a reply and new rows. It never calls the store, and knows
 * no gateway by name. For each message, its caller does this:
 *
 *     chat_prepare, and load the rows that it names
 *     chat_read,    and load the extras that it wants
 *     chat_play,    and save what has changed
 */
#ifndef SERVER_CHAT_CHAT_H
#define SERVER_CHAT_CHAT_H

#include "server/chat/step.h"
#include "server/chat/view/reply.h"
#include "server/outcome.h"

/* Says in `rows` what store_load must fetch. They point into the message and the reply. */
void chat_prepare(const chat_message *message, int64_t now, reply *reply, store_rows *rows);

/* A message between chat_read and chat_play. */
typedef struct {
    step step;
    step_function *play; /* NULL for a repeat, which has its stored reply */
    bool is_chatter;     /* it may not have been for the bot at all... */
    bool names_bot;      /* ...though this says that it was */
    const chat_message *message;
    store_conversation conversation; /* these two are the rows as they were loaded */
    store_player player;
} chat_turn;

/* Makes the message a command. Returns whether that needs the extras that `rows->extras` names. */
bool chat_read(chat_turn *turn, const chat_world *worlds, hm_random *random,
               const chat_message *message, store_rows *rows, reply *reply);
/* Plays the command, draws the reply, and marks the rows that are to be saved. */
message_outcome chat_play(chat_turn *turn);

#endif
