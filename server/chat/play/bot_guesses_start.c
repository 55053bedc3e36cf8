/* The many ways to start the game in which the bot asks for letters. */
#include "server/chat/play/bot_guesses.h"
#include "server/chat/read/boards.h"

#include <string.h>

static board_reading read_start(const char *text, bool has_keyword, hm_board *shape) {
    /* "+1", "<3" and a lone dash are chat. */
    if (!has_keyword && (strspn(text, "+<:$") > 0 || strcmp(text, "-") == 0))
        return BOARD_UNREADABLE;
    board_reading reading = board_read_lengths(text, shape);
    /* Several numbers alone are more likely places, sent after the game has ended. */
    if (reading != BOARD_UNREADABLE)
        return has_keyword || !strchr(shape->cells, ' ') ? reading : BOARD_UNREADABLE;

    char blank = board_blank_in(text);
    bool is_punctuation = blank == '.' || blank == '?';
    bool is_number = blank != HM_BLANK && *text_skip_punctuation(text) != '\0';
    if (!blank || is_number || hm_letters_in(text) || (is_punctuation && !has_keyword))
        return BOARD_UNREADABLE;
    bool is_deliberate = has_keyword && blank == HM_BLANK;
    return is_deliberate || board_is_row_of_blanks(text) ? board_read(text, shape)
                                                         : BOARD_UNREADABLE;
}

/* The player has sent the word itself, or a board with letters on it. */
static bool explain_secrecy(turn *turn, const char *text) {
    hm_board word;
    bool is_word = board_read_word(text, &word) == BOARD_READ ||
                   (board_read(text, &word) == BOARD_READ && !strchr(word.cells, ' '));
    bool is_about_length = strstr(text, " letter") || strstr(text, " words");
    bool is_chat = text_is_any(text, "please|pls|anyone|is fun");
    hm_board shape;
    if (!is_word || is_about_length || is_chat || !hm_letters_in(word.cells) ||
        board_read(hm_board_showing(word.cells, 0).cells, &shape) != BOARD_READ)
        return false;
    shown blanks = show_to_type(&shape);
    reply_mark(turn->reply, REPLY_PRIVATE);
    turn_say(turn, "Don't tell me your word, or any of its letters! Send just the blanks:");
    reply_add(turn->reply, REPLY_TO_COPY, "hangman: %s", blanks.text);
    hm_buffer as_length = HM_BUFFER(2 * TEXT_SIZE);
    hm_buffer_printf(&as_length, "%s letters", text);
    if (board_read_lengths(as_length.text, &shape) == BOARD_READ && !strchr(shape.cells, ' '))
        turn_say(turn, "If that was its length, send `hangman %zu`.", strlen(shape.cells));
    return true;
}

void asking_invite(turn *turn) {
    turn_explain_start(turn);
    if (!hm_game_is_on(turn->game))
        turn_say(turn, "Or send `play` to guess mine.");
}

/* What follows "new" or "new game". It needs a space, so that "NEW__" stays a board. */
static const char *after_new(const char *text) {
    const char *rest = text_after(text, "new game");
    rest = rest ? rest : text_after(text, "new");
    return rest && (*rest == ' ' || *rest == ':') ? rest + strspn(rest, ": ") : NULL;
}

bool asking_take_new(turn *turn) {
    const char *rest = after_new(text_body(&turn->text));
    return rest && read_start(rest, true, &(hm_board){{0}}) != BOARD_UNREADABLE &&
           asking_take_start(turn);
}

/* "Hangman???" may be three blanks, but that is too doubtful to end a game for. */
static bool is_keyword_with_punctuation(const chat_text *text) {
    const char *body = text_body(text);
    return text->body_start > 0 && !strchr(": ", body[-1]) && body[strspn(body, ".?!")] == '\0';
}

bool asking_take_start(turn *turn) {
    const char *body = text_body(&turn->text);
    const char *new_game = after_new(body);
    bool has_keyword = turn->text.body_start > 0;
    /* Blanks or a number can be no answer while the player is the one guessing. */
    bool may_replace = turn->message->is_addressed && turn->game->mode == HM_PLAYER_GUESSES;
    if (!has_keyword && !new_game && !may_replace && hm_game_is_on(turn->game))
        return false;
    if (hm_game_is_on(turn->game) && is_keyword_with_punctuation(&turn->text))
        body = "";

    hm_board shape;
    board_reading reading = read_start(new_game ? new_game : body, has_keyword || new_game, &shape);
    if (reading == BOARD_READ) {
        asking_start(turn, turn_strategy(turn), &shape);
        return true;
    }
    if (reading == BOARD_TOO_LONG) {
        if (!has_keyword && !new_game && !strchr(body, HM_BLANK))
            reply_mark(turn->reply, REPLY_CHATTER);
        turn_say(turn, "That's too long: a board holds up to %d characters.", HM_BOARD_MAX);
        turn_explain_start(turn);
    } else if (!has_keyword) {
        return false;
    } else if (!explain_secrecy(turn, body)) {
        asking_invite(turn);
    }
    return true;
}
