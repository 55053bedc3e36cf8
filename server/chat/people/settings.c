#include "server/chat/people/settings.h"
#include "core/array.h"
#include "db/check.h"
#include "server/chat/games/talk.h"
#include "server/chat/quote.h"
#include "server/chat/read/options.h"

#include <string.h>

enum { VALUE_SIZE = HM_CATEGORY_MAX + 1 };

static bool read_lives(const step *step, const char *typed, char *value) {
    (void)step;
    long lives = text_read_number(&typed);
    hm_buffer text = hm_buffer_over(value, VALUE_SIZE);
    hm_buffer_printf(&text, "%ld", lives);
    return check_lives(lives) && (*typed == '\0' || strcmp(typed, ".") == 0);
}

static bool read_topic(const step *step, const char *typed, char *value) {
    const char *end = NULL;
    const secrets_topic *topic = options_topic_at(step->world->secrets, typed, &end);
    return topic && !*text_skip_punctuation(end) && hm_copy(value, VALUE_SIZE, topic->name);
}

static bool read_language(const step *step, const char *typed, char *value) {
    for (const chat_world *world = step->worlds; world; world = world->next) {
        const language *each = world->language;
        hm_buffer names = HM_BUFFER(256);
        hm_buffer folded = HM_BUFFER(256);
        hm_buffer_printf(&names, "%s|%s|%s", each->code, each->name, each->other_names);
        language_fold(step->alphabet, names.text, names.length, &folded);
        if (text_is_any(typed, folded.text))
            return hm_copy(value, VALUE_SIZE, each->code);
    }
    return false;
}

/* Names and values are read in English, and as the catalogue has them. */
static const struct setting {
    const char *name;
    const char *usual;
    struct {
        const char *value, *other_names; /* parted by "|" */
    } choices[5];
    bool (*read)(const step *step, const char *typed, char *value); /* in place of choices */
    const char *advice;
} settings[STORE_SETTINGS] = {
    [STORE_SET_LEVEL] =
        {N_("level"),
         "moderate",
         {{"easy", NULL}, {"moderate", "medium|normal"}, {"hard", NULL}, {"evil", NULL}},
         .advice = N_("The level can be easy, moderate, hard or evil.")},
    [STORE_SET_LIVES] = {N_("lives"), "", .read = read_lives,
                         .advice = N_("The lives can be from 1 to 20, or `set lives usual`.")},
    [STORE_SET_TOPIC] = {N_("topic"), "", .read = read_topic,
                         .advice = N_("The topic can be one of `topics`, or `set topic any`.")},
    [STORE_SET_PICTURE] = {N_("picture"),
                           "gallows",
                           {{N_("gallows"), NULL}, {N_("flower"), "flowers"}, {N_("none"), "off"}},
                           .advice = N_("The picture can be gallows, flower or none.")},
    [STORE_SET_LANGUAGE] = {N_("language"), "", .read = read_language},
    [STORE_SET_TURNS] = {N_("turns"),
                         "off",
                         {{N_("on"), "yes"}, {N_("off"), "no"}},
                         .advice = N_("Turns can be on or off.")},
};

const char *settings_name_of(store_setting setting) {
    return settings[setting].name;
}

const char *settings_value(const store_conversation *conversation, store_setting setting) {
    const char *value = conversation->lasting.settings[setting];
    return value[0] ? value : settings[setting].usual;
}

static const char *shown_value(const step *step, store_setting setting) {
    const char *value = settings_value(step->conversation, setting);
    if (setting == STORE_SET_LANGUAGE)
        return world_wanted(step->worlds, step->conversation, step->message->languages)
            ->language->name;
    /* A topic counts only in the language, and the list, that has it. */
    if (setting == STORE_SET_TOPIC && !secrets_topic_named(step->world->secrets, value))
        return step_text(step, N_("any"));
    if (!value[0])
        return step_text(step, N_("usual"));
    return settings[setting].read ? value : step_text(step, value);
}

void settings_show(step *step) {
    hm_buffer list = HM_BUFFER(STORE_SETTINGS * 2 * VALUE_SIZE);
    for (store_setting each = 0; each < STORE_SETTINGS; each++)
        hm_buffer_printf(&list, "%s%s %s", each ? ", " : "", step_text(step, settings[each].name),
                         show_prose(shown_value(step, each)).text);
    step_say(step, "Settings: %s.", list.text);
    step_say(step, "Change one between games, like `set level hard`.");
}

static bool is_word(const step *step, const char *typed, const char *english) {
    const char *rest = step_after_word(step, typed, english);
    return rest && !*text_skip_punctuation(rest);
}

