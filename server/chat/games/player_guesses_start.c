/* Starts the game in which the player guesses. */
#include "server/chat/games/modes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/people/scores.h"
#include "server/chat/people/settings.h"
#include "server/chat/quote.h"

#include <string.h>

static bool can_dodge(const step *step) {
    const secrets_pool *pool = secrets_for(step->world->secrets, HM_EVIL, step->game->is_phrase);
    const char *found[EVIL_INDEX_FOUND_MAX];
    return evil_index_find(pool->evil_index, step->game->start.cells, 0, found) > 1;
}

static void announce(step *step) {
    const hm_game *game = step->game;
    const char *level = step_text(step, hm_level_of(game->difficulty)->name);
    shown lengths = step_lengths(step, &game->start);
    size_t count = letters_in_all(&game->start);
    bool is_phrase = strchr(game->start.cells, ' ') != NULL;
    if (game->difficulty == HM_EVIL && !can_dodge(step)) {
        step_say_count(step, count, "Evil, but I have no other of %s letter, so I can't dodge.",
                       "Evil, but I have no other of %s letters, so I can't dodge.", lengths.text);
    } else if (game->difficulty == HM_EVIL) {
        step_recite(step, is_phrase ? N_("Evil: I haven't picked a phrase.")
                                    : N_("Evil: I haven't picked a word."));
        step_say_count(
            step, count, "I'll dodge among those of %s letter, but never contradict myself.",
            "I'll dodge among those of %s letters, but never contradict myself.", lengths.text);
    } else if (is_phrase) {
        step_say(step, "My %s phrase has %s letters.", level, lengths.text);
    } else {
        step_say_count(step, count, "My %s word has %s letter.", "My %s word has %s letters.",
                       level, lengths.text);
    }
    player_guesses_invite(step);
}

void player_guesses_invite(step *step) {
    step_tip(step, "Send a letter.");
    if (match_hint_cost(step->match) > 0)
        step_say(step, "A hint costs a life.");
    scores_say_if_unranked(step);
    step_show_game(step, SHOW_ALL);
}

void player_guesses_begin(step *step, hm_difficulty level, int lives, const hm_entry *entry) {
    modes_clear_game(step);
    hm_guessing_start(step->game, level, entry->word, "");
    step->game->alphabet = step->alphabet;
    /* The list of moves must have room for every hit and miss, a free hint and giving up. */
    int most = HM_MOVES_MAX - 2 - hm_letters_count(hm_letters_in(entry->word));
    step->game->lives = lives < most ? lives : most;
    step_moved(step);
    /* A spelling, a category or a clue would pin down a secret that is meant to change. */
    if (level == HM_EVIL)
        return;
    hm_copy(step->match->spelling, sizeof step->match->spelling, entry->spelling);
    quote_prose(step->game->category, sizeof step->game->category, entry->category);
    quote_prose(step->match->clue, sizeof step->match->clue, entry->clue);
    if (!entry->clue[0])
        quote_prose(step->match->hidden_clue, sizeof step->match->hidden_clue,
                    secrets_clue(step->world->secrets, entry));
}

static const hm_entry *draw_at(step *step, const player_guesses_wish *wish, hm_difficulty level) {
    const secrets_pool *pool = wish->topic
                                   ? secrets_on(wish->topic, level)
                                   : secrets_for(step->world->secrets, level, wish->is_phrase);
    return secrets_draw(pool, wish->length, step->player->recent, step->random);
}

const hm_entry *player_guesses_draw(step *step, player_guesses_wish *wish) {
    const secrets *secrets = step->world->secrets;
    if (wish->topic && wish->level == HM_EVIL) {
        step_say(step, "Evil keeps to no topic.");
        wish->topic = NULL;
    }
    if (wish->is_phrase && !wish->topic && secrets_for(secrets, wish->level, true)->count == 0) {
        step_say(step, "My list has no phrases, so here's a word.");
        wish->is_phrase = false;
    }
    const hm_entry *entry = draw_at(step, wish, wish->level);
    /* A level may lack a length that another has, and evil's pool holds them all. */
    entry = entry ? entry : draw_at(step, wish, HM_EVIL);
    if (!entry)
        step_say_count(step, wish->length,
                       "I have nothing of that kind with %s letter. Try another length.",
                       "I have nothing of that kind with %s letters. Try another length.",
                       step_count(step, wish->length).text);
    return entry;
}

