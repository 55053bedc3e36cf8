#include "db/moves.h"

#include <string.h>

static const char kind_codes[] = {[HM_ANSWER] = 'a', [HM_FIX] = 'f',  [HM_GIVE_UP] = 'q',
                                  [HM_LETTER] = 'l', [HM_WORD] = 'w', [HM_HINT] = 'h'};

void moves_write(const hm_game *game, hm_buffer *text) {
    for (const hm_move *move = game->moves; move < game->moves + game->move_count; move++) {
        hm_buffer_add_bytes(text,
                            (char[]){kind_codes[move->kind], move->letter ? move->letter : '-'}, 2);
        hm_buffer_add(text, move->text.cells);
        hm_buffer_add_char(text, '\n');
    }
}

bool moves_read(hm_game *game, const char *text) {
    for (game->move_count = 0; *text; game->move_count++) {
        size_t length = strcspn(text, "\n");
        const char *code = memchr(kind_codes, text[0], sizeof kind_codes);
        if (!code || length < 2 || length - 2 > HM_BOARD_MAX || text[length] != '\n' ||
            game->move_count == HM_MOVES_MAX)
            return false;
        hm_move *move = &game->moves[game->move_count];
        *move = (hm_move){.kind = (hm_move_kind)(code - kind_codes)};
        if (hm_is_letter(text[1]))
            move->letter = text[1];
        memcpy(move->text.cells, text + 2, length - 2);
        text += length + 1;
    }
    return true;
}
