/*
 * Loads and saves what the games need. A store belongs to one thread at a time.
 * A call that fails has changed nothing, unless the connection broke after its commit was sent.
 * store_error says why it failed. A missing row is not a failure.
 */
#ifndef DB_STORE_H
#define DB_STORE_H

#include "core/buffer.h"
#include "core/hash.h"

enum {
    STORE_KEY_SIZE = 512,
    STORE_NAME_SIZE = 32 * 4 + 1,
    STORE_CODE_SIZE = 32,
    STORE_DELIVERY_ID_SIZE = 200 + 1,
    STORE_CLUE_SIZE = 240 + 1,
    STORE_RECENT_SIZE = 100 * 6 + 1,
    STORE_HISTORY_SIZE = 16 * 9 + 1,
    STORE_DENIED_SIZE = 4 * (HM_BOARD_MAX + 1) + 1,
    STORE_PROMPT_SIZE = 4 * HM_BOARD_MAX + 16,
    STORE_SPELLING_SIZE = 3 * HM_BOARD_MAX + 1,
    STORE_LANGUAGE_SIZE = 8,
    STORE_STEP_ROWS = 1000,            /* the most in a table that one sweep or deletion visits */
    STORE_SHORT_LOCK_TIMEOUT_MS = 200, /* see store_shorten_lock_timeout */
    STORE_STRATEGY_SIZE = 32,
    STORE_ERROR_SIZE = 512,
};

typedef enum {
    STORE_OK,
    STORE_FAILED,
    STORE_CONFLICT, /* another writer got in the way; the same work may succeed if run again */
    STORE_BUSY,     /* another program holds the whole database */
    STORE_LOCKED,   /* another transaction has locked a row that was needed */
    STORE_DAMAGED,  /* some row could not be read or written, though others may be */
    STORE_REJECTED, /* the database refused some row, for its data or by a constraint */
} store_status;

typedef struct store store;

typedef enum {
    STORE_WRITER, /* creates and migrates the database */
    STORE_EDITOR, /* writes to one that exists, of any released schema, and does not migrate it */
    STORE_READER, /* the same, but only reads */
} store_access;

/* The location of a database that lasts only as long as the store. */
#define STORE_IN_MEMORY ":memory:"

bool store_is_postgres(const char *location);
bool store_holds_password(const char *location);

/* Opens an SQLite path or a postgresql:// URL; or returns NULL, with the cause in `error`. */
store *store_open(const char *location, store_access access, hm_buffer *error);
void store_close(store *store);
const char *store_error(const store *store);
/* Makes later calls give up on a lock quickly, for a caller that has other messages to serve. */
void store_shorten_lock_timeout(store *store);

/* ---- A message's rows ---------------------------------------------------------------------- */

/* How a row refers to a player or a room without holding its key. */
static inline int64_t store_digest(const char *key) {
    return (int64_t)(hm_hash(key) >> 1);
}

/* A player's results at one kind of game. */
typedef struct {
    int64_t played, won, streak, best_streak;
} store_record;

/* The latest results of games that the bot guessed, so that any of them can be taken back. */
typedef struct {
    char results[STORE_HISTORY_SIZE];
    int64_t streak, best_streak; /* before the first of them */
} store_history;

typedef struct {
    char name[STORE_NAME_SIZE];                  /* for the results of challenges */
    char strategy[STORE_STRATEGY_SIZE];          /* empty until the player chooses one */
    store_record records[HM_PLAYER_GUESSES + 1]; /* by hm_mode */
    char recent[STORE_RECENT_SIZE];              /* marks of the last secrets drawn */
    store_history history;
    bool knows_psychic; /* has been offered that strategy, or has chosen it */
} store_player;

/* These numbers are stored. */
typedef enum {
    STORE_NO_PROMPT = 0,
    STORE_ASKED_CONSENT = 1, /* to the exact command in `text` */
    STORE_ASKED_LENGTH = 2,  /* of the player's word */
    STORE_ASKED_PLACES = 3,  /* of the letter in `text` */
} store_prompt_kind;

/* A question that the bot has put to one player. Their next message is read as its answer. */
typedef struct {
    store_prompt_kind kind;
    char text[STORE_PROMPT_SIZE]; /* as it would be typed */
    int64_t player;               /* a hash of their key */
} store_prompt;

/* These numbers are stored. */
typedef enum {
    STORE_SET_LEVEL = 0,
    STORE_SET_LIVES = 1,
    STORE_SET_TOPIC = 2,
    STORE_SET_PICTURE = 3,
    STORE_SET_LANGUAGE = 4,
    STORE_SET_TURNS = 5,
    STORE_SET_TIMEZONE = 6,
    STORE_SETTINGS,
} store_setting;

typedef char store_setting_value[HM_CATEGORY_MAX + 1];

/* What a conversation keeps from game to game. */
typedef struct {
    char name[STORE_NAME_SIZE];    /* a room's, for the results of challenges */
    char named_by[STORE_KEY_SIZE]; /* the player who gave it, with whom it is forgotten */
    store_setting_value settings[STORE_SETTINGS]; /* each is empty until it is set */
    int64_t daily_day, daily_streak;              /* as of the last daily word played */
    int64_t daily_time; /* when that was, but no later than the end of its date */
    int64_t daily_best;
} store_lasting;

