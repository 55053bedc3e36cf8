#include "server/chat/read/exact.h"
#include "server/chat/boards.h"
#include "server/chat/read/rules.h"

#include <string.h>

static hm_letters asked_letters(const hm_game *game) {
    return hm_game_position(game).guessed | hm_letter(game->question);
}

bool exact_has_blanks(const char *text, const hm_game *game) {
    char blank = board_blank_in(text);
    bool has_digit = strpbrk(text, "0123456789") != NULL;
    if (!blank || (has_digit && blank != HM_BLANK) || (hm_letters_in(text) & ~asked_letters(game)))
        return false;
    /* "No..." and "why??" are words with punctuation, but "n...." and ".e.." are boards. */
    size_t word = strspn(text, TEXT_LETTERS " ");
    return !strchr(".?", blank) || word < 2 || text[word + strspn(text + word, ".?!")] != '\0';
}

bool exact_is_meant_as_board(const char *text, const hm_board *board, const hm_game *game) {
    if (strchr(text, HM_BLANK))
        return true;
    if (strpbrk(text, "0123456789"))
        return false;
    size_t places = hm_count_places(board->cells, HM_BOARD_MAX);
    size_t blanks = 0;
    for (const char *cell = board->cells; *cell; cell++)
        blanks += *cell == HM_BLANK;
    hm_position position = hm_game_position(game);
    size_t expected = hm_count_places(position.board.cells, HM_BOARD_MAX);
    if (!(hm_letters_in(text) & ~asked_letters(game)))
        return blanks > 0 || places + 2 >= expected;
    /* Dots and question marks are too common in chat to be taken for blanks on slight evidence. */
    return blanks * 2 > places || (places == expected && blanks > 0 && strpbrk(text, "-*"));
}

/* Until the bot asks for X, that letter can stand for a blank, as in "xexxx". */
static bool read_with_crosses(const char *text, const hm_game *game, const hm_board *shape,
                              hm_board *board) {
    hm_letters asked = asked_letters(game);
    if ((hm_letters_in(text) & ~asked) != hm_letter('x') || !board_read_as(text, shape, board) ||
        !hm_board_is_complete(board))
        return false;
    *board = hm_board_showing(board->cells, asked);
    return true;
}

static intent read_board(const char *text, const hm_game *game) {
    hm_board shape = hm_game_position(game).board;
    hm_board board;
    if (read_with_crosses(text, game, &shape, &board) || board_read_as(text, &shape, &board))
        return answers_of_board(game, &board);
    /* "??" and "..." are puzzlement, not a very short board. */
    bool is_puzzled = strlen(text) <= 3 && text[strspn(text, ".?!")] == '\0';
    bool is_face = !*text_skip_punctuation(text) && !board_is_row_of_blanks(text);
    if (is_puzzled || is_face || board_read(text, &board) != BOARD_READ)
        return (intent){0};
    /* A slash marks a command, so "/undo" is one even if the player's word is UNDO. */
    return text[0] == '/' && !board_blank_in(text) ? (intent){0} : answers_of_board(game, &board);
}

intent exact_read_board(const chat_text *text, const hm_game *game) {
    /* The player's word may be HANGMAN. */
    intent whole = read_board(text->whole, game);
    bool is_valid = whole.kind == INTENT_ANSWER &&
                    hm_asking_check(game, HM_ANSWER, &whole.board).kind == HM_NO_FAULT;
    if (is_valid || text->body_start == 0)
        return whole;
    /* After the keyword, blanks with no letter start a new game. */
    return hm_letters_in(text_body(text)) ? read_board(text_body(text), game) : (intent){0};
}

