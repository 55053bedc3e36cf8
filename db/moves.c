#include "db/moves.h"
#include "db/columns.h"

#include <string.h>

static const char kind_codes[] = {[HM_ANSWER] = 'a', [HM_FIX] = 'f',  [HM_GIVE_UP] = 'q',
                                  [HM_LETTER] = 'l', [HM_WORD] = 'w', [HM_HINT] = 'h'};

void moves_write(const hm_game *game, hm_buffer *text) {
    for (const hm_move *move = game->moves; move < game->moves + game->move_count; move++) {
        hm_buffer_add_char(text, kind_codes[move->kind]);
        hm_unfold(game->alphabet, (char[]){move->letter ? move->letter : '-', '\0'}, text);
        hm_unfold(game->alphabet, move->text.cells, text);
        hm_buffer_add_char(text, '\n');
    }
}

bool moves_read(hm_game *game, const char *text) {
    for (game->move_count = 0; *text; game->move_count++) {
        size_t length = strcspn(text, "\n");
        const char *code = memchr(kind_codes, text[0], sizeof kind_codes);
        char cells[HM_BOARD_MAX + 2];
        if (!code || length < 2 || text[length] != '\n' || game->move_count == HM_MOVES_MAX ||
            !column_read_cells(game->alphabet, text + 1, length - 1, cells, sizeof cells) ||
            !cells[0])
            return false;
        hm_move *move = &game->moves[game->move_count];
        *move = (hm_move){.kind = (hm_move_kind)(code - kind_codes)};
        if (hm_is_letter(cells[0]))
            move->letter = cells[0];
        memcpy(move->text.cells, cells + 1, strlen(cells + 1));
        text += length + 1;
    }
    return true;
}
