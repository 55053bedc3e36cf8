#include "server/chat/read/frame.h"
#include "server/chat/boards.h"
#include "server/chat/text.h"

#include <stdlib.h>
#include <string.h>

/* A place counts from 1, or from -1 at the end. These two are for the middle, and for a place 0. */
enum { MIDDLE = 0, ZERO = INT32_MIN, STACK_SIZE = 256 };
/* A word counts likewise. These two are for every word, and for the board as a whole. */
enum { EVERY_WORD = 0, WHOLE_BOARD = INT32_MIN };

/* The stack machine that runs a pattern's operations. */
typedef struct {
    frame *frame;
    const hm_board *board;
    bool has_failed;
    size_t depth, place_count;
    int32_t stack[STACK_SIZE];
    int32_t places[HM_BOARD_MAX]; /* that wait to be told which word they are in */
    int32_t word;                 /* the one that they are in unless they are told */
    int32_t cursor;               /* how many places have been read out, as in "blank E blank" */
} machine;

static int32_t pop(machine *machine) {
    machine->has_failed |= machine->depth == 0;
    return machine->depth ? machine->stack[--machine->depth] : 0;
}

static void add_place(machine *machine, int32_t place) {
    machine->has_failed |= machine->place_count == HM_BOARD_MAX;
    if (!machine->has_failed)
        machine->places[machine->place_count++] = place;
}

static void add_places(machine *machine, int32_t first, int32_t last) {
    machine->has_failed |= first > last || first == ZERO || (first <= 0) != (last < 0);
    for (int32_t place = first; place <= last && !machine->has_failed; place++)
        add_place(machine, place);
}

static int32_t last_place(const machine *machine) {
    return machine->place_count ? machine->places[machine->place_count - 1] : ZERO;
}

static void add_cell(machine *machine, const char *cell) {
    size_t index = (size_t)(cell - machine->board->cells);
    machine->frame->cells[index / 64] |= UINT64_C(1) << index % 64;
}

/* On a short board "24" can only be 2 and 4. */
static bool is_run_together(int32_t number, int32_t length) {
    bool is = number > length && length < 10;
    for (int32_t above = length + 1; number > 0; above = number % 10, number /= 10)
        is &= number % 10 > 0 && number % 10 < above;
    return is;
}

/* Finds a place among the `size` cells from `start`. */
static void find_cell(machine *machine, const char *start, size_t size, int32_t place) {
    int32_t length = (int32_t)hm_count_places(start, size);
    if (is_run_together(place, length)) {
        for (; place > 0; place /= 10)
            find_cell(machine, start, size, place % 10);
    } else if (place == ZERO || place > length) {
        /* Only the whole board's places have numbers that a reply could name. */
        machine->has_failed |= size < strlen(machine->board->cells);
        machine->frame->missing_place = 1 + (place == ZERO ? 0 : place);
    } else if (place < -length ||
               (place == MIDDLE && (length % 2 == 0 || memchr(start, ' ', size)))) {
        machine->has_failed = true;
    } else {
        place = place == MIDDLE ? length / 2 + 1 : place < 0 ? length + 1 + place : place;
        add_cell(machine, start + board_cell_of(start, place));
    }
}

/* Turns the waiting places into cells of a word. */
static void settle_places(machine *machine, int32_t word) {
    const char *cells = machine->board->cells;
    int32_t words = 1 + (int32_t)text_count(cells, ' ');
    if (word != WHOLE_BOARD && (words < 2 || abs(word) > words))
        machine->has_failed = true;
    for (int32_t each = 1; *cells; each++, cells += *cells == ' ') {
        size_t size = word == WHOLE_BOARD ? strlen(cells) : strcspn(cells, " ");
        bool is_meant =
            word == WHOLE_BOARD || word == EVERY_WORD || word == each || word == each - words - 1;
        for (size_t i = 0; is_meant && i < machine->place_count; i++)
            find_cell(machine, cells, size, machine->places[i]);
        cells += size;
    }
    machine->place_count = 0;
}

/* "After the E" is clear if just one E has a blank there. */
static void add_beside(machine *machine, int32_t distance, char letter) {
    const char *cells = machine->board->cells;
    long length = (long)strlen(cells);
    int found = 0;
    for (long at = 0; at < length; at++) {
        long cell = at + distance;
        if (cells[at] == letter && cell >= 0 && cell < length && cells[cell] == HM_BLANK && ++found)
            add_cell(machine, cells + cell);
    }
    machine->has_failed |= found != 1;
}

static void add_length(machine *machine, int32_t length) {
    uint8_t *shape = machine->frame->shape;
    size_t count = strnlen((const char *)shape, FRAME_WORDS_MAX);
    machine->has_failed |= length <= 0 || count == FRAME_WORDS_MAX;
    if (!machine->has_failed)
        shape[count] = (uint8_t)(length > HM_BOARD_MAX ? HM_BOARD_MAX + 1 : length);
}

