#include "server/gateways/discord_components.h"
#include "core/array.h"

#include <string.h>

enum { ROW = 1, BUTTON = 2, MENU = 3, TEXT_INPUT = 4, LABEL = 18 };
enum { GREY = 2, ONE_LINE = 1, PARAGRAPH = 2 };
enum {
    ROWS_MAX = 5,
    ROW_BUTTONS = 5,
    MENU_OPTIONS = 25,
    GROUP_BUTTONS_MAX = 20,
    ID_SIZE = 100 + 1
};

static cJSON *add_component(cJSON *list, int type) {
    cJSON *component = json_add_object(list);
    cJSON_AddNumberToObject(component, "type", type);
    return component;
}

static cJSON *add_row(cJSON *rows) {
    return cJSON_AddArrayToObject(add_component(rows, ROW), "components");
}

static void add_id(cJSON *component, const char *data, const char *command) {
    hm_buffer id = HM_BUFFER(ID_SIZE);
    hm_buffer_printf(&id, "%s" DISCORD_ID_MARK "%.*s", data, (int)strcspn(command, " "), command);
    cJSON_AddStringToObject(component, "custom_id", id.text);
}

/* Adds a menu, in which several places can be picked at once. Returns the first key left over. */
static const keyboard_key *add_menu(cJSON *rows, const keyboard_key *first, const keyboard_key *end,
                                    const char *command) {
    cJSON *menu = add_component(add_row(rows), MENU);
    add_id(menu, first->data, command);
    cJSON *options = cJSON_AddArrayToObject(menu, "options");
    const keyboard_key *key = first;
    do {
        cJSON *option = json_add_object(options);
        cJSON_AddStringToObject(option, "label", key->label);
        cJSON_AddStringToObject(option, "value", key->data);
    } while (++key < end && !keyboard_starts_row(key, MENU_OPTIONS));
    hm_buffer range = HM_BUFFER(2 * BUTTON_TEXT_SIZE + 4);
    hm_buffer_printf(&range, "%s - %s", first->label, key[-1].label);
    cJSON_AddStringToObject(menu, "placeholder", range.text);
    cJSON_AddNumberToObject(menu, "min_values", 1);
    cJSON_AddNumberToObject(menu, "max_values",
                            strstr(first->data, "/tap ") ? (double)(key - first) : 1);
    return key;
}

/* Five rows of five do not hold the alphabet, so a large group becomes menus. */
cJSON *discord_components(const keyboard *keyboard, const char *command) {
    cJSON *rows = cJSON_CreateArray();
    cJSON *row = NULL;
    const keyboard_key *end = keyboard->keys + keyboard->count;
    for (const keyboard_key *key = keyboard->keys; key < end;) {
        bool is_menu = key->group_size > GROUP_BUTTONS_MAX;
        if (is_menu || keyboard_starts_row(key, ROW_BUTTONS)) {
            if (cJSON_GetArraySize(rows) == ROWS_MAX)
                break;
            row = is_menu ? NULL : add_row(rows);
        }
        if (is_menu) {
            key = add_menu(rows, key, end, command);
            continue;
        }
        cJSON *button = add_component(row, BUTTON);
        cJSON_AddNumberToObject(button, "style", GREY);
        cJSON_AddStringToObject(button, "label", key->label);
        add_id(button, key++->data, command);
    }
    return rows;
}

static const struct form {
    const char *command, *start, *title, *label;
    int style, most;
} forms[] = {
    {BUTTON_GUESS_FORM, "/guess ", N_("Solve it"), N_("The whole answer"), ONE_LINE, HM_BOARD_MAX},
    {BUTTON_WORD_FORM, "/my word was ", N_("You won"), N_("Your word"), ONE_LINE, HM_BOARD_MAX},
    {BUTTON_CHALLENGE_FORM, "/challenge ", N_("Set a challenge"),
     N_("A secret, or one on each line"), PARAGRAPH, 4000},
};

static const struct form *find_form(const char *text) {
    for (const struct form *form = forms; form < forms + COUNT_OF(forms); form++)
        if (strstr(text, form->command))
            return form;
    return NULL;
}

const char *discord_form_start(const char *command) {
    const struct form *form = find_form(command);
    return form ? form->start : NULL;
}

static const language *language_of_form(const exchange *exchange, const char *after_command) {
    hm_buffer code = HM_BUFFER(STORE_LANGUAGE_SIZE);
    hm_buffer_add_bytes(&code, after_command, strcspn(after_command, DISCORD_ID_MARK));
    return world_for(exchange->service->worlds, code.text)->language;
}

cJSON *discord_form(const exchange *exchange, const char *id) {
    const struct form *form = find_form(id);
    if (!form)
        return NULL;
    /* No row is loaded for a form, so its button says which language it was drawn in. */
    const language *language =
        language_of_form(exchange, strstr(id, form->command) + strlen(form->command));
    cJSON *data = cJSON_CreateObject();
    cJSON_AddStringToObject(data, "custom_id", id);
    cJSON_AddStringToObject(data, "title", catalogue_text(language, form->title));
    cJSON *label = add_component(cJSON_AddArrayToObject(data, "components"), LABEL);
    cJSON_AddStringToObject(label, "label", catalogue_text(language, form->label));
    cJSON *input = cJSON_AddObjectToObject(label, "component");
    cJSON_AddNumberToObject(input, "type", TEXT_INPUT);
    cJSON_AddStringToObject(input, "custom_id", "text");
    cJSON_AddNumberToObject(input, "style", form->style);
    cJSON_AddNumberToObject(input, "max_length", form->most);
    return data;
}
