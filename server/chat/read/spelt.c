#include "server/chat/read/spelt.h"
#include "server/chat/boards.h"
#include "server/chat/text.h"

#include <string.h>

/* A run of tokens, and what leads up to it. */
typedef struct {
    size_t first, end;
    meanings held;
    meaning lead; /* MEANS_SOLVE, MEANS_TRY, MEANS_BREAK at the start of a clause, or another */
    hm_board word;
} span;

static meaning lead_of(const tokens *tokens, size_t first, situation situation) {
    bool starts_clause = false;
    while (first-- > 0) {
        meaning before = tokens->all[first].meaning;
        /* "hangman tiger" is a guess. */
        before = before == MEANS_NEW && situation == WHEN_PLAYER_GUESSES ? MEANS_SOLVE : before;
        starts_clause |= before == MEANS_BREAK;
        if (!meanings_hold(M(BREAK) | M(NOISE) | M(MENTION) | M(HEDGE), before))
            return starts_clause && before != MEANS_SOLVE && before != MEANS_TRY ? MEANS_BREAK
                                                                                 : before;
    }
    return MEANS_BREAK;
}

/* Whether nothing but filler, or "is my guess", stands between here and the end of the clause. */
static bool ends_clause(const tokens *tokens, size_t end) {
    while (end < tokens->count && meanings_hold(M(NOISE) | M(GLUE) | M(TRY) | M(SOLVE) | M(MENTION),
                                                tokens->all[end].meaning))
        end++;
    return end == tokens->count || tokens->all[end].meaning == MEANS_BREAK;
}

static hm_buffer *text_of(const tokens *tokens, const span *span, hm_buffer *text) {
    const char *start = tokens->all[span->first].start;
    hm_buffer_add_bytes(text, start, (size_t)(tokens->all[span->end - 1].end - start));
    return text;
}

/* Lengthens the span until it reads as the shape. Returns false if it never does. */
static bool grow(span *span, const tokens *tokens, const hm_board *shape) {
    size_t wanted = hm_count_places(shape->cells, HM_BOARD_MAX);
    size_t places = 0;
    bool has_and = strchr(shape->cells, '&') || strchr(tokens->all[span->first].start, '&');
    for (span->end = span->first + 1; span->end <= tokens->count && (places <= wanted || has_and);
         span->end++) {
        const token *last = &tokens->all[span->end - 1];
        span->held |= UINT64_C(1) << last->meaning;
        places += hm_count_places(last->start, (size_t)(last->end - last->start));
        hm_buffer text = HM_BUFFER(2 * HM_BOARD_MAX + 1);
        if ((places == wanted || has_and) && !text_of(tokens, span, &text)->overflowed &&
            board_read_spelt(text.text, shape, &span->word))
            return true;
    }
    return false;
}

static void merge(tokens *tokens, const span *span, meaning meaning) {
    token *first = &tokens->all[span->first];
    *first = (token){.meaning = meaning,
                     .name = "",
                     .start = first->start,
                     .end = tokens->all[span->end - 1].end,
                     .is_plain = meaning == MEANS_WORD || meaning == MEANS_NAMED};
    memmove(first + 1, &tokens->all[span->end], (tokens->count - span->end) * sizeof *first);
    tokens->count -= span->end - span->first - 1;
}

/* "No" is about the letter, even if the bot thinks that the word is NO. */
static void mark_named(tokens *tokens, const hm_board *named) {
    for (size_t first = 0; first < tokens->count; first++) {
        span span = {.first = first};
        if (grow(&span, tokens, named) && strcmp(span.word.cells, named->cells) == 0 &&
            span.held != M(NO)) {
            merge(tokens, &span, MEANS_NAMED);
            return;
        }
    }
}

/* The more firmly a span is led up to, and the less else it means, the likelier it is the word. */
static int rank_of(const span *span) {
    int lead = span->lead == MEANS_SOLVE ? 3
               : span->lead == MEANS_TRY ? 2
                                         : span->lead == MEANS_BREAK;
    return lead == 0 ? 0 : lead + (meanings_hold(span->held, MEANS_UNKNOWN) ? 3 : 0);
}

static meaning meaning_of(const span *span, const scene *scene) {
    const meanings ordinary = M(GLUE) | M(NUMBER) | M(BREAK);
    bool is_unknown = meanings_hold(span->held, MEANS_UNKNOWN);
    bool is_ordinary = is_unknown || !(span->held & ~ordinary);
    if (span->lead == MEANS_SOLVE && (is_ordinary || scene->situation == WHEN_LOST))
        return MEANS_WORD;
    if (scene->is_overheard && scene->situation != WHEN_LOST)
        return MEANS_UNKNOWN;
    if (span->lead == MEANS_TRY && is_unknown)
        return MEANS_WORD;
    return span->lead == MEANS_BREAK && (is_unknown || (is_ordinary && span->first == 0))
               ? MEANS_BARE_WORD
               : MEANS_UNKNOWN;
}

/* One unknown word where the word of the game belongs, as in "it was jaz". */
static span find_misfit(const tokens *tokens, const scene *scene) {
    for (size_t at = 0; at < tokens->count; at++) {
        span span = {at, at + 1, M(UNKNOWN), lead_of(tokens, at, scene->situation), {""}};
        hm_buffer text = HM_BUFFER(HM_BOARD_MAX + 1);
        bool is_led = span.lead == MEANS_SOLVE || span.lead == MEANS_TRY ||
                      (scene->situation == WHEN_LOST && span.lead == MEANS_BREAK);
        if (tokens->all[at].meaning == MEANS_UNKNOWN && is_led && ends_clause(tokens, at + 1) &&
            board_read_word(text_of(tokens, &span, &text)->text, &span.word) == BOARD_READ)
            return span;
    }
    return (span){0};
}

hm_board spelt_mark(tokens *tokens, const scene *scene) {
    if (scene->situation == WHEN_BOT_GUESSES) {
        if (scene->named.cells[0])
            mark_named(tokens, &scene->named);
        return (hm_board){""};
    }
    span best = {0};
    for (size_t first = 0;
         scene->situation & (WHEN_PLAYER_GUESSES | WHEN_LOST) && first < tokens->count; first++) {
        span span = {.first = first, .lead = lead_of(tokens, first, scene->situation)};
        if (rank_of(&span) > 0 && tokens->all[first].meaning != MEANS_BREAK &&
            grow(&span, tokens, &scene->position.board) && ends_clause(tokens, span.end) &&
            rank_of(&span) >= rank_of(&best))
            best = span;
    }
    meaning meaning = best.end ? meaning_of(&best, scene) : MEANS_MISFIT;
    if (!best.end)
        best = find_misfit(tokens, scene);
    if (best.end && meaning != MEANS_UNKNOWN)
        merge(tokens, &best, meaning);
    return best.word;
}
