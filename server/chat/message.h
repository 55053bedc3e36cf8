/* A message as the chat takes it, whichever front end it came by. */
#ifndef SERVER_CHAT_MESSAGE_H
#define SERVER_CHAT_MESSAGE_H

#include "db/store.h"
#include "server/limits.h"

/* What a front end can show. Each has a constant of these, and all false is plain text. */
typedef struct {
    bool has_taps;            /* it draws buttons on a message, and can redraw that message */
    bool has_forms;           /* a button can open a form */
    bool has_json;            /* it gives a program the buttons, and the details of a reply */
    bool has_private_replies; /* in a room, a reply can be for its sender's eyes only */
    bool has_picture;         /* there is room for the gallows in both games */
    bool is_brief;            /* each line of a reply costs money */
    bool hears_all;           /* the bot is sent all of a room's talk */
    bool shows_name;          /* a name is sent to be shown, even from a private chat */
    bool has_one_chat;        /* a player has a single conversation, and no ids but its turns */
} chat_medium;

typedef enum {
    MESSAGE_TEXT,
    MESSAGE_TAP,     /* its text is the command of a button that was drawn at `turn` */
    MESSAGE_LENGTHS, /* its text is from a field that asks for the lengths of a new word */
    MESSAGE_LOOK,    /* it has no text, and asks only how things stand */
    MESSAGE_NEW_KEY, /* its text is the key that the room has from now on */
} message_kind;

/* Keys start with the name of their gateway. */
typedef struct {
    const chat_medium *medium; /* NULL for plain text */
    message_kind kind;
    char player[STORE_KEY_SIZE];
    char room[STORE_KEY_SIZE]; /* empty in a private chat, whose key is the player's */
    char name[STORE_NAME_SIZE];
    char languages[LIMIT_LANGUAGES_BYTES + 1]; /* the sender's, as for world_for */
    int utc_offset; /* the sender's time zone, as in timezone.h; 0 if it is not known */
    char delivery_id[LIMIT_DELIVERY_ID_BYTES + 1];
    bool has_turn; /* it is ignored unless the conversation is still at `turn` */
    int64_t turn;
    bool is_addressed; /* it came by the bot's own command or name, so it is surely for the bot */
    bool follows_play; /* that command is /play, so "hard" means `play hard` */
    char text[LIMIT_MESSAGE_BYTES + 1];
    bool is_too_long;      /* `text` had to be cut... */
    const char *long_text; /* ...and this is the whole of it, if it may be a list; or NULL */
} chat_message;

/* `text` is UTF-8. Text over the limit is the player's mistake, and gets a reply that says so. */
void chat_set_text(chat_message *message, const char *text);
void chat_set_languages(chat_message *message, const char *languages);
/* Keeps what can be shown of a display name: nothing, if it repeats an `id` that is no nickname. */
void chat_set_name(chat_message *message, const char *name, const char *id);

/* Whether the bytes are few enough, and in few enough lines, to be read as a challenge's list. */
bool chat_may_be_list(const char *bytes, size_t length);

static inline const char *chat_whole_text(const chat_message *message) {
    return message->long_text ? message->long_text : message->text;
}

#endif
