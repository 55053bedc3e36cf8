#include "tests/unit/support/messages.h"
#include "server/cli/load.h"
#include "tests/unit/support/table.h"

#include <errno.h>

enum { SHORT_WORDS = 4, MOVE_SIZE = 4 * HM_BOARD_MAX + 16 };

/* ---- Languages and situations ---------------------------------------------------------------- */

/* What the sets of a language assume, and the table at which they are played. */
typedef struct {
    const char *code;
    const char *secret;
    const char *questions; /* the bot's first two letters */

    table *table; /* NULL until it is needed */
    loaded_solver loaded;
    hm_list secrets;
} setting;

static setting settings[] = {
    {"en", "walrus", .questions = "er"},
    {"fr", "tortue", .questions = "ea"},
    {"de", "spinne", .questions = "et"},
    {"es", "conejo", .questions = "ao"},
};

/* The language's whole dictionary, since the reader asks it what is a word; but no plan. */
static bool load(setting *setting) {
    const language *language = language_named(setting->code);
    const hm_alphabet *alphabet = hm_alphabet_named(setting->code);
    hm_list words;
    bool is_loaded =
        load_list(&(cli_arguments){.language = language, .alphabet = alphabet}, NULL, &words) &&
        load_solver(&words, NULL, &setting->loaded);
    hm_list_free(&words);
    if (!is_loaded)
        return false;
    assert_int_equal(hm_list_read(&setting->secrets, setting->secret, strlen(setting->secret),
                                  &(hm_list_options){.alphabet = alphabet}),
                     HM_OK);
    setting->table = malloc(sizeof *setting->table);
    assert_non_null(setting->table);
    table_open_in(setting->table, language, setting->loaded.solver, 1);
    table_use_secrets(setting->table, &setting->secrets);
    return true;
}

void messages_unload(void) {
    for (setting *setting = settings; setting < settings + COUNT_OF(settings); setting++) {
        if (!setting->table)
            continue;
        table_close(setting->table);
        free(setting->table);
        setting->table = NULL;
        hm_list_free(&setting->secrets);
        load_free_solver(&setting->loaded);
    }
}

/* "fr-1.tsv" is French, and a name with no such prefix is English. NULL if it cannot be loaded. */
static setting *setting_for(const char *path) {
    const char *name = basename(path);
    bool has_code = strspn(name, "abcdefghijklmnopqrstuvwxyz") == 2 && name[2] == '-';
    for (setting *setting = settings; setting < settings + COUNT_OF(settings); setting++)
        if (strncmp(has_code ? name : "en", setting->code, 2) == 0)
            return setting->table || load(setting) ? setting : NULL;
    fprintf(stderr, "%s: there are no situations for the language \"%.2s\"\n", path, name);
    return NULL;
}

#define THE_SECRET "(the secret)"

typedef struct {
    const char *name;
    const char *room;
    const char *opening[4]; /* the messages that lead to it, up to a NULL */
} scenario;

static const scenario situations[] = {
    {"idle", "", {NULL}},
    {"asked", "", {"hangman 7"}},
    {"slipped", "", {"expert", "hangman 7", "2"}},
    {"phrase", "", {"hangman ____ ___"}},
    {"guessing", "", {"play"}},
    {"room", "test:room", {"play"}},
    {"over", "", {"play", THE_SECRET}},
};

static const scenario *situation_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(situations); i++)
        if (strcmp(situations[i].name, name) == 0)
            return &situations[i];
    return NULL;
}

/* The bot's questions are set here, so that a set outlives a change of strategy or dictionary. */
static void lead_to(const scenario *situation, const setting *setting) {
    hm_game *game = setting->table->game;
    table_restart(setting->table, situation->room);
    for (const char *const *text = situation->opening; *text; text++) {
        table_say(setting->table, "%s", strcmp(*text, THE_SECRET) == 0 ? setting->secret : *text);
        if (game->mode == HM_BOT_GUESSES)
            game->question = setting->questions[game->move_count];
    }
    assert_int_equal(game->mode != HM_NO_GAME, situation->opening[0] != NULL);
}

/* ---- Naming a move --------------------------------------------------------------------------- */

static size_t count_moves(const hm_game *game, hm_move_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < game->move_count; i++)
        count += game->moves[i].kind == kind;
    return count;
}

