#include "server/chat/read/speech.h"
#include "core/array.h"

#include <string.h>

static const char miss_words[] = "no|nope|nah|none|nay|not|noo|nooo|miss|thumbsdown";
static const char hit_words[] = "yes|yeah|yep|yup|aye|thumbsup";
static const char filler_words[] =
    "and|at|in|the|is|it|its|there|theres|to|from|are|any|only|just|sorry|mate|also|"
    "letter|letters|place|places|position|positions|st|nd|rd|th";
static const char *const ordinals[] = {
    "first", "second", "third",    "fourth",  "fifth",      "sixth",      "seventh",  "eighth",
    "ninth", "tenth",  "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth"};
static const char thumb_down[] = "\U0001F44E";
static const char thumb_up[] = "\U0001F44D";

/* What a message says in words and numbers, as opposed to a board. */
typedef struct {
    bool says_miss, says_hit, says_n, names_letter, is_other_talk;
    bool is_vague; /* "2 e's" and "the last 2" are counts, not places */
    char other_letter;
    size_t place_count;
    long places[HM_BOARD_MAX];
} speech;

static long ordinal_named(const char *word) {
    for (size_t i = 0; i < COUNT_OF(ordinals); i++)
        if (strcmp(word, ordinals[i]) == 0)
            return (long)i + 1;
    return -1;
}

/* `before` is the word that only spaces part from this token, or "". */
static bool hear_place(speech *heard, const text_token *token, const char *before, long last) {
    long place = token->number >= 0 ? token->number : ordinal_named(token->word);
    if (strcmp(token->word, "last") == 0) {
        bool counts_back = ordinal_named(before) > 1 || text_is_any(before, "nd|rd|th|to|from");
        place = counts_back && heard->place_count > 0
                    ? last + 1 - heard->places[--heard->place_count]
                    : last;
    }
    if (place < 0 || heard->place_count == COUNT_OF(heard->places))
        return false;
    heard->is_vague |= token->number >= 0 && text_is_any(before, "are|only|just|first|last|theres");
    heard->places[heard->place_count++] = place;
    return true;
}

static void hear_word(speech *heard, const char *word, const char *before, char question) {
    bool is_plural = word[0] == question && strcmp(word + 1, "s") == 0;
    heard->is_vague |= text_is_digit(before[0]) && (is_plural || text_is(word, "letters"));
    if (text_is_any(word, miss_words))
        heard->says_miss = true;
    else if (strcmp(word, "n") == 0)
        heard->says_n = true;
    else if (is_plural || (word[0] == question && word[1] == '\0'))
        heard->names_letter = true;
    else if (text_is_any(word, hit_words) || strcmp(word, "y") == 0)
        heard->says_hit = true;
    else if (word[1] == '\0' && hm_is_letter(word[0]))
        heard->other_letter = word[0];
    else if (!text_is_any(word, filler_words))
        heard->is_other_talk = true;
}

/* Drops apostrophes, so that "e's" is one word, and makes "there is" one too. */
static void join_words(const char *text, hm_buffer *joined) {
    for (; *text; text++) {
        if (strncmp(text, "there is", 8) == 0) {
            hm_buffer_add(joined, "theres");
            text += 7;
        } else if (*text != '\'') {
            hm_buffer_add_char(joined, *text);
        }
    }
}

/* "-3", the range "3-5", "<3", "£5" and "1 second" name no one place. `gap` precedes the token. */
static bool is_no_place(const text_token *token, const text_token *previous, const char *gap) {
    if (token->number < 0)
        return previous->start && previous->number >= 0 && strncmp(gap, " second", 7) == 0;
    if (token->start == gap)
        return false;
    char sign = token->start[-1];
    return (sign == '-' && !hm_is_letter(previous->word[0])) || strchr("<$", sign) ||
           strstr(gap, "£") || strstr(gap, "€") || (!previous->start && strchr(":;+", sign));
}

static speech hear(const char *text, char question, long last_place) {
    /* Slack sends a thumb by its name. */
    if (strncmp(text, ":-1:", 4) == 0 || text_is(text, "0"))
        return (speech){.says_miss = true};
    if (strncmp(text, ":+1:", 4) == 0 && text_is(text, "1"))
        return (speech){.says_hit = true};
    speech heard = {.says_miss = strstr(text, thumb_down) != NULL,
                    .says_hit = strstr(text, thumb_up) != NULL || strstr(text, "is there") != NULL};
    hm_buffer joined = HM_BUFFER(TEXT_SIZE);
    join_words(text, &joined);
    const char *at = joined.text;
    text_token previous = {0};
    for (text_token token; text_next_token(&at, &token); previous = token) {
        const char *gap = previous.start ? previous.start + strlen(previous.word) : joined.text;
        const char *before = gap + strspn(gap, " ") == token.start ? previous.word : "";
        if (is_no_place(&token, &previous, gap) || !hear_place(&heard, &token, before, last_place))
            hear_word(&heard, token.word, before, question);
    }
    /* With a place, "n" is the letter. */
    if (heard.says_n && heard.place_count == 0)
        heard.says_miss = true;
    else if (heard.says_n && question != 'n')
        heard.other_letter = 'n';
    return heard;
}

static char *cell_at_place(hm_board *board, long place) {
    for (char *cell = board->cells; *cell; cell++)
        if (hm_is_place(*cell) && --place == 0)
            return cell;
    return NULL;
}

static answer fill_places(const speech *heard, const hm_board *board, char letter) {
    answer filled = {.kind = ANSWER_PLACES, .board = *board};
    for (const long *place = heard->places; place < heard->places + heard->place_count; place++) {
        char *cell = cell_at_place(&filled.board, *place);
        if (!cell)
            return (answer){.kind = ANSWER_PLACE_OUT_OF_RANGE, .place = *place};
        if (board->cells[cell - filled.board.cells] != HM_BLANK)
            return (answer){.kind = ANSWER_PLACE_FILLED, .place = *place, .letter = *cell};
        *cell = letter;
    }
    return filled;
}

answer speech_read(const char *text, const hm_board *board, char question) {
    speech heard = hear(text, question, (long)hm_count_places(board->cells, HM_BOARD_MAX));
    if (heard.is_other_talk || (heard.says_miss && (heard.says_hit || heard.place_count > 0)))
        return (answer){.kind = ANSWER_CHATTER};
    if (heard.is_vague)
        return (answer){.kind = ANSWER_NO_PLACE};
    if (heard.place_count > 0)
        return fill_places(&heard, board, heard.other_letter ? heard.other_letter : question);
    if (heard.other_letter)
        return (answer){.kind = heard.says_miss ? ANSWER_OTHER_LETTER : ANSWER_CHATTER,
                        .letter = heard.other_letter};
    if (heard.says_miss)
        return (answer){.kind = ANSWER_MISS, .board = *board};
    return (answer){.kind =
                        heard.says_hit || heard.names_letter ? ANSWER_NO_PLACE : ANSWER_CHATTER};
}

bool speech_is_miss_word(const char *text) {
    return text_is_any(text, miss_words) || text_is(text, "n");
}

bool speech_is_yes_or_no(const char *text) {
    return text_is_any(text, miss_words) || text_is_any(text, hit_words);
}
