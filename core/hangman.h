/*
 * libhangman: word lists, the rules of hangman, and strategies that play it.
 *
 * The library prints nothing, reads no file or clock, and has no mutable globals. Whatever is
 * passed as const may be shared between threads.
 *
 * It works on folded text: lower case, no accents, and one byte, called a cell, for each letter.
 * The functions that play a word, or start or move a game, fold English for you, so "JAZZ" is
 * "jazz". All others, and all of them in another alphabet, take what hm_fold_in gives.
 */
#ifndef HANGMAN_H
#define HANGMAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HM_VERSION "2.0.0"

enum {
    HM_ALPHABET = 26,    /* the letters of English... */
    HM_LETTERS_MAX = 32, /* ...and of any alphabet */
    HM_BOARD_MAX = 80,
    HM_BLANK = '_',
    HM_BOT_LIVES = 13,
};

typedef enum { HM_OK, HM_NO_MEMORY, HM_NOT_TEXT, HM_NO_WORDS, HM_BAD_PLAN, HM_CANCELLED } hm_status;

/* What the status means, as a clause for an error message. */
const char *hm_status_text(hm_status status);

/* A callback that is told how far long work has come. It returns false to cancel the work. */
typedef struct {
    bool (*report)(void *context, size_t done, size_t total);
    void *context;
} hm_progress;

/* ---- Text ---------------------------------------------------------------------------------- */

/*
 * A bounded string, always terminated. Text that does not fit is cut between characters, sets
 * `overflowed`, and closes the buffer to further text, so one check at the end is enough.
 */
typedef struct {
    char *text;
    size_t length;
    size_t capacity;
    size_t limit;
    bool on_heap;
    bool overflowed;
} hm_buffer;

/* An empty buffer in `size` bytes of the caller's. */
hm_buffer hm_buffer_over(char *storage, size_t size);
/* An empty buffer that lasts until the end of the enclosing block. Not for C++. */
#define HM_BUFFER(size) hm_buffer_over((char[size]){0}, size)
/* An empty buffer that grows on the heap to `limit` bytes. Release it with hm_buffer_free. */
hm_buffer hm_buffer_growing(size_t limit);
/* Gives back any heap that the buffer holds, and leaves it empty. */
void hm_buffer_free(hm_buffer *buffer);

/* ---- Random numbers ------------------------------------------------------------------------ */

/* A seeded source for play, not for keys: any value of `state` is a seed. */
typedef struct {
    uint64_t state;
} hm_random;

/* 64 evenly drawn bits. */
uint64_t hm_random_next(hm_random *random);
/* An evenly drawn number from 0 to `bound` - 1. */
size_t hm_random_below(hm_random *random, size_t bound);

/* ---- Letters and boards -------------------------------------------------------------------- */

/* A set of letters: bit 0 is 'a'. */
typedef uint32_t hm_letters;

/* Whether the cell is a letter: 'a' to 'z', or one of six bytes for alphabets that have more. */
static inline bool hm_is_letter(char character) {
    return (character >= 'a' && character <= 'z') ||
           ((unsigned char)character >= 0370 && (unsigned char)character <= 0375);
}

/* A letter's bit in a set, and its place in an array of counts or chances. */
static inline int hm_letter_index(char letter) {
    return (unsigned char)letter - ((unsigned char)letter > 'z' ? 0370 - HM_ALPHABET : 'a');
}

/* The letter with that index. */
static inline char hm_letter_at(int index) {
    return (char)(index + (index < HM_ALPHABET ? 'a' : 0370 - HM_ALPHABET));
}

/* The set that holds just this letter, or the empty set for any other character. */
static inline hm_letters hm_letter(char character) {
    return hm_is_letter(character) ? 1U << hm_letter_index(character) : 0;
}

/* The set of the letters that folded text holds. */
hm_letters hm_letters_in(const char *text);
/* How many letters the set holds. */
int hm_letters_count(hm_letters letters);

/* Folded text in which HM_BLANK stands for a letter that is not yet known. */
typedef struct {
    char cells[HM_BOARD_MAX + 1];
} hm_board;

/* Whether folded text can be played: a board with no blank. */
bool hm_is_playable(const char *text);
/* The board that shows only `letters` of the text. With no letters, this is the text's shape. */
hm_board hm_board_showing(const char *text, hm_letters letters);
/* Whether no blank is left. */
bool hm_board_is_complete(const hm_board *board);

