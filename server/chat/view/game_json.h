/* A reply and its game, as the JSON that docs/openapi.json describes. */
#ifndef SERVER_CHAT_VIEW_GAME_JSON_H
#define SERVER_CHAT_VIEW_GAME_JSON_H

#include "server/chat/view/json.h"
#include "server/chat/view/reply.h"

/* The caller deletes it. */
cJSON *game_json_of(const store_conversation *conversation, const reply *reply);
/* Adds the reply as plain text, without the kinds of part that are `omitted`. */
void game_json_add_prose(cJSON *json, const char *name, const reply *reply, const char *omitted);

#endif
