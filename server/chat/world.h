/* What every conversation in one language shares. It does not change while messages are handled. */
#ifndef SERVER_CHAT_WORLD_H
#define SERVER_CHAT_WORLD_H

#include "db/store.h"
#include "server/content/blocklist.h"
#include "server/content/catalogue.h"
#include "server/content/odds.h"
#include "server/content/remarks.h"
#include "server/content/secrets.h"
#include "server/content/spellings.h"
#include "server/limits.h"

/* A server's worlds are a list, which starts with its default language's. */
typedef struct chat_world {
    const language *language;
    const hm_alphabet *alphabet;
    const hm_solver *solver;
    const hm_strategy *strategy; /* for players who have not chosen one */
    remarks *remarks;
    secrets *secrets;
    spellings *spellings; /* NULL in English, whose boards have no accents */
    odds *odds;
    struct grammar *grammar;
    blocklist blocklist;
    uint64_t (*draw_unguessable)(void); /* for the codes of challenges */
    struct chat_world *next;
} chat_world;

/*
 * Loads the language's content into a world whose other fields are set. `own_secrets` is as for
 * secrets_new. Returns false, with the cause in `error`, if it cannot. Close it either way.
 */
bool world_open(chat_world *world, const hm_list *own_secrets, hm_buffer *error);
void world_close(chat_world *world);

/* The strategy that a player has chosen, or the server's if this version has no such one. */
const hm_strategy *world_strategy(const chat_world *world, const store_player *player);

/* The topic whose name the text starts with, or NULL. `end` is then where the name ends. */
const secrets_topic *world_topic_at(const secrets *secrets, const char *text, const char **end);

/* The best of the worlds that are on, by a tag like "fr-CA" or an Accept-Language; or the first. */
const chat_world *world_for(const chat_world *worlds, const char *languages);
/* The one that a stored game or challenge was made in, or NULL if it is off. */
const chat_world *world_of_stored(const chat_world *worlds, const char *language,
                                  const hm_alphabet *alphabet);
/* The one that a new game would begin in. `languages` are the sender's, as for world_for. */
const chat_world *world_wanted(const chat_world *worlds, const store_conversation *conversation,
                               const char *languages);
/* Its game's, while that or a follow-up to it is open; otherwise the one that is wanted. */
const chat_world *world_current(const chat_world *worlds, const store_conversation *conversation,
                                const char *languages);

#endif
