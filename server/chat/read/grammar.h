/* A language's grammar, compiled. docs/reading.md gives the format of its file. */
#ifndef SERVER_CHAT_READ_GRAMMAR_H
#define SERVER_CHAT_READ_GRAMMAR_H

#include "core/array.h"
#include "server/chat/command.h"
#include "server/chat/read/frame.h"

/* What a pattern says of the words that it matches. */
typedef enum {
    PATTERN_FIRM,   /* they are plainly about the game */
    PATTERN_WEAK,   /* they are a move if nothing else is going on */
    PATTERN_LOOSE,  /* they can only be proposed */
    PATTERN_FILLER, /* they are harmless */
    PATTERN_HUSH,   /* they are chatter, which silences all but a firm reading */
    PATTERN_SECRET, /* they hold a word that wins if it is the secret, and is otherwise no guess */
    PATTERN_VETO,   /* they refuse something: a hush, in which no other pattern may start */
    PATTERN_KINDS
} pattern_kind;

static inline bool grammar_hushes(pattern_kind kind) {
    return kind == PATTERN_HUSH || kind == PATTERN_VETO;
}

/* The bits of a pattern's conditions, above those of the situations. */
enum {
    ONLY_PRIVATE = WHEN_LOST << 1,
    ONLY_OVERHEARD = WHEN_LOST << 2,
    ONLY_PROPOSED = WHEN_LOST << 3,
    ONLY_SIZING = WHEN_LOST << 4,
    ONLY_PHRASE = WHEN_LOST << 5
};

/* The classes that are written with "@". The matcher says what each takes. */
// clang-format off
#define GRAMMAR_BUILTINS(X) \
    X(START) X(END) X(FINAL) X(REST) X(NUMBER) X(BOARD) X(LETTER) X(ASKED) X(LAST) X(TRIED) \
    X(ANY) X(OTHER) X(STRATEGY) X(WORD) X(SPELT) X(NAMED) X(TOPIC) X(CODE)
#define BUILTIN(name) BUILTIN_##name,
typedef enum { GRAMMAR_BUILTINS(BUILTIN) BUILTIN_KINDS } builtin;
#undef BUILTIN
// clang-format on

/* Words are numbered from 1. A word that the grammar does not have is 0. */
typedef uint16_t word_id;

/* Some tokens, as a Bloom filter with one bit for each. */
typedef struct {
    uint64_t bits[2];
} token_set;

enum { TOKEN_SET_BITS = 8 * sizeof(token_set) };

/* The bits for kinds of token. Those of words come after them. */
enum { ANY_TOKEN, ANY_WORD, ANY_NUMBER, ANY_BOARD, ANY_LETTER, KINDS_OF_TOKEN };

static inline void token_set_add(token_set *set, size_t bit) {
    set->bits[bit / 64] |= UINT64_C(1) << bit % 64;
}

static inline void token_set_add_all(token_set *set, const token_set *more) {
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        set->bits[i] |= more->bits[i];
}

static inline bool token_sets_meet(const token_set *one, const token_set *other) {
    uint64_t common = 0;
    for (size_t i = 0; i < COUNT_OF(one->bits); i++)
        common |= one->bits[i] & other->bits[i];
    return common;
}

static inline size_t token_bit_of(word_id word) {
    return KINDS_OF_TOKEN + word % (TOKEN_SET_BITS - KINDS_OF_TOKEN);
}

typedef struct node node;

/*
 * What every match of some part of a pattern has. It lets the matcher pass over nearly all of the
 * grammar without looking into it. If `shortest` is 0, nothing can be ruled out.
 */
typedef struct outline {
    size_t shortest;  /* in tokens */
    token_set starts; /* its first token is one of these */
    token_set needs;  /* and some token is one of these */
} outline;

/* A sequence of items. */
typedef struct {
    const node *first;
    outline outline;
} branch;

/* A class or a bracket, which matches if any of its branches does. */
typedef struct {
    outline outline;
    size_t count;
    branch branches[];
} choice;

typedef enum {
    NODE_WORDS,
    NODE_BUILTIN,
    NODE_OPERATION,
    NODE_CHOICE,
    NODE_MAYBE,
    NODE_MANY
} node_kind;

/* One item of a sequence. */
struct node {
    node_kind kind;
    const node *next;
    union {
        const word_id *words; /* any of these, up to a 0 */
        builtin builtin;
        operation operation;
        const choice *choice;
    };
};

/* Each branch of a rule is a pattern. */
typedef struct pattern {
    pattern_kind kind;
    unsigned conditions;
    branch branch;
} pattern;

enum { PATTERNS_MAX = 3072 };

enum { GRAMMAR_WORD_SIZE = 32, GRAMMAR_RESPELLING_MAX = 4, GRAMMAR_DIGRAPHS_MAX = 8 };

typedef struct {
    char text[GRAMMAR_WORD_SIZE];
    bool is_in_pattern;                             /* and not only respelt, or a constant */
    bool is_soft;                                   /* any pattern may step over it */
    word_id respelling[GRAMMAR_RESPELLING_MAX + 1]; /* what it is read as, up to a 0 */
} grammar_word;

typedef struct grammar {
    size_t pattern_count;
    pattern *patterns;
    const choice *hazards; /* what keeps a clause from being passed over; or NULL */
    word_id comma, question;
    /* Two letters that may be typed for one, as "ue" is for "ü", and then that one. */
    char digraphs[GRAMMAR_DIGRAPHS_MAX][4];

    size_t word_count;
    grammar_word *words;
    word_id *index;       /* a hash table of the words */
    struct block *blocks; /* of memory, which hold the patterns */
} grammar;

/*
 * Compiles the commands that all languages share, and then the language's own grammar. Returns
 * NULL, with the file, the line and the cause in `error`, if it cannot.
 */
grammar *grammar_new(const language *language, const hm_alphabet *alphabet, hm_buffer *error);
void grammar_free(grammar *grammar);

/* Returns 0 for a word that it does not have. */
word_id grammar_find(const grammar *grammar, const char *text);

#endif
