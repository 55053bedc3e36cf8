/* A scene for each situation, so that tests and fuzzers can run the reader with no conversation. */
#ifndef TESTS_UNIT_SUPPORT_SCENES_H
#define TESTS_UNIT_SUPPORT_SCENES_H

#include "server/chat/read/read.h"

typedef enum {
    SCENE_IDLE,
    SCENE_ASKED,
    SCENE_SLIPPED,
    SCENE_PHRASE,
    SCENE_NAMED,
    SCENE_PROPOSED,
    SCENE_GUESSING,
    SCENE_COUPLE,
    SCENE_ROOM,
    SCENE_OVER,
    SCENE_LOST,
    SCENE_KINDS
} scene_kind;

static inline reading scenes_read(const chat_world *world, scene_kind kind, const char *text) {
    static const struct {
        situation situation;
        const char *board;
        const char *asked; /* by the bot, in order; the last is its open question */
    } games[SCENE_KINDS] = {
        [SCENE_IDLE] = {WHEN_IDLE, "", ""},
        [SCENE_ASKED] = {WHEN_BOT_GUESSES, "_______", "e"},
        [SCENE_SLIPPED] = {WHEN_BOT_GUESSES, "_e_____", "er"},
        [SCENE_PHRASE] = {WHEN_BOT_GUESSES, "___ _____", "e"},
        [SCENE_NAMED] = {WHEN_BOT_GUESSES, "e_e_h__t", "etha"},
        [SCENE_PROPOSED] = {WHEN_BOT_GUESSES, "_e_____", "er"},
        [SCENE_GUESSING] = {WHEN_PLAYER_GUESSES, "______", ""},
        [SCENE_COUPLE] = {WHEN_PLAYER_GUESSES, "____ & ______", ""},
        [SCENE_ROOM] = {WHEN_PLAYER_GUESSES, "______", ""},
        [SCENE_OVER] = {WHEN_OVER, "walrus", ""},
        [SCENE_LOST] = {WHEN_LOST, "_a__", "easlrtnmcpdkbgf"},
    };
    hm_game game = {.mode = HM_BOT_GUESSES,
                    .lives = HM_BOT_LIVES,
                    .start = hm_board_showing(games[kind].board, 0)};
    hm_letters asked = 0;
    for (const char *letter = games[kind].asked; *letter; letter++) {
        asked |= hm_letter(*letter);
        game.question = *letter;
        if (letter[1])
            game.moves[game.move_count++] =
                (hm_move){HM_ANSWER, *letter, hm_board_showing(games[kind].board, asked)};
    }
    scene scene = {.world = world,
                   .situation = games[kind].situation,
                   .position = hm_game_position(&game),
                   .bot_game = asked ? &game : NULL,
                   .named = hm_board_showing(kind == SCENE_NAMED ? "elephant" : "", HM_ALL_LETTERS),
                   .is_overheard = kind == SCENE_ROOM,
                   .awaits_consent = kind == SCENE_PROPOSED};
    static chat_message message; /* a command's text points into it */
    chat_set_text(&message, text);
    reading reading;
    read_message(&reading, &message, &scene);
    return reading;
}

#endif
