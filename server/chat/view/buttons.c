#include "server/chat/view/buttons.h"
#include "server/chat/read/spelt.h"

#include <stdlib.h>
#include <string.h>

void buttons_add(hm_buffer *group, const char *label, const char *command) {
    if (group->length > 0)
        hm_buffer_add_char(group, '|');
    hm_buffer_add(group, label);
    if (strcmp(label, command) != 0)
        hm_buffer_printf(group, "\t%s", command);
}

static bool find_group(const hm_buffer *reply, button *button) {
    if (button->next) {
        button->group++;
    } else {
        reply_part turn = reply_find(reply, REPLY_TURN);
        button->turn = turn.text ? strtoll(turn.text, NULL, 10) : 0;
    }
    do
        if (!reply_next(reply, &button->part))
            return false;
    while (button->part.kind != REPLY_BUTTONS);
    button->next = button->part.text;
    return true;
}

bool buttons_next(const hm_buffer *reply, button *button) {
    bool is_in_group = button->next && button->next < button->part.text + button->part.length;
    if (!is_in_group && !find_group(reply, button))
        return false;
    const char *label = button->next;
    size_t label_length = strcspn(label, "\t|\n");
    const char *command = label[label_length] == '\t' ? label + label_length + 1 : label;
    size_t command_length = strcspn(command, "|\n");
    hm_buffer out = hm_buffer_over(button->label, sizeof button->label);
    hm_buffer_add_bytes(&out, label, label_length);
    out = hm_buffer_over(button->command, sizeof button->command);
    hm_buffer_add_char(&out, '/');
    hm_buffer_add_bytes(&out, command, command_length);
    button->next = command + command_length + 1;
    return true;
}

const char *button_as_typed(const button *button, const hm_game *game) {
    hm_position position = hm_game_position(game);
    hm_board word;
    bool could_be_word = spelt_read(button->label, &position.board, &word) && word.cells[1];
    bool is_translated = strcmp(button->label, button->command + 1) != 0;
    return could_be_word || is_translated ? button->command : button->label;
}
