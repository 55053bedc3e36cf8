#include "server/chat/people/settings.h"
#include "db/check.h"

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
    const secrets_topic *topic = world_topic_at(step->world->secrets, typed, &end);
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

static bool read_timezone(const step *step, const char *typed, char *value) {
    (void)step;
    int offset = 0;
    if (!timezone_read(typed, &offset))
        return false;
    hm_buffer text = hm_buffer_over(value, VALUE_SIZE);
    timezone_write(&text, offset);
    return true;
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
    bool shapes_games; /* so `again` follows a change to it */
} settings[STORE_SETTINGS] = {
    [STORE_SET_LEVEL] =
        {N_("level"),
         "moderate",
         {{"easy", NULL}, {"moderate", "medium|normal"}, {"hard", NULL}, {"evil", NULL}},
         .advice = N_("The level can be easy, moderate, hard or evil."),
         .shapes_games = true},
    [STORE_SET_LIVES] = {N_("lives"), "", .read = read_lives,
                         .advice = N_("The lives can be from 1 to 20, or `set lives usual`."),
                         .shapes_games = true},
    [STORE_SET_TOPIC] = {N_("topic"), "", .read = read_topic,
                         .advice = N_("The topic can be one of `topics`, or `set topic any`."),
                         .shapes_games = true},
    [STORE_SET_PICTURE] = {N_("picture"),
                           "gallows",
                           {{N_("gallows"), NULL}, {N_("flower"), "flowers"}, {N_("none"), "off"}},
                           .advice = N_("The picture can be gallows, flower or none.")},
    [STORE_SET_LANGUAGE] = {N_("language"), "", .read = read_language, .shapes_games = true},
    [STORE_SET_TURNS] = {N_("turns"),
                         "off",
                         {{N_("on"), "yes"}, {N_("off"), "no"}},
                         .advice = N_("Turns can be on or off.")},
    [STORE_SET_TIMEZONE] =
        {N_("timezone"), "", .read = read_timezone,
         .advice =
             N_("Give your offset from UTC, like `set timezone UTC-6` or `set timezone +5:30`.")},
};

const char *settings_name_of(store_setting setting) {
    return settings[setting].name;
}

const char *settings_value(const store_conversation *conversation, store_setting setting) {
    const char *value = conversation->lasting.settings[setting];
    return value[0] ? value : settings[setting].usual;
}

static shown shown_zone(const step *step) {
    shown zone;
    hm_buffer text = hm_buffer_over(zone.text, sizeof zone.text);
    timezone_write(&text, step_timezone(step));
    return zone;
}

static const char *shown_value(const step *step, store_setting setting) {
    const char *value = settings_value(step->conversation, setting);
    if (setting == STORE_SET_LANGUAGE)
        return step_world_wanted(step)->language->name;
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
                         each == STORE_SET_TIMEZONE ? shown_zone(step).text
                                                    : show_prose(shown_value(step, each)).text);
    step_say(step, "Settings: %s.", list.text);
    step_say(step, "Change one between games, like `set level hard`.");
}

/* Whether folded text is this English word or its translation. */
static bool is_word(const step *step, const char *text, const char *english) {
    const char *own = step_text(step, english);
    hm_buffer folded = HM_BUFFER(2 * VALUE_SIZE);
    language_fold(step->alphabet, own, strlen(own), &folded);
    return text_is(text, folded.text) || text_is(text, english);
}

void settings_say_languages(step *step) {
    if (!step->worlds->next) {
        reply_add(step->reply, REPLY_SENTENCE, "I play only in English, I'm afraid.");
        return;
    }
    hm_buffer names = HM_BUFFER(LANGUAGES_MAX * 32);
    for (const chat_world *world = step->worlds; world; world = world->next)
        hm_buffer_printf(&names, "%s%s", names.length ? ", " : "", world->language->name);
    step_say(step, "My languages are %s. Send `set language` and one of them.", names.text);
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

static void change(step *step, store_setting setting) {
    char value[VALUE_SIZE] = "";
    if (!read_value(step, &settings[setting], step->command.board.cells, value)) {
        if (setting == STORE_SET_LANGUAGE)
            settings_say_languages(step);
        else
            step_recite(step, settings[setting].advice);
        step->is_misunderstood = true;
    } else if (setting == STORE_SET_TIMEZONE) {
        memcpy(step->conversation->lasting.settings[setting], value, VALUE_SIZE);
        step_say(step, "Done. The daily word now turns at midnight %s.", shown_zone(step).text);
    } else if (step->is_on && setting != STORE_SET_LANGUAGE) {
        step_say(step, "Settings change between games, so send that again once this one is over.");
    } else {
        memcpy(step->conversation->lasting.settings[setting], value, VALUE_SIZE);
        if (settings[setting].shapes_games)
            step->match->new_settings |= 1 << setting;
        step_enter(step, world_current(step->worlds, step->conversation, step->languages));
        step_say(step, "Done: %s %s, from the next game on.",
                 step_text(step, settings[setting].name),
                 show_prose(shown_value(step, setting)).text);
    }
}

void settings_set(step *step) {
    for (store_setting setting = 0; setting < STORE_SETTINGS; setting++) {
        if (is_word(step, step->command.name, settings[setting].name)) {
            change(step, setting);
            return;
        }
    }
    step->is_misunderstood = true;
    settings_show(step);
}

int settings_lives(const step *step, int usual) {
    const char *value = settings_value(step->conversation, STORE_SET_LIVES);
    long asked = step->command.lives;
    long lives = asked ? asked : text_read_number(&value);
    return check_lives(lives) ? (int)lives : usual;
}

bool settings_refuses_lives(step *step) {
    long lives = step->command.lives;
    if (lives == 0 || check_lives(lives))
        return false;
    step_say(step, "A game can have from 1 to %d lives.", CHECK_LIVES_MAX);
    return true;
}
