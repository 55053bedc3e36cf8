/* No reply suggests "help", "quit", "start" or "yes" alone, since SMS carriers act on those. */
#include "server/chat/games/talk.h"
#include "core/array.h"
#include "server/chat/games/modes.h"
#include "server/chat/people/settings.h"
#include "server/chat/view/tables.h"

#include <string.h>

void talk_rules(step *step) {
    step_say(step,
             "Let's play hangman. Use your own words. To have me guess, with %d lives, give your "
             "word's length: `hangman 5`. "
             "Then say where each letter is (`2 5`, `_E__E`) or `no`. After a slip, `undo`.",
             HM_BOT_LIVES);
    step_say_line(step, "To guess mine, send `play`, `play easy`, `play hard` or `play evil`. Then "
                        "a letter, `hint`, or `guess` and the answer.");
    tables_draw_help_topics(step);
}

static const struct {
    const char *topic, *text;
} helps[] = {
    {"answers", N_("For a phrase, give each length: `hangman 3 4`. `undo` takes back an answer, "
                   "and `fix` with the right board corrects them all. If I name your word, say "
                   "`that's it`. Ask `why` for my reasons, and `odds` for my chances.")},
    {"levels",
     N_("From gentle to cruel: `play easy`, `play`, `play hard`, and `play evil`, where I dodge "
        "your guesses. `play phrase` gives a phrase, and `topics` lists the topics.")},
    {"friends",
     N_("`challenge` with a word sets it for a friend, `race` gives you both the same "
        "word, and `daily` is everyone's word of the day. `results` shows who did best, "
        "and `top` is a room's leaderboard. In a room, `host` starts your newest challenge.")},
    {"opponents", N_("`classic` counts letters in the dictionary. `psychic` knows what people "
                     "pick, and is harder to beat: `be smarter` switches to it.")},
    {"commands", N_("At any time: `board`, `give up`, `again`, `stats`, `settings`, `forget me`.")},
};

void talk_help(step *step) {
    for (size_t i = 0; i < COUNT_OF(helps); i++) {
        if (strcmp(helps[i].topic, step->command.name) == 0) {
            step_recite(step, helps[i].text);
            return;
        }
    }
    talk_rules(step);
}

static void say_too_long(step *step) {
    step_say(step, "That's too long for me: a board holds up to %d characters.", HM_BOARD_MAX);
}

static void say_list_is_too_long(step *step) {
    step->reply->is_private = true;
    step_say(step,
             "That list is too long. A chat app's message holds %s bytes, and the page or the "
             "webhook takes %d KiB.",
             step_count(step, LIMIT_MESSAGE_BYTES).text, LIMIT_CHALLENGE_BYTES / 1024);
}

static void say_alphabet(step *step) {
    step_say(step, "That's not in my alphabet, so it costs you nothing. The letters are: %s.",
             show_letters(step->alphabet, HM_ANY_LETTER).text);
}

void talk_list_levels(step *step) {
    step_tip(step, "The levels are `play easy`, `play moderate`, `play hard` and `play evil`; "
                   "`play phrase` gives a phrase.");
}

static void say_levels(step *step) {
    step_say(step, "That's not a level, one of my `topics`, or the code of an open challenge.");
    talk_list_levels(step);
}

static void keep_word_private(step *step) {
    step->reply->is_private = true;
}

static void stop_asking(step *step) {
    step->is_paused = true;
}

void talk_unknown_code(step *step) {
    step->is_misunderstood = true;
    step_say(step, "No challenge has that code. It may have expired, or been copied wrongly.");
}

static const struct topic {
    const char *name;
    const char *answer; /* or NULL */
    bool leads_on;      /* with no game on, the next step follows */
    step_function *say; /* an answer that is not fixed, or what else to do; or NULL */
} topics[] = {
    {"long", .leads_on = true, .say = say_too_long},
    {"longlist", .say = say_list_is_too_long},
    {"alphabet", .say = say_alphabet},
    {"levels", .say = say_levels},
    {"code", .say = talk_unknown_code},
    {"hello", N_("Hello!"), .leads_on = true},
    {"thanks", N_("You're very welcome."), .leads_on = false},
    {"bye", N_("Cheerio! Come back whenever you like."), .say = stop_asking},
    {"cheer", N_("Good fun, isn't it?"), .leads_on = true},
    {"ok", N_("Right you are."), .leads_on = true},
    {"wait", N_("Take your time."), .leads_on = false},
    {"idk", N_("No hurry. Have a think."), .leads_on = true},
    {"who", .leads_on = true},
    {"about", N_("I'm Hangbot, a program that plays hangman and nothing else."), .leads_on = true},
    {"language", .leads_on = true, .say = settings_say_languages},
    {"cost",
     N_("A wrong letter or word costs the guesser a life, and so does a letter given as a hint. "
        "Giving up loses the game."),
     .leads_on = true},
    {"vowel", N_("No need to buy one: just name it, like any other letter."), .leads_on = false},
    {"clue", N_("That's kind, but I go by the letters alone."), .leads_on = false},
    {"told", N_("Don't tell me! I'll forget I saw it, and go by the letters."),
     .say = keep_word_private},
    {"turn", N_("I've had my go, and I'm waiting for your answer."), .leads_on = false},
    {"lengths",
     N_("Are those lengths or places? For lengths, send them like `hangman 3 4`. For places, send "
        "just the numbers, like `3 4`."),
     .leads_on = false},
    {"easy", N_("For a tougher one, send `harder`."), .leads_on = false},
    {"hard", N_("For a gentler one, send `easier`."), .leads_on = false},
    {"never", N_("I never give up, you know."), .leads_on = false},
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
    const struct topic *topic = find_topic(step->command.name);
    if (topic && topic->answer)
        step_recite(step, topic->answer);
    if (topic && topic->say)
        topic->say(step);
    if (!topic || (topic->leads_on && !step->is_on))
        modes_next_step(step);
}
