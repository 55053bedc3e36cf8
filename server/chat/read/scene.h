/* All that the sender can see, which is all that the reader may know. It holds no secret. */
#ifndef SERVER_CHAT_READ_SCENE_H
#define SERVER_CHAT_READ_SCENE_H

#include "server/chat/command.h"

typedef struct scene {
    const chat_world *world;
    situation situation;
    hm_position position;    /* of the current or last game */
    const hm_game *bot_game; /* that game, if the bot is its guesser; otherwise NULL */
    hm_board named;          /* what the bot has said that it thinks the word is, or empty */
    bool is_bystander;       /* the word that the bot is guessing is another player's */
    bool is_addressed;       /* the message came by the bot's own command or name */
    bool is_overheard;       /* it was said in a room, and may be for anyone */
    bool hears_all;          /* that room sends the bot all its talk */

    /* What the bot's last reply asked of the sender, besides an open question. */
    bool awaits_consent;
    bool awaits_length;
    char awaits_places_of;
} scene;

/* The letter that the bot is asking for, or 0. */
static inline char scene_question(const scene *scene) {
    return scene->situation == WHEN_BOT_GUESSES ? scene->bot_game->question : (char)0;
}

/* The letters that the bot has asked for, with the open question. */
static inline hm_letters scene_asked(const scene *scene) {
    return scene->position.guessed | hm_letter(scene_question(scene));
}

/* The letter of the last answer, or 0. */
static inline char scene_last_letter(const scene *scene) {
    for (size_t i = scene->bot_game ? scene->bot_game->move_count : 0; i-- > 0;)
        if (scene->bot_game->moves[i].kind == HM_ANSWER)
            return scene->bot_game->moves[i].letter;
    return 0;
}

#endif
