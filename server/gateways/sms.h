#ifndef SERVER_GATEWAYS_SMS_H
#define SERVER_GATEWAYS_SMS_H

#include "server/dispatch/batch.h"

extern const chat_medium sms_medium;

/* Writes a job's reply as an SMS: GSM-7 only, with no picture, in as few segments as it can take.
 */
void sms_render(const job *job, hm_buffer *text);
/* If it is not, it must be sent as UCS-2. */
bool sms_is_gsm(const char *text);

#endif
