#include "server/chat/play/settings.h"
#include "core/array.h"
#include "db/check.h"
#include "server/chat/read/options.h"
#include "server/chat/say/quote.h"
#include "server/content/blocklist.h"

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

static const struct setting {
    const char *name;
    const char *usual;
    const char *choices[6]; /* each with its other names after it, parted by "|" */
    bool (*read)(const step *step, const char *typed, char *value); /* in place of choices */
    const char *advice;
} settings[STORE_SETTINGS] = {
    [STORE_SET_LEVEL] = {"level",
                         "moderate",
                         {"easy", "moderate|medium|normal", "hard", "evil"},
                         .advice = N_("The level can be easy, moderate, hard or evil.")},
    [STORE_SET_LIVES] = {"lives", "", .read = read_lives,
                         .advice = N_("The lives can be from 1 to 20, or `set lives usual`.")},
    [STORE_SET_TOPIC] = {"topic", "", .read = read_topic,
                         .advice = N_("The topic can be one of `topics`, or `set topic any`.")},
    [STORE_SET_PICTURE] = {"picture",
                           "gallows",
                           {"gallows", "flower|flowers", "none|off"},
                           .advice = N_("The picture can be gallows, flower or none.")},
    [STORE_SET_LANGUAGE] = {"language",
                            "en",
                            {"en|english"},
                            .advice = N_("I play only in English, I'm afraid.")},
    [STORE_SET_TURNS] = {"turns",
                         "off",
                         {"on|yes", "off|no"},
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
    return value[0] ? value : step_text(step, setting == STORE_SET_TOPIC ? N_("any") : N_("usual"));
}

void settings_show(step *step) {
    hm_buffer list = HM_BUFFER(STORE_SETTINGS * 2 * VALUE_SIZE);
    for (store_setting each = 0; each < STORE_SETTINGS; each++)
        hm_buffer_printf(&list, "%s%s %s", each ? ", " : "", settings[each].name,
                         show_prose(shown_value(step, each)).text);
    step_say(step, "Settings: %s.", list.text);
    step_say(step, "Change one between games, like `set level hard`.");
}

static bool read_value(const step *step, const struct setting *setting, const char *typed,
                       char *value) {
    for (const char *const *choice = setting->choices; *choice; choice++)
        if (text_is_any(typed, *choice))
            return hm_copy(value, strcspn(*choice, "|") + 1, *choice), true;
    if (setting->read && setting->read(step, typed, value))
        return true;
    value[0] = '\0';
    return text_is_any(typed, setting->read ? "default|usual|any|none|off" : "default|usual");
}

static const char *skip(const char *text, const char *word) {
    const char *after = text_argument(text, word);
    return after ? after : text;
}

static void change(step *step, store_setting setting, const char *typed) {
    char value[VALUE_SIZE] = "";
    if (!read_value(step, &settings[setting], skip(typed + strspn(typed, " :="), "to"), value)) {
        step_recite(step, settings[setting].advice);
    } else if (hm_game_is_on(step->game)) {
        step_say(step, "Settings change between games, so send that again once this one is over.");
    } else {
        memcpy(step->conversation->lasting.settings[setting], value, VALUE_SIZE);
        step->conversation->has_new_settings |= setting <= STORE_SET_TOPIC;
        step_say(step, "Done: %s %s, from the next game on.", settings[setting].name,
                 show_prose(shown_value(step, setting)).text);
    }
}

/* Its setting, or STORE_SETTINGS. */
static store_setting find_setting(const char *argument, const char **value) {
    store_setting each = 0;
    while (each < STORE_SETTINGS && !(*value = text_after(argument, settings[each].name)))
        each++;
    return each;
}

/* "Set me a word" is not for this, but "set colour red" gets an answer. */
bool settings_set_takes(const char *argument) {
    argument = skip(skip(argument, "the"), "my");
    const char *space = strchr(argument, ' ');
    return find_setting(argument, &(const char *){0}) < STORE_SETTINGS ||
           text_after(argument, "name") ||
           (space && space - argument > 3 && !strchr(space + 1, ' '));
}

void settings_set(step *step) {
    const char *argument = text_argument(step->intent.name, "set");
    argument = argument ? skip(skip(argument, "the"), "my") : "";
    const char *value = NULL;
    store_setting setting = find_setting(argument, &value);
    if (setting < STORE_SETTINGS)
        change(step, setting, value);
    else if (text_after(argument, "name"))
        settings_give_name(step);
    else
        settings_show(step);
}

void settings_give_name(step *step) {
    const char *typed =
        step_typed_after(step, text_after(step->intent.name, "call") ? " me" : "name");
    typed += strncmp(typed, "'s ", 3) == 0 ? 3 : strncmp(typed, "’s ", 5) == 0 ? 5 : 0;
    if (strncasecmp(typed, "is ", 3) == 0 || strncasecmp(typed, "to ", 3) == 0)
        typed += 3;
    char name[STORE_NAME_SIZE] = "";
    quote_name(name, typed);
    if (!name[0]) {
        step_say(step, "Send `name` and then the name to show in a challenge's results.");
    } else if (blocklist_catches_prose(name)) {
        step_say(step, "I'd rather not use that name. Try another.");
    } else {
        memcpy(step->conversation->lasting.name, name, sizeof name);
        memcpy(step->extras->result.name, name, sizeof name);
        step->extras->name_changed = true;
        step_say(step, "In the results you're now %s.",
                 show_name(step->world->catalogue, name).text);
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
