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
static bool explain_secrecy(step *step, const char *text) {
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
    reply_mark(step->reply, REPLY_PRIVATE);
    step_say(step, "Don't tell me your word, or any of its letters! Send just the blanks:");
    reply_add(step->reply, REPLY_TO_COPY, "hangman: %s", blanks.text);
    hm_buffer as_length = HM_BUFFER(2 * TEXT_SIZE);
    hm_buffer_printf(&as_length, "%s letters", text);
    if (board_read_lengths(as_length.text, &shape) == BOARD_READ && !strchr(shape.cells, ' '))
        step_say(step, "If that was its length, send `hangman %zu`.", strlen(shape.cells));
    return true;
}

void bot_guesses_invite(step *step) {
    step_explain_start(step);
    if (!hm_game_is_on(step->game))
        step_say(step, "Or send `play` to guess mine.");
}

/* What follows "new" or "new game". It needs a space, so that "NEW__" stays a board. */
static const char *after_new(const char *text) {
    const char *rest = text_after(text, "new game");
    rest = rest ? rest : text_after(text, "new");
    return rest && (*rest == ' ' || *rest == ':') ? rest + strspn(rest, ": ") : NULL;
}

bool bot_guesses_take_new(step *step) {
    const char *rest = after_new(text_body(&step->text));
    return rest && read_start(rest, true, &(hm_board){{0}}) != BOARD_UNREADABLE &&
           bot_guesses_take_start(step);
}

/* "Hangman???" may be three blanks, but that is too doubtful to end a game for. */
static bool is_keyword_with_punctuation(const chat_text *text) {
    const char *body = text_body(text);
    return text->body_start > 0 && !strchr(": ", body[-1]) && body[strspn(body, ".?!")] == '\0';
}

bool bot_guesses_take_start(step *step) {
    const char *body = text_body(&step->text);
    const char *new_game = after_new(body);
    bool has_keyword = step->text.body_start > 0;
    /* Blanks or a number can be no answer while the player is the one guessing. */
    bool may_replace = step->message->is_addressed && step->game->mode == HM_PLAYER_GUESSES;
    if (!has_keyword && !new_game && !may_replace && hm_game_is_on(step->game))
        return false;
    if (hm_game_is_on(step->game) && is_keyword_with_punctuation(&step->text))
        body = "";

    hm_board shape;
    board_reading reading = read_start(new_game ? new_game : body, has_keyword || new_game, &shape);
    if (reading == BOARD_READ) {
        bot_guesses_start(step, step_strategy(step), &shape);
        return true;
    }
    if (reading == BOARD_TOO_LONG) {
        if (!has_keyword && !new_game && !strchr(body, HM_BLANK))
            reply_mark(step->reply, REPLY_CHATTER);
        step_say(step, "That's too long: a board holds up to %d characters.", HM_BOARD_MAX);
        step_explain_start(step);
    } else if (!has_keyword) {
        return false;
    } else if (!explain_secrecy(step, body)) {
        bot_guesses_invite(step);
    }
    return true;
}
