/*
 * The rows that only some messages need: leaderboards, challenges and their results.
 *
 * They are loaded for one step, once it has asked for them, and its changes are written straight
 * after it. So the next step of the batch reads them back, and none is ever stale.
 */
#ifndef DB_EXTRAS_H
#define DB_EXTRAS_H

#include "db/store.h"

enum {
    STORE_LEADERS_MAX = 10,
    STORE_SECRETS_MAX = 100,
    STORE_TITLE_SIZE = 128,
    STORE_KEY_DIGEST_SIZE = 65, /* SHA-256, in hexadecimal */
    STORE_OWN_CHALLENGES_MAX = 100,
    STORE_STANDINGS_MAX = 50, /* that are loaded at once... */
    STORE_RANKS_MAX = 1000,   /* ...among the best this many */
};

typedef struct {
    char name[STORE_NAME_SIZE];
    int64_t played, won, points;
} store_score;

typedef struct {
    size_t count;
    int64_t own_rank; /* the sender's, from 1 to one past STORE_RANKS_MAX; or 0 */
    store_score leaders[STORE_LEADERS_MAX];
} store_board;

/* How one secret went: solved or lost, plus the lives that it cost. These are stored. */
enum {
    STORE_MARK_OPEN = '.',   /* not yet met */
    STORE_MARK_BEGUN = '?',  /* in private */
    STORE_MARK_SHARED = '+', /* the player has met it in the result's `room` */
    STORE_MARK_SEEN = '-',   /* they have met it in some way that cannot count */
    STORE_MARK_LOST = 'A',
    STORE_MARK_SOLVED = 'a',
    STORE_MARK_KINDS = 64, /* at most */
};

typedef struct {
    hm_board secret;
    char clue[STORE_CLUE_SIZE];
    char category[HM_CATEGORY_MAX + 1];
    char bot_mark;
    char spelling[STORE_SPELLING_SIZE];
} store_secret;

typedef struct {
    char code[STORE_CODE_SIZE]; /* empty if there is no such challenge */
    bool is_own;                /* the sender made it, or manages it */
    bool is_drawn;              /* the bot picked its secret */
    char language[STORE_LANGUAGE_SIZE];
    const hm_alphabet *alphabet;
    hm_difficulty level;
    int lives;
    int64_t size, expires;
    int64_t ordinal;                        /* higher than that of any which its owner set before */
    char title[STORE_TITLE_SIZE];           /* as its setter gave it; or empty */
    bool is_closed;                         /* it takes no new tries */
    char key_digest[STORE_KEY_DIGEST_SIZE]; /* of the key in its private link; or empty */
} store_challenge;

/* Whether the sender chose its secrets, and so knows them. Whoever starts a race does not. */
static inline bool store_is_setters(const store_challenge *challenge) {
    return challenge->is_own && !challenge->is_drawn;
}

/* The bot draws the daily word too, whose code starts with "-". */
static inline bool store_is_race(const store_challenge *challenge) {
    return challenge->is_drawn && challenge->code[0] != '-';
}

typedef struct {
    char name[STORE_NAME_SIZE];
    char marks[STORE_SECRETS_MAX + 1]; /* one for each secret */
    int64_t room;                      /* a digest of the room where the player last met a secret */
    int64_t id;        /* higher than that of any begun before it; 0 if it has not been begun */
    int64_t played_at; /* when a word was last begun or finished; 0 if that is not known */
    int namesakes;     /* in the standings, how many of the same name began before it */
    bool is_own;       /* it belongs to this conversation */
} store_result;

typedef struct {
    int64_t played, solved, misses;
} store_total;

store_total store_total_of(const char *marks);

/* The moves of a conversation's latest game in a challenge. */
typedef struct {
    char code[STORE_CODE_SIZE];
    int64_t place;
    hm_game game;
} store_attempt;

typedef struct {
    bool leaders;
    bool own_challenges;
    bool others_results;
    bool marks_given;
    bool newest_set; /* with `own_challenges`, fills in `challenge` */
    /* If this is empty, `own_challenges` with a `first_rank` fills in the sender's latest. */
    char challenge[STORE_CODE_SIZE];
    int64_t first_rank; /* of the challenge's standings, from 1; or 0 for none */
    int64_t row;        /* the id of a result to look for; or 0 */
} store_wants;

struct store_extras {
    store_wants wants;

    /* Set before store_save_extras. */
    store_score score_change; /* added to the sender's score in the room */
    int64_t scored_game;      /* if this is not 0, it counts as played only once */
    bool adds_challenge, removes_challenge;
    bool changes_secrets, changes_closing, changes_key, adds_manager;
    bool clears_marks[STORE_SECRETS_MAX]; /* with `changes_secrets`, in every result */
    int64_t new_expiry;
    bool result_changed, senders_result_changed, attempt_changed;
    bool removes_row;                  /* the one in `wants` */
    uint64_t id_entropy;               /* for the id of the conversation's result, if it has none */
    bool renames_sender, renames_room; /* in their results that are unfinished or nameless */
    bool keeps_ranking;                /* for the next page of the standings */
    bool shares_secret; /* the sender has been shown the room's game, which is a challenge's */

    /* Loaded. */
    size_t own_count, standing_count;
    int64_t player_count;   /* up to STORE_RANKS_MAX */
    int64_t own_rank;       /* the conversation's among them, from 1; or 0 */
    int64_t others_results; /* how many there are in the sender's challenges */
    int64_t rows_found;     /* with the id in `wants` */
    store_challenge challenge;
    /* Each has a mark for every secret of the challenge, even if no result is stored. */
    store_result result;         /* the conversation's */
    store_result senders_result; /* which in a room is another */
    store_result rival;          /* in a race, the best of the others, if any has finished */
    bool has_stored_result;      /* the database has marks for the conversation */

    /* These are large, so they are not cleared, and are valid only as far as the rest says. */
    store_board week, all_time;
    store_challenge own[STORE_OWN_CHALLENGES_MAX];
    store_result standings[STORE_STANDINGS_MAX]; /* empty for a result deleted since page one */
    uint64_t ranking[STORE_RANKS_MAX];           /* a digest of each player, by rank */
    store_total totals[STORE_RANKS_MAX];         /* what each has solved and missed */
    store_secret secrets[STORE_SECRETS_MAX];
    char marks_given[STORE_SECRETS_MAX][STORE_MARK_KINDS + 1]; /* each that a secret has, once */
    store_attempt attempt; /* as loaded; its place is 0 if there is none */
    store_attempt new_attempt;
};

void store_clear_extras(store_extras *extras);
/* Of the sender's own that are loaded, the last that they set; or NULL. */
const store_challenge *store_newest_set(const store_extras *extras);

/* These belong between store_load and store_save, which reports any failure. */
void store_load_extras(store *store, const store_rows *rows);
void store_save_extras(store *store, const store_rows *rows);

#endif
