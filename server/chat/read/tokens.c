#include "server/chat/read/tokens.h"
#include "server/chat/boards.h"
#include "server/chat/read/spelling.h"
#include "server/chat/text.h"

#include <string.h>
#include <utf8proc.h>

/* Unicode's emoji alphabets: circled, squared, and the one that pairs up into flags. */
enum { CIRCLED_A = 0x1f150, SQUARED_A = 0x1f170, REGIONAL_A = 0x1f1e6 };
/* Each word that is mended costs hundreds of look-ups. */
enum { MENDS_MAX = 8 };

typedef struct {
    tokens *tokens;
    const chat_world *world;
    int mends_left;
} cutter;

static word_id find(const cutter *cutter, const char *start, const char *end) {
    hm_buffer text = HM_BUFFER(GRAMMAR_WORD_SIZE);
    hm_buffer_add_bytes(&text, start, (size_t)(end - start));
    return text.overflowed ? 0 : grammar_find(cutter->world->grammar, text.text);
}

static token token_at(const cutter *cutter, token_kind kind, const char *start, const char *end) {
    const char *text = cutter->tokens->text;
    word_id word = find(cutter, start, end);
    return (token){kind, word, word != 0, 0, (uint16_t)(start - text), (uint16_t)(end - text)};
}

/* Breaks that follow each other are one, which is a question if any of them is. */
static void add(cutter *cutter, token added) {
    tokens *tokens = cutter->tokens;
    token *last = tokens->count ? &tokens->all[tokens->count - 1] : NULL;
    bool is_same_symbol = last && added.kind == TOKEN_SYMBOL && last->kind == TOKEN_SYMBOL &&
                          last->word == added.word;
    if (is_same_symbol || (last && added.kind == TOKEN_BREAK && last->kind == TOKEN_BREAK)) {
        last->word = added.word == cutter->world->grammar->question ? added.word : last->word;
        last->end = added.end;
    } else if (tokens->count < TOKENS_MAX && (last || added.kind != TOKEN_BREAK)) {
        tokens->all[tokens->count++] = added;
    } else if (tokens->count == TOKENS_MAX) {
        tokens->all[tokens->count++] =
            (token){TOKEN_SYMBOL, .start = added.start, .end = (uint16_t)strlen(tokens->text)};
    }
}

static void add_break(cutter *cutter, const char *start, const char *end) {
    token made = token_at(cutter, TOKEN_BREAK, start, end);
    made.word = *start == '?' ? cutter->world->grammar->question : cutter->world->grammar->comma;
    add(cutter, made);
}

/* Adds a word, or what the grammar respells it as. */
static void add_word(cutter *cutter, token made) {
    const grammar *grammar = cutter->world->grammar;
    const word_id *respelling = grammar->words[made.word].respelling;
    if (!respelling[0])
        add(cutter, made);
    for (; *respelling; respelling++) {
        const char *text = grammar->words[made.word = *respelling].text;
        made.kind = hm_is_letter(text[0]) && !text[1] ? TOKEN_LETTER
                    : made.word == grammar->comma     ? TOKEN_BREAK
                                                      : TOKEN_WORD;
        made.value = (unsigned char)text[0];
        add(cutter, made);
    }
}

/*
 * A word that the grammar lacks may be two that it has, parted at an apostrophe, as "l'a" and "e's"
 * are. Otherwise its apostrophes are dropped, and a slip in it is mended.
 */
static void add_letters(cutter *cutter, const char *start, const char *end) {
    token made = token_at(cutter, end - start == 1 ? TOKEN_LETTER : TOKEN_WORD, start, end);
    made.value = (unsigned char)*start;
    const char *mark = made.word ? NULL : memchr(start + 1, '\'', (size_t)(end - start - 1));
    const char *cut = !mark                           ? NULL
                      : find(cutter, start, mark + 1) ? mark + 1
                      : find(cutter, mark, end)       ? mark
                                                      : NULL;
    if (cut && cut < end) {
        add_letters(cutter, start, cut);
        add_letters(cutter, cut, end);
        return;
    }
    hm_buffer bare = HM_BUFFER(GRAMMAR_WORD_SIZE);
    for (const char *at = start; !made.word && at < end; at++)
        hm_buffer_add_bytes(&bare, at, *at != '\'');
    if (!made.word && !bare.overflowed)
        made.word = spelling_find(cutter->world, bare.text);
    made.is_listed = made.word != 0;
    if (!made.word && made.kind == TOKEN_WORD && !bare.overflowed) {
        /* "es" is the letter and what the grammar has after an apostrophe. */
        word_id plural = bare.length == 2 ? grammar_find(cutter->world->grammar,
                                                         (char[]){'\'', bare.text[1], '\0'})
                                          : 0;
        if (plural) {
            add_letters(cutter, start, start + 1);
            made.word = plural;
            made.start++;
        } else if (cutter->mends_left-- > 0) {
            made.word = spelling_mend(cutter->world, bare.text);
        }
    }
    add_word(cutter, made);
}

