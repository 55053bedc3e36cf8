/*
 * Each pattern is tried at each token, by backtracking. The operations that it passes are
 * collected, and run once it has matched. Captures can multiply, so the work is bounded by a count
 * of steps.
 */
#include "server/chat/read/matcher.h"
#include "core/array.h"
#include "server/chat/codes.h"
#include "server/chat/read/outline.h"
#include "server/chat/read/spelling.h"
#include "server/chat/text.h"

#include <string.h>

/* STEPS_PER_LOOK_UP is charged for a class that reads the text itself. */
enum { OPERATIONS_MAX = 400, DEPTH_MAX = 1500, STEPS_PER_LOOK_UP = 10 };

/* Where to go on once a branch has matched. */
typedef struct continuation {
    const node *node;
    size_t repeat_start; /* if that node is a repeat, where its last round began */
    const struct continuation *then;
} continuation;

typedef struct {
    matches *matches;
    const grammar *grammar;
    const token *tokens;
    size_t count;
    outline rests[TOKENS_MAX + 2]; /* of the message, from each token on */

    size_t chosen_count;
    uint16_t chosen[PATTERNS_MAX]; /* the patterns that are worth trying */

    const pattern *pattern; /* NULL while looking for hazards */
    bool has_taken_rest; /* which a pattern does once, after as many of its own words as it can */
    size_t start, first_match, depth;
    size_t operation_count;
    operation operations[OPERATIONS_MAX];
} matcher;

void matcher_add_text(const matches *matches, int32_t value, hm_buffer *text) {
    int32_t start = value & 0xffff;
    if (value >> 16 > start)
        hm_buffer_add_bytes(text, matches->tokens->text + start, (size_t)((value >> 16) - start));
    else if (value > 0 && value >> 16 == 0 &&
             (size_t)value <= matches->scene->world->grammar->word_count)
        hm_buffer_add(text, matches->scene->world->grammar->words[value].text);
}

static bool pay(matcher *matcher, size_t steps) {
    size_t *left = &matcher->matches->steps_left;
    *left = *left > steps ? *left - steps : 0;
    return *left > 0;
}

static void accept(matcher *matcher, size_t end) {
    matches *matches = matcher->matches;
    if (end == matcher->start)
        return;
    if (!matcher->pattern) {
        matches->hazards |= UINT64_C(1) << matcher->start % 64;
        return;
    }
    match *found = &matches->all[matches->count];
    pattern_kind kind = matcher->pattern->kind;
    if (!pay(matcher, matcher->operation_count + matches->count - matcher->first_match) ||
        !frame_fill(&found->frame, matcher->operations, matcher->operation_count,
                    &matches->scene->position.board))
        return;
    /* What a veto's words would have asked for is dropped. */
    if (kind == PATTERN_VETO) {
        int32_t talk = found->frame.slots[OP_TALK];
        memset(&found->frame, 0, sizeof found->frame);
        found->frame.slots[OP_TALK] = talk;
    }
    found->frame.flags |= kind == PATTERN_FIRM   ? frame_flag(OP_FIRM)
                          : grammar_hushes(kind) ? frame_flag(OP_HUSH)
                                                 : 0;
    for (const match *other = matches->all + matcher->first_match; other < found; other++)
        if (other->end == end && other->kind == kind &&
            memcmp(&other->frame, &found->frame, sizeof found->frame) == 0)
            return;
    found->start = (uint8_t)matcher->start;
    found->end = (uint8_t)end;
    found->kind = kind;
    if (++matches->count == MATCHES_MAX)
        matches->steps_left = 0;
}

/* ---- Built-in classes ---------------------------------------------------------------------- */

/* What a built-in class has taken: up to which token, and the value that it pushes. */
typedef struct {
    size_t end; /* 0 if it does not match */
    int32_t value;
} capture;

static capture up_to(const matcher *matcher, size_t at, const char *end, int32_t value) {
    size_t offset = (size_t)(end - matcher->matches->tokens->text);
    while (at < matcher->count && matcher->tokens[at].end <= offset)
        at++;
    return (capture){at == matcher->count || matcher->tokens[at].start >= offset ? at : 0, value};
}

