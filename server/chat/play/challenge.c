#include "server/chat/play/challenge.h"
#include "server/chat/read/boards.h"
#include "server/clock.h"
#include "server/content/blocklist.h"
#include "server/entropy.h"

#include <string.h>

/* Crockford's base 32, which leaves out the letters that look like digits: 5 bits each, 60 in all.
 */
static const char code_alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";
enum { CODE_LENGTH = STORE_CODE_SIZE - 1 };

void challenge_prepare_create(const char *argument, store_rows *rows) {
    (void)argument;
    rows->wants.challenge_count = true;
}

static void draw_code(char code[STORE_CODE_SIZE]) {
    uint64_t bits = entropy_draw();
    for (size_t i = 0; i < CODE_LENGTH; i++, bits >>= 5)
        code[i] = code_alphabet[bits & 31U];
    code[CODE_LENGTH] = '\0';
}

static bool refuses(turn *turn, hm_board *secret) {
    board_reading reading = board_read_word(turn->argument, secret);
    if (turn->message->room[0] && !turn->message->can_reply_privately)
        turn_say(turn, "Everyone here can see that. Send me your challenge in a private chat.");
    else if (reading == BOARD_TOO_LONG)
        turn_say(turn, "That's too long: a challenge holds up to %d characters.", HM_BOARD_MAX);
    else if (reading == BOARD_UNREADABLE)
        turn_say(turn, "Send `challenge` and then a word or phrase in the letters A to Z.");
    else if (blocklist_catches(secret->cells))
        turn_say(turn, "I'd rather not set that one. Try another.");
    else if (text_is_any(secret->cells, TEXT_SMS_KEYWORDS))
        turn_say(turn, "Phone networks keep that word for themselves. Try another.");
    else if (turn->rows->challenge_count >= LIMIT_OPEN_CHALLENGES)
        turn_say(turn, "You have %d challenges open, which is the most. Each lasts %d days.",
                 LIMIT_OPEN_CHALLENGES, LIMIT_CHALLENGE_DAYS);
    else
        return false;
    return true;
}

void challenge_create(turn *turn) {
    reply_mark(turn->reply, REPLY_PRIVATE);
    hm_board secret;
    if (refuses(turn, &secret))
        return;
    store_challenge *challenge = &turn->rows->new_challenge;
    challenge->secret = secret;
    challenge->expires = turn->rows->now + (int64_t)LIMIT_CHALLENGE_DAYS * CLOCK_DAY;
    draw_code(challenge->code);
    turn_say(turn, "Your challenge has %s. For the next %d days, anyone can play it by sending me:",
             show_lengths(&secret).text, LIMIT_CHALLENGE_DAYS);
    reply_add(turn->reply, REPLY_TO_COPY, "play %s", show_capitals(challenge->code).text);
}

void challenge_prepare_play(const char *argument, store_rows *rows) {
    const char *after_label = text_after(argument, "code");
    const char *end = strstr(argument, " please");
    hm_buffer code = HM_BUFFER(STORE_CODE_SIZE);
    for (const char *at = after_label && *after_label == ' ' ? after_label : argument;
         *(at = text_skip_punctuation(at)) && (!end || at < end); at++)
        hm_buffer_add_bytes(&code, *at == 'o' ? "0" : *at == 'i' || *at == 'l' ? "1" : at, 1);
    if (code.length == CODE_LENGTH && !code.overflowed)
        hm_copy(rows->wants.challenge_code, sizeof rows->wants.challenge_code, code.text);
}

bool challenge_take_code(turn *turn) {
    const hm_board *secret = &turn->rows->challenge_secret;
    if (!secret->cells[0])
        return false;
    turn_clear_game(turn);
    hm_guessing_start(turn->game, HM_MODERATE, secret->cells, "");
    turn->game->is_phrase = strchr(secret->cells, ' ') != NULL;
    turn_say(turn, "A challenge! It has %s.", show_lengths(secret).text);
    turn_tip(turn, "Send a letter.");
    return true;
}
