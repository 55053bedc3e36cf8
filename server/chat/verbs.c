#include "server/chat/verbs.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/challenges/daily.h"
#include "server/chat/challenges/manage.h"
#include "server/chat/challenges/results.h"
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/define.h"
#include "server/chat/games/insight.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/games/proposals.h"
#include "server/chat/games/talk.h"
#include "server/chat/people/forget.h"
#include "server/chat/people/names.h"
#include "server/chat/people/record.h"
#include "server/chat/people/room.h"
#include "server/chat/people/scores.h"
#include "server/chat/people/settings.h"
#include "server/chat/view/tables.h"

typedef struct {
    step_function *run;
    unsigned when;         /* the situations that it is for; 0 for all */
    room_right who;        /* may send it in a room */
    const char *otherwise; /* what to say in any other situation; NULL for the next step */
    store_wants (*needs)(const step *step); /* the extras to load first; may be NULL */
    /*
     * For a message that may have meant it: a function that asks, or else a fixed question. A verb
     * that changes nothing is its own `ask`. With neither, such a message gets the next step.
     */
    step_function *ask;
    const char *question;
    const char *help;
} verb_row;

static step_function explain_verb;

#define ONLY_TELLS(handler) handler, .ask = (handler)
#define AS_AN_ANSWER .when = WHEN_BOT_GUESSES, .who = WHO_ANSWERS
#define WHILE_BOT_GUESSES                                                                          \
    .when = WHEN_BOT_GUESSES, .who = WHO_STARTED, .otherwise = N_("Right you are.")
#define WHILE_PLAYER_GUESSES                                                                       \
    .when = WHEN_PLAYER_GUESSES,                                                                   \
    .otherwise = N_("That's for when you're guessing my word. Send `play` for a game of that.")

static const verb_row rows[] = {
#define VERB(constant, names, arguments, ...) {.run = __VA_ARGS__},
#include "server/chat/verbs.def"
#undef VERB
};

static void explain_verb(step *step) {
    verb verb = command_verb_named(step->command.name);
    if (verb < VERB_COUNT && rows[verb].help)
        reply_add(step->reply, REPLY_SENTENCE, "`%s`: %s", step->command.name,
                  step_text(step, rows[verb].help));
    else
        talk_help(step);
}

const char *verbs_help(verb verb) {
    return rows[verb].help;
}

bool verbs_suits(verb verb, situation situation) {
    return !rows[verb].when || (rows[verb].when & situation);
}

store_wants verbs_needs(const step *step) {
    const verb_row *row = &rows[step->command.verb];
    return row->needs ? row->needs(step) : (store_wants){0};
}

void verbs_play(step *step) {
    const verb_row *row = &rows[step->command.verb];
    if (!verbs_suits(step->command.verb, step_situation(step))) {
        step->reply->is_chatter = true;
        if (row->otherwise)
            step_recite(step, row->otherwise);
        else
            modes_next_step(step);
    } else if (room_refuses(step, row->who)) {
        return;
    } else if (!step->is_doubtful) {
        row->run(step);
    } else if (row->ask) {
        row->ask(step);
    } else if (row->question) {
        step_recite(step, row->question);
        propose_command(step, &step->command);
    } else {
        modes_next_step(step);
    }
}
