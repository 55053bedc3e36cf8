#include "server/chat/read/answer.h"
#include "server/chat/read/boards.h"
#include "server/chat/read/small_talk.h"
#include "server/chat/read/speech.h"

#include <string.h>

static bool holds_only_asked_letters(const char *text, const hm_game *game) {
    hm_letters asked = hm_game_position(game).guessed | hm_letter(game->question);
    return (hm_letters_in(text) & ~asked) == 0;
}

bool answer_looks_like_board(const char *text, const hm_game *game) {
    char blank = board_blank_in(text);
    bool has_digit = strpbrk(text, "0123456789") != NULL;
    if (!blank || (has_digit && blank != HM_BLANK) || !holds_only_asked_letters(text, game))
        return false;
    /* "No..." and "why??" are words with punctuation, but "n...." and ".e.." are boards. */
    size_t word = strspn(text, "abcdefghijklmnopqrstuvwxyz ");
    return !strchr(".?", blank) || word < 2 || text[word + strspn(text + word, ".?!")] != '\0';
}

/* Whether text that has been read as a board, but is not a valid answer, was meant as one. */
static bool was_meant_as_board(const char *text, const hm_board *board, const hm_game *game) {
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
    if (holds_only_asked_letters(text, game))
        return blanks > 0 || places + 2 >= expected;
    /* Dots and question marks are too common in chat to be taken for blanks on slight evidence. */
    return blanks * 2 > places || (places == expected && blanks > 0 && strpbrk(text, "-*"));
}

bool answer_is_valid(const answer *answer) {
    return (answer->kind == ANSWER_BOARD || answer->kind == ANSWER_PLACES ||
            answer->kind == ANSWER_MISS) &&
           answer->fault.kind == HM_NO_FAULT;
}

static answer judged(answer answer, const hm_game *game) {
    if (answer.board.cells[0])
        answer.fault = hm_asking_check(game, HM_ANSWER, &answer.board);
    return answer;
}

static bool is_aside(const char *word) {
    return !strchr(word, HM_BLANK) && (speech_is_yes_or_no(word) || small_talk_is(word));
}

/* Reads "yes __e__" and "_____ sorry" as their boards. */
static bool read_board_beside_word(const char *text, const hm_board *shape, hm_board *board) {
    const char *first_space = strchr(text, ' ');
    if (!first_space || !strchr(text, HM_BLANK))
        return false;
    const char *last_space = strrchr(text, ' ');
    hm_buffer head = HM_BUFFER(TEXT_SIZE);
    hm_buffer_add_bytes(&head, text, (size_t)(first_space - text));
    if (is_aside(head.text))
        return board_read_as(first_space, shape, board);
    hm_buffer_add_bytes(&head, first_space, (size_t)(last_space - first_space));
    return is_aside(last_space) && board_read_as(head.text, shape, board);
}

static answer read_board(const char *text, const hm_game *game) {
    hm_board shape = hm_game_position(game).board;
    answer typed = {.kind = ANSWER_BOARD};
    if (board_read_as(text, &shape, &typed.board) ||
        read_board_beside_word(text, &shape, &typed.board))
        return judged(typed, game);
    /* "??" and "..." are puzzlement, not a very short board. */
    bool is_puzzled = strlen(text) <= 3 && text[strspn(text, ".?!")] == '\0';
    bool is_face = !*text_skip_punctuation(text) && !board_is_row_of_blanks(text);
    /* With a slash, "undo" is the command even if it is the player's word. */
    bool is_command = text[0] == '/' && !board_blank_in(text);
    if (is_puzzled || is_face || is_command || board_read(text, &typed.board) != BOARD_READ)
        return (answer){.kind = ANSWER_CHATTER};
    return judged(typed, game);
}

/* After the keyword, blanks or lengths start a new game. */
static bool is_start(const chat_text *text) {
    return text->body_start > 0 &&
           (!hm_letters_in(text_body(text)) ||
            board_read_lengths(text_body(text), &(hm_board){{0}}) == BOARD_READ);
}

answer answer_read(const chat_text *text, const hm_game *game) {
    /* The player's word may be HANGMAN. */
    answer typed = read_board(text->whole, game);
    const char *body = answer_is_valid(&typed) ? text->whole : text_body(text);
    if (body != text->whole && is_start(text))
        return (answer){.kind = ANSWER_CHATTER};
    if (body != text->whole)
        typed = read_board(body, game);
    if (typed.kind == ANSWER_BOARD &&
        (strchr(body, HM_BLANK) || answer_looks_like_board(body, game)))
        return typed;

    hm_board board = hm_game_position(game).board;
    answer spoken = judged(speech_read(body, &board, game->question), game);
    bool is_miss_word = speech_is_miss_word(body);
    if (is_miss_word && strpbrk(body, ".?!,"))
        return spoken;
    if (answer_is_valid(&typed)) {
        if (is_miss_word && !text->is_in_capitals)
            typed.kind = ANSWER_MISS_OR_WORD;
        return typed;
    }
    bool is_board = spoken.kind == ANSWER_CHATTER && typed.kind == ANSWER_BOARD &&
                    was_meant_as_board(body, &typed.board, game);
    return is_board ? typed : spoken;
}
