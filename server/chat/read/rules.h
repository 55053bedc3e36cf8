/* Turns a message's meanings into an intent, by the first rule of a table that takes them. */
#ifndef SERVER_CHAT_READ_RULES_H
#define SERVER_CHAT_READ_RULES_H

#include "server/chat/read/tokens.h"

/* The tokens of the clauses that are about the game. */
typedef struct heard {
    const scene *scene;
    tokens tokens;
    meanings found;   /* among them */
    meanings dropped; /* with clauses that had too many unknown words to be trusted */
    bool is_plain;    /* one of them is plainly about the game */
    bool has_talk;    /* some of the message was not understood */
    hm_board word;    /* what spelt_mark found */
} heard;

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is declared here
#define EACH_TOKEN(each, heard)                                                                    \
    for (const token *each = (heard)->tokens.all;                                                  \
         each < (heard)->tokens.all + (heard)->tokens.count; each++)
// NOLINTEND(bugprone-macro-parentheses)

/* The last token that has one of the meanings, or NULL. */
const token *heard_last(const heard *heard, meanings wanted);

/* `word` is what spelt_mark found in the tokens. */
intent rules_apply(const tokens *tokens, const scene *scene, const hm_board *word);

/* A rule's function gives its intent, or INTENT_NONE to leave the message to the later rules. */

/* starts.c */
intent starts_read_shape(const heard *heard);
intent starts_read_board(const heard *heard);
intent starts_read_own_word(const heard *heard);
intent starts_read_play(const heard *heard);
intent starts_read_invitation(const heard *heard);
/* answers.c */
intent answers_read_board(const heard *heard);
intent answers_read_blanks(const heard *heard);
intent answers_read_length(const heard *heard);
intent answers_read_places(const heard *heard);
intent answers_read_miss(const heard *heard);
intent answers_read_hit(const heard *heard);

/* The intent of a typed board while the bot guesses: an answer, or a correction of the last one. */
intent answers_of_board(const hm_game *game, const hm_board *board);
/* The intent of `fix` and a board, which is doubtful if it would reshape the game and end it. */
intent answers_of_fix(const hm_game *game, const hm_board *board);

#endif
