#include "server/chat/read/hearing.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/codes.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/read/read.h"
#include "server/chat/verbs.h"

#include <string.h>

static situation situation_of(const step *step) {
    if (hm_game_is_on(step->game) || step->game->mode == HM_NO_GAME)
        return modes_current(step)->situation;
    return step->conversation->match.awaits_word && step_is_starters(step) ? WHEN_LOST : WHEN_OVER;
}

static scene scene_of(const step *step) {
    const store_conversation *conversation = step->conversation;
    bool is_exact = text_is_exact(&step->text);
    bool is_addressed = step->message->is_addressed || step->text.has_mention;
    /* A button means what it says, whatever the bot has just asked. */
    store_prompt_kind prompt =
        is_exact && !text_is(step->text.whole, "sure") ? STORE_NO_PROMPT : step_prompted(step);
    scene scene = {.situation = situation_of(step),
                   .position = hm_game_position(step->game),
                   .bot_game = step->game->mode == HM_BOT_GUESSES ? step->game : NULL,
                   .named = conversation->match.named,
                   .is_bystander = !step_is_starters(step),
                   .is_addressed = is_addressed,
                   .hears_all = step->message->hears_all,
                   .is_overheard = step_is_in_room(step) && !is_addressed && !is_exact &&
                                   step->english.body_start == 0 && prompt != STORE_ASKED_CONSENT,
                   .awaits_consent = prompt == STORE_ASKED_CONSENT,
                   .awaits_length = prompt == STORE_ASKED_LENGTH};
    if (prompt == STORE_ASKED_PLACES) {
        hm_buffer letter = HM_BUFFER(2);
        hm_fold_in(step->alphabet, conversation->prompt.text, strlen(conversation->prompt.text),
                   &letter);
        scene.awaits_places_of = letter.text[0];
    }
    /* A code that is only shared with a room must not replace the game there. */
    scene.has_challenge =
        step->rows->has_challenge && (!scene.is_overheard || !hm_game_is_on(step->game) ||
                                      step_after_word(step, text_body(&step->text), N_("play")));
    scene.has_unknown_code = code_is_unknown(step);
    return scene;
}

static void read_text(step *step, const char *typed) {
    text_read(&step->text, step->alphabet, typed);
    step->text.is_too_long |= step->message->is_too_long;
    step->english = step->text;
    aliases_translate(step->world->aliases, &step->english);
    const char *body = text_body(&step->english);
    body = step->english.alias && !body[0] ? step->english.whole : body;
    vocabulary vocabulary = {step->world->lexicon, hm_solver_dictionary(step->world->solver),
                             step->world->secrets};
    scene scene = scene_of(step);
    const command *command = command_find(body);
    scene.has_long_list = command && command->run == challenge_set && step->message->long_text;
    scene.has_challenge &= !command;
    bool is_command = command && !(command->needs_address && scene.is_overheard) &&
                      (!command->needs_slash || text_is_exact(&step->text));
    /* An alias alone may be the word of the game, so the reader sees it as it was typed. */
    bool has_keyword = step->english.has_argument ||
                       (step->english.body_start > 0 && text_body(&step->english)[0]);
    step->intent = read_message(&vocabulary, has_keyword ? &step->english : &step->text,
                                is_command ? body : NULL, &scene);
}

/* Where the app's command is /play, "/play hard" is `play hard`, but "/play hint" is `hint`. */
static void read_after_play(step *step) {
    hm_buffer text = HM_BUFFER(TEXT_SIZE + sizeof "play");
    hm_buffer_printf(&text, "play %s", step->message->text);
    read_text(step, text.text);
    if (step->intent.kind != INTENT_PLAY)
        read_text(step, step->message->text);
}

/* A yes to the bot's own suggestion stands for the exact command that it suggested. */
static void take_offer(step *step) {
    hm_buffer command = HM_BUFFER(STORE_PROMPT_SIZE + 1);
    hm_buffer_printf(&command, "/%s", step->conversation->prompt.text);
    read_text(step, command.text);
    step->intent.certainty = SURE;
}

/* The reader never sees the secret. This is the one rule that does, and a button is exempt. */
static void let_the_secret_win(step *step) {
    bool is_button = step->intent.kind == INTENT_COMMAND && text_is_exact(&step->text);
    bool is_letter = step->intent.kind == INTENT_LETTERS && !step->game->start.cells[1];
    if (step_is_playing(step, HM_PLAYER_GUESSES) && !is_button && !is_letter &&
        player_guesses_is_secret(step))
        step->intent = (intent){.kind = INTENT_WORD, .board = step->game->start};
}

/*
 * The conversation may have left the last game's language. But that game's last reply gave its
 * advice in it, and the word that the bot lost to must be checked in its alphabet and dictionary.
 */
static void read_as_last_game(step *step) {
    const chat_world *current = step->world;
    intent_kind kind = step->intent.kind;
    const chat_world *last =
        world_of_stored(step->worlds, step->conversation->match.language, step->game->alphabet);
    bool may_be_word = kind == INTENT_TELL || kind == INTENT_OTHER_LENGTH;
    if (step->game->mode == HM_NO_GAME || last == current || (kind != INTENT_NONE && !may_be_word))
        return;
    step_enter(step, last);
    read_text(step, step->message->text);
    if (step->intent.kind == INTENT_TELL || may_be_word)
        return;
    step_enter(step, current);
    if (step->intent.kind != INTENT_COMMAND)
        read_text(step, step->message->text);
}

void hearing_find_intent(step *step) {
    read_text(step, step->message->text);
    if (step->message->may_follow_play && step->intent.kind != INTENT_COMMAND)
        read_after_play(step);
    read_as_last_game(step);
    let_the_secret_win(step);
    if (step->intent.kind == INTENT_YES && step_prompted(step) == STORE_ASKED_CONSENT)
        take_offer(step);
}
