#include "server/chat/boards.h"
#include "server/chat/text.h"

#include <string.h>

/* Chat clients turn underscores into italics, so these can stand in for them. */
static const char stand_ins[] = "-*.?";

char board_blank_in(const char *text) {
    if (strchr(text, HM_BLANK))
        return HM_BLANK;
    char blank = 0;
    for (const char *stand_in = stand_ins; *stand_in; stand_in++)
        if (text_count(text, *stand_in) > text_count(text, blank))
            blank = *stand_in;
    /* One mark at the very end closes a sentence. */
    bool is_full_stop = (blank == '.' || blank == '?') && strchr(text, blank)[1] == '\0';
    return is_full_stop ? (char)0 : blank;
}

bool board_is_row_of_blanks(const char *text) {
    char blank = board_blank_in(text);
    int balance = 0;
    for (const char *at = text; *at; at++) {
        bool is_neutral = strchr(" /'\"\\", *at) || text_is_digit(*at) || (*at == '.' && at > text);
        balance += *at == blank ? 1 : is_neutral ? 0 : -1;
    }
    return balance > 0;
}

static bool is_place(char typed, char blank) {
    return typed != '\0' && (typed == blank || hm_is_letter(typed));
}

/* Whether single spaces only part the places, as in "_ _ E _". One missed space is forgiven. */
static bool is_spaced(const char *text, char blank) {
    size_t places = 0;
    size_t joins = 0;
    for (const char *at = text; *at; at++) {
        places += is_place(*at, blank);
        joins += is_place(at[0], blank) && is_place(at[1], blank);
    }
    return joins == 0 || (joins == 1 && places > 4);
}

/* Moves past spaces and slashes, and says whether they part two words. */
static bool skip_gap(const char **at, bool spaced) {
    size_t length = strspn(*at, " /");
    bool parts_words = length > (spaced ? 1 : 0) || **at == '/';
    *at += length;
    return parts_words;
}

static board_reading finish(const hm_buffer *cells) {
    if (cells->overflowed)
        return BOARD_TOO_LONG;
    return hm_is_board(cells->text) ? BOARD_READ : BOARD_UNREADABLE;
}

static bool is_content(char typed, char blank) {
    return is_place(typed, blank) || text_is_digit(typed) || typed == '\'';
}

/* Cuts off what surrounds a board: stray punctuation, a face, a length in brackets. */
static void trim_decoration(char *typed, char blank) {
    char *bracket = strrchr(typed, '(');
    if (bracket && bracket > typed && text_is_digit(bracket[1]) && !strchr(bracket, HM_BLANK))
        *bracket = '\0';
    char *heart = strstr(typed, "<3");
    if (heart && !strchr(heart, HM_BLANK))
        *heart = '\0';
    for (size_t end = strlen(typed); end > 0 && !is_content(typed[end - 1], blank);)
        typed[--end] = '\0';
    const char *start = typed;
    while (*start && !is_content(*start, blank))
        start++;
    memmove(typed, start, strlen(start) + 1);
}

board_reading board_read(const char *text, hm_board *board) {
    char typed[TEXT_SIZE];
    text_unwrap(text, typed);
    char blank = board_blank_in(typed);
    trim_decoration(typed, blank);

    bool spaced = is_spaced(typed, blank);
    hm_buffer cells = hm_buffer_over(board->cells, sizeof board->cells);
    for (const char *at = typed; *at; at++) {
        bool parts_words = skip_gap(&at, spaced);
        if (*at == '\0')
            break;
        if (parts_words && cells.length > 0)
            hm_buffer_add_char(&cells, ' ');
        hm_buffer_add_bytes(&cells, *at == blank ? "_" : at, 1);
    }
    return finish(&cells);
}

static bool read_with_blank(const char *typed, char blank, const hm_board *shape, hm_board *board) {
    /* In a board of one word, spaces among the blanks can only be spacing. */
    bool spaced = is_spaced(typed, blank) || (blank == HM_BLANK && !strchr(shape->cells, ' '));
    const char *at = typed;
    *board = *shape;
    for (char *cell = board->cells; *cell; cell++) {
        if (!hm_is_place(*cell)) {
            /* The shape's punctuation and spaces may be left out, and a space may be a hyphen. */
            at += strspn(at, *cell != ' ' ? " " : blank == '-' ? " /" : " /-");
            at += *at == *cell;
            continue;
        }
        if (spaced)
            at += strspn(at, " ");
        if (!is_place(*at, blank))
            return false;
        *cell = *at == blank ? (char)HM_BLANK : *at;
        at++;
    }
    return *text_skip_punctuation(at) == '\0' && !strpbrk(at, "-*'") &&
           (!blank || !strchr(at, blank));
}

