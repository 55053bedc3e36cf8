/*
 * A frame is what some words of a message say: places, letters, a shape, a verb. The operations in
 * a pattern's braces fill one, and the frames of a message's patterns merge into one reading.
 */
#ifndef SERVER_CHAT_READ_FRAME_H
#define SERVER_CHAT_READ_FRAME_H

#include "core/game/board.h"

/* docs/reading.md says what each of these means. The grammar writes them in lower case. */
// clang-format off
#define FRAME_SLOTS(X) \
    X(DO) X(TALK) X(LEVEL) X(STRATEGY) X(TOPIC) X(LIVES) X(LENGTH) X(WORDS) X(COUNT) X(OF) X(NOT) X(NUMBER) \
    X(BOARD) X(DRAWN) X(WORD) X(CODE) X(NAME) X(TEXT)
#define FRAME_FLAGS(X) \
    X(YES) X(NO) X(GLOAT) X(FIX) X(MEANT) X(ALSO) X(DROP) X(VAGUE) X(ASK) X(SHY) \
    X(EACH) X(NEW) X(MINE) X(WISH) X(PHRASE) X(RACE) X(FIRM) X(HUSH)
#define FRAME_STEPS(X) \
    X(PUSH) X(NEG) X(SHAPE) X(LETTERS) X(AT) X(MID) X(RUN) X(THROUGH) X(NEXT) X(BESIDE) X(IN) X(WITHIN) X(GAP) X(HERE)

#define OPERATION(name) OP_##name,
typedef enum {
    FRAME_SLOTS(OPERATION) FRAME_FLAGS(OPERATION) FRAME_STEPS(OPERATION) OP_KINDS,
    OP_FIRST_FLAG = OP_YES,
    OP_FIRST_STEP = OP_PUSH,
} operation_kind;
#undef OPERATION
// clang-format on

/* A slot takes the last value that was pushed. */
typedef struct {
    operation_kind kind;
    int32_t value; /* that OP_PUSH pushes */
} operation;

enum { FRAME_WORDS_MAX = 40 };

/* A zeroed one says nothing. It has no padding, so two can be compared as bytes. */
typedef struct {
    uint64_t cells[2];            /* of the board, that hold the letter */
    int32_t slots[OP_FIRST_FLAG]; /* each is its value plus one, or 0 */
    int32_t missing_place;        /* one that the board does not have, plus one */
    uint32_t flags;
    uint8_t shape[FRAME_WORDS_MAX]; /* each word's length; ends at a 0 or at the end */
    char letters[HM_LETTERS_MAX + 8];
} frame;

static inline uint32_t frame_flag(operation_kind flag) {
    return 1U << (flag - OP_FIRST_FLAG);
}

static inline bool frame_has(const frame *frame, operation_kind kind) {
    return kind < OP_FIRST_FLAG ? frame->slots[kind] != 0 : (frame->flags & frame_flag(kind)) != 0;
}

/* Returns -1 for a slot that is empty. */
static inline int32_t frame_get(const frame *frame, operation_kind slot) {
    return frame->slots[slot] - 1;
}

static inline bool frame_has_cell(const frame *frame, size_t cell) {
    return frame->cells[cell / 64] >> cell % 64 & 1U;
}

static inline bool frame_has_places(const frame *frame) {
    return frame->cells[0] || frame->cells[1] || frame->missing_place;
}

/* Runs a pattern's operations. Returns false if they make no sense on this board. */
bool frame_fill(frame *frame, const operation *operations, size_t count, const hm_board *board);
/* Adds what comes later in the message. Returns false if the two fill a slot differently. */
bool frame_merge(frame *merged, const frame *later);

#endif
