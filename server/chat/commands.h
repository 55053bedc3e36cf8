#ifndef SERVER_CHAT_COMMANDS_H
#define SERVER_CHAT_COMMANDS_H

#include "server/chat/play/step.h"

typedef struct {
    const char *names; /* parted by "|"; a command with an argument has one name */
    void (*run)(step *step);
    bool takes_argument;
    /* Asks for the extra rows that it needs, going by the text alone. May be NULL. */
    void (*prepare)(const char *argument, store_rows *rows);
} command;

/* The command that folded text gives, or NULL. `argument` points into the text. */
const command *command_find(const char *text, const char **argument);

#endif
