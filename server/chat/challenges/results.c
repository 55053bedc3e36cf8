#include "server/chat/challenges/results.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/challenges/daily.h"
#include "server/chat/challenges/manage.h"
#include "server/chat/codes.h"
#include "server/chat/games/talk.h"
#include "server/chat/people/names.h"
#include "server/chat/view/tables.h"

/* With no code, it is the challenge just played, or else the sender's own latest. */
store_wants results_needs(const step *step) {
    const char *code = step->command.code[0] ? step->command.code : step->match->challenge;
    int rank = step->command.number;
    store_wants wants = challenge_wants(code);
    wants.own_challenges = !code[0];
    wants.first_rank = rank < 1 || code_is_daily(code) ? 1
                       : rank > STORE_RANKS_MAX        ? STORE_RANKS_MAX
                                                       : rank;
    return wants;
}

/* An earlier date's word that is still being played, or was finished today, keeps its results. */
store_wants results_needs_daily(const step *step) {
    const store_match *match = step->match;
    int64_t today = step_today(step);
    bool is_late = code_is_daily(match->challenge) && code_day(match->challenge) < today &&
                   (step->is_on || timezone_day(step_timezone(step), match->moved) == today);
    store_wants wants = is_late ? challenge_wants(match->challenge) : daily_needs(step);
    wants.first_rank = 1;
    return wants;
}

/* Only the setter may see a secret that the conversation has not finished, and only in private. */
static void hide_secrets(step *step) {
    store_extras *extras = step->extras;
    if (store_is_setters(&extras->challenge) && step->is_private) {
        step->reply->is_private = true;
        return;
    }
    for (int64_t i = 0; i < extras->challenge.size; i++) {
        char *senders_mark = &extras->senders_result.marks[i];
        if (extras->result.marks[i] < STORE_MARK_LOST) {
            extras->secrets[i].secret.cells[0] = extras->secrets[i].clue[0] = '\0';
        } else if (challenge_is_unfinished(*senders_mark)) {
            /* The room has finished it, so the sender can no longer have a first try. */
            *senders_mark = STORE_MARK_SEEN;
            extras->senders_result_changed = true;
        }
    }
}

void results_show(step *step) {
    const char *code = step->extras->wants.challenge;
    step_leave_unrecorded(step);
    if (challenge_is_loaded(step)) {
        challenge_put_off_expiry(step);
        hide_secrets(step);
        hm_buffer title = HM_BUFFER(sizeof(shown));
        manage_add_title(step, &title);
        tables_draw_results(step, title.text);
    } else if (!code[0]) {
        step_say(step, "Send `results` and the code of a challenge or a race.");
    } else if (code_is_daily(code)) {
        step_say(step, "Nobody has played today's word yet. Send `daily` to be the first.");
    } else {
        talk_unknown_code(step);
    }
}

void results_note_play(step *step) {
    store_extras *extras = step->extras;
    if (names_for_results(step)[0])
        hm_copy(extras->result.name, sizeof extras->result.name, names_for_results(step));
    if (!extras->result.id)
        extras->id_entropy = step->world->draw_unguessable();
    extras->result.played_at = step->rows->now;
    extras->result_changed = true;
}

store_wants results_needs_row(const step *step) {
    store_wants wants = challenge_needs_named(step);
    wants.row = step->command.row;
    return wants;
}

void results_remove(step *step) {
    store_extras *extras = step->extras;
    if (!step->command.row || !challenge_is_loaded(step)) {
        challenge_remove(step);
    } else if (!store_is_setters(&extras->challenge)) {
        step_say(step, "Only whoever set a challenge can remove a result.");
    } else if (!extras->rows_found) {
        step_say(step, "Its results have no row %d.", step->command.row);
    } else {
        extras->removes_row = true;
        step_say(step, "Done. That result is gone, and its player can start again.");
    }
}

void results_list_challenges(step *step) {
    step->reply->is_private = true;
    tables_draw_challenges(step, (size_t)step->command.number);
}