/* The current or last game, and all that goes when another begins. */
typedef struct {
    hm_game game;
    char language[STORE_LANGUAGE_SIZE];
    int64_t started, changed;     /* the turns at which the game began, and last changed */
    int64_t moved;                /* the time of that change */
    int64_t new_settings;         /* a bit for each store_setting changed since the game began */
    char starter[STORE_KEY_SIZE]; /* empty in a private chat, and once they are forgotten */
    char starter_name[STORE_NAME_SIZE];

    /* When the bot guesses: */
    bool awaits_word;                  /* it has lost, and asked what the word was */
    hm_board told;                     /* the answer to that */
    char rematch[STORE_STRATEGY_SIZE]; /* that it has offered to play the lost word with */
    hm_board picks;                    /* places tapped for the open question */
    hm_board named;                    /* what it has said that it thinks the word is */
    char denied[STORE_DENIED_SIZE];    /* named words that were wrong, each ending in a newline */
    int64_t confirmed_answers;         /* that 1.1 made at once, so are taken back at once */
    store_record record_before;        /* the player's record before this game ended, less `won` */

    /* When the player guesses: */
    int64_t guesser;                         /* a hash of the last, where a room takes turns */
    int64_t challenge_place, challenge_size; /* "3 of 10" */
    char challenge[STORE_CODE_SIZE];         /* that the game belongs to, or empty */
    bool is_race;
    char spelling[STORE_SPELLING_SIZE]; /* of the secret, or of the bot's word */
    char clue[STORE_CLUE_SIZE];
    char hidden_clue[STORE_CLUE_SIZE]; /* the free hint, which becomes `clue` when it is taken */
    char topic[HM_CATEGORY_MAX + 1];
} store_match;

/* A private chat or a room. Its parts are grouped by how long they last. */
typedef struct {
    int64_t turn; /* goes up with each change; 0 for a conversation that has never been saved */
    int64_t remarks_used; /* in this game, as remarks_draw keeps them */
    store_prompt prompt;  /* for one message */
    store_match match;    /* for one game */
    store_lasting lasting;
} store_conversation;

typedef struct store_extras store_extras; /* see extras.h */

typedef struct {
    /* Set before store_load. */
    const char *conversation_key;
    const char *player_key;
    char delivery_id[STORE_DELIVERY_ID_SIZE]; /* empty if the gateway gives none */
    hm_buffer *reply; /* loaded for a repeat; otherwise saved under the delivery id */
    int64_t now;
    store_extras *extras; /* for the length of its step */
    bool may_be_locked;   /* if so, the batch skips locked rows and does not wait for them */

    /* Loaded, as zeros where there is no row. */
    store_conversation conversation;
    store_player player;
    int64_t last_used; /* roughly when the conversation last had a message */
    bool is_repeat;
    bool is_locked;     /* another transaction has locked its rows, so none was loaded */
    const char *damage; /* why the stored game cannot be played, in which case there is none */

    /* Set before store_save. */
    bool conversation_changed;
    bool player_changed;
    bool forget_player;
    bool forget_earlier_deliveries;
    const char *new_key; /* that the room has from now on; or NULL */
} store_rows;

/* Begins a transaction, locks the rows of these messages and loads them. */
store_status store_load(store *store, store_rows *const *batch, size_t count);
/* Saves what has changed since store_load. No two may have changed the same conversation or
 * player. It is durable when this returns STORE_OK. */
store_status store_save(store *store, store_rows *const *batch, size_t count);
/* Ends the transaction with nothing saved, and returns STORE_CONFLICT unless it had failed. */
store_status store_abandon(store *store);

/* ---- Upkeep -------------------------------------------------------------------------------- */

/* Commits a dummy write, to find out whether the database can take one. */
store_status store_probe(store *store);

/* A row has expired if its time is at or before its table's cutoff. */
typedef struct {
    int64_t conversations, deliveries, challenges;
} store_cutoffs;

/*
 * Deletes what has expired among the next STORE_STEP_ROWS keys of each table. Near a damaged page
 * it takes smaller steps, and sets `is_next_due_now` so that the caller makes up for that.
 */
store_status store_sweep(store *store, store_cutoffs cutoffs, bool *is_next_due_now);
/* Deletes more of a forgotten player's stored replies, and says whether any were left. */
store_status store_forget_more(store *store, bool *found_any);
/*
 * Limits SQLite's write-ahead log to suit the free disk space, and empties it if it may hold a
 * forgotten player's data. Call it every few seconds.
 */
void store_tidy(store *store);

/* When a server last noted that it ran, or 0. */
store_status store_last_run(store *store, int64_t *time);
store_status store_note_run(store *store, int64_t time);

/* Writes a whole and durable copy to a file that must not exist, or leaves no file. */
store_status store_backup(store *store, const char *path);

/* Copies an SQLite store into a target that holds no data, and counts the rows. After a failure,
 * ask store_error about the target. */
store_status store_copy(store *source, store *target, const hm_progress *progress, int64_t *rows);

/* ---- The bot's remarks --------------------------------------------------------------------- */

typedef struct {
    int64_t id;
    const char *kind;
    const char *text;
} store_response;

/* Adds each shipped response once only, so that one which the operator removes stays removed. */
store_status store_seed_responses(store *store, const store_response *shipped, size_t count);
store_status store_list_responses(store *store,
                                  void (*visit)(void *context, const store_response *response),
                                  void *context);
/* Sets the response's id, to 0 if it was there already. */
store_status store_add_response(store *store, store_response *response);
store_status store_remove_response(store *store, int64_t id, bool *was_there);

#endif
