#include "server/chat/games/define.h"
#include "server/content/meanings.h"

#include <string.h>

bool define_takes(const char *argument) {
    return !strchr(argument, ' ');
}

bool define_knows(const step *step, const char *word) {
    hm_buffer unread = HM_BUFFER(1);
    return hm_alphabet_is_english(step->alphabet) && meanings_find(word, &unread, &unread);
}

/* It has blanks if the bot lost, and was not told. */
static hm_board last_word(const step *step) {
    if (!hm_alphabet_is_english(step->game->alphabet))
        return (hm_board){""};
    if (step->game->mode == HM_PLAYER_GUESSES)
        return step->game->start;
    const hm_board *told = &step->conversation->match.told;
    return told->cells[0] ? *told : hm_game_position(step->game).board;
}

static hm_board word_asked(const step *step) {
    const char *typed = text_argument(step->intent.name, "define");
    if (!typed || text_is_any(typed, "it|that|this|please"))
        return last_word(step);
    hm_board word;
    typed = text_skip_punctuation(typed);
    hm_buffer cells = hm_buffer_over(word.cells, sizeof word.cells);
    hm_buffer_add_bytes(&cells, typed, strspn(typed, TEXT_LETTERS "-"));
    return word;
}

void define_word(step *step) {
    hm_board word = word_asked(step);
    hm_buffer base = HM_BUFFER(sizeof word);
    hm_buffer meaning = HM_BUFFER(MEANING_MAX + 1);
    if (hm_game_is_on(step->game))
        step_say(step, "Ask me once the game is over.");
    else if (!hm_alphabet_is_english(step->alphabet))
        step_say(step, "I know the meanings of English words only.");
    else if (!hm_is_playable(word.cells))
        step_say(step, "Send `define` and the word.");
    else if (blocklist_catches(&step->world->blocklist, word.cells))
        step_say(step, "I'd rather not explain that one.");
    else if (!meanings_find(word.cells, &base, &meaning))
        step_say(step, "I have no meaning for %s, I'm afraid.",
                 show_word(step->alphabet, word.cells).text);
    else
        reply_add(step->reply, REPLY_SENTENCE, "%s: %s%s",
                  show_word(step->alphabet, base.text).text, meaning.text,
                  show_full_stop(meaning.text));
}
