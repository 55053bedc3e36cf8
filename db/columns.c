#include "db/columns.h"
#include "core/words/alphabets.h"
#include "db/moves.h"

#include <string.h>

static const char *const mode_names[] = {[HM_NO_GAME] = "none",
                                         [HM_BOT_GUESSES] = "bot_guesses",
                                         [HM_PLAYER_GUESSES] = "player_guesses"};

static bool read_mode(hm_mode *mode, const char *name) {
    for (size_t i = 0; i < COUNT_OF(mode_names); i++) {
        if (strcmp(mode_names[i], name) == 0) {
            *mode = (hm_mode)i;
            return true;
        }
    }
    return false;
}

/* A number that is too large is read as 0. */
static int read_int(const char *text) {
    int64_t number = store_number(text);
    return number == (int)number ? (int)number : 0;
}

bool column_read_cells(const hm_alphabet *alphabet, const char *text, size_t length, char *cells,
                       size_t size) {
    hm_buffer read = hm_buffer_over(cells, size);
    if (hm_alphabet_is_english(alphabet)) {
        hm_buffer_add_bytes(&read, text, length);
        return !read.overflowed;
    }
    for (const char *line_end = NULL; (line_end = memchr(text, '\n', length));) {
        hm_fold_in(alphabet, text, (size_t)(line_end - text), &read);
        hm_buffer_add_char(&read, '\n');
        length -= (size_t)(line_end + 1 - text);
        text = line_end + 1;
    }
    return hm_fold_in(alphabet, text, length, &read) == HM_OK && !read.overflowed;
}

static char read_letter(const hm_alphabet *alphabet, const char *text) {
    hm_board board;
    column_read_cells(alphabet, text, strlen(text), board.cells, sizeof board.cells);
    return board.cells[0];
}

/* A row from before a setting was added has fewer fields, so a new one needs no migration. */
static void read_settings(store_setting_value *settings, const char *fields) {
    for (size_t i = 0; *fields && i < STORE_SETTINGS; i++)
        store_read_field(&fields, settings[i], sizeof settings[i]);
}

/* Leaves the text empty if nothing has been set. */
static void write_settings(const store_setting_value *settings, hm_buffer *text) {
    for (size_t i = 0; i < STORE_SETTINGS; i++) {
        hm_buffer_add(text, settings[i]);
        hm_buffer_add_char(text, '\t');
    }
    if (text->length == STORE_SETTINGS)
        hm_buffer_clear(text);
}

const char *column_read(const table_column *column, void *row, const char *text,
                        const hm_alphabet **alphabet) {
    void *member = (char *)row + column->offset;
    switch (column->type) {
    case COLUMN_NUMBER:
        *(int64_t *)member = store_number(text);
        break;
    case COLUMN_INT:
        *(int *)member = read_int(text);
        break;
    case COLUMN_FLAG:
        *(bool *)member = store_number(text) != 0;
        break;
    case COLUMN_TEXT:
        hm_copy(member, column->size, text);
        break;
    case COLUMN_BORROWED:
        *(const char **)member = text;
        break;
    case COLUMN_SETTINGS:
        read_settings(member, text);
        break;
    case COLUMN_MODE:
        return read_mode(member, text) ? NULL : "this version does not have its kind of game";
    case COLUMN_LEVEL:
        *(hm_difficulty *)member = hm_difficulty_named(text);
        return *(hm_difficulty *)member != HM_LEVELS ? NULL
                                                     : "this version does not have its level";
    case COLUMN_STRATEGY:
        /* Only some games need one, so check_game reports a missing strategy. */
        *(const hm_strategy **)member = hm_strategy_named(text);
        break;
    case COLUMN_ALPHABET:
        *alphabet = *(const hm_alphabet **)member = hm_alphabet_named(text);
        return *alphabet ? NULL : "this version does not have its alphabet";
    case COLUMN_LETTER:
        *(char *)member = read_letter(*alphabet, text);
        break;
    case COLUMN_CELLS:
        column_read_cells(*alphabet, text, strlen(text), member, column->size);
        break;
    case COLUMN_BOARD:
        return column_read_cells(*alphabet, text, strlen(text), member, column->size)
                   ? NULL
                   : "its board cannot be read";
    case COLUMN_MOVES:
        return moves_read(member, text) ? NULL : "its moves cannot be read";
    }
    return NULL;
}

engine_value column_write(const table_column *column, const void *row, hm_buffer *scratch,
                          const hm_alphabet **alphabet) {
    const void *member = (const char *)row + column->offset;
    switch (column->type) {
    case COLUMN_NUMBER:
        return NUMBER(*(const int64_t *)member);
    case COLUMN_INT:
        return NUMBER(*(const int *)member);
    case COLUMN_FLAG:
        return NUMBER(*(const bool *)member);
    case COLUMN_TEXT:
        return TEXT(member);
    case COLUMN_BORROWED:
        return TEXT(*(const char *const *)member);
    case COLUMN_SETTINGS:
        write_settings((const store_setting_value *)member, scratch);
        break;
    case COLUMN_MODE:
        return TEXT(mode_names[*(const hm_mode *)member]);
    case COLUMN_LEVEL:
        return TEXT(hm_level_of(*(const hm_difficulty *)member)->name);
    case COLUMN_STRATEGY: {
        const hm_strategy *strategy = *(const hm_strategy *const *)member;
        return TEXT(strategy ? strategy->name : "");
    }
    case COLUMN_ALPHABET:
        /* The library takes NULL for its first alphabet. */
        *alphabet = *(const hm_alphabet *const *)member;
        return TEXT((*alphabet ? *alphabet : hm_alphabet_at(0))->name);
    case COLUMN_LETTER:
        hm_unfold(*alphabet, (char[]){*(const char *)member, '\0'}, scratch);
        break;
    case COLUMN_CELLS:
    case COLUMN_BOARD:
        hm_unfold(*alphabet, member, scratch);
        break;
    case COLUMN_MOVES:
        moves_write(member, scratch);
        break;
    }
    return TEXT(scratch->text);
}
