#include "server/chat/read/outline.h"

static outline outline_of_item(const node *node) {
    static const size_t bits[BUILTIN_KINDS] = {
        [BUILTIN_NUMBER] = ANY_NUMBER, [BUILTIN_BOARD] = ANY_BOARD, [BUILTIN_LETTER] = ANY_LETTER,
        [BUILTIN_ASKED] = ANY_LETTER,  [BUILTIN_LAST] = ANY_LETTER, [BUILTIN_TRIED] = ANY_LETTER,
        [BUILTIN_ANY] = ANY_WORD,      [BUILTIN_OTHER] = ANY_WORD,  [BUILTIN_STRATEGY] = ANY_WORD,
        [BUILTIN_TOPIC] = ANY_WORD};
    outline outline = {.shortest = node->kind == NODE_WORDS ||
                                   (node->kind == NODE_BUILTIN && node->builtin > BUILTIN_REST)};
    if (node->kind == NODE_BUILTIN && node->builtin >= BUILTIN_REST)
        token_set_add(&outline.starts, bits[node->builtin]);
    for (const word_id *word = node->words; node->kind == NODE_WORDS && *word; word++)
        token_set_add(&outline.starts, token_bit_of(*word));
    outline.needs = outline.starts;
    if (node->kind >= NODE_CHOICE)
        outline = node->choice->outline;
    outline.shortest = node->kind >= NODE_MAYBE ? 0 : outline.shortest;
    return outline;
}

/* Roughly how many tokens are in the set. */
static size_t size_of(const token_set *set) {
    size_t size = set->bits[0] & (1U << ANY_TOKEN | 1U << ANY_WORD) ? TOKEN_SET_BITS : 0;
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        size += (size_t)__builtin_popcountll(set->bits[i]);
    return size;
}

/* A sequence needs what each of its required items needs, and the rarest of those rules out most.
 */
outline outline_of_sequence(const node *first) {
    outline whole = {0};
    size_t rarest = SIZE_MAX;
    for (const node *node = first; node; node = node->next) {
        outline item = outline_of_item(node);
        if (whole.shortest == 0)
            token_set_add_all(&whole.starts, &item.starts);
        if (item.shortest > 0 && size_of(&item.needs) <= rarest) {
            rarest = size_of(&item.needs);
            whole.needs = item.needs;
        }
        whole.shortest += item.shortest;
        whole.shortest = whole.shortest > UINT8_MAX ? UINT8_MAX : whole.shortest;
    }
    return whole;
}

outline outline_of_choice(const choice *choice) {
    outline whole = {.shortest = SIZE_MAX};
    for (const branch *each = choice->branches; each < choice->branches + choice->count; each++) {
        token_set_add_all(&whole.starts, &each->outline.starts);
        token_set_add_all(&whole.needs, &each->outline.needs);
        if (each->outline.shortest < whole.shortest)
            whole.shortest = each->outline.shortest;
    }
    return whole;
}

void outline_tokens(outline *rests, const grammar *grammar, const tokens *tokens) {
    static const size_t bits[] = {
        [TOKEN_WORD] = ANY_WORD,   [TOKEN_LETTER] = ANY_LETTER, [TOKEN_NUMBER] = ANY_NUMBER,
        [TOKEN_BOARD] = ANY_BOARD, [TOKEN_BREAK] = ANY_TOKEN,   [TOKEN_SYMBOL] = ANY_TOKEN};
    rests[tokens->count] = (outline){0};
    for (size_t at = tokens->count; at-- > 0;) {
        const token *token = &tokens->all[at];
        outline *rest = &rests[at];
        *rest = (outline){tokens->count - at, .needs = rest[1].needs};
        /* A pattern may step over a soft word. */
        if (grammar->words[token->word].is_soft)
            rest->starts = rest[1].starts;
        token_set_add(&rest->starts, ANY_TOKEN);
        token_set_add(&rest->starts, bits[token->kind]);
        if (token->word)
            token_set_add(&rest->starts, token_bit_of(token->word));
        token_set_add_all(&rest->needs, &rest->starts);
    }
}