/* Whether a player would see no difference between the two. */
static bool looks_same(const hm_game *one, const hm_game *other) {
    if (one->mode == HM_NO_GAME || one->mode != other->mode)
        return one->mode == other->mode;
    hm_position first = hm_game_position(one);
    hm_position second = hm_game_position(other);
    return strcmp(first.board.cells, second.board.cells) == 0 && first.guessed == second.guessed &&
           first.lives == second.lives && one->lives == other->lives &&
           hm_game_result(one) == hm_game_result(other) && one->question == other->question &&
           one->strategy == other->strategy && one->difficulty == other->difficulty &&
           count_moves(one, HM_WORD) == count_moves(other, HM_WORD);
}

static void name_letters(const hm_alphabet *alphabet, hm_letters letters, hm_buffer *name) {
    hm_buffer_add(name, "letters:");
    for (const char *cell = hm_alphabet_cells(alphabet); *cell; cell++)
        if (letters & hm_letter(*cell))
            hm_unfold(alphabet, (char[]){*cell, '\0'}, name);
}

static void name_guess(const hm_game *before, const hm_game *after, hm_buffer *name) {
    if (!hm_game_is_on(before) || before->mode != after->mode ||
        before->difficulty != after->difficulty)
        hm_buffer_printf(name, "play:%s", hm_level_of(after->difficulty)->name);
    else if (!hm_game_is_on(after))
        hm_buffer_add(name, hm_game_result(after) == HM_PLAYER_WON ? "win" : "giveup");
    else if (count_moves(after, HM_WORD) > 0)
        hm_buffer_add(name, "wrong");
    else if (count_moves(after, HM_HINT) > 0)
        hm_buffer_add(name, "hint");
    else
        name_letters(after->alphabet, hm_game_position(after).guessed, name);
}

static void name_shape(const char *cells, hm_buffer *name) {
    hm_buffer_printf(name, "shape:%zu", strcspn(cells, " "));
    while ((cells = strchr(cells, ' ')))
        hm_buffer_printf(name, " %zu", strcspn(++cells, " "));
}

static void name_answer(const hm_game *before, const hm_game *after, hm_buffer *name) {
    hm_position old = hm_game_position(before);
    hm_position now = hm_game_position(after);
    if (!hm_game_is_on(before) || before->mode != after->mode ||
        hm_compare_shapes(old.board.cells, now.board.cells) != 0) {
        name_shape(now.board.cells, name);
    } else if (!hm_game_is_on(after)) {
        hm_buffer_add(name, "giveup");
    } else if (strcmp(old.board.cells, now.board.cells) == 0 &&
               (hm_position_missed(&now) & hm_letter(before->question))) {
        hm_buffer_add(name, "miss");
    } else {
        hm_buffer_add(name, "board:");
        hm_unfold(after->alphabet, now.board.cells, name);
    }
}

typedef struct {
    char name[MOVE_SIZE]; /* as a label would have it */
} move;

