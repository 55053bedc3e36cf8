#include "server/chat/games/define.h"
#include "server/content/meanings.h"

/* It has blanks if the bot lost, and was not told. */
static hm_board last_word(const store_match *match) {
    const hm_game *game = &match->game;
    if (game->mode == HM_NO_GAME || !hm_alphabet_is_english(game->alphabet))
        return (hm_board){""};
    if (game->mode == HM_PLAYER_GUESSES)
        return game->start;
    return match->told.cells[0] ? match->told : hm_game_position(game).board;
}

bool define_knows_last(const chat_world *world, const store_match *match) {
    if (hm_game_is_on(&match->game) || !hm_alphabet_is_english(world->alphabet))
        return false;
    hm_board word = last_word(match);
    hm_buffer unread = HM_BUFFER(1);
    return hm_is_playable(word.cells) && !blocklist_catches(&world->blocklist, word.cells) &&
           meanings_find(word.cells, &unread, &unread);
}

void define_word(step *step) {
    hm_board word = step->command.board.cells[0] ? step->command.board : last_word(step->match);
    hm_buffer base = HM_BUFFER(sizeof word);
    hm_buffer meaning = HM_BUFFER(MEANING_MAX + 1);
    if (step->is_on)
        step_say(step, "Ask me once the game is over.");
    else if (!hm_alphabet_is_english(step->alphabet))
        step_say(step, "I know the meanings of English words only.");
    else if (!hm_is_playable(word.cells))
        step_say(step, "Send `define` and the word.");
    else if (blocklist_catches(&step->world->blocklist, word.cells))
        step_say(step, "I'd rather not explain that one.");
    else if (!meanings_find(word.cells, &base, &meaning))
        step_say(step, "I have no meaning for %s, I'm afraid.", step_word(step, word.cells).text);
    else
        reply_add(step->reply, REPLY_SENTENCE, "%s: %s%s", step_word(step, base.text).text,
                  meaning.text, show_full_stop(meaning.text));
}
