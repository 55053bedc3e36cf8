#include "server/chat/view/show.h"
#include "server/chat/boards.h"
#include "server/chat/text.h"
#include "server/chat/view/reply.h"

#include <string.h>
#include <utf8proc.h>

static hm_buffer over(shown *result) {
    return hm_buffer_over(result->text, sizeof result->text);
}

shown show_spelt(const hm_alphabet *alphabet, const char *cells, const char *spelling) {
    shown result;
    hm_buffer out = over(&result);
    hm_unfold_capitals(alphabet, cells, hm_alphabet_is_english(alphabet) ? "" : spelling,
                       HM_CELL_BY_CELL, &out);
    return result;
}

shown show_as_spelt(const hm_alphabet *alphabet, const char *cells, const char *spelling) {
    shown result;
    hm_buffer out = over(&result);
    hm_unfold_capitals(alphabet, cells, spelling, HM_JOINED, &out);
    return result;
}

shown show_capitals(const hm_alphabet *alphabet, const char *text) {
    return show_spelt(alphabet, text, "");
}

shown show_small(const hm_alphabet *alphabet, const char *text) {
    shown result;
    hm_buffer out = over(&result);
    hm_unfold(alphabet, text, &out);
    return result;
}

shown show_code(const char *code) {
    return show_capitals(NULL, code);
}

shown show_letter(const hm_alphabet *alphabet, char letter) {
    return show_capitals(alphabet, (char[]){letter, '\0'});
}

shown show_board(const store_match *match, const hm_board *board) {
    const hm_alphabet *alphabet = match->game.alphabet;
    if (match->challenge[0] && hm_board_is_complete(board))
        return show_as_spelt(alphabet, board->cells, match->spelling);
    /* The accents of a word that the bot has only named are not yet sure. */
    return show_spelt(alphabet, board->cells, match->named.cells[0] ? "" : match->spelling);
}

/* Puts spaces between the characters. Given their `cells`, it also numbers the places. */
static shown spread(const char *capitals, const char *cells) {
    shown result;
    hm_buffer out = over(&result);
    size_t place = 0;
    for (const char *at = capitals; *at; at++) {
        bool starts_character = utf8proc_utf8class[(unsigned char)*at] > 0;
        if (starts_character && at > capitals)
            hm_buffer_add_char(&out, ' ');
        if (starts_character && cells && hm_is_place(*cells++))
            hm_buffer_printf(&out, "%zu:", ++place);
        hm_buffer_add_char(&out, *at == ' ' ? (char)'/' : *at);
    }
    return result;
}

shown show_spaced(const char *capitals) {
    return spread(capitals, NULL);
}

shown show_numbered(const hm_alphabet *alphabet, const hm_board *board) {
    return spread(show_capitals(alphabet, board->cells).text, board->cells);
}

static bool reads_back(const hm_alphabet *alphabet, const shown *form, const hm_board *board) {
    hm_buffer folded = HM_BUFFER(sizeof form->text);
    hm_fold_in(alphabet, form->text, strlen(form->text), &folded);
    hm_board read;
    return board_read(folded.text, &read) == BOARD_READ && strcmp(read.cells, board->cells) == 0;
}

shown show_to_type(const hm_alphabet *alphabet, const hm_board *board) {
    shown form = show_capitals(alphabet, board->cells);
    if (!reads_back(alphabet, &form, board))
        form = show_spaced(form.text);
    return reads_back(alphabet, &form, board) ? form : (shown){""};
}

shown show_lengths(const language *language, const hm_board *board) {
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
        hm_buffer_printf(&out, catalogue_text(language, "%s and %zu"), most.text,
                         lengths[words - 1]);
    else
        hm_buffer_add_count(&out, hm_count_places(board->cells, HM_BOARD_MAX));
    return result;
}

shown show_letters(const hm_alphabet *alphabet, hm_letters letters) {
    shown result;
    hm_buffer out = over(&result);
    for (const char *letter = hm_alphabet_cells(alphabet); *letter; letter++) {
        if (hm_letter(*letter) & letters) {
            hm_buffer_add(&out, out.length ? " " : "");
            hm_buffer_add(&out, show_letter(alphabet, *letter).text);
        }
    }
    return result;
}

/* Gives a figure the language's marks in place of English's. */
static shown localised(const language *language, const char *figure) {
    shown result;
    hm_buffer out = over(&result);
    for (const char *at = figure; *at; at++) {
        if (*at == ',' || *at == '.')
            hm_buffer_add(&out, *at == ',' ? language->thousands : language->decimal_mark);
        else
            hm_buffer_add_char(&out, *at);
    }
    return result;
}

shown show_count(const language *language, size_t count) {
    hm_buffer figure = HM_BUFFER(32);
    hm_buffer_add_count(&figure, count);
    return localised(language, figure.text);
}

static shown verbatim(const char *text) {
    shown result;
    hm_buffer out = over(&result);
    hm_buffer_printf(&out, REPLY_VERBATIM "%s" REPLY_VERBATIM, text);
    return result;
}

shown show_secret(const hm_alphabet *alphabet, const char *secret, const char *spelling) {
    shown capitals = show_as_spelt(alphabet, secret, spelling);
    /* Letters, spaces and apostrophes mean nothing to any medium. */
    return secret[strspn(secret, TEXT_LETTERS " '")] ? verbatim(capitals.text) : capitals;
}

static bool is_plain_prose(const char *text) {
    utf8proc_int32_t character = 0;
    for (utf8proc_ssize_t size = 0; *text; text += size) {
        size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        if (size < 0 || (!utf8proc_islower(character) && !strchr("0123456789 ',", *text)))
            return false;
    }
    return true;
}

shown show_prose(const char *text) {
    shown result = verbatim(text);
    if (is_plain_prose(text))
        hm_copy(result.text, sizeof result.text, text);
    return result;
}

shown show_name(const language *language, const blocklist *blocklist, const char *name) {
    shown result = verbatim(name);
    if (!name[0] || blocklist_catches_prose(blocklist, name))
        hm_copy(result.text, sizeof result.text, catalogue_text(language, "Someone"));
    return result;
}

const char *show_full_stop(const char *text) {
    return strchr(".?!", text[strlen(text) - 1]) ? "" : ".";
}

shown show_percentage(const language *language, size_t part, size_t whole) {
    hm_buffer out = HM_BUFFER(16);
    double percent = 100.0 * (double)part / (double)whole;
    if (part == 0 || part == whole)
        hm_buffer_add(&out, part == 0 ? "0%" : "100%");
    else
        hm_buffer_printf(&out, "%.2f%%", percent < 0.01 ? 0.01 : percent > 99.99 ? 99.99 : percent);
    return localised(language, out.text);
}
