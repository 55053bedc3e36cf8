/* One message's step: its command, the rows that its handler changes, and the reply. */
#ifndef SERVER_CHAT_STEP_H
#define SERVER_CHAT_STEP_H

#include "core/solver/analysis.h"
#include "core/solver/budget.h"
#include "db/extras.h"
#include "server/chat/command.h"
#include "server/chat/match.h"
#include "server/chat/message.h"
#include "server/chat/text.h"
#include "server/chat/timezone.h"

/* How much of the game the view is to draw. A medium with room for more may add the gallows. */
typedef enum {
    SHOW_NOTHING,
    SHOW_IF_ROOM, /* the player has just typed the board, so plain text does not repeat it */
    SHOW_BARE_BOARD,
    SHOW_BOARD,
    SHOW_PICKS, /* with the bot's letter in the places that are picked */
    SHOW_ALL,   /* with the misses, and any clue */
} step_show;

typedef struct step {
    /* What is asked, and by whom. */
    command command;
    bool is_doubtful;  /* the message may have meant something else, so the bot only proposes it */
    bool was_proposed; /* it is what the bot's last reply asked the sender about */
    const char *name;  /* the sender's, if it may be shown; or empty */
    const char *languages; /* the sender's, as for world_for */
    int senders_offset;    /* from UTC; see step_timezone */
    int64_t sender;        /* a digest of their key */
    bool is_in_room;
    bool is_private; /* the reply can be kept from everyone else */

    /* What it is played in. */
    const chat_world *worlds;
    const chat_world *world;
    const hm_alphabet *alphabet; /* that world's */
    hm_random *random;
    /*
     * The one guess that a move needs is always made. All else that can be costly is paid for from
     * this, and left out once it is spent, so that no message holds up the others. Work is counted
     * and not timed, so a reply is the same on every machine.
     */
    size_t work_left;

    /* The rows, and short names for their parts. */
    store_rows *rows;
    store_conversation *conversation;
    store_match *match;
    hm_game *game;
    store_player *player;
    store_extras *extras; /* those that the verb's row asks for */
    hm_position position; /* these two follow from the game: see step_moved */
    bool is_on;
    bool is_new_game;

    /* For the view. */
    struct reply *reply;
    const chat_medium *medium;
    bool is_tap;
    int lives_before; /* as the message found them */
    step_show shows;
    size_t shows_at;       /* among the reply's parts */
    bool is_paused;        /* the player is leaving or wants time, so the bot asks nothing */
    bool has_heard_word;   /* after a loss, so the bot need not ask for it again */
    bool is_misunderstood; /* the message had a word that the bot could not use, perhaps a secret */
} step;

typedef void step_function(step *step);

/* Goes on in another world, as a game that starts in another language does. */
void step_enter(step *step, const chat_world *world);
/* The world of the current or last game, and the one that a new game would begin in. */
const chat_world *step_world_of_game(const step *step);
const chat_world *step_world_wanted(const step *step);

/* Brings `position` and `is_on` up to date with the game. */
void step_moved(step *step);
/* Pays for some work, or returns false if too little is left. */
bool step_spend(step *step, size_t work);

static inline bool step_is_playing(const step *step, hm_mode mode) {
    return step->is_on && step->game->mode == mode;
}

/* The conversation's offset from UTC, and the date there. */
int step_timezone(const step *step);
int64_t step_today(const step *step);

situation step_situation(const step *step);
/* Whether the sender started the game. In a private chat they always did. */
bool step_is_own_game(const step *step);
/* Whether they have its starter's rights, as everyone has while a game with no starter is on. */
bool step_is_in_charge(const step *step);

/* Notes what the reply asks of the sender, so that their next message can be read in its light. */
void step_prompt(step *step, store_prompt_kind kind, const char *text);
/* Notes that it asks whether they want this command, which a yes then stands for. */
void step_propose(step *step, const command *command);
/* Tells the sender's open proposal from others, so that an old Yes takes nothing; 0 for none. */
int step_proposal_number(const step *step);
/* What the sender has been asked, which is nothing if the last prompt was for another player. */
store_prompt_kind step_prompted(const step *step);

/* For a message that only looks: if it is delivered again, it is simply answered again. */
static inline void step_leave_unrecorded(step *step) {
    step->rows->delivery_id[0] = '\0';
}

#endif
