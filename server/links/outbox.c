#include "server/links/outbox.h"
#include "server/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHAT_CALLS_MAX = 32, NO_MEMORY_SECONDS = 1 };

static void drop(outbox *outbox, outgoing *call) {
    outgoing **place = &outbox->first;
    while (*place != call)
        place = &(*place)->next;
    *place = call->next;
    outgoing *next_in_chat = call->chat ? call->next : NULL;
    while (next_in_chat && next_in_chat->chat != call->chat)
        next_in_chat = next_in_chat->next;
    if (next_in_chat)
        next_in_chat->is_behind_another = call->is_behind_another;
    outbox->count--;
    free(call->path);
    free(call->body);
    free(call);
}

void outbox_add(outbox *outbox, const char *path, const char *body, int64_t chat) {
    outgoing *call = malloc(sizeof *call);
    if (!call)
        return;
    outgoing **end = &outbox->first;
    outgoing *oldest_waiting = NULL; /* the chat's second, since its first may be under way */
    size_t ahead = 0;
    for (; *end; end = &(*end)->next)
        if (chat && (*end)->chat == chat && ++ahead == 2)
            oldest_waiting = *end;
    *call = (outgoing){strdup(path),
                       strdup(body),
                       chat,
                       .added_at = clock_seconds(),
                       .is_behind_another = ahead > 0,
                       .outbox = outbox};
    *end = call;
    outbox->count++;
    if (!call->path || !call->body)
        drop(outbox, call);
    else if (oldest_waiting && ahead >= CHAT_CALLS_MAX)
        drop(outbox, oldest_waiting);
}

static void take_response(void *context, const call_response *response) {
    outgoing *call = context;
    call->is_under_way = false;
    call->tries++;
    double pause = call->outbox->retry_after(call, response);
    call->not_before = clock_seconds() + pause;
    if (pause <= 0)
        drop(call->outbox, call);
}

double outbox_send(outbox *outbox) {
    double now = clock_seconds(), next = HUGE_VAL;
    for (outgoing *call = outbox->first; call && outbox->calls->count < outbox->calls_max;
         call = call->next) {
        if (call->is_under_way || call->is_behind_another)
            continue;
        call_request request = {call->path, call->body, .done = take_response, .context = call};
        call->is_under_way = now >= call->not_before && calls_start(outbox->calls, request);
        if (!call->is_under_way)
            next = fmin(next, now < call->not_before ? call->not_before : now + NO_MEMORY_SECONDS);
    }
    return next;
}

void outbox_clear(outbox *outbox) {
    while (outbox->first)
        drop(outbox, outbox->first);
}