/* All that a guesser knows. */
typedef struct {
    hm_board board;
    hm_letters guessed;
    int lives;
} hm_position;

/* The letters that were guessed, and are not on the board. */
hm_letters hm_position_missed(const hm_position *position);
/* Whether the word agrees with every answer, misses included. */
bool hm_position_fits(const hm_position *position, const char *word);

/* ---- Alphabets ----------------------------------------------------------------------------- */

/* The letters that a language plays with. Wherever one is wanted, NULL is English. */
typedef struct hm_alphabet hm_alphabet;

/* The alphabet for a language's code, such as "ru". Returns NULL for an unknown code. */
const hm_alphabet *hm_alphabet_named(const char *name);
/* Its letters' cells, in its order. */
const char *hm_alphabet_cells(const hm_alphabet *alphabet);

/*
 * Adds the folded form of UTF-8 text to `folded`: NFKC, lower case, no accents, plain quotes and
 * hyphens, every kind of white space a space, and nothing invisible. The alphabet's own letters
 * become their cells, so Spanish Ñ is not N. Latin letters that it lacks come out as capitals.
 */
hm_status hm_fold_in(const hm_alphabet *alphabet, const char *text, size_t length,
                     hm_buffer *folded);

/* Adds cells to `text` as UTF-8, in small letters. */
void hm_unfold(const hm_alphabet *alphabet, const char *cells, hm_buffer *text);

/* ---- Word lists ---------------------------------------------------------------------------- */

/* Zeroed, it reads English in UTF-8, and finds the column for itself. */
typedef struct {
    const char *column;   /* the words' heading, or their column's number from 1; or NULL */
    const char *encoding; /* a name that iconv knows, or NULL for UTF-8 */
    const hm_alphabet *alphabet;
    bool keeps_accents; /* words that differ by an accent are different entries */
} hm_list_options;

/* Whatever the list does not give is "". */
typedef struct {
    const char *word;     /* folded and playable */
    const char *clue;     /* as written, but trimmed, on one line and with no control character */
    const char *category; /* likewise */
    const char *level;    /* "easy", "moderate" or "hard" */
    const char *spelling; /* the word as written, if that is more than ASCII */
} hm_entry;

enum { HM_LIST_NOTE_SIZE = 256, HM_LIST_WARNINGS_MAX = 6, HM_LIST_ASIDE_MAX = 20 };

/* Why a line gave no entry. From HM_ASIDE_MARKS on, it is a fault, and counts as `skipped`. */
typedef enum {
    HM_ASIDE_HEADING, /* it was taken for a title, a heading or a table's header */
    HM_ASIDE_REPEAT,
    HM_ASIDE_MARKS, /* it has a mark that no secret has */
    HM_ASIDE_TOO_LONG,
    HM_ASIDE_NO_LETTER,
    HM_ASIDE_ALPHABET, /* it has a letter of another alphabet */
    HM_ASIDE_GARBLED,  /* it was once saved in the wrong encoding */
} hm_aside_cause;

typedef struct {
    size_t line;                 /* from 1 */
    char text[HM_BOARD_MAX + 1]; /* as written, or its start */
    hm_aside_cause cause;
} hm_aside;

/* Why a whole list was refused. */
typedef enum {
    HM_REFUSED_NOT,
    HM_REFUSED_EMPTY,    /* or it has only a header */
    HM_REFUSED_FORMAT,   /* it is not text, or is JSON, a spreadsheet's own file or the like */
    HM_REFUSED_ENCODING, /* it is not UTF-8, or not in the encoding that was named */
    HM_REFUSED_NO_SUCH_COLUMN,
    HM_REFUSED_UNCLEAR_COLUMN, /* the first column repeats, as categories would */
    HM_REFUSED_ENTRIES,        /* too much of it is faulty: see `set_aside` */
    HM_REFUSED_MEMORY,
} hm_refusal_cause;

/* A warning or a refusal. Its text names no option, so that any front end can show it. */
typedef struct {
    char text[HM_LIST_NOTE_SIZE]; /* a clause, such as "it has only a header" */
    const char *option;           /* "column", "encoding" or "alphabet" if that could settle it */
} hm_list_note;

