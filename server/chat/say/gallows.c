#include "server/chat/say/gallows.h"
#include "core/array.h"
#include "server/chat/say/reply.h"

enum { STROKES = HM_BOT_LIVES, WIDTH = 8 };

/* Beside each row, the stroke that draws each of its characters: "a" is the first. */
// clang-format off
static const struct {
    char art[WIDTH + 1];
    char strokes[WIDTH + 1];
} rows[] = {
    {" +---+",   " deeee"},
    {" |/  |",   " cf  g"},
    {" |   O",   " c   h"},
    {" |  /|\\", " b  jik"},
    {" |  / \\", " a  l m"},
    {"=======",  "aaaaaaa"},
};
// clang-format on

void gallows_draw(hm_buffer *reply, int lives_left, int lives_at_start) {
    int drawn = STROKES - lives_left;
    /* Before any miss, the base alone would look like a second board. */
    if (drawn <= 1 && lives_left == lives_at_start)
        return;
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        char line[WIDTH];
        int length = 0;
        for (int column = 0; rows[row].art[column]; column++) {
            char stroke = rows[row].strokes[column];
            bool is_drawn = stroke != ' ' && stroke - 'a' < drawn;
            line[column] = is_drawn ? rows[row].art[column] : ' ';
            length = is_drawn ? column + 1 : length;
        }
        if (length > 0)
            reply_add(reply, REPLY_PICTURE, "%.*s", length, line);
    }
}
