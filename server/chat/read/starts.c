/* The rules' functions for messages that start a game. */
#include "server/chat/boards.h"
#include "server/chat/read/rules.h"
#include "server/chat/text.h"

#include <string.h>

/* Who is to guess: "you pick" and "I'll guess" both say the player. HM_NO_GAME if nothing does. */
static hm_mode who_guesses(const heard *heard) {
    bool is_player = false; /* a verb with no subject is an order to the bot */
    EACH_TOKEN(each, heard) {
        if (each->meaning == MEANS_ME || each->meaning == MEANS_YOU || each->meaning == MEANS_BREAK)
            is_player = each->meaning == MEANS_ME;
        else if (each->meaning == MEANS_GUESSES || each->meaning == MEANS_PICKS)
            return is_player == (each->meaning == MEANS_GUESSES) ? HM_PLAYER_GUESSES
                                                                 : HM_BOT_GUESSES;
        else if (each->meaning == MEANS_BOT_GUESSES || each->meaning == MEANS_PLAYER_GUESSES)
            return each->meaning == MEANS_BOT_GUESSES ? HM_BOT_GUESSES : HM_PLAYER_GUESSES;
    }
    return HM_NO_GAME;
}

/* Only a keyword, or the answer to the bot's own question, replaces a game without asking. */
static bool may_replace(const heard *heard, meanings keyword) {
    return !(heard->scene->situation & WHEN_PLAYING) || (heard->found & keyword);
}

/* Beside "6 letters", a bare number is a length only in a list, as in "4 and 6 letters". */
static bool has_stray_number(const heard *heard) {
    EACH_TOKEN(each, heard) {
        if (each > heard->tokens.all && each[-1].meaning == MEANS_NUMBER &&
            !meanings_hold(M(NOISE) | M(BREAK) | M(NUMBER) | M(LENGTH), each->meaning))
            return true;
    }
    return false;
}

intent starts_read_shape(const heard *heard) {
    intent read = {.kind = INTENT_START};
    hm_buffer cells = hm_buffer_over(read.board.cells, sizeof read.board.cells);
    long words = 0;
    EACH_TOKEN(each, heard) {
        if (each->meaning != MEANS_NUMBER && each->meaning != MEANS_LENGTH)
            continue;
        if (!board_add_word(&cells, ' ', each->from))
            return (intent){0};
        words++;
    }
    const token *stated = heard_last(heard, M(WORDS));
    for (; stated && (heard->found & M(EACH)) && words < stated->from && !cells.overflowed; words++)
        board_add_word(&cells, ' ', heard_last(heard, M(NUMBER) | M(LENGTH))->from);
    bool is_announced = (heard->found & (M(LENGTH) | M(WORDS) | M(NEW))) ||
                        who_guesses(heard) == HM_BOT_GUESSES || heard->scene->awaits_length;
    if (cells.overflowed)
        return (intent){.kind = INTENT_TOO_LONG, .certainty = is_announced ? SURE : CHATTER};
    if (stated && stated->from != words)
        return (intent){0};
    if (has_stray_number(heard) && !stated && (heard->found & M(LENGTH)))
        read.certainty = DOUBTFUL;
    /* After a game, several numbers alone may be places that have come late. */
    bool is_bare = !heard->has_talk && !(heard->found & (M(GLUE) | M(ME) | M(YOU))) && words == 1;
    bool is_clear = is_announced ? words == 1 || stated || !(heard->found & M(UNKNOWN))
                                 : is_bare || (heard->scene->situation == WHEN_IDLE &&
                                               !heard->has_talk && !heard->scene->is_overheard);
    if (!is_clear || !may_replace(heard, M(NEW)))
        read.certainty = DOUBTFUL;
    return read;
}

intent starts_read_board(const heard *heard) {
    const token *typed = heard_last(heard, M(BOARD));
    hm_buffer text = HM_BUFFER(TEXT_SIZE);
    hm_buffer_add_bytes(&text, typed->start, (size_t)(typed->end - typed->start));
    intent read = {.kind = INTENT_START};
    board_reading reading = board_read(text.text, &read.board);
    bool is_meant = strchr(text.text, HM_BLANK) || (heard->found & M(NEW)) ||
                    who_guesses(heard) == HM_BOT_GUESSES;
    if (reading != BOARD_READ || !is_meant || hm_letters_in(text.text) ||
        (heard->found & M(NUMBER)))
        return (intent){.kind = reading == BOARD_TOO_LONG ? INTENT_TOO_LONG : INTENT_NONE};
    return read;
}

intent starts_read_own_word(const heard *heard) {
    if (heard->scene->is_overheard || heard->has_talk)
        return (intent){0};
    return (intent){.kind = INTENT_START,
                    .board = hm_board_showing(heard->word.cells, 0),
                    .gives_word_away = true};
}

intent starts_read_play(const heard *heard) {
    hm_mode mode = who_guesses(heard);
    /* With nobody named as the guesser, these say that it is some other game: "play 5", "play
     * chess". */
    meanings other_game = M(NUMBER) | M(LENGTH) | M(BOARD) | M(NO) |
                          (heard->found & (M(LEVEL) | M(HARDER)) ? 0 : M(UNKNOWN));
    if (mode == HM_BOT_GUESSES || (mode == HM_NO_GAME && (heard->found & other_game)))
        return (intent){0};
    const token *level = heard_last(heard, M(LEVEL));
    const token *harder = heard_last(heard, M(HARDER));
    return (intent){.kind = INTENT_PLAY,
                    .certainty = may_replace(heard, M(PLAY)) ? SURE : DOUBTFUL,
                    .level = level ? hm_difficulty_named(level->name) : HM_LEVELS,
                    .number = harder && !level ? harder->from : 0,
                    .is_phrase = (heard->found & M(PHRASE)) != 0};
}

intent starts_read_invitation(const heard *heard) {
    bool is_invited = who_guesses(heard) != HM_PLAYER_GUESSES;
    return (intent){.kind = is_invited ? INTENT_COMMAND : INTENT_NONE, .name = "hangman"};
}
