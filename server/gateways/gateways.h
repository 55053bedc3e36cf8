/* The chat services. Each has a file here, and a row in server/http/routes.c. */
#ifndef SERVER_GATEWAYS_GATEWAYS_H
#define SERVER_GATEWAYS_GATEWAYS_H

#include "server/request/endpoint.h"

#define ALPHANUMERICS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

extern const endpoint webhook_gateway, imified_gateway, twilio_gateway, kannel_gateway,
    slack_gateway, mattermost_gateway, telegram_gateway, discord_gateway;

#endif
