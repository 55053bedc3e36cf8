#include "server/chat/games/ask_back.h"
#include "server/chat/games/player_guesses.h"

#include <string.h>

/* In English the reply names the command and not "yes", which SMS carriers keep for themselves. */
static void offer(step *step, const char *command) {
    if (step->world->language == language_english)
        reply_add(step->reply, REPLY_SENTENCE, "If so, send `%s`.", command);
    else
        step_say(step, "If so, say `sure`.");
    step_prompt(step, STORE_ASKED_CONSENT, command);
}

void ask_back_command(step *step, const char *question, const char *command) {
    step_recite(step, question);
    offer(step, command);
}

void ask_back_offer_fix(step *step, const hm_board *board) {
    hm_buffer command = HM_BUFFER(STORE_PROMPT_SIZE);
    hm_buffer_printf(&command, "fix %s", show_to_type(step->alphabet, board).text);
    step_add(step, REPLY_TO_COPY, "fix %s", show_to_type(step->alphabet, board).text);
    step_prompt(step, STORE_ASKED_CONSENT, command.text);
}

static void ask_answer(step *step, hm_buffer *command) {
    const char *cells = step->intent.board.cells;
    char letter = step->game->question;
    size_t count = 0;
    for (const char *at = strchr(cells, letter); at; at = strchr(at + 1, letter))
        hm_buffer_printf(command, "%s%zu", count++ ? " " : "",
                         hm_count_places(cells, (size_t)(at - cells) + 1));
    if (count > 0) {
        step_say_count(step, count, "Do you mean that %s is in place %s?",
                       "Do you mean that %s is in places %s?",
                       show_letter(step->alphabet, letter).text, command->text);
    } else {
        step_say(step, "Do you mean that there's no %s?", show_letter(step->alphabet, letter).text);
        hm_buffer_add(command, "0");
    }
}

/* A fix that would end the game is doubtful however it is typed, so only agreeing can take it. */
static void ask_fix(step *step, hm_buffer *command) {
    const hm_board *board = &step->intent.board;
    hm_buffer_printf(command, "fix %s", show_to_type(step->alphabet, board).text);
    step_say(step, "Should the whole board be this?");
    reply_add(step->reply, REPLY_QUOTE, "%s", show_spaced(step->alphabet, board, "").text);
    step_say(step, "If so, say `sure`.");
    step_prompt(step, STORE_ASKED_CONSENT, command->text);
}

static void add_options(hm_buffer *command, const game_options *options) {
    if (options->topic)
        hm_buffer_printf(command, " %s", options->topic->name);
    if (options->lives > 0)
        hm_buffer_printf(command, " with %ld lives", options->lives);
}

void ask_back_move(step *step) {
    intent *intent = &step->intent;
    hm_buffer command = HM_BUFFER(STORE_PROMPT_SIZE);
    switch (intent->kind) {
    case INTENT_START:
        step_say_count(step, letters_in_all(&intent->board),
                       "Shall I start guessing a word of %s letter?",
                       "Shall I start guessing a word of %s letters?",
                       step_lengths(step, &intent->board).text);
        hm_buffer_printf(&command, "hangman: %s",
                         show_to_type(step->alphabet, &intent->board).text);
        break;
    case INTENT_PLAY:
        player_guesses_settle_level(step);
        step_recite(step, hm_game_is_on(step->game)
                              ? N_("Do you want to leave this game, and guess a new word?")
                              : N_("Do you want to guess a word of mine?"));
        hm_buffer_printf(&command, "%s %s%s", intent->options.is_race ? "race" : "play",
                         hm_level_of(intent->level)->name, intent->is_phrase ? " phrase" : "");
        break;
    case INTENT_ANSWER:
        ask_answer(step, &command);
        break;
    case INTENT_LETTERS:
        step_say(step, "Are you guessing %s?",
                 show_letters(step->alphabet, hm_letters_in(intent->letters)).text);
        for (const char *letter = intent->letters; *letter; letter++)
            hm_buffer_printf(&command, "%s%s", command.length ? ", " : "",
                             show_letter(step->alphabet, *letter).text);
        break;
    case INTENT_WORD:
        step_say(step, "Is %s your guess?", show_word(step->alphabet, intent->board.cells).text);
        hm_buffer_add(&command, "guess ");
        hm_unfold(step->alphabet, intent->board.cells, &command);
        break;
    default:
        ask_fix(step, &command);
        return;
    }
    add_options(&command, &intent->options);
    offer(step, command.text);
}
