/* The links that the environment turns on. With none, the server makes no outgoing call. */
#ifndef SERVER_LINKS_LINKS_H
#define SERVER_LINKS_LINKS_H

#include "server/links/link.h"

enum { LINK_KIND_COUNT = 4 };

extern const link_kind telegram_link, discord_link, xmpp_link, irc_link;
extern const link_kind *const link_kinds[LINK_KIND_COUNT];

/* A zeroed one has none. */
typedef struct {
    size_t count, started_count;
    chat_link all[LINK_KIND_COUNT];
} links;

/*
 * Adds a link of this kind if it is turned on, and takes over its credential, which may be NULL.
 * Returns what is wrong with its settings, or NULL.
 */
const char *links_add(links *links, const link_kind *kind, char *credential,
                      const service *service);
bool links_start(links *links);
/* Has them all say goodbye at once, and waits for that. Dispatch must still be running. */
void links_stop(links *links);
void links_free(links *links);

#endif
