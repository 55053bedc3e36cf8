#ifndef SERVER_CHAT_VERBS_H
#define SERVER_CHAT_VERBS_H

#include "server/chat/step.h"

typedef struct {
    const char *names; /* parted by "|". The lexicon and the buttons use the first */
    void (*run)(step *step);
    bool (*takes)(const char *argument); /* whether what follows its name is its own; or NULL */
    const char *question;  /* asks whether it was meant. May be NULL if that is never in doubt */
    const char *otherwise; /* what to say outside of... */
    hm_mode only_during;   /* ...this game, which is HM_NO_GAME if it is for any time */
    bool needs_address;    /* in a room it is chat, unless it is addressed to the bot */
    bool needs_consent;    /* it is only an answer to the question that `forget me` asks */
    bool needs_slash;      /* it is only for buttons, and its words mean something else */
    bool needs_argument;   /* since its name alone means something else */
} command;

/* The command that folded text gives exactly, or NULL. */
const command *command_find(const char *text);

/* Plays the step's intent, whatever its kind. */
void commands_play(step *step);

#endif