/* The tokens from `at` that spell a word of the board's shape. */
static capture take_spelt(matcher *matcher, size_t at, builtin builtin) {
    const scene *scene = matcher->matches->scene;
    const hm_board *shape = builtin == BUILTIN_NAMED ? &scene->named : &scene->position.board;
    size_t longest = 2 * strlen(shape->cells) + 2;
    bool has_other_word = false;
    for (size_t last = at; shape->cells[0] && matcher->tokens[at].kind <= TOKEN_NUMBER &&
                           last < matcher->count && pay(matcher, STEPS_PER_LOOK_UP);
         last++) {
        const token *token = &matcher->tokens[last];
        if ((size_t)(token->end - matcher->tokens[at].start) > longest ||
            (last > at && token->start > token[-1].end && !strchr(shape->cells, ' ')))
            break;
        has_other_word |= token->kind == TOKEN_WORD && !token->word;
        int32_t span = matcher_span(matcher->tokens[at].start, token->end);
        hm_buffer text = HM_BUFFER(2 * HM_BOARD_MAX + 3);
        matcher_add_text(matcher->matches, span, &text);
        hm_board word;
        if (spelling_fit(matcher->grammar, text.text, shape, &word)) {
            bool is_taken = builtin == BUILTIN_NAMED ? strcmp(word.cells, shape->cells) == 0
                                                     : builtin == BUILTIN_SPELT || has_other_word;
            return is_taken ? up_to(matcher, at, matcher->matches->tokens->text + token->end, span)
                            : (capture){0};
        }
    }
    return (capture){0};
}

static capture take_topic(matcher *matcher, size_t at) {
    const secrets *secrets = matcher->matches->scene->world->secrets;
    const char *end = NULL;
    const secrets_topic *topic =
        pay(matcher, STEPS_PER_LOOK_UP)
            ? world_topic_at(secrets, matcher->matches->tokens->text + matcher->tokens[at].start,
                             &end)
            : NULL;
    int32_t index = 0;
    while (topic && secrets_topic_at(secrets, (size_t)index) != topic)
        index++;
    return topic ? up_to(matcher, at, end, index) : (capture){0};
}

static capture take_code(matcher *matcher, size_t at) {
    const char *text = matcher->matches->tokens->text;
    const char *start = text + matcher->tokens[at].start;
    const char *end = start == text || !text_is_alphanumeric(start[-1]) ? code_end(start) : NULL;
    return end ? up_to(matcher, at, end, matcher_span((size_t)(start - text), (size_t)(end - text)))
               : (capture){0};
}

static capture take_strategy(const matcher *matcher, size_t at) {
    const token *token = &matcher->tokens[at];
    for (size_t i = 0; i < hm_strategy_count(); i++) {
        const char *name = hm_strategy_at(i)->name;
        if (strlen(name) == (size_t)(token->end - token->start) &&
            strncmp(matcher->matches->tokens->text + token->start, name, strlen(name)) == 0)
            return (capture){at + 1, (int32_t)i};
    }
    return (capture){0};
}

static capture take_builtin(matcher *matcher, builtin builtin, size_t at) {
    const scene *scene = matcher->matches->scene;
    const token *token = &matcher->tokens[at];
    char letter = token->kind == TOKEN_LETTER ? (char)token->value : (char)0;
    capture value = {at + 1, token->value};
    capture span = {at + 1, matcher_span(token->start, token->end)};
    capture none = {0};
    switch (builtin) {
    case BUILTIN_NUMBER:
        return token->kind == TOKEN_NUMBER ? value : none;
    case BUILTIN_BOARD:
        return token->kind == TOKEN_BOARD ? span : none;
    case BUILTIN_LETTER:
        return letter ? value : none;
    case BUILTIN_ASKED:
        return letter && letter == scene_question(scene) ? value : none;
    case BUILTIN_LAST:
        return letter && letter == scene_last_letter(scene) ? value : none;
    case BUILTIN_TRIED:
        return hm_letter(letter) & scene->position.guessed ? value : none;
    case BUILTIN_ANY:
        return token->kind == TOKEN_WORD ? span : none;
    case BUILTIN_OTHER:
        return token->kind == TOKEN_WORD && !token->word ? span : none;
    case BUILTIN_STRATEGY:
        return take_strategy(matcher, at);
    case BUILTIN_TOPIC:
        return token->kind == TOKEN_WORD ? take_topic(matcher, at) : none;
    case BUILTIN_CODE:
        return take_code(matcher, at);
    default:
        return take_spelt(matcher, at, builtin);
    }
}

/* ---- Matching ------------------------------------------------------------------------------ */

static void run(matcher *matcher, const node *node, size_t at, const continuation *then);

