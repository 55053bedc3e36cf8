#include "server/chat/games/taps.h"
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/people/room.h"
#include "server/chat/view/buttons.h"

#include <stdlib.h>
#include <string.h>

enum { SHORTEST = 2, LONGEST = 16, PICKED = 'x' };

/* A guess belongs to the game and not the turn, so that two players can tap at once. */
bool taps_is_stale(const step *step) {
    const store_conversation *conversation = step->conversation;
    const char *text = step->message->text;
    hm_buffer key = HM_BUFFER(sizeof "/ab");
    hm_fold_in(step->alphabet, text, strlen(text), &key);
    bool is_guess =
        step_is_playing(step, HM_PLAYER_GUESSES) &&
        ((key.length == 2 && hm_is_letter(key.text[1])) || text_argument(text, "guess"));
    return step->message->turn > conversation->turn ||
           step->message->turn <
               (is_guess ? conversation->match.started : conversation->match.changed);
}

bool taps_pick_takes(const char *argument) {
    return text_is_digit(argument[argument[0] == '-']);
}

static char *cell_at(hm_board *board, long place) {
    char *cell = board->cells;
    while (*cell && (place -= hm_is_place(*cell)) > 0)
        cell++;
    return cell;
}

/* The picks are kept as the board, with a mark in each blank that is picked. */
static hm_board picks_of(const step *step) {
    hm_board board = hm_game_position(step->game).board;
    const hm_board *picks = &step->conversation->match.picks;
    return strlen(picks->cells) == strlen(board.cells) ? *picks : hm_board_showing(board.cells, 0);
}

void taps_pick(step *step) {
    if (bot_guesses_refuses_bystander(step))
        return;
    hm_board board = hm_game_position(step->game).board;
    hm_board picks = picks_of(step);
    for (const char *at = step->intent.name; (at = strpbrk(at, "0123456789"));) {
        bool is_dropped = at[-1] == '-';
        char *cell = cell_at(&picks, text_read_number(&at));
        if (board.cells[cell - picks.cells] == HM_BLANK)
            *cell = is_dropped ? HM_BLANK : PICKED;
    }
    step->conversation->match.picks = picks;
    for (size_t cell = 0; board.cells[cell]; cell++)
        board.cells[cell] = picks.cells[cell] == PICKED ? step->game->question : board.cells[cell];
    step_show_picture(step);
    step_show_as_board(step, &board);
    step_say(step, "Pick every place that it's in, and then confirm.");
}

void taps_confirm(step *step) {
    hm_board picks = picks_of(step);
    if (bot_guesses_refuses_bystander(step))
        return;
    if (!strchr(picks.cells, PICKED)) {
        step_say(step, "Pick its places first.");
        return;
    }
    step->intent = (intent){.kind = INTENT_ANSWER, .board = hm_game_position(step->game).board};
    for (char *at = picks.cells; (at = strchr(at, PICKED)); at++)
        step->intent.board.cells[at - picks.cells] = step->game->question;
    bot_guesses_answer(step);
}

void taps_ask_to_give_up(step *step) {
    if (room_protects_game(step)) {
        room_say_protected(step);
    } else if (hm_game_is_on(step->game)) {
        step_say(step, "Do you really want to give up?");
        step_prompt(step, STORE_ASKED_CONSENT, "give up");
    } else {
        step_say(step, "There's no game on.");
    }
}

/* Each is a label and its command. They end with NULL, and a label that is empty is left out. */
static void offer(step *step, const char *const *pairs) {
    hm_buffer group = HM_BUFFER(12 * BUTTON_TEXT_SIZE);
    for (; *pairs; pairs += 2) {
        hm_buffer command = HM_BUFFER(BUTTON_TEXT_SIZE);
        hm_buffer_add(&command, pairs[1]);
        if (text_after(pairs[1], "form") && step_stored_language(step)[0])
            hm_buffer_printf(&command, " %s", step_stored_language(step));
        if (pairs[0][0])
            buttons_add(&group, step_text(step, pairs[0]), command.text);
    }
    if (group.length > 0)
        reply_add(step->reply, REPLY_BUTTONS, "%s", group.text);
}

