#include "server/chat/say/show.h"
#include "server/chat/read/boards.h"
#include "server/chat/read/text.h"
#include "server/chat/say/reply.h"
#include "server/content/blocklist.h"

#include <string.h>

static hm_buffer over(shown *result) {
    return hm_buffer_over(result->text, sizeof result->text);
}

shown show_capitals(const char *text) {
    shown result;
    hm_buffer out = over(&result);
    for (; *text; text++)
        hm_buffer_add_char(&out, show_letter(*text));
    return result;
}

static shown show_cells(const hm_board *board, bool is_numbered) {
    shown result;
    hm_buffer out = over(&result);
    size_t place = 0;
    for (const char *cell = board->cells; *cell; cell++) {
        if (cell > board->cells)
            hm_buffer_add_char(&out, ' ');
        if (is_numbered && hm_is_place(*cell))
            hm_buffer_printf(&out, "%zu:", ++place);
        hm_buffer_add_char(&out, *cell == ' ' ? (char)'/' : show_letter(*cell));
    }
    return result;
}

shown show_spaced(const hm_board *board) {
    return show_cells(board, false);
}

shown show_numbered(const hm_board *board) {
    return show_cells(board, true);
}

static bool reads_back(const shown *form, const hm_board *board) {
    hm_buffer folded = HM_BUFFER(sizeof form->text);
    hm_fold(form->text, strlen(form->text), &folded);
    hm_board read;
    return board_read(folded.text, &read) == BOARD_READ && strcmp(read.cells, board->cells) == 0;
}

shown show_to_type(const hm_board *board) {
    shown form = show_capitals(board->cells);
    if (!reads_back(&form, board))
        form = show_spaced(board);
    return reads_back(&form, board) ? form : (shown){""};
}

shown show_lengths(const catalogue *catalogue, const hm_board *board) {
    size_t lengths[HM_BOARD_MAX];
    size_t words = 0;
    for (const char *word = board->cells; *word; word += strspn(word, " ")) {
        size_t cells = strcspn(word, " ");
        lengths[words] = hm_count_places(word, cells);
        words += lengths[words] > 0;
        word += cells;
    }
    hm_buffer most = HM_BUFFER(sizeof(shown));
    for (size_t i = 0; i + 1 < words; i++)
        hm_buffer_printf(&most, "%s%zu", i ? ", " : "", lengths[i]);
    shown result;
    hm_buffer out = over(&result);
    if (words > 1)
        hm_buffer_printf(&out, catalogue_text(catalogue, "%s and %zu"), most.text,
                         lengths[words - 1]);
    else
        hm_buffer_add_count(&out, hm_count_places(board->cells, HM_BOARD_MAX));
    return result;
}

shown show_letters(hm_letters letters) {
    shown result;
    hm_buffer out = over(&result);
    for (int letter = 0; letter < HM_ALPHABET; letter++)
        if (letters >> letter & 1U)
            hm_buffer_printf(&out, "%s%c", out.length ? " " : "", 'A' + letter);
    return result;
}

shown show_count(size_t count) {
    shown result;
    hm_buffer out = over(&result);
    hm_buffer_add_count(&out, count);
    return result;
}

static shown verbatim(const char *text) {
    shown result;
    hm_buffer out = over(&result);
    hm_buffer_printf(&out, REPLY_VERBATIM "%s" REPLY_VERBATIM, text);
    return result;
}

shown show_word(const char *word) {
    /* Letters, spaces and apostrophes mean nothing to any medium. */
    bool is_plain = word[strspn(word, TEXT_LETTERS " '")] == '\0';
    return is_plain ? show_capitals(word) : verbatim(show_capitals(word).text);
}

shown show_prose(const char *text) {
    shown result = verbatim(text);
    if (text[strspn(text, TEXT_LETTERS "0123456789 ',")] == '\0')
        hm_copy(result.text, sizeof result.text, text);
    return result;
}

shown show_name(const catalogue *catalogue, const char *name) {
    shown result = verbatim(name);
    if (!name[0] || blocklist_catches_prose(name))
        hm_copy(result.text, sizeof result.text, catalogue_text(catalogue, "Someone"));
    return result;
}

const char *show_full_stop(const char *text) {
    return strchr(".?!", text[strlen(text) - 1]) ? "" : ".";
}

shown show_percentage(size_t part, size_t whole) {
    shown result;
    hm_buffer out = over(&result);
    double percent = 100.0 * (double)part / (double)whole;
    if (part == 0 || part == whole)
        hm_buffer_add(&out, part == 0 ? "0%" : "100%");
    else
        hm_buffer_printf(&out, "%.2f%%", percent < 0.01 ? 0.01 : percent > 99.99 ? 99.99 : percent);
    return result;
}
