#include "server/chat/read/options.h"

#include <string.h>

/* A topic's name alone asks for a game. Elsewhere it may stand for "word": "give me an animal". */
static const char *in_place_of_topic(const tokens *tokens, const char *text, const char *start,
                                     const char *end, const scene *scene) {
    if (tokens_hold(tokens, M(PLAY) | M(RACE)))
        return "";
    bool is_alone = text_skip_punctuation(text) == start && !*text_skip_punctuation(end);
    if (scene->is_overheard || scene->situation == WHEN_LOST)
        return NULL;
    return is_alone ? "play" : "word";
}

bool options_take(const secrets *secrets, const chat_text *text, const tokens *tokens,
                  const scene *scene, game_options *options, hm_buffer *rest) {
    const char *copied = text->whole;
    bool may_have_topic =
        !(scene->situation & WHEN_PLAYING) || tokens_hold(tokens, M(PLAY) | M(RACE));
    for (const token *each = tokens->all; each < tokens->all + tokens->count; each++) {
        const char *start = each->start;
        const char *end = each->end;
        const char *instead = NULL;
        const secrets_topic *topic = NULL;
        if (start < copied)
            continue;
        if (each->meaning == MEANS_LIVES) {
            options->lives = each->from > 0 ? each->from : -1;
            instead = "";
        } else if (each->meaning == MEANS_RACE) {
            options->is_race = true;
            instead = tokens_hold(tokens, M(PLAY)) ? "" : "play";
        } else if (may_have_topic && each->meaning != MEANS_LEVEL &&
                   (topic = world_topic_at(secrets, start, &end))) {
            instead = in_place_of_topic(tokens, text->whole, start, end, scene);
            options->topic = instead ? topic : NULL;
        }
        if (instead) {
            hm_buffer_printf(rest, "%.*s%s", (int)(start - copied), copied, instead);
            copied = end;
        }
    }
    hm_buffer_add(rest, copied);
    return copied != text->whole;
}
