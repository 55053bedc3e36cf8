/* Tells the player what is wrong with an answer, and what to send. Nothing here changes the game.
 */
#include "server/chat/play/bot_guesses.h"
#include "server/chat/read/answer.h"

#include <string.h>

/* Offers a fix only if it would be accepted. Otherwise shows the board to answer on. */
static void offer_fix(step *step, const hm_board *board) {
    shown typed = show_to_type(board);
    if (typed.text[0] && hm_asking_check(step->game, HM_FIX, board).kind == HM_NO_FAULT) {
        step_say(step, "If you're right this time, send:");
        reply_add(step->reply, REPLY_TO_COPY, "fix %s", typed.text);
    } else {
        step_say(step, "Fill in only %c on this board:", show_letter(step->game->question));
        step_show_board(step);
    }
}

static void explain_shape(step *step, const hm_board *board) {
    hm_board known = hm_game_position(step->game).board;
    shown was = show_lengths(&known);
    shown now = show_lengths(board);
    if (strcmp(was.text, now.text) != 0)
        step_say(step, "That has %s, but my board has %s.", now.text, was.text);
    else
        step_say(step, "That has %s like my board, but its punctuation differs.", now.text);
}

void bot_guesses_explain_fault(step *step, hm_move_kind kind, const hm_board *board,
                               hm_fault fault) {
    char letter = show_letter(fault.letter);
    switch (fault.kind) {
    case HM_OTHER_SHAPE:
        explain_shape(step, board);
        break;
    case HM_SHOWN_LETTER_CHANGED:
        step_say(step, "You showed me %c in place %zu, but it's not there now.", letter,
                 fault.place);
        break;
    case HM_DENIED_LETTER:
        step_say(step, "Earlier you said there was no %c, but now it's in place %zu.", letter,
                 fault.place);
        break;
    case HM_LETTER_IN_NEW_PLACE:
        step_say(step, "When I asked for %c earlier, you didn't put it in place %zu.", letter,
                 fault.place);
        break;
    case HM_UNASKED_LETTER:
        reply_mark(step->reply, REPLY_PRIVATE);
        step_say(step, "I haven't asked for %c yet.", letter);
        if (kind == HM_FIX) {
            step_say(step, "A fix can show only the letters I've asked for.");
            return;
        }
        break;
    case HM_NO_LETTER_LEFT:
        step_say(step, "That's the whole alphabet and there are still blanks, so an answer was "
                       "wrong. Send `fix` and then your whole word.");
        return;
    case HM_NO_FAULT:
        return;
    }
    offer_fix(step, board);
}

static void show_places(step *step) {
    hm_board board = hm_game_position(step->game).board;
    step_say(step, "Send the number of each place that has %c, or `no`:",
             show_letter(step->game->question));
    reply_add(step->reply, REPLY_TO_COPY, "%s", show_numbered(&board).text);
}

static void explain_chatter(step *step) {
    hm_board example = hm_game_position(step->game).board;
    char *blank = strchr(example.cells, HM_BLANK);
    *blank = step->game->question;
    reply_mark(step->reply, REPLY_CHATTER);
    /* A whole word is not offered, since it could be one such as STOP that ends SMS. */
    hm_buffer or_board = HM_BUFFER(2 * HM_BOARD_MAX);
    if (!hm_board_is_complete(&example))
        hm_buffer_printf(&or_board, ", or the board, like `%s`", show_capitals(example.cells).text);
    step_say(step,
             "I didn't follow that. If there's no %c, send `no`. If there is, send its places, "
             "like `%zu`%s.",
             show_letter(*blank),
             hm_count_places(example.cells, (size_t)(blank - example.cells) + 1), or_board.text);
}

void bot_guesses_explain_mistake(step *step) {
    answer answer = answer_read(&step->text, step->game);
    if (!step_is_starters(step) && answer.kind != ANSWER_BOARD && answer.kind != ANSWER_PLACES)
        reply_mark(step->reply, REPLY_CHATTER);
    if (bot_guesses_refuses_bystander(step))
        return;
    switch (answer.kind) {
    case ANSWER_BOARD:
    case ANSWER_PLACES:
    case ANSWER_MISS:
        bot_guesses_explain_fault(step, HM_ANSWER, &answer.board, answer.fault);
        break;
    case ANSWER_MISS_OR_WORD:
        step_say(step,
                 "Is that your word, or a miss? If it's your word, send `%s` in capitals. For a "
                 "miss, send `0`.",
                 show_capitals(answer.board.cells).text);
        break;
    case ANSWER_NO_PLACE:
        step_say(step, "Where is it?");
        show_places(step);
        if (strstr(step->text.whole, " letters"))
            step_tip(step, "If I have the length wrong, send `fix` and the right board.");
        break;
    case ANSWER_PLACE_OUT_OF_RANGE:
        step_say(step, "There's no place %ld.", answer.place);
        show_places(step);
        break;
    case ANSWER_PLACE_FILLED:
        step_say(step, "Place %ld already has %c.", answer.place, show_letter(answer.letter));
        show_places(step);
        break;
    case ANSWER_OTHER_LETTER:
        step_say(step, "I'm asking for %c, not %c.", show_letter(step->game->question),
                 show_letter(answer.letter));
        show_places(step);
        break;
    case ANSWER_CHATTER:
        explain_chatter(step);
        break;
    }
}