static void run_after(matcher *matcher, operation operation, const node *node, size_t at,
                      const continuation *then) {
    if (matcher->operation_count == OPERATIONS_MAX) {
        matcher->matches->steps_left = 0;
        return;
    }
    matcher->operations[matcher->operation_count++] = operation;
    run(matcher, node->next, at, then);
    matcher->operation_count--;
}

/* Whether a match could be somewhere in the rest of a message. */
static inline bool may_hold(const outline *rest, const outline *outline) {
    return outline->shortest == 0 ||
           (token_sets_meet(&outline->needs, &rest->needs) && outline->shortest <= rest->shortest);
}

static inline bool may_match(const matcher *matcher, const outline *outline, size_t at) {
    const struct outline *rest = &matcher->rests[at];
    return outline->shortest == 0 ||
           (token_sets_meet(&outline->starts, &rest->starts) && may_hold(rest, outline));
}

static void run_choice(matcher *matcher, const choice *choice, size_t at,
                       const continuation *then) {
    if (!may_match(matcher, &choice->outline, at))
        return;
    for (const branch *each = choice->branches; each < choice->branches + choice->count; each++)
        if (may_match(matcher, &each->outline, at))
            run(matcher, each->first, at, then);
    pay(matcher, choice->count / 8);
}

static bool is_among(const word_id *words, word_id word) {
    while (*words && *words != word)
        words++;
    return *words;
}

/* A node that takes tokens may step over soft words first, unless it begins its pattern. */
static void run_token(matcher *matcher, const node *node, size_t at, const continuation *then) {
    for (; at < matcher->count; at++) {
        const token *token = &matcher->tokens[at];
        capture taken =
            node->kind == NODE_BUILTIN ? take_builtin(matcher, node->builtin, at) : (capture){0};
        if (taken.end)
            run_after(matcher, (operation){OP_PUSH, taken.value}, node, taken.end, then);
        else if (node->kind == NODE_WORDS && is_among(node->words, token->word))
            run(matcher, node->next, at + 1, then);
        if (!matcher->grammar->words[token->word].is_soft || (at == matcher->start && at > 0))
            return;
    }
}

/* Whether only soft words stand between here and the end of the clause, or of the message. */
static bool is_at_end(const matcher *matcher, size_t at, builtin builtin) {
    while (at < matcher->count &&
           (matcher->grammar->words[matcher->tokens[at].word].is_soft ||
            (builtin == BUILTIN_FINAL && matcher->tokens[at].kind == TOKEN_BREAK)))
        at++;
    return at == matcher->count || matcher->tokens[at].kind == TOKEN_BREAK;
}

static void run_builtin(matcher *matcher, const node *node, size_t at, const continuation *then) {
    if (node->builtin == BUILTIN_REST) {
        size_t start = at ? matcher->tokens[at - 1].end : 0;
        size_t end = strlen(matcher->matches->tokens->text);
        if (start < end && !matcher->has_taken_rest) {
            matcher->has_taken_rest = true;
            run_after(matcher, (operation){OP_PUSH, matcher_span(start, end)}, node, matcher->count,
                      then);
        }
    } else if (node->builtin > BUILTIN_REST) {
        run_token(matcher, node, at, then);
    } else if (node->builtin == BUILTIN_START ? at == 0 : is_at_end(matcher, at, node->builtin)) {
        run(matcher, node->next, at, then);
    }
}

static void run_node(matcher *matcher, const node *node, size_t at, const continuation *then) {
    if (node->kind == NODE_WORDS)
        run_token(matcher, node, at, then);
    else if (node->kind == NODE_BUILTIN)
        run_builtin(matcher, node, at, then);
    else if (node->kind == NODE_OPERATION)
        run_after(matcher, node->operation, node, at, then);
    else
        run_choice(matcher, node->choice, at,
                   node->kind == NODE_MANY ? &(continuation){node, at + 1, then}
                                           : &(continuation){node->next, 0, then});
    if (node->kind >= NODE_MAYBE)
        run(matcher, node->next, at, then);
}

/* Matches a sequence from this node on, and then whatever comes after that sequence. */
static void run(matcher *matcher, const node *node, size_t at, const continuation *then) {
    for (; !node && then; then = then->then) {
        /* A round of a repeat must take a token, or it would never end. */
        if (at < then->repeat_start)
            return;
        node = then->node;
    }
    if (++matcher->depth > DEPTH_MAX)
        matcher->matches->steps_left = 0;
    else if (!node)
        accept(matcher, at);
    else if (pay(matcher, 1))
        run_node(matcher, node, at, then);
    matcher->depth--;
}