static bool start(step *step, player_guesses_wish wish) {
    const hm_entry *entry = player_guesses_draw(step, &wish);
    if (!entry)
        return false;
    player_guesses_begin(step, wish.level, wish.lives, entry);
    step->game->is_phrase = wish.is_phrase;
    if (wish.topic) {
        hm_copy(step->match->topic, sizeof step->match->topic, wish.topic->name);
        /* The topic has told the category already. */
        if (match_hides_category(step->match))
            hm_guessing_hint(step->game, step->random);
    }
    announce(step);
    return true;
}

static hm_difficulty usual_level(const step *step) {
    hm_difficulty level = hm_difficulty_named(settings_value(step->conversation, STORE_SET_LEVEL));
    return level == HM_LEVELS ? HM_MODERATE : level;
}

player_guesses_wish player_guesses_wish_of(const step *step, const command *command) {
    player_guesses_wish wish = {usual_level(step), command->is_phrase, .topic = command->topic,
                                .length = (size_t)command->number};
    if (command->level >= LEVEL_HARDER && step->game->mode == HM_PLAYER_GUESSES) {
        wish.level = step->game->difficulty;
        wish.is_phrase |= step->game->is_phrase;
    }
    if (command->level == LEVEL_HARDER)
        wish.level += wish.level < HM_EVIL;
    else if (command->level == LEVEL_EASIER)
        wish.level -= wish.level > HM_EASY;
    else if (command->level != LEVEL_USUAL)
        wish.level = (hm_difficulty)(command->level - LEVEL_EASY);
    wish.lives = settings_lives(step, hm_level_of(wish.level)->lives);
    if (!wish.topic && !wish.is_phrase && wish.level != HM_EVIL)
        wish.topic = secrets_topic_named(step->world->secrets,
                                         settings_value(step->conversation, STORE_SET_TOPIC));
    return wish;
}

void player_guesses_play(step *step) {
    const command *command = &step->command;
    if (settings_refuses_lives(step))
        return;
    const chat_world *world = step->world;
    /* A topic belongs to the language that it was asked for in. */
    if (!command->topic)
        step_enter(step, step_world_wanted(step));
    if (!start(step, player_guesses_wish_of(step, command)))
        step_enter(step, world);
    else if (!command->level && !command->topic &&
             !step->conversation->lasting.settings[STORE_SET_LEVEL][0])
        step_tip(step, "Other levels: `play easy`, `play hard`, `play evil`.");
}

static bool has_changed(const step *step, store_setting setting) {
    return step->match->new_settings & (1 << setting);
}

/* A game like the last, but for the settings that have been changed since. */
void player_guesses_again(step *step) {
    const hm_game *game = step->game;
    player_guesses_wish wish = {game->difficulty, game->is_phrase, .lives = game->lives};
    const char *topic = step->match->topic;
    if (step->match->new_settings)
        step_enter(step, step_world_wanted(step));
    if (has_changed(step, STORE_SET_LEVEL))
        wish.level = usual_level(step);
    if (has_changed(step, STORE_SET_LEVEL) || has_changed(step, STORE_SET_LIVES))
        wish.lives = settings_lives(step, hm_level_of(wish.level)->lives);
    if (has_changed(step, STORE_SET_TOPIC)) {
        topic = settings_value(step->conversation, STORE_SET_TOPIC);
        wish.is_phrase = false;
    }
    wish.topic = secrets_topic_named(step->world->secrets, topic);
    start(step, wish);
}
