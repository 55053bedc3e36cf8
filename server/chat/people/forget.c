#include "server/chat/people/forget.h"

store_wants forget_needs(const step *step) {
    (void)step;
    return (store_wants){.others_results = true};
}

/* The store takes the sender's key out of every room, as it saves. */
static void forget(step *step) {
    step->rows->forget_player = true;
    *step->player = (store_player){0};
    if (!step->is_in_room)
        *step->conversation = (store_conversation){0};
    step_moved(step);
    step_say(step, "Done. I've forgotten you, your games and your scores.");
}

void forget_me(step *step) {
    size_t count = (size_t)step->extras->others_results;
    if (count == 0) {
        forget(step);
        return;
    }
    step_say_count(step, count,
                   "That would delete your challenges, and %s result of someone else's in them.",
                   "That would delete your challenges, and %s results of other people's in them.",
                   step_count(step, count).text);
    step_say(step, "Shall I go ahead?");
    propose_command(step, &(command){.verb = VERB_FORGET_ALL});
}

void forget_everything(step *step) {
    (step->was_proposed ? forget : forget_me)(step);
}
