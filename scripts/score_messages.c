/* The program behind scripts/score-messages: prints the score of each set, and of them all. */
#include "tests/unit/support/messages.h"

#include <string.h>

enum { NAME_WIDTH = 14, CELL_WIDTH = 19 };

static void print_share(messages_share share) {
    char cell[64] = "-";
    if (share.of > 0)
        snprintf(cell, sizeof cell, "%zu/%zu %5.1f%%", share.count, share.of,
                 100.0 * (double)share.count / (double)share.of);
    printf("%*s", CELL_WIDTH, cell);
}

static void print_heading(void) {
    printf("%*s%*s%*s%*s%*s%*s\n", NAME_WIDTH, "", CELL_WIDTH, "wrong moves", CELL_WIDTH,
           "right at once", CELL_WIDTH, "4 words or fewer", CELL_WIDTH, "or after one yes",
           CELL_WIDTH, "non-moves asked");
}

static void print_score(const char *name, const messages_score *score) {
    printf("%-*s", NAME_WIDTH, name);
    print_share(score->wrong);
    print_share(score->at_once);
    print_share(score->short_at_once);
    print_share(score->after_yes);
    print_share(score->proposed);
    putchar('\n');
}

static void add_share(messages_share *total, messages_share share) {
    total->count += share.count;
    total->of += share.of;
}

static void add_score(messages_score *total, const messages_score *score) {
    add_share(&total->wrong, score->wrong);
    add_share(&total->at_once, score->at_once);
    add_share(&total->short_at_once, score->short_at_once);
    add_share(&total->after_yes, score->after_yes);
    add_share(&total->proposed, score->proposed);
}

static bool score_files(char **paths, FILE *failures) {
    messages_score total = {0};
    print_heading();
    for (; *paths; paths++) {
        messages_score score = {0};
        if (!messages_score_file(*paths, &score, failures))
            return false;
        print_score(basename(*paths), &score);
        add_score(&total, &score);
    }
    print_score("in all", &total);
    return true;
}

int main(int count, char **arguments) {
    bool is_verbose = count > 1 && strcmp(arguments[1], "-v") == 0;
    char **paths = arguments + 1 + is_verbose;
    if (!*paths || **paths == '-') {
        fputs("Usage: scripts/score-messages [-v] FILE...\n"
              "  -v  also lists each row that fails, with its reply\n",
              stderr);
        return 2;
    }
    bool is_scored = score_files(paths, is_verbose ? stdout : NULL);
    messages_unload();
    return is_scored ? 0 : 1;
}
