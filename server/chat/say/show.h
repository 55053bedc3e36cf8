/* Writes boards and figures as the bot shows them. */
#ifndef SERVER_CHAT_SAY_SHOW_H
#define SERVER_CHAT_SAY_SHOW_H

#include "core/hangman.h"
#include "server/chat/say/catalogue.h"

/* Long enough for any board in any of these forms. They are returned by value, to use in place. */
typedef struct {
    char text[HM_BOARD_MAX * 5 + 1];
} shown;

/* "DON'T _O" */
shown show_capitals(const char *text);
/* "D O N ' T / _ O" */
shown show_spaced(const hm_board *board);
/* "1:D 2:O 3:N ' 4:T / 5:_ 6:O" */
shown show_numbered(const hm_board *board);
/* The shortest form that board_read gives this same board for. Empty if there is none. */
shown show_to_type(const hm_board *board);
/* "4, 5 and 2" */
shown show_lengths(const catalogue *catalogue, const hm_board *board);
/* "A E S" */
shown show_letters(hm_letters letters);
/* "101,666" */
shown show_count(size_t count);
/* A word or phrase that may be a player's own, in capitals, and never taken for markup. */
shown show_word(const char *word);
/* A clue or the like, as quote_prose kept it, likewise. */
shown show_prose(const char *text);
/* A player's display name, likewise. One that is empty or blocked is "Someone". */
shown show_name(const catalogue *catalogue, const char *name);
/* "99.49%", and never 100% or 0% unless it is exactly that. */
shown show_percentage(size_t part, size_t whole);
/* What ends a sentence that ends with this text, which is not empty. */
const char *show_full_stop(const char *text);

static inline char show_letter(char letter) {
    return hm_is_letter(letter) ? (char)(letter - 'a' + 'A') : letter;
}

#endif
