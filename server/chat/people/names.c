#include "server/chat/people/names.h"
#include "server/chat/quote.h"

#include <string.h>

/* Says why, and returns false, if the command's text cannot be a name. */
static bool take_name(step *step, char name[STORE_NAME_SIZE]) {
    hm_buffer typed = HM_BUFFER(LIMIT_MESSAGE_BYTES + 1);
    hm_buffer_add_bytes(&typed, step->command.text, step->command.text_length);
    char kept[STORE_NAME_SIZE] = "";
    quote_name(kept, typed.text);
    bool is_blocked = blocklist_catches_prose(&step->world->blocklist, kept);
    if (!kept[0])
        step_say(step, "Send `name` and then the name to show in a challenge's results.");
    else if (is_blocked)
        step_say(step, "I'd rather not use that name. Try another.");
    else
        memcpy(name, kept, sizeof kept);
    return kept[0] && !is_blocked;
}

void names_give_own(step *step) {
    step->extras->renames_sender = take_name(step, step->player->name);
    if (step->extras->renames_sender)
        step_say(step, "In the results you're now %s.",
                 step_own_name(step, step->player->name).text);
}

void names_give_chat(step *step) {
    store_lasting *room = &step->conversation->lasting;
    if (!step->is_in_room) {
        names_give_own(step);
    } else if (take_name(step, room->name)) {
        hm_copy(room->named_by, sizeof room->named_by, step->rows->player_key);
        step->extras->renames_room = true;
        step_say(step, "In the results this room is now %s.", step_own_name(step, room->name).text);
    }
}

const char *names_for_results(const step *step) {
    const char *room = step->conversation->lasting.name;
    if (step->is_in_room)
        return room[0] ? room : step_text(step, N_("A room"));
    return step->player->name[0] ? step->player->name : step->name;
}