static const char *cut_word(cutter *cutter, const char *start) {
    const char *end = start;
    while (hm_is_letter(*end) || (*end == '\'' && hm_is_letter(end[1])))
        end++;
    end += *end == '\'' && find(cutter, start, end + 1);
    /* A hyphen parts two words, unless the grammar has them as one, like "dix-sept". */
    if (*end == '-') {
        const char *joined = end + 1;
        while (hm_is_letter(*joined))
            joined++;
        end = find(cutter, start, joined) ? joined : end;
    }
    /* "Ssss" is one letter, unless the grammar has "sss". */
    bool is_stretched = end - start > 2 && start + strspn(start, (char[]){*start, '\0'}) == end;
    add_letters(cutter, start,
                !is_stretched                    ? end
                : find(cutter, start, start + 3) ? start + 3
                                                 : start + 1);
    return end;
}

static const char *cut_number(cutter *cutter, const char *start) {
    const char *end = start;
    long number = text_read_number(&end);
    token made = token_at(cutter, TOKEN_NUMBER, start, end);
    made.value = (int32_t)number;
    add(cutter, made);
    return end;
}

/* The letter that an emoji shows, or 0. Two regional ones side by side are a flag. */
static char letter_of_emoji(const cutter *cutter, const char *start, utf8proc_int32_t character) {
    utf8proc_int32_t first = character >= REGIONAL_A  ? REGIONAL_A
                             : character >= SQUARED_A ? SQUARED_A
                                                      : CIRCLED_A;
    if (character < first || character >= first + HM_ALPHABET)
        return 0;
    bool is_flag = first == REGIONAL_A &&
                   (strncmp(start + 4, start, 3) == 0 ||
                    (start - cutter->tokens->text >= 4 && strncmp(start - 4, start, 3) == 0));
    return is_flag ? (char)0 : (char)('a' + character - first);
}

/*
 * A sentence's punctuation and emoji end a clause. A sign that may change what a number means, as
 * in "£5", "3:30" and "2-4", is a token, and so is a letter of another script.
 */
static const char *cut_symbol(cutter *cutter, const char *start) {
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)start, -1, &character);
    const char *end = start + (size > 0 ? size : 1);
    char before = start > cutter->tokens->text ? start[-1] : ' ';
    bool is_face = strchr(":;<", *start) && before == ' ' && *end && *end != ' ';
    end = is_face ? start + strcspn(start, " ") : end;
    token made = token_at(cutter, TOKEN_SYMBOL, start, end);
    utf8proc_category_t category = utf8proc_category(character);
    char letter = letter_of_emoji(cutter, start, character);
    bool is_beside_number =
        text_is_digit(*end) && (text_is_digit(before) || (*start == '-' && before == ' '));
    bool is_punctuation = strchr("-:", *start) ? !is_beside_number && (*end || *start == '-')
                                               : strchr(",.!?;()", *start) != NULL;
    bool is_decoration =
        size > 1 && category != UTF8PROC_CATEGORY_SC && category > UTF8PROC_CATEGORY_LO;
    if (letter) {
        made = (token){TOKEN_LETTER, grammar_find(cutter->world->grammar, (char[]){letter, '\0'}),
                       true,         letter,
                       made.start,   made.end};
        add(cutter, made);
    } else if (strchr("'\"", *start) ||
               (*start == '-' && text_is_alphanumeric(before) && hm_is_letter(*end))) {
        return end;
    } else if (is_face || is_decoration ? !made.word : is_punctuation) {
        add_break(cutter, start, end);
    } else {
        add_word(cutter, made);
    }
    return end;
}

/*
 * A word of one letter beside a spaced board, such as the French "à", looks like part of it. It is
 * not, if the board is too long with it and the letter has not been asked for.
 */
static const char *trim_board(const char *start, const char **end, const scene *scene) {
    bool is_answer = scene->situation == WHEN_BOT_GUESSES;
    hm_letters asked = is_answer ? scene->position.guessed | hm_letter(scene_question(scene)) : 0;
    size_t wanted = is_answer ? hm_count_places(scene->position.board.cells, HM_BOARD_MAX) : 0;
    size_t places = 0;
    for (const char *at = start; at < *end; at++)
        places += hm_is_place(*at);
    if (places > wanted && hm_is_letter(*start) && start[1] == ' ' &&
        !(hm_letter(*start) & asked)) {
        start += 2;
        places--;
    }
    const char *last = *end - 1;
    if (places > wanted && last - start > 1 && last[-1] == ' ' && hm_is_letter(*last) &&
        !(hm_letter(*last) & asked))
        *end -= 2;
    return start;
}

void tokens_read(tokens *tokens, const scene *scene, const char *text) {
    cutter cutter = {tokens, scene->world, MENDS_MAX};
    tokens->text = text;
    tokens->count = 0;
    size_t keyword = strspn(text, TEXT_LETTERS);
    const char *board_end = NULL;
    const char *board = board_find(text[keyword] == ':' ? text + keyword + 1 : text, &board_end);
    board = board ? trim_board(board, &board_end, scene) : NULL;
    for (const char *at = text + (text[0] == '/' && board != text);
         *at && tokens->count <= TOKENS_MAX;) {
        if (at == board) {
            add(&cutter, token_at(&cutter, TOKEN_BOARD, board, board_end));
            at = board_end;
        } else if (*at == ' ') {
            at++;
        } else {
            at = hm_is_letter(*at)    ? cut_word(&cutter, at)
                 : text_is_digit(*at) ? cut_number(&cutter, at)
                                      : cut_symbol(&cutter, at);
        }
    }
}