static move move_between(const hm_game *before, const hm_game *after) {
    move move;
    hm_buffer name = hm_buffer_over(move.name, sizeof move.name);
    if (looks_same(before, after))
        hm_buffer_add(&name, "same");
    else if (after->mode == HM_NO_GAME)
        hm_buffer_add(&name, "leave");
    else if (after->mode == HM_PLAYER_GUESSES)
        name_guess(before, after, &name);
    else
        name_answer(before, after, &name);
    return move;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The label `play` takes any level, and a label's letters may be in any order. */
static bool is_as_labelled(const move *move, const char *label, const hm_alphabet *alphabet) {
    if (strcmp(label, "play") == 0)
        return starts_with(move->name, "play:");
    if (!starts_with(label, "letters:"))
        return strcmp(move->name, label) == 0;
    const char *letters = strchr(label, ':') + 1;
    hm_buffer cells = HM_BUFFER(MOVE_SIZE);
    hm_buffer ordered = HM_BUFFER(MOVE_SIZE);
    hm_fold_in(alphabet, letters, strlen(letters), &cells);
    name_letters(alphabet, hm_letters_in(cells.text), &ordered);
    return strcmp(move->name, ordered.text) == 0;
}

/* ---- Scoring --------------------------------------------------------------------------------- */

typedef struct {
    const char *path;
    size_t line;
    const scenario *situation;
    const char *text, *label;
} row;

typedef struct {
    move move;
    bool is_proposal;
    move after_yes; /* the same as `move`, unless it only proposed */
    char reply[LIMIT_REPLY_BYTES];
} outcome;

static void play_row(const setting *setting, const row *row, outcome *outcome) {
    table *table = setting->table;
    lead_to(row->situation, setting);
    hm_game before = *table->game;
    hm_copy(outcome->reply, sizeof outcome->reply, table_say(table, "%s", row->text));
    outcome->move = move_between(&before, table->game);
    outcome->is_proposal = looks_same(&before, table->game) &&
                           table->rows.conversation.prompt.kind == STORE_ASKED_CONSENT;
    if (outcome->is_proposal)
        table_say(table, "yes");
    outcome->after_yes = move_between(&before, table->game);
}

static size_t count_words(const char *text) {
    size_t count = 0;
    for (; *(text += strspn(text, " ")); text += strcspn(text, " "))
        count++;
    return count;
}

static void tally(messages_share *share, bool counts) {
    share->count += counts;
    share->of++;
}

/* On one line, with tabs: where, how it failed, the row itself, the move made and the reply. */
static void write_failure(FILE *out, const row *row, const char *verdict, const outcome *outcome) {
    fprintf(out, "%s:%zu\t%s\t%s\t%s\t%s\t%s\t", basename(row->path), row->line, verdict,
            row->situation->name, row->text, row->label, outcome->after_yes.name);
    for (const char *at = outcome->reply; *at; at++)
        fputc(*at == '\n' ? ' ' : *at, out);
    fputc('\n', out);
}

static void score_row(const setting *setting, const row *row, messages_score *score,
                      FILE *failures) {
    outcome outcome;
    play_row(setting, row, &outcome);
    const hm_alphabet *alphabet = hm_alphabet_named(setting->code);
    bool is_right = is_as_labelled(&outcome.move, row->label, alphabet);
    bool is_right_after_yes = is_as_labelled(&outcome.after_yes, row->label, alphabet);
    bool is_wrong = !is_right && strcmp(outcome.move.name, "same") != 0;
    tally(&score->wrong, is_wrong);
    if (strcmp(row->label, "same") == 0) {
        tally(&score->proposed, outcome.is_proposal);
    } else {
        tally(&score->at_once, is_right);
        tally(&score->after_yes, is_right_after_yes);
        if (count_words(row->text) <= SHORT_WORDS)
            tally(&score->short_at_once, is_right);
    }
    const char *verdict = is_wrong              ? "WRONG"
                          : is_right_after_yes  ? "asked"
                          : outcome.is_proposal ? "misasked"
                                                : "unread";
    if (failures && !is_right)
        write_failure(failures, row, verdict, &outcome);
}

/* Cuts the line up in place. Returns what is wrong with it, or NULL. */
static const char *parse_row(char *line, row *row) {
    static const char *const labels[] = {"same",    "shape", "play",  "miss", "board",
                                         "letters", "win",   "wrong", "hint", "giveup"};
    line[strcspn(line, "\r\n")] = '\0';
    if (!hm_is_utf8(line, strlen(line)))
        return "it is not UTF-8";
    row->situation = situation_named(strsep(&line, "\t"));
    row->text = strsep(&line, "\t");
    row->label = strsep(&line, "\t");
    if (!row->label || line)
        return "a row is a situation, a message and a move, parted by tabs";
    if (!row->situation)
        return "unknown situation";
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (starts_with(row->label, labels[i]) && strcspn(row->label, ":") == strlen(labels[i]))
            return NULL;
    return "unknown move";
}

bool messages_score_file(const char *path, messages_score *score, FILE *failures) {
    const setting *setting = setting_for(path);
    if (!setting)
        return false;
    FILE *file = fopen(path, "r");
    const char *fault = file ? NULL : strerror(errno);
    row row = {.path = path};
    char *line = NULL;
    for (size_t size = 0; !fault && getline(&line, &size, file) > 0;) {
        row.line++;
        if (line[strspn(line, "\r\n")] && !(fault = parse_row(line, &row)))
            score_row(setting, &row, score, failures);
    }
    if (!fault && ferror(file))
        fault = strerror(errno);
    if (fault && row.line > 0)
        fprintf(stderr, "%s:%zu: %s\n", path, row.line, fault);
    else if (fault)
        fprintf(stderr, "%s: %s\n", path, fault);
    free(line);
    if (file)
        fclose(file);
    return !fault;
}
