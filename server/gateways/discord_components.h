/* A reply's keys as Discord's buttons and menus, and the forms that some of them open. */
#ifndef SERVER_GATEWAYS_DISCORD_COMPONENTS_H
#define SERVER_GATEWAYS_DISCORD_COMPONENTS_H

#include "server/gateways/keyboard.h"

/* Joins a key's data and the game's slash command, to make a component's id. */
#define DISCORD_ID_MARK "|"

cJSON *discord_components(const keyboard *keyboard, const char *command);

/* The form that a tap's id asks for, or NULL if it asks for none. */
cJSON *discord_form(const exchange *exchange, const char *id);
/* What goes before the text of a form with this command, to make a message; or NULL. */
const char *discord_form_start(const char *command);

#endif
