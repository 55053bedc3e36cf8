/* The bot's remarks: in English the `responses` table, held in memory. */
#ifndef SERVER_CONTENT_REMARKS_H
#define SERVER_CONTENT_REMARKS_H

#include "db/store.h"
#include "server/content/languages.h"

typedef enum {
    /* When the bot guesses */
    REMARK_HIT,
    REMARK_MISS,
    REMARK_LAST_LIFE,
    REMARK_WIN,
    REMARK_LOSS,
    /* When the player guesses */
    REMARK_RIGHT,
    REMARK_WRONG,
    REMARK_SOLVED,
    REMARK_HANGED,
    REMARK_KINDS,
} remark_kind;

const char *remark_kind_name(remark_kind kind);
/* Returns REMARK_KINDS for an unknown name. */
remark_kind remark_kind_named(const char *name);

/* Why this text cannot be a remark, or NULL if it can. */
const char *remark_problem(const char *text);

/* Adds the English remarks that ship with the program, keeping an operator's edits. */
store_status remarks_seed(store *store);

typedef struct remarks remarks;

/* The remarks in the language's own file. Returns NULL if memory runs out. */
remarks *remarks_shipped(const language *language);
/* Returns NULL if the store fails. Rows that cannot be used are left out, with a warning. */
remarks *remarks_load(store *store);
void remarks_free(remarks *remarks);

/* Draws a remark that is not in the set `used`, and adds it. Returns NULL if none is left. */
const char *remarks_draw(const remarks *remarks, remark_kind kind, hm_random *random,
                         int64_t *used);

#endif
