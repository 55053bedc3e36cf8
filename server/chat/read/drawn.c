#include "server/chat/read/drawn.h"
#include "server/chat/boards.h"
#include "server/chat/match.h"
#include "server/chat/text.h"

#include <string.h>

/* Whether it has blanks, and only letters that the bot has asked for, as "QUIT_" may. */
static bool has_blanks(const char *text, const scene *scene) {
    char blank = board_blank_in(text);
    bool has_digit = strpbrk(text, TEXT_DIGITS) != NULL;
    if (!blank || (has_digit && blank != HM_BLANK) || (hm_letters_in(text) & ~scene_asked(scene)))
        return false;
    /* "No..." and "why??" are words with punctuation, but "n...." and ".e.." are boards. */
    size_t word = strspn(text, TEXT_LETTERS " ");
    return !strchr(".?", blank) || word < 2 || text[word + strspn(text + word, ".?!")] != '\0';
}

static bool is_meant_as_board(const char *text, const hm_board *board, const scene *scene) {
    if (strchr(text, HM_BLANK))
        return true;
    if (strpbrk(text, TEXT_DIGITS))
        return false;
    size_t places = letters_in_all(board);
    size_t blanks = text_count(board->cells, HM_BLANK);
    size_t expected = letters_in_all(&scene->position.board);
    if (!(hm_letters_in(text) & ~scene_asked(scene)))
        return blanks > 0 || places + 2 >= expected;
    /* Dots and question marks are too common in chat to be taken for blanks on slight evidence. */
    return blanks * 2 > places || (places == expected && blanks > 0 && strpbrk(text, "-*"));
}