static void add_letter(machine *machine, char letter) {
    char *letters = machine->frame->letters;
    machine->has_failed |= !hm_is_letter(letter);
    if (!machine->has_failed && !strchr(letters, letter))
        letters[strlen(letters)] = letter;
}

static void take_step(machine *machine, operation step) {
    bool takes_value =
        step.kind != OP_PUSH && step.kind != OP_MID && step.kind != OP_NEXT && step.kind != OP_HERE;
    int32_t value = takes_value ? pop(machine) : step.value;
    switch (step.kind) {
    case OP_NEG:
    case OP_PUSH:
        machine->has_failed |= machine->depth == STACK_SIZE;
        if (!machine->has_failed)
            machine->stack[machine->depth++] = step.kind == OP_NEG ? -value : value;
        break;
    case OP_SHAPE:
        add_length(machine, value);
        break;
    case OP_LETTERS:
        add_letter(machine, (char)value);
        break;
    case OP_AT:
        add_place(machine, value ? value : ZERO);
        break;
    case OP_MID:
        add_place(machine, MIDDLE);
        break;
    case OP_RUN:
        add_places(machine, value > 0 ? 1 : value, value > 0 ? value : -1);
        break;
    case OP_THROUGH:
        add_places(machine, last_place(machine), value);
        break;
    case OP_NEXT:
        add_places(machine, last_place(machine), last_place(machine) + 1);
        break;
    case OP_BESIDE:
        add_beside(machine, value, (char)pop(machine));
        break;
    case OP_GAP:
        machine->has_failed |= value < 0 || value > HM_BOARD_MAX;
        machine->cursor += machine->has_failed ? 0 : value;
        break;
    case OP_HERE:
        add_place(machine, ++machine->cursor);
        break;
    default:
        /* OP_IN names the word of the places before it, and OP_WITHIN that of those to come. */
        settle_places(machine, step.kind == OP_IN ? value : machine->word);
        machine->word = step.kind == OP_IN ? WHOLE_BOARD : value;
    }
}

static bool set_slot(int32_t *slot, int32_t value) {
    bool is_free = !*slot || !value || *slot == value;
    *slot = value ? value : *slot;
    return is_free;
}

/* Slots index tables, so only the one that holds a place may be negative. */
static void fill_slot(machine *machine, operation_kind slot) {
    int32_t value = pop(machine);
    machine->has_failed |= (value < 0 && slot != OP_NOT) ||
                           (!set_slot(&machine->frame->slots[slot], value + 1) && slot != OP_TALK);
}

bool frame_fill(frame *frame, const operation *operations, size_t count, const hm_board *board) {
    machine machine;
    machine.frame = memset(frame, 0, sizeof *frame);
    machine.board = board;
    machine.has_failed = false;
    machine.depth = machine.place_count = 0;
    machine.word = WHOLE_BOARD;
    machine.cursor = 0;
    for (const operation *each = operations; each < operations + count && !machine.has_failed;
         each++) {
        if (each->kind >= OP_FIRST_STEP)
            take_step(&machine, *each);
        else if (each->kind >= OP_FIRST_FLAG)
            frame->flags |= frame_flag(each->kind);
        else
            fill_slot(&machine, each->kind);
    }
    if (machine.place_count > 0)
        settle_places(&machine, machine.word);
    return !machine.has_failed &&
           (machine.cursor == 0 ||
            (size_t)machine.cursor == hm_count_places(board->cells, HM_BOARD_MAX));
}

static bool set_bytes(void *bytes, const void *later, size_t size) {
    static const char nothing[sizeof(frame)];
    if (memcmp(later, nothing, size) == 0)
        return true;
    bool is_free = memcmp(bytes, nothing, size) == 0 || memcmp(bytes, later, size) == 0;
    memcpy(bytes, later, size);
    return is_free;
}

bool frame_merge(frame *merged, const frame *later) {
    /* "No wait" takes back the move that came before it. */
    if (frame_has(later, OP_DROP)) {
        uint32_t taken_back = frame_flag(OP_NO) | frame_flag(OP_FIRM);
        *merged =
            (frame){.slots = {[OP_OF] = merged->slots[OP_OF], [OP_TALK] = merged->slots[OP_TALK]},
                    .flags = merged->flags & ~taken_back};
    }
    merged->flags |= later->flags & ~frame_flag(OP_SHY);
    /* Two lengths that are said apart are two words, and never one that is said twice. */
    bool agree = !(merged->shape[0] && later->shape[0]) &&
                 set_bytes(merged->cells, later->cells, sizeof later->cells) &&
                 set_bytes(merged->shape, later->shape, sizeof later->shape) &&
                 set_bytes(merged->letters, later->letters, sizeof later->letters) &&
                 set_slot(&merged->missing_place, later->missing_place);
    /* Of two things to talk about, the later will do. */
    for (size_t slot = 0; agree && slot < OP_FIRST_FLAG; slot++)
        agree = set_slot(&merged->slots[slot], later->slots[slot]) || slot == OP_TALK;
    return agree;
}
