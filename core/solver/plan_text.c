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

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void write_step(const hm_plan_step *step, hm_buffer *text) {
    hm_buffer_add(text, step->board.cells);
    hm_buffer_add(text, step->missed ? " " : " -");
    for (hm_letters left = step->missed; left; left &= left - 1)
        hm_buffer_add_char(text, hm_letter_at(__builtin_ctz(left)));
    hm_buffer_add_bytes(text, (char[]){' ', step->letter, '\n'}, 3);
}

void hm_plan_write(const hm_plan *plan, hm_buffer *text) {
    hm_buffer_printf(text, "hangbot plan 1\ndictionary %016" PRIx64 "\nlives %d\nsteps %zu\n",
                     plan->fingerprint, plan->lives, plan->count);
    for (size_t i = 0; i < plan->count; i++)
        write_step(&plan->steps[i], text);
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

static hm_plan_step read_step(reader *reader) {
    hm_buffer field = HM_BUFFER(sizeof(hm_board));
    hm_plan_step step = {0};
    hm_copy(step.board.cells, sizeof step.board.cells, take(reader, ' ', &field));
    step.missed = hm_letters_in(take(reader, ' ', &field));
    step.letter = take(reader, '\n', &field)[0];
    return step;
}

/* Whether the step is a new guess in a game that is on, and comes after the plan's last step. */
static bool can_follow(const hm_plan *plan, const hm_plan_step *step) {
    hm_letters shown = hm_letters_in(step->board.cells);
    hm_letters all = shown | step->missed | hm_letter(step->letter);
    return !(all & ~HM_ALL_LETTERS) && hm_is_board(step->board.cells) &&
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
        hm_plan_step step = read_step(&reader);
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

hm_status hm_plan_parse(hm_plan **plan, const char *bytes, size_t length) {
    *plan = calloc(1, sizeof **plan);
    if (!*plan)
        return HM_NO_MEMORY;
    hm_status status = length > 0 ? read_plan(*plan, (reader){bytes, length}) : HM_BAD_PLAN;
    if (status == HM_OK)
        status = check_spelling(*plan, bytes, length);
    return hm_plan_keep_if_ok(plan, status);
}
