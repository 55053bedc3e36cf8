#include "server/chat/view/say.h"

void step_add(step *step, reply_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reply_vadd(step->reply, kind, step_text(step, format), arguments);
    va_end(arguments);
}

void step_add_count(step *step, reply_kind kind, size_t count, const char *singular,
                    const char *plural, ...) {
    va_list arguments;
    va_start(arguments, plural);
    /* The compiler checks the arguments against the plural, and the singular takes the same. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    reply_vadd(step->reply, kind, catalogue_plural(step->world->language, count, singular, plural),
               arguments);
#pragma GCC diagnostic pop
    va_end(arguments);
}

void step_recite(step *step, const char *english) {
    reply_add(step->reply, REPLY_SENTENCE, "%s", step_text(step, english));
}

void step_remark(step *step, remark_kind kind) {
    const char *remark =
        remarks_draw(step->world->remarks, kind, step->random, &step->conversation->remarks_used);
    if (remark)
        reply_add(step->reply, REPLY_REMARK, "%s", remark);
}

/* In English the reply never suggests "yes", which SMS carriers keep for themselves. */
void propose_command(step *step, const command *command) {
    step_tip(step, "If so, say `sure`.");
    step_propose(step, command);
}

void step_show_game(step *step, step_show shows) {
    step->shows = shows;
    step->shows_at = step->reply->part_count;
}

shown step_letter(const step *step, char letter) {
    return show_letter(step->alphabet, letter);
}

shown step_word(const step *step, const char *word) {
    hm_buffer spelling = HM_BUFFER(sizeof(shown));
    if (step->game->mode == HM_BOT_GUESSES)
        spellings_write(step->world->spellings, word, &spelling);
    return show_secret(step->alphabet, word, spelling.text);
}

shown step_board(const step *step, hm_board board) {
    if (step->is_in_room && step->game->mode == HM_BOT_GUESSES && hm_board_is_complete(&board) &&
        blocklist_catches(&step->world->blocklist, board.cells))
        board = hm_board_showing(board.cells, 0);
    return show_spaced(show_board(step->match, &board).text);
}

const char *step_strategy(const step *step, const hm_strategy *strategy) {
    return step_text(step, strategy->name);
}

shown step_lengths(const step *step, const hm_board *board) {
    return show_lengths(step->world->language, board);
}

shown step_count(const step *step, size_t count) {
    return show_count(step->world->language, count);
}

shown step_own_name(const step *step, const char *name) {
    return show_name(step->world->language, &step->world->blocklist, name);
}

shown step_others_name(step *step, const char *name) {
    step->reply->names_another |= name[0] != '\0';
    return step_own_name(step, name);
}
