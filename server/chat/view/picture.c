#include "server/chat/view/picture.h"
#include "core/array.h"

#include <string.h>

enum { STROKES = HM_BOT_LIVES, WIDTH = 8, HEIGHT = 6 };

/* Beside each row is the stroke that changes each character: "a" is the first, and "z" none. */
typedef struct {
    const char *name;
    bool fades; /* its strokes rub out, and do not draw */
    struct {
        char art[WIDTH + 1];
        char strokes[WIDTH + 1];
    } rows[HEIGHT];
} picture;

// clang-format off
static const picture pictures[] = {
    {"gallows", false, {
        {" +---+",   " deeee"},
        {" |/  |",   " cf  g"},
        {" |   O",   " c   h"},
        {" |  /|\\", " b  jik"},
        {" |  / \\", " a  l m"},
        {"=======",  "aaaaaaa"}}},
    {"flower", true, {
        {"  \\|/",   "  jlg"},
        {" --@--",   " ekmid"},
        {"  /|\\",   "  hzf"},
        {" \\ | /",  " a z b"},
        {"  \\|/",   "  czc"},
        {"=======",  "zzzzzzz"}}},
};
// clang-format on

static void draw(reply *reply, const picture *picture, int strokes) {
    for (size_t row = 0; row < HEIGHT; row++) {
        char line[WIDTH];
        int length = 0;
        for (int column = 0; picture->rows[row].art[column]; column++) {
            char stroke = picture->rows[row].strokes[column];
            bool is_drawn = stroke != ' ' && (stroke - 'a' < strokes) != picture->fades;
            line[column] = is_drawn ? picture->rows[row].art[column] : ' ';
            length = is_drawn ? column + 1 : length;
        }
        if (length > 0)
            reply_add(reply, REPLY_PICTURE, "%.*s", length, line);
    }
}

int picture_strokes(int lives_left, int lives_at_start) {
    return lives_at_start > STROKES ? (lives_at_start - lives_left) * STROKES / lives_at_start
                                    : STROKES - lives_left;
}

void picture_draw(reply *reply, const char *name, int lives_left, int lives_at_start) {
    int strokes = picture_strokes(lives_left, lives_at_start);
    for (const picture *each = pictures; each < pictures + COUNT_OF(pictures); each++) {
        /* Before any miss, the gallows' base alone would look like a second board. */
        bool is_bare = !each->fades && strokes <= 1 && lives_left == lives_at_start;
        if ((name[0] ? strcmp(each->name, name) == 0 : each == pictures) && !is_bare)
            draw(reply, each, strokes);
    }
}
