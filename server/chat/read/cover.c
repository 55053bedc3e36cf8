#include "server/chat/read/cover.h"

#include <string.h>

/* A skipped token costs more than any number of loose patterns. */
enum { COST_OF_SKIP = 10 };

typedef struct {
    matches *matches;
    cover_rule rule;
    uint64_t vetoed;
    covers up_to[TOKENS_MAX + 2]; /* those of the tokens before each */
} table;

/*
 * Keeps a cover of the tokens before `end`, in place of a dearer one if there is no room. Dropping
 * one that costs nothing could hide a reading that disagrees, so that ends the search instead.
 */
static void keep(table *table, size_t end, const cover *found) {
    covers *covers = &table->up_to[end];
    size_t *steps = &table->matches->steps_left;
    *steps -= *steps > covers->count / 4 ? covers->count / 4 + 1 : *steps;
    cover *dearest = covers->all;
    for (cover *each = covers->all; each < covers->all + covers->count; each++) {
        if (each->last == found->last &&
            memcmp(&each->frame, &found->frame, sizeof found->frame) == 0) {
            each->cost = found->cost < each->cost ? found->cost : each->cost;
            return;
        }
        dearest = each->cost > dearest->cost ? each : dearest;
    }
    if (covers->count < COVERS_MAX)
        covers->all[covers->count++] = *found;
    else if (found->cost < dearest->cost)
        *dearest = *found;
    else if (found->cost == 0 && table->rule == COVER_WHOLE)
        *steps = 0;
}

/* Extends a cover by the match that comes next, if the rule and the frames allow it. */
static void extend(table *table, const cover *before, const match *match) {
    bool is_loose = match->kind == PATTERN_LOOSE;
    if (match->kind != PATTERN_VETO && match->start < TOKENS_MAX &&
        table->vetoed >> match->start & 1U)
        return;
    /* What follows an unknown word, as the 3 does in "flat 3", is most likely about that. */
    if (match->kind == PATTERN_SECRET || (is_loose && table->rule == COVER_WHOLE) ||
        (match->kind == PATTERN_WEAK && before->last == AFTER_SKIP))
        return;
    cover after = {before->frame, before->cost + is_loose,
                   frame_has(&match->frame, OP_SHY) ? AFTER_SHY : AFTER_MATCH};
    if (frame_merge(&after.frame, &match->frame))
        keep(table, match->end, &after);
}

/* The end of the clause that starts at a token, if it can be passed over; otherwise 0. */
static size_t end_of_aside(const matches *matches, size_t start) {
    const tokens *tokens = matches->tokens;
    size_t end = start;
    while (end < tokens->count && tokens->all[end].kind != TOKEN_BREAK)
        end++;
    if ((start > 0 && tokens->all[start - 1].kind != TOKEN_BREAK) || tokens->count > TOKENS_MAX ||
        matches->scene->is_overheard)
        return 0;
    for (size_t at = start; at <= end && at < tokens->count; at++)
        if (matches->hazards >> at & 1U)
            return 0;
    for (const match *each = matches->all; each < matches->all + matches->count; each++)
        if (each->start >= start && each->end <= end &&
            (each->kind == PATTERN_FIRM || grammar_hushes(each->kind)))
            return 0;
    return end;
}

/* A bit for each token of a refusal, such as "no hint". */
static uint64_t find_vetoed(const matches *matches) {
    uint64_t vetoed = 0;
    for (const match *each = matches->all; each < matches->all + matches->count; each++)
        for (size_t at = each->start; each->kind == PATTERN_VETO && at < each->end; at++)
            vetoed |= at < TOKENS_MAX ? UINT64_C(1) << at : 0;
    return vetoed;
}

void cover_find(covers *covers, matches *matches, cover_rule rule) {
    static _Thread_local table table; /* too large for a stack */
    size_t count = matches->tokens->count;
    table.matches = matches;
    table.rule = rule;
    table.vetoed = find_vetoed(matches);
    for (size_t at = 0; at <= count; at++)
        table.up_to[at].count = 0;
    keep(&table, 0, &(cover){0});
    const match *first = matches->all;
    for (size_t at = 0; at < count && matches->steps_left > 0; at++) {
        const match *end = first;
        while (end < matches->all + matches->count && end->start == at)
            end++;
        const struct covers *befores = &table.up_to[at];
        size_t passed = rule == COVER_PARTLY ? at + 1
                        : befores->count     ? end_of_aside(matches, at)
                                             : 0;
        for (const cover *before = befores->all; before < befores->all + befores->count; before++) {
            for (const match *each = first; each < end; each++)
                extend(&table, before, each);
            if (passed > at && before->last != AFTER_SHY)
                keep(&table, passed,
                     rule == COVER_PARTLY
                         ? &(cover){before->frame, before->cost + COST_OF_SKIP, AFTER_SKIP}
                         : &(cover){before->frame, before->cost + (int)(passed - at), AFTER_MATCH});
        }
        first = end;
    }
    covers->count = matches->steps_left > 0 ? table.up_to[count].count : 0;
    memcpy(covers->all, table.up_to[count].all, covers->count * sizeof *covers->all);
}
