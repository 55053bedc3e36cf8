#include "server/chat/play/challenge.h"
#include "server/chat/play/modes.h"
#include "server/chat/read/boards.h"
#include "server/content/blocklist.h"

#include <string.h>

/* Crockford's base 32, which leaves out the letters that look like digits: 5 bits each, 60 in all.
 */
static const char code_alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";
enum { CODE_LENGTH = STORE_CODE_SIZE - 1 };

void challenge_prepare_create(store_rows *rows) {
    rows->wants.challenge_count = true;
}

static void write_code(char code[STORE_CODE_SIZE], uint64_t bits) {
    for (size_t i = 0; i < CODE_LENGTH; i++, bits >>= 5)
        code[i] = code_alphabet[bits & 31U];
    code[CODE_LENGTH] = '\0';
}

static bool refuses(step *step, hm_board *secret) {
    const char *typed = text_argument(text_body(&step->text), "challenge");
    board_reading reading = board_read_word(typed ? typed : "", secret);
    if (step_is_in_room(step) && !step->message->can_reply_privately)
        step_say(step, "Everyone here can see that. Send me your challenge in a private chat.");
    else if (reading == BOARD_TOO_LONG)
        step_say(step, "That's too long: a challenge holds up to %d characters.", HM_BOARD_MAX);
    else if (reading == BOARD_UNREADABLE)
        step_say(step, "Send `challenge` and then a word or phrase in the letters A to Z.");
    else if (blocklist_catches(secret->cells))
        step_say(step, "I'd rather not set that one. Try another.");
    else if (text_is_any(secret->cells, TEXT_SMS_KEYWORDS))
        step_say(step, "Phone networks keep that word for themselves. Try another.");
    else if (step->rows->challenge_count >= LIMIT_OPEN_CHALLENGES)
        step_say(step, "You have %d challenges open, which is the most. Each lasts %d days.",
                 LIMIT_OPEN_CHALLENGES, LIMIT_CHALLENGE_DAYS);
    else
        return false;
    return true;
}

void challenge_create(step *step) {
    reply_mark(step->reply, REPLY_PRIVATE);
    hm_board secret;
    if (refuses(step, &secret))
        return;
    store_challenge *challenge = &step->rows->new_challenge;
    challenge->secret = secret;
    challenge->expires = step->rows->now + (int64_t)LIMIT_CHALLENGE_DAYS * LIMIT_DAY_SECONDS;
    write_code(challenge->code, step->world->draw_unguessable());
    step_say_count(step, letters_in_all(&secret), "Your challenge has %s letter.",
                   "Your challenge has %s letters.", step_lengths(step, &secret).text);
    step_say(step, "For the next %d days, anyone can play it by sending me:", LIMIT_CHALLENGE_DAYS);
    reply_add(step->reply, REPLY_TO_COPY, "play %s", show_capitals(challenge->code).text);
    reply_add(step->reply, REPLY_CODE, "%s", show_capitals(challenge->code).text);
}

void challenge_prepare_play(const chat_text *text, store_rows *rows) {
    const char *after_play = text_argument(text_body(text), "play");
    const char *typed = after_play ? after_play : text_body(text);
    const char *after_label = text_argument(typed, "code");
    typed = after_label ? after_label : typed;
    const char *end = strstr(typed, " please");
    /* With no `play` before it, a code is one word. */
    if (!after_play && strchr(typed, ' ') != end)
        return;
    hm_buffer code = HM_BUFFER(STORE_CODE_SIZE);
    for (const char *at = typed; *(at = text_skip_punctuation(at)) && (!end || at < end); at++)
        hm_buffer_add_bytes(&code, *at == 'o' ? "0" : *at == 'i' || *at == 'l' ? "1" : at, 1);
    if (code.length == CODE_LENGTH && !code.overflowed && (after_play || !strchr(typed, HM_BLANK)))
        hm_copy(rows->wants.challenge_code, sizeof rows->wants.challenge_code, code.text);
}

bool challenge_is_unknown(const step *step) {
    const char *last_word = strrchr(step->text.whole, ' ');
    last_word = last_word ? last_word : step->text.whole;
    return step->rows->wants.challenge_code[0] && !step->rows->challenge_secret.cells[0] &&
           strlen(last_word) >= CODE_LENGTH && strpbrk(last_word, "0123456789") &&
           hm_letters_in(last_word);
}

void challenge_play(step *step) {
    const hm_board *secret = &step->rows->challenge_secret;
    modes_clear_game(step);
    hm_guessing_start(step->game, HM_MODERATE, secret->cells, "");
    step->game->is_phrase = strchr(secret->cells, ' ') != NULL;
    step_say_count(step, letters_in_all(secret), "A challenge! It has %s letter.",
                   "A challenge! It has %s letters.", step_lengths(step, secret).text);
    step_tip(step, "Send a letter.");
}