/* Lists the patterns that hold in the scene, and whose needs the message meets somewhere. */
static void choose_patterns(matcher *matcher) {
    const scene *scene = matcher->matches->scene;
    unsigned unmet = (scene->is_overheard ? ONLY_PRIVATE : ONLY_OVERHEARD) |
                     (scene->awaits_consent ? 0 : ONLY_PROPOSED) |
                     (scene->awaits_length ? 0 : ONLY_SIZING) |
                     (strchr(scene->position.board.cells, ' ') ? 0 : ONLY_PHRASE);
    /* Amid all of a room's talk, a bare number or level starts no game. */
    bool is_wary = scene->is_overheard && scene->hears_all && !scene->awaits_length &&
                   (scene->situation & (WHEN_IDLE | WHEN_OVER));
    const grammar *grammar = matcher->grammar;
    const outline *message = &matcher->rests[0];
    matcher->chosen_count = 0;
    for (size_t i = 0; i < grammar->pattern_count; i++) {
        const pattern *each = &grammar->patterns[i];
        if (may_hold(message, &each->branch.outline) && (each->conditions & scene->situation) &&
            !(each->conditions & unmet) && !(is_wary && each->kind == PATTERN_WEAK))
            matcher->chosen[matcher->chosen_count++] = (uint16_t)i;
    }
}

static void run_patterns(matcher *matcher) {
    for (size_t i = 0; i < matcher->chosen_count; i++) {
        matcher->pattern = &matcher->grammar->patterns[matcher->chosen[i]];
        matcher->has_taken_rest = false;
        if (may_match(matcher, &matcher->pattern->branch.outline, matcher->start))
            run(matcher, matcher->pattern->branch.first, matcher->start, NULL);
    }
    matcher->pattern = NULL;
    pay(matcher, matcher->chosen_count / 8);
}

/* "One more" holds no length, and "how many lives" is no idle question. */
static bool hides(const match *outer, const match *inner) {
    bool is_around = outer->start <= inner->start && outer->end >= inner->end &&
                     !frame_has(&outer->frame, OP_DRAWN);
    bool is_longer = outer->end - outer->start > inner->end - inner->start;
    return is_around && (outer->kind == PATTERN_FIRM ? is_longer || inner->kind == PATTERN_WEAK
                                                     : outer->kind == PATTERN_FILLER && is_longer);
}

static void drop_hidden(matcher *matcher) {
    matches *matches = matcher->matches;
    size_t kept = 0;
    /* Those that can hide another are never dropped, so moving them up loses none. */
    for (const match *each = matches->all; each < matches->all + matches->count; each++) {
        bool may_hide = (each->kind == PATTERN_WEAK || grammar_hushes(each->kind)) &&
                        pay(matcher, matches->count / 8);
        bool is_hidden = false;
        for (size_t i = 0; may_hide && !is_hidden && i < matches->count; i++)
            is_hidden = hides(&matches->all[i], each);
        if (!is_hidden)
            matches->all[kept++] = *each;
    }
    matches->count = kept;
}

void matcher_find(matches *matches, const tokens *tokens, const scene *scene) {
    matches->scene = scene;
    matches->tokens = tokens;
    matches->steps_left = LIMIT_READING_STEPS;
    matches->hazards = matches->count = 0;
    matcher matcher;
    matcher.matches = matches;
    matcher.grammar = scene->world->grammar;
    matcher.tokens = tokens->all;
    matcher.count = tokens->count;
    matcher.depth = matcher.operation_count = 0;
    outline_tokens(matcher.rests, matcher.grammar, tokens);
    choose_patterns(&matcher);
    /* Hazards matter only in an aside, and a message of one clause has none. */
    bool has_clauses = false;
    for (size_t at = 0; at + 1 < tokens->count; at++)
        has_clauses |= tokens->all[at].kind == TOKEN_BREAK;
    /* In a message that is too long, only a pattern that takes all the rest can account for it. */
    for (matcher.start = 0; matcher.start < (tokens->count > TOKENS_MAX ? 1 : tokens->count);
         matcher.start++) {
        matcher.first_match = matches->count;
        run_patterns(&matcher);
        if (has_clauses && matcher.grammar->hazards)
            run_choice(&matcher, matcher.grammar->hazards, matcher.start, NULL);
    }
    drop_hidden(&matcher);
}