typedef struct {
    const char **words; /* folded, sorted, and distinct unless it `keeps_accents` */
    size_t count;
    size_t lines; /* those that held an entry, playable or not */
    size_t skipped;
    hm_buffer storage;
    /* For each of `words`, the spelling that its repeats share. It is "" if any of them is plain
     * ASCII, and else NULL if they differ. */
    const char **spellings;
    hm_entry *entries; /* `count` of them, in the file's order; of repeats, the first */
    char source[HM_LIST_NOTE_SIZE]; /* where the words were, such as `column 2 ("Word")` */
    hm_list_note warnings[HM_LIST_WARNINGS_MAX]; /* notes may quote the list's words */
    size_t warning_count;
    hm_list_note refusal; /* the cause of any result but HM_OK */
    hm_refusal_cause refused;
    hm_aside set_aside[HM_LIST_ASIDE_MAX]; /* in the file's order; faults have first claim */
    size_t set_aside_count;
    size_t set_aside_total; /* with those for which there was no room */
    const hm_alphabet *alphabet;
} hm_list;

/*
 * Reads a list of words or phrases, with any clues, categories and levels, in the layouts
 * that editors and spreadsheets save. `options` may be NULL. Release the list with
 * hm_list_free, whatever the result.
 */
hm_status hm_list_read(hm_list *list, const char *bytes, size_t length,
                       const hm_list_options *options);
/* Reads the British English list that is compiled into the library. Its `entries` are NULL. */
hm_status hm_list_british(hm_list *list);
/* Adds one line, with no end, on how many entries were read, from where, and the first two. */
void hm_list_describe(const hm_list *list, hm_buffer *text);
/* Releases the list's words. */
void hm_list_free(hm_list *list);

/* ---- The dictionary ------------------------------------------------------------------------ */

/* The single words of a list, indexed for play. It keeps no pointer into the list. */
typedef struct hm_dictionary hm_dictionary;

/* Returns NULL if memory runs out. */
hm_dictionary *hm_dictionary_new(const hm_list *list);
/* Releases the dictionary, which may be NULL. */
void hm_dictionary_free(hm_dictionary *dictionary);
/* How many distinct words it holds. */
size_t hm_dictionary_size(const hm_dictionary *dictionary);
/* Its words, by shape and then in alphabetical order. They last as long as it does. */
const char *const *hm_dictionary_words(const hm_dictionary *dictionary);

/*
 * Visits each word that fits some unfinished word of the board, once, and returns how many they
 * are. `index` is a place in hm_dictionary_words. `visit` may be NULL.
 */
size_t hm_dictionary_fitting_once(const hm_dictionary *dictionary, const hm_position *position,
                                  void (*visit)(void *context, size_t index), void *context);

/* ---- Strategies ---------------------------------------------------------------------------- */

/* A dictionary, and all that the strategies have learnt from it. */
typedef struct hm_solver hm_solver;

/* Returns NULL if memory runs out. The dictionary must outlive the solver. */
hm_solver *hm_solver_new(const hm_dictionary *dictionary);
/* Releases the solver, which may be NULL, and its plan, but not its dictionary. */
void hm_solver_free(hm_solver *solver);
/* The dictionary that the solver was made with. */
const hm_dictionary *hm_solver_dictionary(const hm_solver *solver);

/*
 * Readies `expert` for games that start with `lives`, from 1 to HM_ALPHABET. Until then, and in
 * other games, it plays as `greedy` does. This takes the plan that is compiled into the library if
 * that is for this dictionary and these lives. Otherwise it searches, within a fixed budget of
 * work, so with the same result on every machine. `progress` may be NULL.
 */
hm_status hm_solver_prepare(hm_solver *solver, int lives, const hm_progress *progress);

typedef enum { HM_ITS_DICTIONARY, HM_ALL_ENGLISH } hm_vocabulary;

/*
 * Teaches `psychic` which words and phrases people pick. Until then it takes the dictionary's words
 * to be equally likely. This takes no time, but a program that calls it is 14 MB larger. In
 * another alphabet it does nothing.
 */
void hm_solver_learn_english(hm_solver *solver, hm_vocabulary vocabulary);

