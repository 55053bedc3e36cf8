/* The server's own routes: the page, its figures, and those for operators. */
#ifndef SERVER_SITE_SITE_H
#define SERVER_SITE_SITE_H

#include "server/request/endpoint.h"

extern const endpoint page_files_endpoint, page_game_endpoint, page_message_endpoint,
    page_leave_endpoint, page_list_endpoint, page_text_endpoint, page_winrate_endpoint,
    health_endpoint, ready_endpoint, metrics_endpoint;

/* Some apps escape a link's "#", even twice, and the page then finds its fragment in the path. */
bool page_is_home(const char *path);

/* By the query's `language`, or else Accept-Language. NULL if the query has been refused. */
const chat_world *page_world_asked_for(exchange *exchange);

#endif
