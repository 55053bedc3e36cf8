/* A time zone is a fixed offset, in minutes east of UTC. */
#ifndef SERVER_CHAT_TIMEZONE_H
#define SERVER_CHAT_TIMEZONE_H

#include "db/store.h"

/* Reads such as "UTC-6", "gmt", "+5:30" or "+0530". */
bool timezone_read(const char *text, int *offset);
void timezone_write(hm_buffer *text, int offset);

/* The one that the conversation has set, or else the sender's. */
int timezone_of(const store_lasting *lasting, int senders);
/* The date there at a Unix time, in days since 1970. */
int64_t timezone_day(int offset, int64_t time);
/* The last second of that date, as a Unix time. */
int64_t timezone_day_end(int offset, int64_t day);

#endif