static bool read_value(const step *step, const struct setting *setting, const char *typed,
                       char *value) {
    for (size_t i = 0; setting->choices[i].value; i++) {
        const char *others = setting->choices[i].other_names;
        if (is_word(step, typed, setting->choices[i].value) ||
            (others && text_is_any(typed, others)))
            return hm_copy(value, VALUE_SIZE, setting->choices[i].value);
    }
    if (setting->read && setting->read(step, typed, value))
        return true;
    value[0] = '\0';
    return text_is(typed, "default") || is_word(step, typed, "usual") ||
           (setting->read && (is_word(step, typed, "any") || text_is_any(typed, "none|off")));
}

static const char *skip(const char *text, const char *word) {
    const char *after = text_argument(text, word);
    return after ? after : text;
}

static void change(step *step, store_setting setting, const char *typed) {
    char value[VALUE_SIZE] = "";
    if (!read_value(step, &settings[setting], skip(typed + strspn(typed, " :="), "to"), value)) {
        if (setting == STORE_SET_LANGUAGE)
            talk_languages(step);
        else
            step_recite(step, settings[setting].advice);
        step_mark_misunderstood(step);
    } else if (hm_game_is_on(step->game) && setting != STORE_SET_LANGUAGE) {
        step_say(step, "Settings change between games, so send that again once this one is over.");
    } else {
        memcpy(step->conversation->lasting.settings[setting], value, VALUE_SIZE);
        step->conversation->match.has_new_settings |=
            setting <= STORE_SET_TOPIC || setting == STORE_SET_LANGUAGE;
        step_enter(step, world_current(step->worlds, step->conversation, step->message->languages));
        step_say(step, "Done: %s %s, from the next game on.",
                 step_text(step, settings[setting].name),
                 show_prose(shown_value(step, setting)).text);
    }
}

/* "Set me a word" is not for this, but "set colour red" gets an answer. */
bool settings_set_takes(const char *argument) {
    argument = skip(skip(argument, "the"), "my");
    const char *space = strchr(argument, ' ');
    for (store_setting each = 0; each < STORE_SETTINGS; each++)
        if (text_after(argument, settings[each].name))
            return true;
    return text_after(argument, "name") ||
           (space && space - argument > 3 && !strchr(space + 1, ' '));
}

void settings_set(step *step) {
    const char *argument = text_argument(step->intent.name, "set");
    argument = argument ? skip(skip(argument, "the"), "my") : "";
    const char *value = NULL;
    store_setting setting = 0;
    while (setting < STORE_SETTINGS &&
           !(value = step_after_word(step, argument, settings[setting].name)))
        setting++;
    if (setting < STORE_SETTINGS)
        change(step, setting, value);
    else if (text_after(argument, "name"))
        settings_give_name(step);
    else
        settings_show(step);
    if (setting == STORE_SETTINGS && argument[0] && !text_after(argument, "name"))
        step_mark_misunderstood(step);
}

void settings_give_name(step *step) {
    hm_buffer after = HM_BUFFER(TEXT_SIZE);
    step_add_typed_after(step, text_after(step->intent.name, "call") ? "call me" : "name", &after);
    const char *typed = after.text;
    typed += strncmp(typed, "'s ", 3) == 0 ? 3 : strncmp(typed, "’s ", 5) == 0 ? 5 : 0;
    if (strncasecmp(typed, "is ", 3) == 0 || strncasecmp(typed, "to ", 3) == 0)
        typed += 3;
    char name[STORE_NAME_SIZE] = "";
    quote_name(name, typed);
    if (!name[0]) {
        step_say(step, "Send `name` and then the name to show in a challenge's results.");
    } else if (blocklist_catches_prose(&step->world->blocklist, name)) {
        step_say(step, "I'd rather not use that name. Try another.");
    } else if (step_is_in_room(step) && text_after(step->intent.name, "set")) {
        store_lasting *room = &step->conversation->lasting;
        memcpy(room->name, name, sizeof name);
        hm_copy(room->named_by, sizeof room->named_by, step->message->player);
        step->extras->renames_room = true;
        step_say(step, "In the results this room is now %s.",
                 show_name(step->world->language, &step->world->blocklist, name).text);
    } else {
        memcpy(step->player->name, name, sizeof name);
        step->extras->renames_sender = true;
        step_say(step, "In the results you're now %s.",
                 show_name(step->world->language, &step->world->blocklist, name).text);
    }
}

int settings_lives(const step *step, int usual) {
    const char *value = settings_value(step->conversation, STORE_SET_LIVES);
    long asked = step->intent.options.lives;
    long lives = asked ? asked : text_read_number(&value);
    return check_lives(lives) ? (int)lives : usual;
}

bool settings_refuses_lives(step *step) {
    long lives = step->intent.options.lives;
    if (lives == 0 || check_lives(lives))
        return false;
    step_say(step, "A game can have from 1 to %d lives.", CHECK_LIVES_MAX);
    return true;
}
