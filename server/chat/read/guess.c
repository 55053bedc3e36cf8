#include "server/chat/read/guess.h"
#include "core/array.h"
#include "server/chat/read/boards.h"
#include "server/chat/read/small_talk.h"
#include "server/chat/read/text.h"

#include <string.h>

/* What people say before a guess, and after it. */
static const char *const preambles[] = {
    "is it", "is there", "does it have", "how about", "what about", "i think", "i guess",
    "it is", "it s",     "guess",        "answer",    "solve",      "try",     "letter",
    "any",   "ok",       "the",          "an",        "a"};
static const char *const tails[] = {" please", " in it", " then", " maybe", " lol"};

/* Takes one preamble or tail off the text. Returns false if it has neither. */
static bool peel(char *text) {
    for (size_t i = 0; i < COUNT_OF(tails); i++) {
        char *tail = strstr(text, tails[i]);
        if (tail && text_is(tail, tails[i] + 1)) {
            *tail = '\0';
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(preambles); i++) {
        const char *rest = text_after(text, preambles[i]);
        if (rest && strchr(" ,", *rest) && *text_skip_punctuation(rest)) {
            memmove(text, rest + 1, strlen(rest + 1) + 1);
            return true;
        }
    }
    return false;
}

/* A face such as :p or D: is not a guess. */
static char lone_letter(const char *text) {
    const char *letter = text + strspn(text, "\"'(/!*_ ");
    if (!hm_is_letter(*letter) || (letter == text && letter[1] && strchr(":)(", letter[1])))
        return 0;
    const char *rest = letter + (strncmp(letter + 1, "'s", 2) == 0 ? 3 : 1);
    return *text_skip_punctuation(rest) == '\0' ? *letter : 0;
}

bool guess_read_letter(const char *text, hm_move *guess) {
    char rest[TEXT_SIZE];
    hm_copy(rest, sizeof rest, text);
    /* "a e" is two letters, not an article and one. */
    if (strlen(rest) == 3 && rest[1] == ' ' && hm_is_letter(rest[2]))
        return false;
    while (!lone_letter(rest) && peel(rest))
        continue;
    *guess = (hm_move){.kind = HM_LETTER, .letter = lone_letter(rest)};
    return guess->letter != 0;
}

static bool has_same_letters(const char *one, const char *other) {
    for (;; one++, other++) {
        one = text_skip_punctuation(one);
        other = text_skip_punctuation(other);
        if (*one != *other || *one == '\0')
            return *one == *other;
    }
}

bool guess_read_word(const char *text, const hm_game *game, hm_move *guess) {
    char rest[TEXT_SIZE];
    hm_copy(rest, sizeof rest, text);
    do {
        *guess = (hm_move){.kind = HM_WORD, .text = game->start};
        if ((game->difficulty != HM_EVIL && has_same_letters(rest, game->start.cells)) ||
            (board_read_as(rest, &game->start, &guess->text) && hm_board_is_complete(&guess->text)))
            return true;
    } while (peel(rest));
    return false;
}

bool guess_is_stock_chat(const char *text) {
    char rest[TEXT_SIZE];
    hm_copy(rest, sizeof rest, text);
    while (!small_talk_is(rest))
        if (!peel(rest))
            return false;
    return true;
}
