/* Starts the game in which the player guesses. */
#include "server/chat/challenges/challenge.h"
#include "server/chat/codes.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/people/scores.h"
#include "server/chat/people/settings.h"
#include "server/chat/quote.h"

#include <string.h>

enum { TOPICS_BYTES = 600, BRIEF_TOPICS_BYTES = 220 };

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
    if (player_guesses_hint_cost(step->game) > 0)
        step_say(step, "A hint costs a life.");
    scores_say_if_unranked(step);
    step->repeats_clue = true;
}

void player_guesses_begin(step *step, hm_difficulty level, int lives, const hm_entry *entry) {
    modes_clear_game(step);
    hm_guessing_start(step->game, level, entry->word, "");
    step->game->alphabet = step->alphabet;
    /* The list of moves must have room for every hit and miss, a free hint and giving up. */
    int most = HM_MOVES_MAX - 2 - hm_letters_count(hm_letters_in(entry->word));
    step->game->lives = lives < most ? lives : most;
    /* Any of these would pin down a secret that is meant to change. */
    if (level == HM_EVIL)
        return;
    hm_copy(step->conversation->match.spelling, sizeof step->conversation->match.spelling,
            entry->spelling);
    quote_prose(step->game->category, sizeof step->game->category, entry->category);
    quote_prose(step->conversation->match.clue, sizeof step->conversation->match.clue, entry->clue);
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
    const secrets_pool *pool = wish->topic ? secrets_on(wish->topic, wish->level)
                                           : secrets_for(secrets, wish->level, wish->is_phrase);
    return secrets_draw(pool, step->player->recent, step->random);
}

static void start(step *step, player_guesses_wish wish) {
    const hm_entry *entry = player_guesses_draw(step, &wish);
    player_guesses_begin(step, wish.level, wish.lives, entry);
    step->game->is_phrase = wish.is_phrase;
    if (wish.topic) {
        hm_copy(step->conversation->match.topic, sizeof step->conversation->match.topic,
                wish.topic->name);
        /* The topic has told the category already. */
        if (player_guesses_hint_cost(step->game) == 0)
            hm_guessing_hint(step->game, step->random);
    }
    announce(step);
}

static hm_difficulty usual_level(const step *step) {
    hm_difficulty level = hm_difficulty_named(settings_value(step->conversation, STORE_SET_LEVEL));
    return level == HM_LEVELS ? HM_MODERATE : level;
}

void player_guesses_settle_level(step *step) {
    intent *intent = &step->intent;
    if (intent->level != HM_LEVELS)
        return;
    bool is_relative = intent->number != 0 && step->game->mode == HM_PLAYER_GUESSES;
    long level = (is_relative ? step->game->difficulty : usual_level(step)) + intent->number;
    intent->level = level < HM_EASY ? HM_EASY : level > HM_EVIL ? HM_EVIL : (hm_difficulty)level;
    intent->is_phrase |= is_relative && step->game->is_phrase;
}

player_guesses_wish player_guesses_wish_of(step *step) {
    const intent *intent = &step->intent;
    player_guesses_settle_level(step);
    player_guesses_wish wish = {intent->level, intent->is_phrase,
                                settings_lives(step, hm_level_of(intent->level)->lives),
                                intent->options.topic};
    if (!wish.topic && !wish.is_phrase && wish.level != HM_EVIL)
        wish.topic = secrets_topic_named(step->world->secrets,
                                         settings_value(step->conversation, STORE_SET_TOPIC));
    return wish;
}

void player_guesses_play(step *step) {
    const intent *intent = &step->intent;
    bool is_plain = intent->level == HM_LEVELS && intent->number == 0 && !intent->options.topic &&
                    !step->conversation->lasting.settings[STORE_SET_LEVEL][0];
    if (settings_refuses_lives(step))
        return;
    if (intent->options.is_race) {
        challenge_race(step);
        return;
    }
    start(step, player_guesses_wish_of(step));
    if (is_plain)
        step_tip(step, "Other levels: `play easy`, `play hard`, `play evil`.");
}

void player_guesses_play_default(step *step) {
    step->intent = (intent){.kind = INTENT_PLAY, .level = HM_LEVELS};
    player_guesses_play(step);
}

void player_guesses_again(step *step) {
    const hm_game *game = step->game;
    if (!hm_game_is_on(game) && challenge_go_on(step))
        return;
    if (step->conversation->match.has_new_settings)
        player_guesses_play_default(step);
    else
        start(step, (player_guesses_wish){game->difficulty, game->is_phrase, game->lives,
                                          secrets_topic_named(step->world->secrets,
                                                              step->conversation->match.topic)});
}

/* The list can be reloaded, so the page too learns its topics from a step. */
void player_guesses_list_topics(step *step) {
    size_t most = step->message->is_brief ? BRIEF_TOPICS_BYTES : TOPICS_BYTES;
    hm_buffer list = HM_BUFFER(TOPICS_BYTES + sizeof(shown));
    const char *names[SECRETS_TOPICS_MAX];
    int count = 0;
    const secrets_topic *topic = NULL;
    for (size_t i = 0; (topic = secrets_topic_at(step->world->secrets, i)); i++)
        if (topic->pools[HM_EVIL].count > 1)
            names[count++] = topic->name;
    for (int i = 0; i < count && list.length < most; i++)
        hm_buffer_printf(&list, "%s%s", i ? ", " : "", show_prose(names[i]).text);
    if (count > 0)
        step_say(step, "My topics: %s. Send `play %s`, for one.", list.text, names[0]);
    else
        step_say(step, "My list has no topic with more than one word.");
    step_give_details(step, "topics", cJSON_CreateStringArray(names, count));
}

void player_guesses_explain_levels(step *step) {
    if (code_is_unknown(step))
        challenge_say_unknown(step);
    else
        step_say(step, "That's not a level, one of my `topics`, or the code of an open challenge.");
    step_tip(step, "The levels are `play easy`, `play moderate`, `play hard` and `play evil`; "
                   "`play phrase` gives a phrase.");
}
