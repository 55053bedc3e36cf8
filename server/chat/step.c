#include "server/chat/step.h"
#include "core/hash.h"
#include "server/chat/people/settings.h"
#include "server/chat/view/buttons.h"
#include "server/chat/view/picture.h"

#include <assert.h>
#include <string.h>

void step_enter(step *step, const chat_world *world) {
    step->world = world;
    step->alphabet = world->alphabet;
}

const char *step_stored_language(const step *step) {
    return step->world->language == language_english ? "" : step->world->language->code;
}

const char *step_after_word(const step *step, const char *text, const char *english) {
    const char *own = step_text(step, english);
    hm_buffer folded = HM_BUFFER(BUTTON_TEXT_SIZE);
    language_fold(step->alphabet, own, strlen(own), &folded);
    const char *after = text_after(text, folded.text);
    return after ? after : text_after(text, english);
}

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

void step_mark_misunderstood(step *step) {
    if (step_is_in_room(step) && !reply_has(step->reply, REPLY_CHATTER))
        reply_mark(step->reply, REPLY_PRIVATE);
}

void step_remark(step *step, remark_kind kind) {
    const char *remark =
        remarks_draw(step->world->remarks, kind, step->random, &step->conversation->last_remark);
    if (remark)
        reply_add(step->reply, REPLY_REMARK, "%s", remark);
}

void step_show_board(step *step) {
    hm_position position = hm_game_position(step->game);
    step_show_as_board(step, &position.board);
}

void step_show_as_board(step *step, const hm_board *board) {
    bool is_rude = step_is_in_room(step) && step->game->mode == HM_BOT_GUESSES &&
                   hm_board_is_complete(board) &&
                   blocklist_catches(&step->world->blocklist, board->cells);
    hm_board shown = is_rude ? hm_board_showing(board->cells, 0) : *board;
    reply_add(step->reply, REPLY_BLOCK, "%s",
              show_spaced(step->alphabet, &shown, step->conversation->match.spelling).text);
}

void step_show_picture(step *step) {
    picture_draw(step->reply, settings_value(step->conversation, STORE_SET_PICTURE),
                 hm_game_position(step->game).lives, step->game->lives);
}

void step_offer_buttons(step *step, const char *const *commands) {
    if (step->message->has_taps)
        return;
    hm_buffer group = HM_BUFFER(8 * BUTTON_TEXT_SIZE);
    for (; *commands; commands++)
        buttons_add(&group, step_text(step, *commands), *commands);
    reply_add(step->reply, REPLY_BUTTONS, "%s", group.text);
}

shown step_lengths(const step *step, const hm_board *board) {
    return show_lengths(step->world->language, board);
}

shown step_count(const step *step, size_t count) {
    return show_count(step->world->language, count);
}

shown step_name(step *step, const char *name) {
    step->rows->withholds_reply |= name[0] != '\0';
    return show_name(step->world->language, &step->world->blocklist, name);
}

shown step_sender(const step *step) {
    return show_name(step->world->language, &step->world->blocklist, step->message->name);
}

bool step_needs(step *step, store_wants wants) {
    store_wants *asked = &step->extras->wants;
    bool is_new_code = wants.challenge[0] && strcmp(wants.challenge, asked->challenge) != 0;
    /* With two challenges, each run would ask for the other. */
    assert(!is_new_code || !asked->challenge[0]);
    step->is_short |= is_new_code || wants.leaders > asked->leaders ||
                      wants.own_challenges > asked->own_challenges ||
                      wants.others_results > asked->others_results;
    asked->others_results |= wants.others_results;
    asked->leaders |= wants.leaders;
    asked->own_challenges |= wants.own_challenges;
    if (is_new_code) {
        memcpy(asked->challenge, wants.challenge, sizeof wants.challenge);
        asked->first_rank = wants.first_rank;
    }
    return !step->is_short;
}

void step_give_details(step *step, const char *name, cJSON *json) {
    chat_details *details = step->message->details;
    char *text = details ? cJSON_PrintUnformatted(json) : NULL;
    if (text) {
        hm_buffer_clear(&details->json);
        hm_buffer_add(&details->json, text);
        details->name = details->json.overflowed ? NULL : name;
    }
    cJSON_free(text);
    cJSON_Delete(json);
}

/* The end of the shortest start of the text that ends, once folded, with the keyword. */
static const char *find_folded(const step *step, const char *typed, const char *keyword) {
    enum { SEARCHED_BYTES = 160 };
    for (size_t length = 1; length <= SEARCHED_BYTES && typed[length - 1]; length++) {
        hm_buffer start = HM_BUFFER(2 * SEARCHED_BYTES);
        language_fold(step->alphabet, typed, length, &start);
        for (const char *at = start.text; *at; at++) {
            const char *rest = text_after(at, keyword);
            if (rest && !*rest)
                return typed + length;
        }
    }
    return NULL;
}

void step_add_typed_after(const step *step, const char *keyword, hm_buffer *typed) {
    const chat_message *message = step->message;
    const char *found = find_folded(step, message->long_text ? message->long_text : message->text,
                                    step->english.alias ? step->english.alias : keyword);
    found = found ? found + strspn(found, ": \t\r\n") : "";
    /* A message may be in quotes. */
    const char *closing =
        strchr("\"'`", message->text[0]) ? strrchr(found, message->text[0]) : NULL;
    hm_buffer_add_bytes(typed, found, closing ? (size_t)(closing - found) : strlen(found));
}

bool step_spend(step *step, size_t work) {
    if (work > step->work_left)
        return false;
    step->work_left -= work;
    return true;
}

bool step_is_playing(const step *step, hm_mode mode) {
    return step->game->mode == mode && hm_game_is_on(step->game);
}

bool step_is_starters(const step *step) {
    const char *starter = step->conversation->match.starter;
    return !step_is_in_room(step) || strcmp(starter, step->message->player) == 0 ||
           (!starter[0] && hm_game_is_on(step->game));
}

const hm_strategy *step_strategy(const step *step) {
    return chat_strategy(step->world, step->player);
}

int64_t step_sender_hash(const step *step) {
    return (int64_t)(hm_hash(step->message->player) >> 1);
}

void step_prompt(step *step, store_prompt_kind kind, const char *text) {
    store_prompt *prompt = &step->conversation->prompt;
    memset(prompt, 0, sizeof *prompt);
    prompt->kind = kind;
    prompt->player = kind == STORE_NO_PROMPT ? 0 : step_sender_hash(step);
    hm_copy(prompt->text, sizeof prompt->text, text);
}

store_prompt_kind step_prompted(const step *step) {
    const store_prompt *prompt = &step->conversation->prompt;
    return prompt->kind != STORE_NO_PROMPT && prompt->player == step_sender_hash(step)
               ? prompt->kind
               : STORE_NO_PROMPT;
}