static void add_numbered(hm_buffer *group, const char *mark, const char *command, int number) {
    hm_buffer label = HM_BUFFER(BUTTON_TEXT_SIZE);
    hm_buffer whole = HM_BUFFER(BUTTON_TEXT_SIZE);
    hm_buffer_printf(&label, "%s%d", mark, number);
    hm_buffer_printf(&whole, "%s%d", command, number);
    buttons_add(group, label.text, whole.text);
}

static void offer_lengths(step *step) {
    hm_buffer group = HM_BUFFER(LONGEST * sizeof "16\tnew 16");
    for (int length = SHORTEST; length <= LONGEST; length++)
        add_numbered(&group, "", "new ", length);
    reply_add(step->reply, REPLY_BUTTONS, "%s", group.text);
    offer(step, BUTTONS(N_("back"), "board"));
}

static void offer_answers(step *step) {
    hm_board board = hm_game_position(step->game).board;
    hm_board picks = picks_of(step);
    hm_buffer group = HM_BUFFER(HM_BOARD_MAX * sizeof "✓ 80\ttap -80");
    for (int cell = 0, place = 0; board.cells[cell]; cell++) {
        place += hm_is_place(board.cells[cell]);
        bool is_picked = picks.cells[cell] == PICKED;
        if (board.cells[cell] == HM_BLANK)
            add_numbered(&group, is_picked ? "✓ " : "", is_picked ? "tap -" : "tap ", place);
    }
    reply_add(step->reply, REPLY_BUTTONS, "%s", group.text);
    offer(step, BUTTONS(N_("Confirm"), "confirm places", N_("No."), "No.", N_("undo"), "undo",
                        N_("give up"), "ask to give up",
                        step->conversation->match.named.cells[0] ? N_("that's it") : N_("why"),
                        step->conversation->match.named.cells[0] ? "that's it" : "why"));
}

static const char *if_forms(const step *step, const char *label) {
    return step->message->has_forms ? label : "";
}

static void offer_guesses(step *step) {
    player_guesses_offer_letters(step);
    offer(step,
          BUTTONS(player_guesses_hint_cost(step->game) > 0 ? N_("hint, for a life") : N_("hint"),
                  "hint", if_forms(step, N_("solve...")), BUTTON_GUESS_FORM, N_("give up"),
                  "ask to give up"));
}

static void offer_games(step *step) {
    const store_conversation *conversation = step->conversation;
    bool has_played = step->game->mode != HM_NO_GAME;
    bool has_next = conversation->match.challenge_place < conversation->match.challenge_size;
    offer(step,
          BUTTONS(has_next     ? N_("next")
                  : has_played ? N_("again")
                               : "",
                  "again", conversation->match.challenge[0] ? N_("results") : "", "results",
                  conversation->match.rematch[0] ? N_("rematch") : "", "rematch",
                  conversation->match.awaits_word ? if_forms(step, N_("my word was...")) : "",
                  BUTTON_WORD_FORM, step->game->mode == HM_BOT_GUESSES ? N_("undo") : "", "undo",
                  has_played ? N_("stats") : N_("rules"), has_played ? "stats" : "rules"));
    offer(step, BUTTONS(N_("play easy"), "play easy", N_("play moderate"), "play moderate",
                        N_("play hard"), "play hard", N_("play evil"), "play evil", N_("daily"),
                        "daily"));
    offer(step, BUTTONS(N_("guess my word"), "hangman", if_forms(step, N_("challenge...")),
                        BUTTON_CHALLENGE_FORM));
}

void taps_offer(step *step) {
    store_prompt_kind prompt = step_prompted(step);
    if (prompt == STORE_ASKED_CONSENT && strcmp(step->conversation->prompt.text, "give up") == 0)
        offer(step, BUTTONS(N_("Yes, give up"), "give up", N_("carry on"), "board"));
    else if (step_is_playing(step, HM_BOT_GUESSES))
        offer_answers(step);
    else if (prompt == STORE_ASKED_LENGTH)
        offer_lengths(step);
    else if (hm_game_is_on(step->game))
        offer_guesses(step);
    else
        offer_games(step);
}
