#include "server/links/links.h"
#include "server/environment.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <unistd.h>

const link_kind *const link_kinds[] = {&telegram_link, &discord_link, &xmpp_link, &irc_link};

const char *links_add(links *links, const link_kind *kind, char *credential,
                      const service *service) {
    if (kind->switch_name ? !environment_get(kind->switch_name, NULL) : !credential) {
        free(credential);
        return NULL;
    }
    chat_link *link = &links->all[links->count++];
    *link = (chat_link){kind, service, credential, environment_get("HANGBOT_CA_FILE", NULL),
                        .state = calloc(1, kind->state_size)};
    if (!link->state || (links->count == 1 && curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK))
        return hm_status_text(HM_NO_MEMORY);
    if (link->ca_file && access(link->ca_file, R_OK) != 0)
        return "the file in HANGBOT_CA_FILE cannot be read";
    return kind->read_settings(link);
}

bool links_start(links *links) {
    while (links->started_count < links->count && link_start(&links->all[links->started_count]))
        links->started_count++;
    return links->started_count == links->count;
}

void links_stop(links *links) {
    for (size_t i = 0; i < links->started_count; i++)
        link_ask_to_stop(&links->all[i]);
    while (links->started_count > 0)
        link_join(&links->all[--links->started_count]);
}

void links_free(links *links) {
    for (chat_link *link = links->all; link < links->all + links->count; link++) {
        if (link->state && link->kind->free_state)
            link->kind->free_state(link);
        free(link->state);
        free(link->credential);
    }
    if (links->count > 0)
        curl_global_cleanup();
}
