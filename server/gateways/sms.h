/* What Twilio and Kannel share: a reply that costs as little as it can. */
#ifndef SERVER_GATEWAYS_SMS_H
#define SERVER_GATEWAYS_SMS_H

#include "server/dispatch/batch.h"

extern const chat_medium sms_medium;

/* Writes a job's reply with no picture, in GSM-7 where it can be, and in few segments. */
void sms_render(const job *job, hm_buffer *text);
/* If it is not, it must be sent as UCS-2. */
bool sms_is_gsm(const char *text);

#endif