/* Until the bot asks for X, that letter can stand for a blank, as in "xexxx". */
static bool read_with_crosses(const char *text, const scene *scene, hm_board *board) {
    hm_letters asked = scene_asked(scene);
    if ((hm_letters_in(text) & ~asked) != hm_letter('x') ||
        !board_read_as(text, &scene->position.board, board) || !hm_board_is_complete(board))
        return false;
    *board = hm_board_showing(board->cells, asked);
    return true;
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

static void set_board(move *move, move_status status, verb verb, const hm_board *board) {
    moves_set(move, status, verb);
    hm_copy(move->command.board.cells, sizeof board->cells, board->cells);
}

static bool read_for_game(const char *text, const scene *scene, hm_board *board) {
    if (read_with_crosses(text, scene, board) || board_read_as(text, &scene->position.board, board))
        return true;
    /* "??" and "..." are puzzlement, not a very short board. */
    bool is_puzzled = strlen(text) <= 3 && text[strspn(text, ".?!")] == '\0';
    bool is_face = !*text_skip_punctuation(text) && !board_is_row_of_blanks(text);
    return !is_puzzled && !is_face && board_read(text, board) == BOARD_READ;
}

/* A board that differs only in where the last letter is corrects that answer. */
static void set_answer(move *move, const scene *scene, const hm_board *board) {
    char last = scene_last_letter(scene);
    const char *was = scene->position.board.cells;
    hm_letters others = ~hm_letter(last);
    int change = 0;
    moves_set(move, MOVE_SURE, VERB_PUT);
    command *put = &move->command;
    put->letters[0] = last;
    bool is_moved = last && strcmp(was, board->cells) != 0 &&
                    strcmp(hm_board_showing(was, others).cells,
                           hm_board_showing(board->cells, others).cells) == 0;
    for (size_t cell = 0; is_moved && was[cell]; cell++) {
        change += (board->cells[cell] == last) - (was[cell] == last);
        if (board->cells[cell] == last)
            put->places[put->place_count++] = (int)hm_count_places(was, cell + 1);
    }
    if (!is_moved || change != 0)
        set_board(move,
                  hm_asking_check(scene->bot_game, HM_ANSWER, board).kind == HM_NO_FAULT
                      ? MOVE_SURE
                      : MOVE_FAULTY,
                  VERB_ANSWER, board);
}

drawn_answer drawn_read_answer(move *move, const char *text, const scene *scene) {
    hm_board board;
    /* A slash marks a command, so "/undo" is one even if the player's word is UNDO. */
    if ((text[0] == '/' && !board_blank_in(text)) || !read_for_game(text, scene, &board))
        return DRAWN_NOT;
    set_answer(move, scene, &board);
    if (has_blanks(text, scene))
        return DRAWN_SURELY;
    if (move->status == MOVE_SURE)
        return DRAWN_AS_WORD;
    return is_meant_as_board(text, &board, scene) ? DRAWN_PERHAPS : DRAWN_NOT;
}

/* Lengths or blanks. */
static bool read_shape(move *move, const char *text, bool has_keyword, hm_board *shape) {
    board_reading reading = has_keyword ? board_read_lengths(text, shape) : BOARD_UNREADABLE;
    reading = reading == BOARD_UNREADABLE ? read_blanks(text, has_keyword, shape) : reading;
    moves_set_talk(move, reading == BOARD_TOO_LONG ? MOVE_FAULTY : MOVE_INVALID, "long");
    return reading == BOARD_READ;
}

bool drawn_read_start(move *move, const char *text, const scene *scene) {
    /* Blanks or a number can be no answer while the player is the one guessing. */
    bool is_invited =
        scene->situation == WHEN_PLAYER_GUESSES && (scene->is_addressed || scene->awaits_length);
    hm_board shape;
    if ((scene->situation & WHEN_PLAYING) && !is_invited)
        return false;
    if (read_shape(move, text, is_invited, &shape))
        set_board(move, MOVE_SURE, VERB_NEW, &shape);
    return move->status != MOVE_INVALID;
}

void drawn_read_fix(move *move, const scene *scene, const hm_board *board) {
    hm_position fixed = {.board = *board, .guessed = scene->position.guessed};
    bool ends_game = hm_board_is_complete(board) ||
                     hm_letters_count(hm_position_missed(&fixed)) >= scene->bot_game->lives;
    bool is_drastic = board->cells[0] && ends_game &&
                      hm_compare_shapes(scene->position.board.cells, board->cells) != 0;
    set_board(move, is_drastic ? MOVE_DOUBTFUL : MOVE_SURE, VERB_FIX, board);
}

/* What follows the keyword `fix`. With no blank, a lone letter or several words are no board. */
static bool read_after_fix(move *move, const char *text, const scene *scene, hm_board *shape) {
    hm_board board;
    bool has_blank = strchr(text, HM_BLANK);
    bool is_speech = !has_blank && hm_letters_in(text) && !has_blanks(text, scene) &&
                     (strpbrk(text, " " TEXT_DIGITS) || hm_count_places(text, TEXT_SIZE) == 1);
    bool fits = !has_blank && board_read_as(text, &scene->position.board, &board);
    if (!fits && board_read_lengths(text, shape) == BOARD_READ)
        return true;
    board_reading reading = fits        ? BOARD_READ
                            : is_speech ? BOARD_UNREADABLE
                                        : board_read(text, &board);
    if (reading == BOARD_READ)
        drawn_read_fix(move, scene, &board);
    else
        moves_set_talk(move, reading == BOARD_TOO_LONG ? MOVE_FAULTY : MOVE_INVALID, "long");
    return false;
}

bool drawn_read(move *move, hm_board *shape, const char *text, const frame *frame,
                const scene *scene) {
    bool has_keyword = frame_has(frame, OP_DRAWN);
    /* "Hangman???" may be three blanks, but that is too doubtful to end a game for. */
    bool is_punctuation =
        has_keyword && (scene->situation & WHEN_PLAYING) && !text[strspn(text, ".?!")];
    text += has_keyword ? strspn(text, ":;,! ") : 0;
    moves_set(move, is_punctuation ? MOVE_SURE : MOVE_INVALID, VERB_HANGMAN);
    if (is_punctuation)
        return false;
    if (scene->situation != WHEN_BOT_GUESSES || (frame_has(frame, OP_NEW) && !hm_letters_in(text)))
        return read_shape(move, text, has_keyword, shape);
    if (has_keyword && frame_has(frame, OP_FIX))
        return read_after_fix(move, text, scene, shape);
    hm_board board;
    if (!read_for_game(text, scene, &board))
        return false;
    set_answer(move, scene, &board);
    if (has_keyword && move->status != MOVE_SURE && !has_blanks(text, scene))
        move->status = MOVE_INVALID;
    else if (move->status != MOVE_SURE && frame_has(frame, OP_FIX))
        drawn_read_fix(move, scene, &board);
    return false;
}

bool drawn_read_own_word(const char *text, hm_board *shape) {
    hm_board word;
    text += strspn(text, ":;,! ");
    bool is_word = board_read_word(text, &word) == BOARD_READ ||
                   (board_read(text, &word) == BOARD_READ && !strchr(word.cells, ' '));
    hm_board read;
    return is_word && hm_letters_in(word.cells) &&
           board_read(hm_board_showing(word.cells, 0).cells, &read) == BOARD_READ &&
           hm_copy(shape->cells, sizeof shape->cells, read.cells);
}
