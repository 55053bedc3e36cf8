#include "server/chat/view/buttons.h"
#include "server/chat/view/say.h"

#include <string.h>

enum { SHORTEST = 2, LONGEST = 16, SINGLE_PLACES_MAX = 24 };

typedef struct {
    step *step;
    size_t group;
} builder;

static void end_group(builder *builder) {
    const reply *reply = builder->step->reply;
    builder->group = reply->button_count ? reply->buttons[reply->button_count - 1].group + 1 : 0;
}

static void add_command(builder *builder, const char *label, const command *command) {
    hm_buffer spelling = HM_BUFFER(BUTTON_TEXT_SIZE);
    command_write(command, builder->step->alphabet, &spelling);
    reply_add_button(builder->step->reply, builder->group, label, spelling.text);
}

/* `label` is marked with N_. */
static void add(builder *builder, const char *label, verb verb) {
    add_command(builder, step_text(builder->step, label), &(command){.verb = verb});
}

static void add_form(builder *builder, const char *label, const char *form) {
    step *step = builder->step;
    if (!step->medium->has_forms)
        return;
    hm_buffer name = HM_BUFFER(BUTTON_TEXT_SIZE);
    hm_buffer_printf(&name, "%s %s", form, step->world->language->code);
    reply_add_button(step->reply, builder->group, step_text(step, label), name.text);
}

static void add_numbered(builder *builder, const char *mark, int number, const command *command) {
    hm_buffer label = HM_BUFFER(BUTTON_TEXT_SIZE);
    hm_buffer_add(&label, mark);
    hm_buffer_add_number(&label, number);
    add_command(builder, label.text, command);
}

/* A finger can slip, so a tap asks first. */
static void add_give_up(builder *builder) {
    add(builder, N_("give up"),
        builder->step->medium->has_taps ? VERB_ASK_TO_GIVE_UP : VERB_GIVE_UP);
}

static void draw_lengths(builder *builder) {
    command start = {.verb = VERB_NEW};
    for (int length = SHORTEST; length <= LONGEST; length++) {
        memset(start.board.cells, HM_BLANK, (size_t)length);
        add_numbered(builder, "", length, &start);
    }
    end_group(builder);
    add(builder, N_("back"), VERB_BOARD);
}

/* A group with a button for each blank. `mark` leads its label, unless that blank is picked. */
static void add_places(builder *builder, verb verb, const char *mark) {
    const hm_board *board = &builder->step->position.board;
    hm_board picks = match_picks(builder->step->match, board);
    command command = {verb, .place_count = 1};
    for (int cell = 0, place = 0; board->cells[cell]; cell++) {
        place += hm_is_place(board->cells[cell]);
        bool is_picked = verb == VERB_PICK && picks.cells[cell] == MATCH_PICKED;
        command.places[0] = is_picked ? -place : place;
        if (board->cells[cell] == HM_BLANK)
            add_numbered(builder, is_picked ? "✓ " : mark, place, &command);
    }
    end_group(builder);
}

/*
 * Places are picked and then confirmed, which can answer a doubled letter. A program also gets a
 * button that answers with a single place at once.
 */
static void draw_answers(builder *builder) {
    const step *step = builder->step;
    bool has_singles =
        !step->medium->has_taps && letters_in_all(&step->position.board) <= SINGLE_PLACES_MAX;
    if (has_singles)
        add_places(builder, VERB_PLACES, "");
    add_places(builder, VERB_PICK, has_singles ? "+" : "");
    add(builder, N_("Confirm"), VERB_CONFIRM_PICKS);
    add(builder, N_("No."), VERB_MISS);
    add(builder, N_("undo"), VERB_UNDO);
    add_give_up(builder);
    if (step->match->named.cells[0])
        add(builder, N_("that's it"), VERB_CONFIRM);
    /* Five buttons fill a row in the chat apps. */
    if (!step->match->named.cells[0] || !step->medium->has_taps)
        add(builder, N_("why"), VERB_WHY);
}

static void draw_guesses(builder *builder) {
    const step *step = builder->step;
    command guess = {.verb = VERB_LETTERS};
    for (const char *letter = step->alphabet->cells; *letter; letter++) {
        guess.letters[0] = *letter;
        if (!(hm_letter(*letter) & step->position.guessed))
            add_command(builder, step_letter(step, *letter).text, &guess);
    }
    end_group(builder);
    /* A program has the cost in its JSON. */
    bool names_cost = step->medium->has_taps && match_hint_cost(step->match) > 0;
    add(builder, names_cost ? N_("hint, for a life") : N_("hint"), VERB_HINT);
    add_form(builder, N_("solve..."), BUTTON_GUESS_FORM);
    add_give_up(builder);
}

static void add_sequels(builder *builder) {
    const store_match *match = builder->step->match;
    add(builder, match_has_next(match) ? N_("next") : N_("again"), VERB_AGAIN);
    if (match->challenge[0])
        add(builder, N_("results"), VERB_RESULTS);
    if (match->rematch[0])
        add(builder, N_("rematch"), VERB_REMATCH);
    if (match->awaits_word)
        add_form(builder, N_("my word was..."), BUTTON_WORD_FORM);
    if (match->game.mode == HM_BOT_GUESSES)
        add(builder, N_("undo"), VERB_UNDO);
    add(builder, N_("stats"), VERB_STATS);
}

static void draw_games(builder *builder) {
    static const char *const levels[HM_LEVELS] = {N_("play easy"), N_("play moderate"),
                                                  N_("play hard"), N_("play evil")};
    if (builder->step->game->mode == HM_NO_GAME)
        add(builder, N_("rules"), VERB_RULES);
    else
        add_sequels(builder);
    end_group(builder);
    for (hm_difficulty level = 0; level < HM_LEVELS; level++)
        add_command(builder, step_text(builder->step, levels[level]),
                    &(command){VERB_PLAY, .level = (command_level)(LEVEL_EASY + level)});
    add(builder, N_("daily"), VERB_DAILY);
    end_group(builder);
    add(builder, N_("guess my word"), VERB_HANGMAN);
    add_form(builder, N_("challenge..."), BUTTON_CHALLENGE_FORM);
}

/* The two answers to an open proposal. Returns whether there is one. */
static bool draw_consent(builder *builder) {
    const step *step = builder->step;
    command proposal;
    if (step_prompted(step) != STORE_ASKED_CONSENT ||
        !command_parse(&proposal, step->world, step->conversation->prompt.text))
        return false;
    /* Giving up is spelt out, so that talk in a room does not close the question. */
    if (proposal.verb == VERB_GIVE_UP && step->medium->has_taps)
        add(builder, N_("Yes, give up"), VERB_GIVE_UP);
    else
        add_command(builder, step_text(step, "Yes"),
                    &(command){VERB_AGREE, .number = step_proposal_number(step)});
    add(builder, N_("carry on"), VERB_BOARD);
    end_group(builder);
    return true;
}

void buttons_draw(step *step) {
    builder builder = {step, 0};
    /* A chat app has no room for the usual buttons as well. */
    if (draw_consent(&builder) && step->medium->has_taps)
        return;
    if (step_is_playing(step, HM_BOT_GUESSES))
        draw_answers(&builder);
    else if (step_prompted(step) == STORE_ASKED_LENGTH)
        draw_lengths(&builder);
    else if (step->is_on)
        draw_guesses(&builder);
    else
        draw_games(&builder);
}
