/*
 * A plan as text: a header, then a line for each step with its board, missed letters and guess.
 *
 *     hangbot plan 1
 *     dictionary 0123456789abcdef
 *     lives 13
 *     steps 2
 *     ___ - o
 *     _a__ est r
 *
 * A plan has just one spelling. So the parser reads loosely, writes what it understood, and
 * accepts the text only if that is the same.
 */
#include "core/buffer.h"
#include "core/game/board.h"
#include "core/solver/plan.h"
#include "core/words/alphabets.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void write_step(const hm_alphabet *alphabet, const hm_plan_step *step, hm_buffer *text) {
    hm_buffer line = HM_BUFFER(2 * sizeof(hm_board));
    hm_buffer_add(&line, step->board.cells);
    hm_buffer_add(&line, step->missed ? " " : " -");
    for (hm_letters left = step->missed; left; left &= left - 1)
        hm_buffer_add_char(&line, hm_letter_at(__builtin_ctz(left)));
    hm_buffer_add_bytes(&line, (char[]){' ', step->letter}, 2);
    hm_unfold(alphabet, line.text, text);
    hm_buffer_add_char(text, '\n');
}

static void write_purpose(uint64_t fingerprint, int lives, hm_buffer *text) {
    hm_buffer_printf(text, "hangbot plan 1\ndictionary %016" PRIx64 "\nlives %d\n", fingerprint,
                     lives);
}

void hm_plan_write(const hm_plan *plan, hm_buffer *text) {
    write_purpose(plan->fingerprint, plan->lives, text);
    hm_buffer_printf(text, "steps %zu\n", plan->count);
    for (size_t i = 0; i < plan->count; i++)
        write_step(plan->alphabet, &plan->steps[i], text);
}

bool hm_plan_is_for(const char *text, uint64_t fingerprint, int lives) {
    hm_buffer purpose = HM_BUFFER(64);
    write_purpose(fingerprint, lives, &purpose);
    return strncmp(text, purpose.text, purpose.length) == 0;
}

typedef struct {
    const char *bytes;
    size_t length;
} reader;

/* Takes the text up to the next `separator`, or to the end. What does not fit is dropped. */
static const char *take(reader *reader, char separator, hm_buffer *field) {
    const char *end = memchr(reader->bytes, separator, reader->length);
    size_t length = end ? (size_t)(end - reader->bytes) : reader->length;
    hm_buffer_clear(field);
    hm_buffer_add_bytes(field, reader->bytes, length);
    reader->bytes += length + (end != NULL);
    reader->length -= length + (end != NULL);
    return field->text;
}

/* Reads a line of the header for the number after its name. */
static uint64_t read_number(reader *reader, int base) {
    hm_buffer field = HM_BUFFER(32);
    take(reader, ' ', &field);
    return strtoull(take(reader, '\n', &field), NULL, base);
}

static hm_board take_cells(reader *reader, char separator, const hm_alphabet *alphabet) {
    hm_buffer field = HM_BUFFER(2 * sizeof(hm_board));
    take(reader, separator, &field);
    hm_board board = {{0}};
    hm_buffer cells = hm_buffer_over(board.cells, sizeof board.cells);
    hm_fold_in(alphabet, field.text, field.length, &cells);
    return board;
}

static hm_plan_step read_step(reader *reader, const hm_alphabet *alphabet) {
    hm_plan_step step = {.board = take_cells(reader, ' ', alphabet)};
    step.missed = hm_letters_in(take_cells(reader, ' ', alphabet).cells);
    step.letter = take_cells(reader, '\n', alphabet).cells[0];
    return step;
}

/* Whether the step is a new guess in a game that is on, and comes after the plan's last step. */
static bool can_follow(const hm_plan *plan, const hm_plan_step *step) {
    hm_letters shown = hm_letters_in(step->board.cells);
    hm_letters all = shown | step->missed | hm_letter(step->letter);
    return !(all & ~hm_alphabet_letters(plan->alphabet)) && hm_is_board(step->board.cells) &&
           !hm_board_is_complete(&step->board) && !(shown & step->missed) &&
           hm_letters_count(step->missed) < plan->lives &&
           (hm_letter(step->letter) & ~(shown | step->missed)) &&
           (plan->count == 0 || hm_plan_compare_steps(&plan->steps[plan->count - 1], step) < 0);
}

static hm_status read_plan(hm_plan *plan, reader reader) {
    read_number(&reader, 10);
    plan->fingerprint = read_number(&reader, 16);
    uint64_t lives = read_number(&reader, 10);
    read_number(&reader, 10);
    if (lives < 1 || lives > HM_ALPHABET)
        return HM_BAD_PLAN;
    plan->lives = (int)lives;
    while (reader.length > 0) {
        hm_plan_step step = read_step(&reader, plan->alphabet);
        if (!can_follow(plan, &step))
            return HM_BAD_PLAN;
        if (!hm_plan_add(plan, &step))
            return HM_NO_MEMORY;
    }
    return HM_OK;
}

static hm_status check_spelling(const hm_plan *plan, const char *bytes, size_t length) {
    hm_buffer text = hm_buffer_growing(SIZE_MAX / 2);
    hm_plan_write(plan, &text);
    bool is_same = text.length == length && memcmp(text.text, bytes, length) == 0;
    hm_status status = text.overflowed ? HM_NO_MEMORY : is_same ? HM_OK : HM_BAD_PLAN;
    hm_buffer_free(&text);
    return status;
}

hm_status hm_plan_parse(hm_plan **plan, const hm_alphabet *alphabet, const char *bytes,
                        size_t length) {
    *plan = calloc(1, sizeof **plan);
    if (!*plan)
        return HM_NO_MEMORY;
    (*plan)->alphabet = alphabet;
    hm_status status = length > 0 ? read_plan(*plan, (reader){bytes, length}) : HM_BAD_PLAN;
    if (status == HM_OK)
        status = check_spelling(*plan, bytes, length);
    return hm_plan_keep_if_ok(plan, status);
}
