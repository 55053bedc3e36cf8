#include "server/request/turn.h"
#include "core/hash.h"

#include <inttypes.h>
#include <stdlib.h>

bool turn_read(exchange *exchange, const char *digits) {
    chat_message *message = &exchange->job.message;
    char *end = NULL;
    message->turn = digits ? strtoll(digits, &end, 10) : 0;
    if (!digits || end == digits || *end)
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "The field \"turn\" must be a whole number.");
    message->has_turn = true;
    /* A retry of the same text at the same turn gets the stored reply. */
    message->has_turn_as_id = !message->delivery_id[0];
    if (message->has_turn_as_id) {
        hm_buffer id = hm_buffer_over(message->delivery_id, sizeof message->delivery_id);
        hm_buffer_printf(&id, "%" PRId64 ":%" PRIx64, message->turn, hm_hash(message->text));
    }
    return true;
}
