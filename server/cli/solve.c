#include "server/chat/boards.h"
#include "server/chat/text.h"
#include "server/chat/view/show.h"
#include "server/cli/load.h"
#include "server/content/blocklist.h"
#include "server/content/readings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MISSED, STRATEGY, LIVES, DICTIONARY, ALL };
enum { WORDS_SHOWN = 40 };

typedef struct {
    const char *const *words;
    const blocklist *blocklist;
    size_t left;
} printer;

static void print_word(void *context, size_t index) {
    printer *printer = context;
    if (printer->left > 0) {
        printer->left--;
        const char *word = printer->words[index];
        puts(blocklist_catches(printer->blocklist, word)
                 ? "(a blocked word)"
                 : show_small(printer->blocklist->alphabet, word).text);
    }
}

static void print_readings(const blocklist *blocklist, const hm_solver *solver,
                           const hm_position *position) {
    readings readings;
    readings_find(&readings, blocklist, solver, position, "");
    for (size_t at = 0; at < readings.count;) {
        printf("Word %zu: ", readings.all[at].place + 1);
        hm_buffer list = HM_BUFFER(READINGS_LIST_SIZE);
        readings_list(&readings, &at, "an unknown word", &list);
        puts(list.text);
    }
}

static void solve(const blocklist *blocklist, const hm_solver *solver, const hm_strategy *strategy,
                  const hm_position *position, bool shows_all) {
    const hm_dictionary *dictionary = hm_solver_dictionary(solver);
    size_t fitting = hm_dictionary_fitting_once(dictionary, position, NULL, NULL);
    printf("Next guess: %s\n",
           show_letter(blocklist->alphabet, strategy->guess(solver, position).letter).text);
    if (strategy->weighs_readings)
        print_readings(blocklist, solver, position);
    printf("%s %s%s\n", show_count(language_english, fitting).text,
           fitting == 1 ? "word fits" : "words fit", fitting ? ":" : ".");
    printer printer = {hm_dictionary_words(dictionary), blocklist,
                       shows_all ? fitting : WORDS_SHOWN};
    hm_dictionary_fitting_once(dictionary, position, print_word, &printer);
    if (!shows_all && fitting > WORDS_SHOWN)
        printf("... and %s more (--all lists them)\n",
               show_count(language_english, fitting - WORDS_SHOWN).text);
}

/* Returns what is wrong with the position, or NULL. */
static const char *read_position(const hm_alphabet *alphabet, const char *board, const char *missed,
                                 int lives, hm_position *position) {
    chat_text text;
    text_read(&text, alphabet, board);
    if (!hm_is_utf8(board, strlen(board)) || board_read(text.whole, &position->board) != BOARD_READ)
        return "the board must be up to 80 characters, with _ for a blank, such as '_a__'";
    if (hm_board_is_complete(&position->board))
        return "the board has no blank";
    if (hm_letters_in(position->board.cells) & ~text.own_letters)
        return "the board has a letter that is not in the alphabet";
    text_read(&text, alphabet, missed);
    hm_letters misses = hm_letters_in(text.whole);
    hm_letters hits = hm_letters_in(position->board.cells);
    if (text.whole[strspn(text.whole, TEXT_LETTERS ", ")] || (misses & ~text.own_letters))
        return "the missed letters must be letters, such as 'est'";
    if (misses & hits)
        return "a missed letter is on the board";
    position->guessed = hits | misses;
    position->lives = lives - hm_letters_count(misses);
    if (position->lives <= 0)
        return "those misses leave no life: the game is over";
    return position->guessed == hm_alphabet_letters(alphabet) ? "every letter has been guessed"
                                                              : NULL;
}

static exit_status run(const cli_arguments *arguments) {
    const char *missed = arguments->values[MISSED];
    if (arguments->operand_count < 1 || arguments->operand_count > (missed ? 1 : 2))
        return cli_misuse(arguments, "give one board, in quotes if it has spaces, then any misses");
    if (arguments->operand_count == 2)
        missed = arguments->operands[1];
    long lives = 0;
    const hm_strategy *strategy = NULL;
    if (!cli_number(arguments, LIVES, 1, HM_ALPHABET, &lives) ||
        !cli_strategy(arguments, STRATEGY, &strategy))
        return EXIT_USAGE;
    hm_position position;
    const char *problem = read_position(arguments->alphabet, arguments->operands[0],
                                        missed ? missed : "", (int)lives, &position);
    if (problem)
        return cli_misuse(arguments, "%s", problem);

    hm_list list;
    loaded_solver loaded = {0};
    const char *path = arguments->values[DICTIONARY];
    bool is_loaded = load_list(arguments, path, &list) && load_solver(&list, path, &loaded) &&
                     load_plan(&loaded, strategy, (int)lives);
    blocklist blocklist = blocklist_of(arguments->language, arguments->alphabet);
    if (!blocklist.words)
        cli_fail("%s", hm_status_text(HM_NO_MEMORY));
    is_loaded = is_loaded && blocklist.words;
    if (is_loaded)
        solve(&blocklist, loaded.solver, strategy, &position, arguments->values[ALL] != NULL);
    free(blocklist.words);
    load_free_solver(&loaded);
    hm_list_free(&list);
    return is_loaded ? EXIT_DONE : EXIT_FAILED;
}

const subcommand solve_subcommand = {
    .name = "solve",
    .summary = "Give the next guess for one position, and the words that fit",
    .operands = "BOARD [MISSED]",
    .details =
        "For example: hangbot solve _a__ eslrt\nPut -- before a board that starts with a dash.",
    .options =
        {
            [MISSED] = {"missed", "LETTERS", "another way to give the missed letters", NULL},
            [STRATEGY] = {"strategy", "NAME", "the strategy to ask", "classic"},
            [LIVES] = {"lives", "N", "the lives at the start of the game", "13"},
            [DICTIONARY] = DICTIONARY_OPTION,
            [ALL] = {"all", NULL, "list every word that fits", NULL},
        },
    .reads_lists = true,
    .has_language = true,
    .run = run,
};
