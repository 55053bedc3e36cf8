/* What a reply tells in prose, as the JSON that docs/openapi.json describes. */
#ifndef SERVER_CHAT_VIEW_JSON_H
#define SERVER_CHAT_VIEW_JSON_H

#include "db/extras.h"
#include "server/content/blocklist.h"

#include <cJSON.h>

/* How the players other than the conversation have done at a challenge of one secret. */
typedef struct {
    int64_t players, solved;
    int64_t median_misses; /* of those who solved it */
} json_others;

json_others json_count_others(const store_extras *extras);

/* A secret that may not be shown must be empty. */
cJSON *json_of_results(const store_extras *extras, const blocklist *blocklist,
                       const char *bot_marks, long first_rank, bool counts_others);
cJSON *json_of_challenges(const store_extras *extras);

/* An array of folded words, in small letters. */
cJSON *json_of_words(const hm_alphabet *alphabet, const char *const *words, size_t count);

/* Adds an empty object to the array, and returns it. */
cJSON *json_add_object(cJSON *array);
/* Adds the text, or null if it is empty. Here and in json_add_count, the name is not copied. */
void json_add_text(cJSON *object, const char *name, const char *text);
/* cJSON prints each number as a double and scans it back, which would double a reply's cost. */
void json_add_count(cJSON *object, const char *name, int64_t count);
void json_add_chance(cJSON *object, const char *name, double chance);

#endif
