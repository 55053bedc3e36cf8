#include "server/chat/world.h"
#include "server/chat/match.h"
#include "server/chat/read/grammar.h"
#include "server/chat/text.h"

#include <stdlib.h>
#include <string.h>

bool world_open(chat_world *world, const hm_list *own_secrets, hm_buffer *error) {
    const language *language = world->language;
    world->grammar = grammar_new(language, world->alphabet, error);
    if (!world->grammar)
        return false;
    world->blocklist = blocklist_of(language, world->alphabet);
    world->remarks = remarks_shipped(language);
    world->secrets = secrets_new(language, own_secrets);
    world->odds = odds_new(world->solver);
    if (world->blocklist.words && world->remarks && world->secrets && world->odds)
        return true;
    hm_buffer_add(error, hm_status_text(HM_NO_MEMORY));
    return false;
}

void world_close(chat_world *world) {
    spellings_free(world->spellings);
    odds_free(world->odds);
    secrets_free(world->secrets);
    remarks_free(world->remarks);
    free(world->blocklist.words);
    grammar_free(world->grammar);
}

const hm_strategy *world_strategy(const chat_world *world, const store_player *player) {
    const hm_strategy *chosen = hm_strategy_named(player->strategy);
    return chosen ? chosen : world->strategy;
}

static const chat_world *find(const chat_world *world, const char *code, size_t length) {
    while (world && (strlen(world->language->code) != length ||
                     strncasecmp(world->language->code, code, length) != 0))
        world = world->next;
    return world;
}

const chat_world *world_for(const chat_world *worlds, const char *languages) {
    const chat_world *best = worlds;
    double most = 0;
    for (const char *tag = languages; *(tag += strspn(tag, ", ")); tag += strcspn(tag, ",")) {
        const chat_world *world = find(worlds, tag, strcspn(tag, "-_;, "));
        const char *weight = tag + strcspn(tag, "=,");
        double quality = *weight == '=' ? strtod(weight + 1, NULL) : 1;
        if (world && quality > most) {
            best = world;
            most = quality;
        }
    }
    return best;
}

const chat_world *world_of_stored(const chat_world *worlds, const char *language,
                                  const hm_alphabet *alphabet) {
    const char *code = language[0] ? language : language_english->code;
    const chat_world *world = find(worlds, code, strlen(code));
    bool has_alphabet =
        world && (alphabet ? world->alphabet == alphabet : hm_alphabet_is_english(world->alphabet));
    return has_alphabet ? world : NULL;
}

const chat_world *world_wanted(const chat_world *worlds, const store_conversation *conversation,
                               const char *languages) {
    const char *chosen = conversation->lasting.settings[STORE_SET_LANGUAGE];
    const chat_world *world = find(worlds, chosen, strlen(chosen));
    return world ? world : world_for(worlds, languages);
}

const chat_world *world_current(const chat_world *worlds, const store_conversation *conversation,
                                const char *languages) {
    if (!worlds->next)
        return worlds;
    const store_match *match = &conversation->match;
    bool has_sequel = match->awaits_word || match_has_next(match);
    bool is_open = hm_game_is_on(&match->game) || (has_sequel && !match->new_settings);
    const chat_world *world =
        is_open ? world_of_stored(worlds, match->language, match->game.alphabet) : NULL;
    return world ? world : world_wanted(worlds, conversation, languages);
}

const secrets_topic *world_topic_at(const secrets *secrets, const char *text, const char **end) {
    const secrets_topic *longest = NULL;
    const secrets_topic *topic = NULL;
    *end = text;
    for (size_t i = 0; (topic = secrets_topic_at(secrets, i)); i++) {
        for (const char *name = topic->names; *name; name += *name == '|') {
            const char *after = *name == *text ? text_after(text, name) : NULL;
            if (after && after > *end && !text_is_digit(*after)) {
                *end = after;
                longest = topic;
            }
            name += strcspn(name, "|");
        }
    }
    return longest;
}
