/* One message's step: what the functions that play an intent work on, and how they speak. */
#ifndef SERVER_CHAT_STEP_H
#define SERVER_CHAT_STEP_H

#include "core/solver/analysis.h"
#include "core/solver/budget.h"
#include "server/chat/chat.h"
#include "server/chat/text.h"
#include "server/chat/view/details.h"
#include "server/chat/view/reply.h"
#include "server/chat/view/show.h"

typedef struct {
    const chat_world *worlds;
    const chat_world *world;     /* the one that it reads, plays and speaks in */
    const hm_alphabet *alphabet; /* that world's */
    hm_random *random;
    const chat_message *message;
    chat_text text;    /* as it was typed */
    chat_text english; /* with its command or keyword in English */
    intent intent;
    store_rows *rows;
    store_conversation *conversation;
    store_player *player;
    hm_game *game;
    store_extras *extras;
    bool is_short;   /* of extras, so all that it does is thrown away, and it is run again */
    bool is_refused; /* it would end another's game, so all that it does is thrown away */
    bool is_new_game;
    bool has_consent;  /* the bot's last reply asked whether to do what this message says */
    bool repeats_clue; /* even where replies are brief */
    hm_buffer *reply;
    /*
     * The one guess that a move needs is always made. All else that can be dear is paid for from
     * this, and left out once it is spent, so that no message holds up the others. Work is counted
     * and not timed, so a reply is the same on every machine.
     */
    size_t work_left;
} step;

typedef void step_function(step *step);

void step_enter(step *step, const chat_world *world);
/* What a game or a challenge stores as its language. */
const char *step_stored_language(const step *step);

/* These take a whole sentence in English, and say it in the world's language. */
void step_add(step *step, reply_kind kind, const char *format, ...) HM_PRINTF(3, 4);
void step_add_count(step *step, reply_kind kind, size_t count, const char *singular,
                    const char *plural, ...) HM_PRINTF(5, 6);
#define step_say(step, ...) step_add(step, REPLY_SENTENCE, __VA_ARGS__)
#define step_say_line(step, ...) step_add(step, REPLY_LINE, __VA_ARGS__)
#define step_tip(step, ...) step_add(step, REPLY_TIP, __VA_ARGS__)
#define step_say_count(step, ...) step_add_count(step, REPLY_SENTENCE, __VA_ARGS__)
#define step_text(step, english) catalogue_text((step)->world->language, english)

/* If folded text starts with this English word or its translation, returns what follows. */
const char *step_after_word(const step *step, const char *text, const char *english);

/* Says a sentence from a table, which has no arguments. */
void step_recite(step *step, const char *english);
/* A public reply may show what was typed, and what was not understood may be a secret. */
void step_mark_misunderstood(step *step);
void step_remark(step *step, remark_kind kind);
void step_show_board(step *step);
/* In a room, a player's blocked word is shown as blanks. */
void step_show_as_board(step *step, const hm_board *board);
void step_show_picture(step *step);
/* Adds a group of buttons. Each command, marked with N_, is its own label. They end with NULL. An
 * app that has taps gets those of taps.h instead. */
void step_offer_buttons(step *step, const char *const *commands);
#define BUTTONS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The lengths of a board's words, and the count that a sentence about them agrees with. */
shown step_lengths(const step *step, const hm_board *board);
static inline size_t letters_in_all(const hm_board *board) {
    return hm_count_places(board->cells, HM_BOARD_MAX);
}

static inline bool step_is_in_room(const step *step) {
    return step->message->room[0] != '\0';
}

/* A count, a player's name and the sender's, as a sentence shows them. */
shown step_count(const step *step, size_t count);
/* Another player may ask to be forgotten, so a reply that names one is not stored. */
shown step_name(step *step, const char *name);
shown step_sender(const step *step);
/* For a message that only looks: if it is delivered again, it is simply answered again. */
static inline void step_leave_unrecorded(step *step) {
    step->rows->delivery_id = "";
}

/* Returns whether these extras are loaded, and otherwise asks for them. */
bool step_needs(step *step, store_wants wants);
/* Takes over the JSON, and gives it beside the reply if the front end wants it. */
void step_give_details(step *step, const char *name, cJSON *json);
/* Adds what follows a keyword, or its alias, as it was typed: with its capitals and its lines. */
void step_add_typed_after(const step *step, const char *keyword, hm_buffer *typed);
int64_t step_sender_hash(const step *step);
/* Pays for some work, or returns false if too little is left. */
bool step_spend(step *step, size_t work);
bool step_is_playing(const step *step, hm_mode mode);
/* Whether the sender has a starter's rights. Everyone has, in a game that is on with no starter. */
bool step_is_starters(const step *step);
/* The strategy that the sender has chosen, or else the server's. */
const hm_strategy *step_strategy(const step *step);

/* Notes what the reply asks of the sender, so that their next message can be read in its light. */
void step_prompt(step *step, store_prompt_kind kind, const char *text);
/* What the sender has been asked, which is nothing if the last prompt was for another player. */
store_prompt_kind step_prompted(const step *step);

#endif
