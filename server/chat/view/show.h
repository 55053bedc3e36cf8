/* Writes boards and figures as the bot shows them. */
#ifndef SERVER_CHAT_VIEW_SHOW_H
#define SERVER_CHAT_VIEW_SHOW_H

#include "db/store.h"
#include "server/content/blocklist.h"
#include "server/content/catalogue.h"

/* Long enough for any board in any of these forms. They are returned by value, to use in place. */
typedef struct {
    char text[HM_BOARD_MAX * 7 + 1];
} shown;

/* "DON'T _O" */
shown show_capitals(const hm_alphabet *alphabet, const char *text);
/* A challenge's code, which is in no alphabet. */
shown show_code(const char *code);
/* "don't", as the command line and the JSON give a dictionary's words. */
shown show_small(const hm_alphabet *alphabet, const char *text);
/* "D" */
shown show_letter(const hm_alphabet *alphabet, char letter);
/* "ÉLÈVE", with the accents of an entry's spelling; but an English board has none. */
shown show_spelt(const hm_alphabet *alphabet, const char *cells, const char *spelling);
/* "CŒUR": a challenge's secret as its setter spelt it, in any alphabet. */
shown show_as_spelt(const hm_alphabet *alphabet, const char *cells, const char *spelling);
/* A board of the match, with its accents. A challenge's, once complete, is as it was spelt. */
shown show_board(const store_match *match, const hm_board *board);
/* "D O N ' T / _ O", from any of those. */
shown show_spaced(const char *capitals);
/* "1:D 2:O 3:N ' 4:T / 5:_ 6:O" */
shown show_numbered(const hm_alphabet *alphabet, const hm_board *board);
/* The shortest form that board_read gives this same board for. Empty if there is none. */
shown show_to_type(const hm_alphabet *alphabet, const hm_board *board);
/* "4, 5 and 2" */
shown show_lengths(const language *language, const hm_board *board);
/* "A E S" */
shown show_letters(const hm_alphabet *alphabet, hm_letters letters);
/* "101,666" */
shown show_count(const language *language, size_t count);
/* A word or phrase that may be a player's own: in capitals, as it is spelt, and never markup. */
shown show_secret(const hm_alphabet *alphabet, const char *secret, const char *spelling);
/* A clue or the like, as quote_prose kept it, likewise. */
shown show_prose(const char *text);
/* A player's display name, likewise. One that is empty or blocked is "Someone". */
shown show_name(const language *language, const blocklist *blocklist, const char *name);
/* "99.49%", and never 100% or 0% unless it is exactly that. */
shown show_percentage(const language *language, size_t part, size_t whole);
/* What ends a sentence that ends with this text, which is not empty. */
const char *show_full_stop(const char *text);

#endif