typedef enum {
    HM_MOST_FREQUENT, /* `counts` are occurrences in words that agree with the hits */
    HM_MOST_LIKELY,   /* `counts` are fitting words that hold the letter */
    HM_BY_SPELLING,   /* no dictionary word fits some word of the board */
    HM_BY_PLAN,       /* not the likeliest letter; `counts` are as for HM_MOST_LIKELY */
    HM_BY_READING,    /* by how likely people are to pick each word that fits */
} hm_reason;

/* A guess and its grounds. */
typedef struct {
    char letter; /* 0 only if every letter has been guessed */
    hm_reason reason;
    size_t words; /* how many words were counted */
    uint32_t counts[HM_LETTERS_MAX];
    double chances[HM_LETTERS_MAX]; /* that each letter is there; all 0 for HM_MOST_FREQUENT */
    hm_board word;                  /* what it would name, or empty */
} hm_guess;

/* A strategy is a pure function of the solver and the position. */
typedef struct {
    const char *name;
    const char *summary;
    hm_guess (*guess)(const hm_solver *solver, const hm_position *position);
    bool weighs_readings;        /* all its guesses are HM_BY_READING */
    bool falls_back_on_readings; /* so are those at a phrase, or with no letter left to count */
    bool allows_unknown_words;   /* it never takes for granted that the word is in the dictionary */
    bool needs_english;          /* what it knows beyond the dictionary is only for English */
    bool needs_plan;             /* it plays its best only after hm_solver_prepare */
    bool is_slow;                /* it takes long to play a whole dictionary */
    bool is_recommended;         /* it is offered to those who beat another */
} hm_strategy;

/* How many strategies there are. */
size_t hm_strategy_count(void);
/* Strategy 0 is `classic`, the default. */
const hm_strategy *hm_strategy_at(size_t index);
/* Returns NULL for an unknown name. */
const hm_strategy *hm_strategy_named(const char *name);

typedef struct {
    bool won;
    uint8_t misses;
    char guesses[HM_LETTERS_MAX + 1];
    uint8_t named_at; /* the first guess, from 1, whose `word` was right; or 0 */
} hm_outcome;

/* Plays one playable word or phrase to the end. */
hm_outcome hm_play(const hm_solver *solver, const hm_strategy *strategy, int lives,
                   const char *word);

/*
 * Gives the outcomes of hm_play for many words, much faster. `progress` may be NULL. The solver
 * that the strategy is handed may lack the words that the letters shown rule out.
 */
hm_status hm_play_all(const hm_solver *solver, const hm_strategy *strategy, int lives,
                      const char *const *words, size_t count, hm_outcome *outcomes,
                      const hm_progress *progress);

/* ---- Games --------------------------------------------------------------------------------- */

enum { HM_MOVES_MAX = 48, HM_CATEGORY_MAX = 31 };

typedef enum { HM_NO_GAME, HM_BOT_GUESSES, HM_PLAYER_GUESSES } hm_mode;
typedef enum { HM_PLAYING, HM_BOT_WON, HM_PLAYER_WON } hm_result;
typedef enum { HM_ANSWER, HM_FIX, HM_GIVE_UP, HM_LETTER, HM_WORD, HM_HINT } hm_move_kind;
typedef enum { HM_EASY, HM_MODERATE, HM_HARD, HM_EVIL, HM_LEVELS } hm_difficulty;

typedef struct {
    hm_move_kind kind;
    char letter;   /* the question that was open, or the letter guessed or hinted; else 0 */
    hm_board text; /* the board after an answer or a fix, or the word guessed */
} hm_move;

/* A game is its settings and its moves. The board, the lives and the result are derived. */
typedef struct {
    hm_mode mode;
    int lives;
    hm_board start; /* the shape of the player's word, or the bot's secret */

    /* When the bot guesses: */
    const hm_strategy *strategy;
    char question; /* the letter that the bot is asking for, or 0 */

    /* When the player guesses: */
    hm_difficulty difficulty;
    bool is_phrase; /* a phrase was asked for */
    char category[HM_CATEGORY_MAX + 1];

    size_t move_count;
    hm_move moves[HM_MOVES_MAX];
    const hm_alphabet *alphabet; /* when the player guesses, the caller sets it */
} hm_game;

