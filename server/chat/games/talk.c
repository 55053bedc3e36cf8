/* No reply suggests "help", "quit", "start" or "yes": SMS carriers act on those themselves. */
#include "server/chat/games/talk.h"
#include "core/array.h"
#include "server/chat/games/modes.h"

#include <string.h>

void talk_rules(step *step) {
    step_say(step,
             "Let's play hangman. Use your own words. To have me guess, with %d lives, give your "
             "word's length: `hangman 5`. "
             "Then say where each letter is (`2 5`, `_E__E`) or `no`. After a slip, `undo`.",
             HM_BOT_LIVES);
    step_say_line(step, "To guess mine, send `play`, `play easy`, `play hard` or `play evil`. Then "
                        "a letter, `hint`, or `guess` and the answer.");
    step_say_line(step, "Also: `board`, `why`, `odds`, `give up`, `again`, `stats`.");
    hm_buffer strategies = HM_BUFFER(128);
    for (size_t i = 0; i < hm_strategy_count(); i++)
        hm_buffer_printf(&strategies, "%s`%s`", i ? ", " : "", hm_strategy_at(i)->name);
    step_tip(step, "And `daily`, `race`, `topics`, `play phrase`, `define`, `settings`, `fix` with "
                   "the right board, `challenge` with a word for a friend, `forget me`.");
    if (step_is_in_room(step))
        step_tip(step, "`top` is this room's leaderboard.");
    step_tip(step, "My strategies: %s.", strategies.text);
}

void talk_ask_who_guesses(step *step) {
    step_say(step, "Let's play hangman! Who guesses, you or me? Tell me your word's length, like "
                   "`hangman 5`, or send `play` to guess mine.");
}

static const struct topic {
    const char *name;
    const char *answer;
    bool leads_on; /* with no game on, the next step follows */
} topics[] = {
    {"hello", N_("Hello!"), true},
    {"thanks", N_("You're very welcome."), false},
    {"bye", N_("Cheerio! Come back whenever you like."), false},
    {"cheer", N_("Good fun, isn't it?"), true},
    {"ok", N_("Right you are."), true},
    {"wait", N_("Take your time."), false},
    {"idk", N_("No hurry. Have a think."), true},
    {"who", NULL, true},
    {"about", N_("I'm Hangbot, a program that plays hangman and nothing else."), true},
    {"language", NULL, true},
    {"cost",
     N_("A wrong letter or word costs the guesser a life, and so does a letter given as a hint. "
        "Giving up loses the game."),
     true},
    {"vowel", N_("No need to buy one: just name it, like any other letter."), false},
    {"clue", N_("That's kind, but I go by the letters alone."), false},
    {"easy", N_("For a tougher one, send `harder`."), false},
    {"hard", N_("For a gentler one, send `easier`."), false},
    {"never", N_("I never give up, you know."), false},
};

static const struct topic *find_topic(const char *name) {
    for (const struct topic *topic = topics; topic < topics + COUNT_OF(topics); topic++)
        if (strcmp(topic->name, name) == 0)
            return topic;
    return NULL;
}

bool talk_knows(const char *topic) {
    return find_topic(topic) != NULL;
}

void talk_answer(step *step) {
    const struct topic *topic = find_topic(step->intent.name);
    if (topic->answer)
        step_recite(step, topic->answer);
    if (strcmp(topic->name, "language") == 0)
        talk_languages(step);
    if (topic->leads_on && !hm_game_is_on(step->game))
        modes_current(step)->next_step(step);
}

void talk_other_length(step *step) {
    hm_board board = hm_game_position(step->game).board;
    const hm_board *word = &step->intent.board;
    step_say_count(step, letters_in_all(word), "That has %s letter, but the board has %s.",
                   "That has %s letters, but the board has %s.", step_lengths(step, word).text,
                   step_lengths(step, &board).text);
    step_recite(step, hm_game_is_on(step->game) ? N_("It costs you nothing.")
                                                : N_("Is it mistyped, or did we miscount?"));
}

void talk_too_long(step *step) {
    if (step->text.is_too_long && text_argument(text_body(&step->english), "challenge")) {
        reply_mark(step->reply, REPLY_PRIVATE);
        step_say(step,
                 "That list is too long. A chat app's message holds %s bytes, and the page or the "
                 "webhook takes %d KiB.",
                 step_count(step, LIMIT_MESSAGE_BYTES).text, LIMIT_CHALLENGE_BYTES / 1024);
        return;
    }
    step_say(step, "That's too long for me: a board holds up to %d characters.", HM_BOARD_MAX);
    if (!hm_game_is_on(step->game))
        modes_current(step)->next_step(step);
}

void talk_stranger(step *step) {
    step_say(step, "That's not in my alphabet, so it costs you nothing. The letters are: %s.",
             show_letters(step->alphabet, HM_ANY_LETTER).text);
}

void talk_languages(step *step) {
    if (!step->worlds->next) {
        reply_add(step->reply, REPLY_SENTENCE, "I play only in English, I'm afraid.");
        return;
    }
    hm_buffer names = HM_BUFFER(LANGUAGES_MAX * 32);
    for (const chat_world *world = step->worlds; world; world = world->next)
        hm_buffer_printf(&names, "%s%s", names.length ? ", " : "", world->language->name);
    step_say(step, "My languages are %s. Send `set language` and one of them.", names.text);
}
