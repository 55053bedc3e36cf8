/* Draws the replies that are lists, as much of each as the medium has room for, and as JSON. */
#ifndef SERVER_CHAT_VIEW_TABLES_H
#define SERVER_CHAT_VIEW_TABLES_H

#include "server/chat/view/say.h"

/* The loaded challenge's standings. Any secret that may not be shown must have been emptied. */
void tables_draw_results(step *step, const char *title);
/* The sender's own challenges, from the first, which counts from 1. */
void tables_draw_challenges(step *step, size_t first);
void tables_draw_topics(step *step);
void tables_draw_help_topics(step *step);
/* The streak, and a line that tells how a daily word went without giving it away. */
void tables_draw_share_line(step *step, const char *code, const hm_game *game);

#endif