/* The position after the first `move_count` moves. */
hm_position hm_game_position_after(const hm_game *game, size_t move_count);
/* The position after all the moves. */
hm_position hm_game_position(const hm_game *game);
/* Who has won, or HM_PLAYING. */
hm_result hm_game_result(const hm_game *game);
/* Whether a game has started, and not yet ended. */
bool hm_game_is_on(const hm_game *game);
/* Ends a game that is on as a win for the bot. */
void hm_game_give_up(hm_game *game);

/* ---- The bot guesses ----------------------------------------------------------------------- */

typedef enum {
    HM_NO_FAULT,
    HM_OTHER_SHAPE,
    HM_SHOWN_LETTER_CHANGED,
    HM_UNASKED_LETTER,
    HM_DENIED_LETTER,
    HM_LETTER_IN_NEW_PLACE,
    HM_NO_LETTER_LEFT, /* blanks would remain with the whole alphabet answered */
} hm_fault_kind;

typedef struct {
    hm_fault_kind kind;
    char letter;
    size_t place; /* counting letters only, from 1 */
} hm_fault;

/* Starts a game on the shape of the player's word, with HM_BOT_LIVES, and asks the first letter. */
void hm_asking_start(hm_game *game, const hm_solver *solver, const hm_strategy *strategy,
                     const hm_board *shape);
/* What is wrong, if anything, with a board as an HM_ANSWER or HM_FIX in a game that is on. */
hm_fault hm_asking_check(const hm_game *game, hm_move_kind kind, const hm_board *board);
/* Makes a move that hm_asking_check accepts, and asks the next question if the game goes on. */
void hm_asking_move(hm_game *game, const hm_solver *solver, hm_move_kind kind,
                    const hm_board *board);
/* Takes back the last answer or fix. Returns false if the last move is neither. */
bool hm_asking_undo(hm_game *game);
/* The first letter whose answer is untrue of `word`, which has the board's shape; or 0. */
char hm_asking_wrong_answer(const hm_game *game, const char *word);

/*
 * Whether the bot should say what it thinks the word is, and if so, that `word`. It does when one
 * of psychic's readings is likely enough, two or more questions remain, and playing on would win
 * it. So naming a word never changes a result.
 * Pass NULL for `work_left`, unless you keep a budget of work as the server does.
 */
bool hm_asking_name(const hm_game *game, const hm_solver *solver, size_t *work_left,
                    hm_board *word);
/* To end the game as it stands, give the named word to hm_asking_move as an HM_WORD. */

/* ---- The player guesses -------------------------------------------------------------------- */

typedef struct {
    const char *name;
    int lives;
} hm_level;

/* The name and lives of a difficulty, which must be below HM_LEVELS. */
const hm_level *hm_level_of(hm_difficulty difficulty);
/* Returns HM_LEVELS for an unknown name. */
hm_difficulty hm_difficulty_named(const char *name);

typedef enum { HM_RIGHT, HM_WRONG, HM_REPEATED } hm_verdict;
typedef enum { HM_HINT_CATEGORY, HM_HINT_LETTER, HM_HINT_LAST_LIFE, HM_HINT_LAST_LETTER } hm_hint;

/* The secret must be playable. The category may be empty. */
void hm_guessing_start(hm_game *game, hm_difficulty difficulty, const char *secret,
                       const char *category);
/* Plays an HM_LETTER or an HM_WORD in a game that is on. A repeat, or an HM_LETTER that is no
 * letter, changes nothing and gives HM_REPEATED. */
hm_verdict hm_guessing_move(hm_game *game, const hm_move *guess);
/* Whether a move of the game was a guess at the whole word, and wrong. */
bool hm_guessing_is_wrong_word(const hm_game *game, const hm_move *move);
/* Gives the category, then letters at a life each. The last two results are refusals. */
hm_hint hm_guessing_hint(hm_game *game, hm_random *random);
/* The category if the player may see it, or else "". */
const char *hm_guessing_category(const hm_game *game);
/*
 * Evil mode: call this before each guess. It swaps the secret for whichever of `words` agrees with
 * every answer so far, and leaves the most words possible after the guess.
 */
void hm_guessing_dodge(hm_game *game, const hm_move *guess, const char *const *words, size_t count,
                       hm_random *random);

#ifdef __cplusplus
}
#endif

#endif
