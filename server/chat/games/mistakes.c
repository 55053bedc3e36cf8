/* Tells the player what is wrong with an answer, and what to send. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/people/room.h"

#include <string.h>

/* Offers a fix only if it would be accepted. Otherwise shows the board to answer on. */
static void offer_fix(step *step, const hm_board *board) {
    shown typed = show_to_type(step->alphabet, board);
    if (typed.text[0] && hm_asking_check(step->game, HM_FIX, board).kind == HM_NO_FAULT) {
        step_say(step, "If you're right this time, send:");
        step_add(step, REPLY_TO_COPY, "fix %s", typed.text);
        step_propose(step, &(command){VERB_FIX, .board = *board});
    } else {
        step_say(step,
                 "Fill in only %s on this board:", step_letter(step, step->game->question).text);
        step_show_game(step, SHOW_BARE_BOARD);
    }
}

static void explain_shape(step *step, const hm_board *board) {
    shown was = step_lengths(step, &step->position.board);
    shown now = step_lengths(step, board);
    if (strcmp(was.text, now.text) == 0) {
        step_say(step, "That has the letters of my board, but its punctuation differs.");
        return;
    }
    step_say_count(step, letters_in_all(board), "That has %s letter, but my board has %s.",
                   "That has %s letters, but my board has %s.", now.text, was.text);
}

void mistakes_explain_fault(step *step, hm_move_kind kind, const hm_board *board, hm_fault fault) {
    shown letter = step_letter(step, fault.letter);
    switch (fault.kind) {
    case HM_OTHER_SHAPE:
        explain_shape(step, board);
        break;
    case HM_SHOWN_LETTER_CHANGED:
        step_say(step, "You showed me %s in place %zu, but it's not there now.", letter.text,
                 fault.place);
        break;
    case HM_DENIED_LETTER:
        step_say(step, "Earlier you said there was no %s, but now it's in place %zu.", letter.text,
                 fault.place);
        break;
    case HM_LETTER_IN_NEW_PLACE:
        step_say(step, "When I asked for %s earlier, you didn't put it in place %zu.", letter.text,
                 fault.place);
        break;
    case HM_UNASKED_LETTER:
        step_say(step, "I haven't asked for %s yet.", letter.text);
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

void mistakes_ask_for_places(step *step, char letter) {
    if (letter == step->game->question) {
        step_say(step, "Send the number of each place that has %s, or `no`:",
                 step_letter(step, letter).text);
    } else {
        step_say(step, "Before we go on, send the number of each place that has %s:",
                 step_letter(step, letter).text);
        step_prompt(step, STORE_ASKED_PLACES, step_letter(step, letter).text);
    }
    reply_add(step->reply, REPLY_TO_COPY, "%s",
              show_numbered(step->alphabet, &step->position.board).text);
}

bool mistakes_refuse_letter(step *step, char letter) {
    char question = step->game->question;
    if (letter == question || (hm_letter(letter) & step->position.guessed))
        return false;
    step_say(step, "I'm asking for %s, not %s.", step_letter(step, question).text,
             step_letter(step, letter).text);
    mistakes_ask_for_places(step, question);
    return true;
}

void mistakes_ask_where(step *step) {
    char letter = answers_letter(step);
    if (mistakes_refuse_letter(step, letter))
        return;
    /* If the player has just denied the letter, its question is simply opened again. */
    if (!strchr(step->position.board.cells, letter) && answers_reopen(step, letter)) {
        step_say(step, "Taken back.");
        naming_update(step, false);
    }
    step_say(step, "Where is it?");
    mistakes_ask_for_places(step, letter);
}

void mistakes_ask_miss_or_word(step *step) {
    step_say(step,
             "Is that your word, or a miss? If it's your word, send `%s` in capitals. For a miss, "
             "send `0`.",
             show_capitals(step->alphabet, step->command.board.cells).text);
}

void mistakes_ask_for_board(step *step) {
    if (!hm_letters_in(step->position.board.cells)) {
        step_say(step, "To put the length right, tell me it like this: `it's 6 letters`.");
        return;
    }
    step_say(step, "Send `fix` and then the whole board as it should be. I have:");
    step_show_game(step, SHOW_BARE_BOARD);
}

void mistakes_say_next_step(step *step) {
    if (room_refuses(step, WHO_STARTED))
        return;
    hm_board board = step->position.board;
    size_t first_blank = hm_count_places(board.cells, strcspn(board.cells, "_") + 1);
    step_say(
        step,
        "I didn't follow that. If there's no %s, say `no`. If there is, tell me where, like `%zu`.",
        step_letter(step, step->game->question).text, first_blank);
}
