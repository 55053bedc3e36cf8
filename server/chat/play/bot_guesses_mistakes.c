/* Tells the player what is wrong with an answer, and what to send. Nothing here changes the game.
 */
#include "server/chat/play/bot_guesses.h"
#include "server/chat/read/answer.h"

#include <string.h>

/* Offers a fix only if it would be accepted. Otherwise shows the board to answer on. */
static void offer_fix(turn *turn, const hm_board *board) {
    shown typed = show_to_type(board);
    if (typed.text[0] && hm_asking_check(turn->game, HM_FIX, board).kind == HM_NO_FAULT) {
        turn_say(turn, "If you're right this time, send:");
        reply_add(turn->reply, REPLY_TO_COPY, "fix %s", typed.text);
    } else {
        turn_say(turn, "Fill in only %c on this board:", show_letter(turn->game->question));
        turn_show_board(turn);
    }
}

static void explain_shape(turn *turn, const hm_board *board) {
    hm_board known = hm_game_position(turn->game).board;
    shown was = show_lengths(&known);
    shown now = show_lengths(board);
    if (strcmp(was.text, now.text) != 0)
        turn_say(turn, "That has %s, but my board has %s.", now.text, was.text);
    else
        turn_say(turn, "That has %s like my board, but its punctuation differs.", now.text);
}

void asking_explain_fault(turn *turn, hm_move_kind kind, const hm_board *board, hm_fault fault) {
    char letter = show_letter(fault.letter);
    switch (fault.kind) {
    case HM_OTHER_SHAPE:
        explain_shape(turn, board);
        break;
    case HM_SHOWN_LETTER_CHANGED:
        turn_say(turn, "You showed me %c in place %zu, but it's not there now.", letter,
                 fault.place);
        break;
    case HM_DENIED_LETTER:
        turn_say(turn, "Earlier you said there was no %c, but now it's in place %zu.", letter,
                 fault.place);
        break;
    case HM_LETTER_IN_NEW_PLACE:
        turn_say(turn, "When I asked for %c earlier, you didn't put it in place %zu.", letter,
                 fault.place);
        break;
    case HM_UNASKED_LETTER:
        reply_mark(turn->reply, REPLY_PRIVATE);
        turn_say(turn, "I haven't asked for %c yet.", letter);
        if (kind == HM_FIX) {
            turn_say(turn, "A fix can show only the letters I've asked for.");
            return;
        }
        break;
    case HM_NO_LETTER_LEFT:
        turn_say(turn, "That's the whole alphabet and there are still blanks, so an answer was "
                       "wrong. Send `fix` and then your whole word.");
        return;
    case HM_NO_FAULT:
        return;
    }
    offer_fix(turn, board);
}

static void show_places(turn *turn) {
    hm_board board = hm_game_position(turn->game).board;
    turn_say(turn, "Send the number of each place that has %c, or `no`:",
             show_letter(turn->game->question));
    reply_add(turn->reply, REPLY_TO_COPY, "%s", show_numbered(&board).text);
}

static void explain_chatter(turn *turn) {
    hm_board example = hm_game_position(turn->game).board;
    char *blank = strchr(example.cells, HM_BLANK);
    *blank = turn->game->question;
    reply_mark(turn->reply, REPLY_CHATTER);
    /* A whole word is not offered, since it could be one such as STOP that ends SMS. */
    hm_buffer or_board = HM_BUFFER(2 * HM_BOARD_MAX);
    if (!hm_board_is_complete(&example))
        hm_buffer_printf(&or_board, ", or the board, like `%s`", show_capitals(example.cells).text);
    turn_say(turn,
             "I didn't follow that. If there's no %c, send `no`. If there is, send its places, "
             "like `%zu`%s.",
             show_letter(*blank),
             hm_count_places(example.cells, (size_t)(blank - example.cells) + 1), or_board.text);
}

void asking_explain_mistake(turn *turn) {
    answer answer = answer_read(&turn->text, turn->game);
    if (!turn_is_starters(turn) && answer.kind != ANSWER_BOARD && answer.kind != ANSWER_PLACES)
        reply_mark(turn->reply, REPLY_CHATTER);
    if (asking_refuses_bystander(turn))
        return;
    switch (answer.kind) {
    case ANSWER_BOARD:
    case ANSWER_PLACES:
    case ANSWER_MISS:
        asking_explain_fault(turn, HM_ANSWER, &answer.board, answer.fault);
        break;
    case ANSWER_MISS_OR_WORD:
        turn_say(turn,
                 "Is that your word, or a miss? If it's your word, send `%s` in capitals. For a "
                 "miss, send `0`.",
                 show_capitals(answer.board.cells).text);
        break;
    case ANSWER_NO_PLACE:
        turn_say(turn, "Where is it?");
        show_places(turn);
        if (strstr(turn->text.whole, " letters"))
            turn_tip(turn, "If I have the length wrong, send `fix` and the right board.");
        break;
    case ANSWER_PLACE_OUT_OF_RANGE:
        turn_say(turn, "There's no place %ld.", answer.place);
        show_places(turn);
        break;
    case ANSWER_PLACE_FILLED:
        turn_say(turn, "Place %ld already has %c.", answer.place, show_letter(answer.letter));
        show_places(turn);
        break;
    case ANSWER_OTHER_LETTER:
        turn_say(turn, "I'm asking for %c, not %c.", show_letter(turn->game->question),
                 show_letter(answer.letter));
        show_places(turn);
        break;
    case ANSWER_CHATTER:
        explain_chatter(turn);
        break;
    }
}
