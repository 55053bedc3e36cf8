/* The types of column, and how a struct's member of each type is stored. See tables.h. */
#ifndef DB_COLUMNS_H
#define DB_COLUMNS_H

#include "db/engine.h"

#include <stddef.h>

typedef enum {
    /* These three are stored as numbers, and all the rest as text. */
    COLUMN_NUMBER, /* int64_t */
    COLUMN_INT,    /* int, or an enum whose numbers are stored */
    COLUMN_FLAG,   /* bool */

    COLUMN_TEXT,     /* an array of char; longer text is cut to fit */
    COLUMN_BORROWED, /* const char *; once read, it is valid only until the engine_reader returns */
    COLUMN_SETTINGS, /* store_lasting's `settings`, with a tab after each */

    /* These are stored by name. */
    COLUMN_MODE,
    COLUMN_LEVEL,
    COLUMN_STRATEGY,
    COLUMN_ALPHABET,

    /* These are stored as UTF-8, and converted with the alphabet, whose column must be earlier. */
    COLUMN_LETTER, /* char */
    COLUMN_CELLS,  /* hm_board or an array of char; longer text is cut to fit */
    COLUMN_BOARD,  /* hm_board, which is damaged unless it can be read whole */
    COLUMN_MOVES,  /* those of an hm_game that has its alphabet: see moves.h */
} column_type;

struct table_column {
    const char *name;
    column_type type;
    size_t offset, size; /* of the member in its struct */
};

/* An entry for `member` of the struct `row`. */
#define COLUMN_AS(row, name, member, type)                                                         \
    { name, type, offsetof(row, member), sizeof(__typeof__(((row *)0)->member)) }

/* The same, with the type that follows from the member's. Any other member fails to compile. */
// clang-format off
#define COLUMN(row, name, member)                                                                  \
    COLUMN_AS(row, name, member, _Generic(((row *)0)->member,                                      \
        int64_t: COLUMN_NUMBER,                                                                    \
        int: COLUMN_INT,                                                                           \
        bool: COLUMN_FLAG,                                                                         \
        char *: COLUMN_TEXT,                                                                       \
        const char *: COLUMN_BORROWED,                                                             \
        const hm_strategy *: COLUMN_STRATEGY,                                                      \
        const hm_alphabet *: COLUMN_ALPHABET,                                                      \
        char: COLUMN_LETTER,                                                                       \
        hm_board: COLUMN_CELLS))
// clang-format on

/*
 * Sets the column's member of `row` from its stored text. Returns what is wrong with the text, or
 * NULL. `alphabet` is the row's: its own column sets it, and later ones use it.
 */
const char *column_read(const table_column *column, void *row, const char *text,
                        const hm_alphabet **alphabet);

/*
 * The value to store for the column's member of `row`. It may point into the row, or to `scratch`,
 * which must be empty. `alphabet` is as above.
 */
engine_value column_write(const table_column *column, const void *row, hm_buffer *scratch,
                          const hm_alphabet **alphabet);

/* Turns `length` bytes of UTF-8 into cells, keeping line ends. Returns false if they do not fit. */
bool column_read_cells(const hm_alphabet *alphabet, const char *text, size_t length, char *cells,
                       size_t size);

#endif
