/*
 * The conversation. The step maps a message and its rows to a reply and new rows. It never calls
 * the store, and knows no gateway by name.
 */
#ifndef SERVER_CHAT_CHAT_H
#define SERVER_CHAT_CHAT_H

#include "db/extras.h"
#include "server/chat/world.h"
#include "server/content/catalogue.h"
#include "server/limits.h"

/* What a reply tells in prose, as a field of JSON, for a front end that draws it. */
typedef struct {
    const char *name; /* NULL if the reply has none */
    hm_buffer json;
} chat_details;

/* A message from any front end. Keys start with the name of their gateway. */
typedef struct {
    char player[STORE_KEY_SIZE];
    char room[STORE_KEY_SIZE]; /* empty in a private chat, whose key is the player's */
    char name[STORE_NAME_SIZE];
    char delivery_id[LIMIT_DELIVERY_ID_BYTES + 1];
    char text[LIMIT_MESSAGE_BYTES + 1];
    char languages[LIMIT_LANGUAGES_BYTES + 1]; /* the sender's, as for world_for */
    bool is_too_long;
    bool only_looks;     /* it has no text, and asks only how things stand */
    bool has_turn;       /* it is void unless the conversation is still at `turn` */
    bool has_turn_as_id; /* its delivery id is made of that turn and its text */
    bool
        has_only_turns; /* so is that of each of its sender's messages, in their one conversation */
    int64_t turn;
    bool is_addressed;  /* it came by the bot's own command or name, so it is surely for the bot */
    bool wants_picture; /* the medium has room for the gallows in both games */
    bool can_reply_privately; /* in a room, a reply can be for the sender's eyes only */
    bool hears_all;           /* the bot is sent all of the room's talk */
    bool has_taps, has_forms; /* the app draws buttons, and can open a form from one */
    bool is_tap;              /* it is the command of a button that was drawn at `turn` */
    bool may_follow_play;     /* it came after a command that is called "play" */
    bool is_move_of_room;     /* it has no text but the room's new key */
    bool gives_own_name;      /* `name` was sent to be shown, even from a private chat */
    bool is_brief;            /* each line of a reply costs money */
    const char *long_text;    /* if `text` had to be cut, the whole of it; or NULL */
    chat_details *details;    /* NULL if they are not wanted */
} chat_message;

/* `text` is UTF-8. Text over the limit is the player's mistake, and gets a reply that says so. */
void chat_set_text(chat_message *message, const char *text);

void chat_set_languages(chat_message *message, const char *languages);

/* Keeps what can be shown of a display name, which is nothing if it is the player's `id`. */
void chat_set_name(chat_message *message, const char *name, const char *id);

/* Whether the bytes are few enough, and in few enough lines, to be read as a challenge's list. */
bool chat_may_be_list(const char *bytes, size_t length);

/* Whether the text starts with a slash or with the bot's name. */
bool chat_is_marked(const chat_message *message);

/* The strategy that a player has chosen, or the server's if this version has no such one. */
const hm_strategy *chat_strategy(const chat_world *world, const store_player *player);

/* Says in `rows` what store_load must fetch. They point into the message and at `reply`. */
void chat_prepare(const chat_message *message, int64_t now, hm_buffer *reply, store_rows *rows);

/*
 * Plays the message on its loaded rows, and writes the reply that they point at. If it returns
 * false it has changed nothing: load the extras that it wants, and call it again.
 */
bool chat_step(const chat_world *worlds, hm_random *random, const chat_message *message,
               store_rows *rows);

#endif