bool board_read_as(const char *text, const hm_board *shape, hm_board *board) {
    char typed[TEXT_SIZE];
    text_unwrap(text, typed);
    if (strchr(typed, HM_BLANK)) {
        trim_decoration(typed, HM_BLANK);
        return read_with_blank(typed, HM_BLANK, shape, board);
    }
    for (const char *blank = stand_ins; *blank; blank++)
        if (strchr(typed, *blank) && read_with_blank(typed, *blank, shape, board))
            return true;
    return read_with_blank(typed, 0, shape, board);
}

board_reading board_read_word(const char *text, hm_board *word) {
    char typed[TEXT_SIZE];
    text_unwrap(text, typed);
    /* Emoji, which start with this byte, decorate the end of a phrase and are no part of it. */
    char *emoji = strchr(typed, '\xf0');
    if (emoji && !*text_skip_punctuation(emoji)) {
        *emoji = '\0';
        text_unwrap(typed, typed);
    }
    hm_buffer cells = hm_buffer_over(word->cells, sizeof word->cells);
    for (const char *at = typed; *at; at++)
        if (at[0] != ' ' || at[1] != ' ')
            hm_buffer_add_char(&cells, *at);
    return strchr(typed, HM_BLANK) ? BOARD_UNREADABLE : finish(&cells);
}

board_reading board_read_lengths(const char *text, hm_board *shape) {
    /* Digits among blanks, as in "..... 22", are part of a board. */
    if (hm_letters_in(text) || strpbrk(text, "_*") || strchr(".?", text[0]) ||
        (text[0] == '-' && !strchr(" -", text[1])) || strstr(text, "---"))
        return BOARD_UNREADABLE;
    hm_buffer cells = hm_buffer_over(shape->cells, sizeof shape->cells);
    for (const char *at = text_skip_punctuation(text); *at; at = text_skip_punctuation(at)) {
        /* As in a crossword clue, "4-5" is hyphenated. */
        char gap = at > text && strchr("-'", at[-1]) ? at[-1] : ' ';
        if (!board_add_word(&cells, gap, text_read_number(&at)))
            return BOARD_UNREADABLE;
    }
    return finish(&cells);
}

bool board_add_word(hm_buffer *cells, char gap, long length) {
    if (cells->length > 0)
        hm_buffer_add_char(cells, gap);
    for (long added = 0; added < length && !cells->overflowed; added++)
        hm_buffer_add_char(cells, HM_BLANK);
    return length > 0;
}

int board_cell_of(const char *cells, int place) {
    for (int cell = 0; cells[cell] && place > 0; cell++)
        if (hm_is_place(cells[cell]) && --place == 0)
            return cell;
    return -1;
}

/* Whether a run of text between spaces has blanks, and is no face such as -_- or word in *bold*. */
static bool is_piece_of_board(const char *start, size_t length) {
    hm_buffer piece = HM_BUFFER(TEXT_SIZE);
    hm_buffer_add_bytes(&piece, start, length);
    char blank = board_blank_in(piece.text);
    bool has_blanks =
        blank == HM_BLANK || ((blank == '-' || blank == '*') && text_count(piece.text, blank) > 2);
    return has_blanks && (hm_letters_in(piece.text) || board_is_row_of_blanks(piece.text));
}

const char *board_find(const char *text, const char **end) {
    const char *start = NULL;
    for (const char *at = text; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (strcspn(at, "_-*") < length && is_piece_of_board(at, length)) {
            start = start ? start : at;
            *end = at + length;
        }
        at += length;
    }
    if (!start || start[1] != ' ')
        return start;
    /* A spaced board may start or end with letters. */
    while (start - text >= 2 && hm_is_letter(start[-2]) && (start - text == 2 || start[-3] == ' '))
        start -= 2;
    while ((*end)[0] == ' ' && hm_is_letter((*end)[1]) && !text_is_alphanumeric((*end)[2]))
        *end += 2;
    return start;
}

static bool read_replacing(const char *text, const char *from, const char *to,
                           const hm_board *shape, hm_board *word) {
    hm_buffer replaced = HM_BUFFER(TEXT_SIZE);
    for (const char *found = NULL; (found = strstr(text, from)); text = found + strlen(from))
        hm_buffer_printf(&replaced, "%.*s%s", (int)(found - text), text, to);
    hm_buffer_add(&replaced, text);
    return board_read_as(replaced.text, shape, word) && hm_board_is_complete(word);
}

bool board_read_spelt(const char *text, const hm_board *shape, hm_board *word) {
    return read_replacing(text, " and ", " & ", shape, word) ||
           read_replacing(text, "&", "and", shape, word) ||
           (board_read_as(text, shape, word) && hm_board_is_complete(word));
}
