#ifndef SERVER_CHAT_COMMANDS_H
#define SERVER_CHAT_COMMANDS_H

#include "server/chat/play/step.h"

typedef struct {
    const char *names; /* parted by "|". The lexicon and the buttons use the first */
    void (*run)(step *step);
    bool takes_argument;   /* whatever follows its name is its own to read */
    hm_mode only_during;   /* HM_NO_GAME if it is for any time... */
    const char *otherwise; /* ...or else what to say at other times */
    const char *question;  /* asks whether it was meant. May be NULL if that is never in doubt */
    void (*prepare)(store_rows *rows); /* asks for the extra rows that it needs. May be NULL */
} command;

/* The command that folded text gives exactly, or NULL. */
const command *command_find(const char *text);

/* Plays the step's intent, whatever its kind. */
void commands_play(step *step);

#endif
