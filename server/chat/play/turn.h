/* One message's turn: what the handlers of commands and moves work on. */
#ifndef SERVER_CHAT_PLAY_TURN_H
#define SERVER_CHAT_PLAY_TURN_H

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
} turn;

#define turn_say(turn, ...) reply_add((turn)->reply, REPLY_SENTENCE, __VA_ARGS__)
#define turn_tip(turn, ...) reply_add((turn)->reply, REPLY_TIP, __VA_ARGS__)
#define turn_say_line(turn, ...) reply_add((turn)->reply, REPLY_LINE, __VA_ARGS__)

void turn_remark(turn *turn, remark_kind kind);
void turn_show_board(turn *turn);
void turn_explain_start(turn *turn);

/* A word or phrase that may be a player's own, and a display name, as a sentence shows them. */
shown turn_word(const char *word);
shown turn_name(const char *name);

/* In a room, says that the sender did this. */
void turn_say_who(turn *turn, const char *deed);

bool turn_is_playing(const turn *turn, hm_mode mode);
/* Whether the sender started the conversation's game. In a private chat, they always did. */
bool turn_is_starters(const turn *turn);
/* The strategy that the sender has chosen, or else the server's. */
const hm_strategy *turn_strategy(const turn *turn);

/* Makes way for a new game of the sender's, and says so if one was on, or is now lost. */
void turn_clear_game(turn *turn);
/* Counts the game that has just ended in the sender's record. */
void turn_record_result(turn *turn);
/* Takes that back. */
void turn_unrecord_result(turn *turn);

#endif
