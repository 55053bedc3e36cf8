#ifndef SERVER_REQUEST_GAME_JSON_H
#define SERVER_REQUEST_GAME_JSON_H

#include "server/chat/say/reply.h"
#include "server/request/exchange.h"

/* {"reply", "game"} for a job that is done. The caller deletes it. */
cJSON *game_json_of(const job *job, const char *reply);
/* The reply's suggestions: an array of messages for each group. The caller deletes it. */
cJSON *game_json_suggestions(const hm_buffer *reply);

#endif
