/* One message's turn: what the handlers of commands and moves work on. */
#ifndef SERVER_CHAT_PLAY_STEP_H
#define SERVER_CHAT_PLAY_STEP_H

#include "server/chat/chat.h"
#include "server/chat/read/text.h"
#include "server/chat/say/reply.h"
#include "server/chat/say/show.h"

typedef struct {
    const chat_world *world;
    hm_random *random;
    const chat_message *message;
    chat_text text;
    const char *argument; /* what follows the name of a command that takes one */
    store_rows *rows;
    store_conversation *conversation;
    store_player *player;
    hm_game *game;
    hm_buffer *reply;
} step;

#define step_say(step, ...) reply_add((step)->reply, REPLY_SENTENCE, __VA_ARGS__)
#define step_tip(step, ...) reply_add((step)->reply, REPLY_TIP, __VA_ARGS__)
#define step_say_line(step, ...) reply_add((step)->reply, REPLY_LINE, __VA_ARGS__)

void step_remark(step *step, remark_kind kind);
void step_show_board(step *step);
void step_explain_start(step *step);

/* A word or phrase that may be a player's own, and a display name, as a sentence shows them. */
shown step_word(const char *word);
shown step_name(const char *name);

/* In a room, says that the sender did this. */
void step_say_who(step *step, const char *deed);

bool step_is_playing(const step *step, hm_mode mode);
/* Whether the sender started the conversation's game. In a private chat, they always did. */
bool step_is_starters(const step *step);
/* The strategy that the sender has chosen, or else the server's. */
const hm_strategy *step_strategy(const step *step);

/* Makes way for a new game of the sender's, and says so if one was on, or is now lost. */
void step_clear_game(step *step);
/* Counts the game that has just ended in the sender's record. */
void step_record_result(step *step);
/* Takes that back. */
void step_unrecord_result(step *step);

#endif