static board_reading read_blanks(const char *text, bool has_keyword, hm_board *shape) {
    enum { FEWEST_CROSSES = 4 }; /* fewer are kisses */
    if (strspn(text, "x") >= FEWEST_CROSSES && hm_letters_in(text) == hm_letter('x'))
        return board_read(hm_board_showing(text, 0).cells, shape);
    char blank = board_blank_in(text);
    bool is_punctuation = blank == '.' || blank == '?';
    bool is_number = blank != HM_BLANK && *text_skip_punctuation(text) != '\0';
    if (!blank || is_number || hm_letters_in(text) ||
        (!has_keyword && (is_punctuation || strcmp(text, "-") == 0)))
        return BOARD_UNREADABLE;
    bool is_deliberate = has_keyword && blank == HM_BLANK;
    return is_deliberate || board_is_row_of_blanks(text) ? board_read(text, shape)
                                                         : BOARD_UNREADABLE;
}

/* "Hangman???" may be three blanks, but that is too doubtful to end a game for. */
static bool is_keyword_with_punctuation(const chat_text *text) {
    const char *body = text_body(text);
    return text->body_start > 0 && !strchr(": ", body[-1]) && body[strspn(body, ".?!")] == '\0';
}

intent exact_read_start(const chat_text *text, const scene *scene) {
    const char *after_new = text_argument(text_body(text), "new game");
    after_new = after_new ? after_new : text_argument(text_body(text), "new");
    const char *body = after_new ? after_new : text_body(text);
    bool has_keyword = after_new || text->body_start > 0;
    bool is_playing = scene->situation & WHEN_PLAYING;
    /* Blanks or a number can be no answer while the player is the one guessing. */
    bool is_invited =
        scene->situation == WHEN_PLAYER_GUESSES && (scene->is_addressed || scene->awaits_length);
    if (is_playing && (!(has_keyword || is_invited) || is_keyword_with_punctuation(text)))
        return (intent){0};
    intent read = {.kind = INTENT_START};
    board_reading reading =
        has_keyword || is_invited ? board_read_lengths(body, &read.board) : BOARD_UNREADABLE;
    if (reading == BOARD_UNREADABLE)
        reading = read_blanks(body, has_keyword, &read.board);
    if (reading != BOARD_READ)
        read.kind = reading == BOARD_TOO_LONG ? INTENT_TOO_LONG : INTENT_NONE;
    return read;
}

intent exact_read_own_word(const chat_text *text) {
    const char *body = text_body(text);
    hm_board word;
    bool is_word = board_read_word(body, &word) == BOARD_READ ||
                   (board_read(body, &word) == BOARD_READ && !strchr(word.cells, ' '));
    intent read = {.kind = INTENT_WORD_GIVEN_AWAY};
    is_word = is_word && hm_letters_in(word.cells) &&
              board_read(hm_board_showing(word.cells, 0).cells, &read.board) == BOARD_READ;
    return is_word ? read : (intent){0};
}

intent exact_read_fix(const chat_text *text, const hm_game *game) {
    const char *typed = text_argument(text_body(text), "fix");
    if (!typed)
        return (intent){0};
    hm_board known = hm_game_position(game).board;
    hm_board board;
    if (!strchr(typed, HM_BLANK) && board_read_as(typed, &known, &board))
        return answers_of_fix(game, &board);
    board_reading reading = board_read_lengths(typed, &board);
    /* A length cannot say where the letters that are already shown belong. */
    if (reading == BOARD_READ && hm_letters_in(known.cells))
        return (intent){.kind = INTENT_NO_BOARD};
    /* With no blank, a letter alone or several words are speech: `fix E`, `fix no A`. */
    bool is_speech = !strchr(typed, HM_BLANK) && hm_letters_in(typed) &&
                     !exact_has_blanks(typed, game) &&
                     (strchr(typed, ' ') || strpbrk(typed, "0123456789") ||
                      hm_count_places(typed, TEXT_SIZE) == 1);
    if (reading == BOARD_UNREADABLE && !is_speech)
        reading = board_read(typed, &board);
    if (reading == BOARD_READ)
        return answers_of_fix(game, &board);
    return (intent){.kind = reading == BOARD_TOO_LONG ? INTENT_TOO_LONG : INTENT_NONE};
}
