#ifndef SERVER_REQUEST_GAME_JSON_H
#define SERVER_REQUEST_GAME_JSON_H

#include "server/chat/view/reply.h"
#include "server/request/exchange.h"

/* {"reply", "game", "buttons"} and any "code", for a job that is done. The caller deletes it. */
cJSON *game_json_of(const job *job, const char *reply);
/* The reply's buttons as messages to type: an array for each group. The caller deletes it. */
cJSON *game_json_suggestions(const job *job);

#endif
