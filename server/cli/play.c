/* Both games in a terminal: a menu around the same chat step that the server runs. */
#include "core/array.h"
#include "server/chat/text.h"
#include "server/chat/view/render.h"
#include "server/cli/bot.h"
#include "server/cli/terminal.h"
#include "server/dispatch/batch.h"
#include "server/entropy.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { DB, DICTIONARY, SECRETS, STRATEGY };

static const struct {
    const char *names;
    const char *label;
    const char *message; /* NULL to ask for the length of the player's word */
} choices[] = {
    {"1|easy", "easy", "play easy"},
    {"2|moderate", "moderate", "play moderate"},
    {"3|hard", "hard", "play hard"},
    {"4|i guess yours|yours|you guess mine|mine", N_("I guess yours (you think of the word)"),
     NULL},
    {"5|evil", "evil", "play evil"},
};

static const char another_game[] =
    N_("Another game? Type `y` for the same again, `n` to leave, or choose:");

typedef struct {
    bot bot;
    terminal terminal;
    job_runner runner;
    job job;
    enum { AT_MENU, CHOOSING_WORD, PLAYING } stage;
} session;

static const hm_game *game_of(const session *session) {
    return &session->job.rows.conversation.match.game;
}

static const chat_world *world_of(const session *session) {
    return world_current(session->bot.worlds, &session->job.rows.conversation, "");
}

static const char *translated(const session *session, const char *english) {
    return catalogue_text(world_of(session)->language, english);
}

/* With no text, this only loads the game. */
static bool send(session *session, const char *text) {
    job *job = &session->job;
    job->message.kind = text[0] ? MESSAGE_TEXT : MESSAGE_LOOK;
    chat_set_text(&job->message, text);
    job->message.long_text = job->message.is_too_long ? text : NULL;
    session->runner.now = time(NULL);
    if (batch_run(&session->runner, &job, 1) == STORE_OK && job->result == JOB_DONE)
        return true;
    cli_fail("cannot save the game: %s", store_error(session->bot.store));
    return false;
}

static void show_menu(session *session, const char *heading) {
    reply menu = {0};
    reply_add(&menu, REPLY_LINE, "%s", translated(session, heading));
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        reply_add(&menu, REPLY_BLOCK, "  %zu  %s", i + 1, translated(session, choices[i].label));
    if (hm_game_is_on(game_of(session)))
        reply_add(&menu, REPLY_LINE, "%s",
                  translated(session, N_("You have a game on: type `board` to carry on with it.")));
    reply_add(&menu, REPLY_LINE, "%s",
              translated(session, N_("Type a number, or `rules`. Ctrl-D leaves at any time.")));
    terminal_show(&session->terminal, &menu);
    session->stage = AT_MENU;
}

static void say(const session *session, const char *sentence) {
    reply reply = {0};
    reply_add(&reply, REPLY_SENTENCE, "%s", translated(session, sentence));
    terminal_show(&session->terminal, &reply);
}

static bool take_message(session *session, const char *text) {
    const store_conversation *conversation = &session->job.rows.conversation;
    bool was_playing = hm_game_is_on(game_of(session)) || conversation->match.awaits_word;
    if (!send(session, text))
        return false;
    terminal_show(&session->terminal, &session->job.reply);
    if (conversation->prompt.kind == STORE_ASKED_LENGTH)
        session->stage = CHOOSING_WORD;
    else if (hm_game_is_on(game_of(session)))
        session->stage = PLAYING;
    else if (conversation->match.awaits_word)
        say(session, N_("(Press Enter to keep it to yourself.)"));
    else if (was_playing &&
             conversation->match.challenge_place == conversation->match.challenge_size)
        show_menu(session, another_game);
    return true;
}

static bool ask_for_shape(session *session) {
    session->stage = CHOOSING_WORD;
    say(session, N_("Think of a word. Type its length, or a blank for each letter, like `_____`."));
    return true;
}

static bool take_choice(session *session, const char *text, const char *line) {
    const hm_game *game = game_of(session);
    if (text_is_any(text, "y|yes|again") && !hm_game_is_on(game))
        return game->mode == HM_PLAYER_GUESSES ? take_message(session, "again")
                                               : ask_for_shape(session);
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (text_is_any(text, choices[i].names))
            return choices[i].message ? take_message(session, choices[i].message)
                                      : ask_for_shape(session);
    if (text[strspn(text, "0123456789")] != '\0')
        return take_message(session, line);
    show_menu(session, N_("That's not on the menu."));
    return true;
}

/* Whether the text is one of the terminal's own words, and not the word of the game. */
static bool is_order(const session *session, const char *text, const char *order) {
    const hm_game *game = game_of(session);
    const char *own = translated(session, order);
    hm_buffer folded = HM_BUFFER(COMMAND_NAME_SIZE);
    language_fold(world_of(session)->alphabet, own, strlen(own), &folded);
    bool is_said = text_is(text, order) || text_is(text, folded.text);
    if (!is_said || !hm_game_is_on(game))
        return is_said;
    hm_board word = hm_board_showing(text_skip_punctuation(text), HM_ANY_LETTER);
    word.cells[strspn(word.cells, TEXT_LETTERS)] = '\0';
    return game->mode == HM_BOT_GUESSES
               ? hm_asking_check(game, HM_ANSWER, &word).kind != HM_NO_FAULT
               : !text_is(game->start.cells, word.cells);
}

/* A terminal sends each line as it is typed, so a list is gathered first. */
static bool take_list(session *session) {
    say(session, N_("Type a word on each line, with `clue:` and a clue if you like. An empty line "
                    "ends it."));
    hm_buffer message = HM_BUFFER(LIMIT_CHALLENGE_BYTES);
    hm_buffer_add(&message, "challenge");
    for (const char *line = NULL;
         (line = terminal_read(&session->terminal)) && line[strspn(line, " \t\r\n")];)
        hm_buffer_printf(&message, "\n%.*s", (int)strcspn(line, "\r\n"), line);
    if (!message.overflowed && hm_is_utf8(message.text, message.length))
        return take_message(session, message.text);
    cli_fail("that list is %s", message.overflowed ? "too long" : "not UTF-8 text");
    return true;
}

/* Returns false if the store has failed. */
static bool take_line(session *session, const char *text, const char *line) {
    if (!text[0]) {
        if (session->job.rows.conversation.match.awaits_word)
            show_menu(session, another_game);
        return true;
    }
    if (is_order(session, text, "menu")) {
        show_menu(session, N_("Choose a game:"));
        return true;
    }
    if (is_order(session, text, N_("challenge")))
        return take_list(session);
    if (session->stage == AT_MENU)
        return take_choice(session, text, line);
    /* The keyword makes a number a length, even while a saved game is on. */
    hm_buffer message = HM_BUFFER(2 * TEXT_SIZE);
    bool needs_keyword = session->stage == CHOOSING_WORD && hm_game_is_on(game_of(session)) &&
                         !text_after(text, "hangman");
    hm_buffer_printf(&message, "%s%s", needs_keyword ? "hangman: " : "", line);
    return take_message(session, message.text);
}

static bool asks_to_leave(const session *session, const char *text) {
    if (session->stage == AT_MENU && !hm_game_is_on(game_of(session)))
        return text_is_any(text, "n|no|q|quit|exit") ||
               text_is(text, translated(session, N_("no")));
    return is_order(session, text, "exit");
}

/* `hangbot play hard` starts as the message `play hard` would. */
static bool open_game(session *session, const cli_arguments *arguments) {
    hm_buffer message = HM_BUFFER(TEXT_SIZE);
    hm_buffer_add(&message, "play");
    for (size_t i = 0; i < arguments->operand_count; i++)
        hm_buffer_printf(&message, " %s", arguments->operands[i]);
    if (arguments->operand_count > 0)
        return take_message(session, message.text);
    if (!send(session, ""))
        return false;
    show_menu(session, N_("Let's play hangman!"));
    return true;
}

static bool chat(session *session, const cli_arguments *arguments) {
    if (!open_game(session, arguments))
        return false;
    for (const char *line = NULL; (line = terminal_read(&session->terminal));) {
        chat_text text;
        text_read(&text, world_of(session)->alphabet, line);
        if (asks_to_leave(session, text.whole))
            break;
        if (!hm_is_utf8(line, strlen(line)))
            cli_fail("that line is not UTF-8 text");
        else if (!take_line(session, text.whole, line))
            return false;
    }
    puts(translated(session, N_("Goodbye!")));
    return true;
}

/* Makes the folders on the way. If that fails, opening the database says why. */
static bool find_state_file(hm_buffer *path) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && state[0] == '/')
        hm_buffer_printf(path, "%s/hangbot/play.db", state);
    else if (home && home[0])
        hm_buffer_printf(path, "%s/.local/state/hangbot/play.db", home);
    for (char *slash = strchr(path->text, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path->text, S_IRWXU);
        *slash = '/';
    }
    return path->length > 0;
}

static store *open_store(const char *chosen) {
    if (chosen)
        return load_store(chosen, STORE_WRITER);
    hm_buffer path = HM_BUFFER(PATH_MAX);
    store *store = find_state_file(&path) ? load_store(path.text, STORE_WRITER) : NULL;
    if (store)
        return store;
    cli_fail("playing on, but these games will not be saved");
    return load_store(STORE_IN_MEMORY, STORE_WRITER);
}

static exit_status run(const cli_arguments *arguments) {
    const char *const *values = arguments->values;
    const hm_strategy *strategy = NULL;
    if (!cli_strategy(arguments, STRATEGY, &strategy))
        return EXIT_USAGE;
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (hm_difficulty_named(arguments->operands[i]) == HM_LEVELS &&
            !text_is_any(arguments->operands[i], "medium|phrase|daily"))
            return cli_misuse(arguments,
                              "unknown level '%s': choose from easy, moderate, hard and evil",
                              arguments->operands[i]);
    static const chat_medium terminal_medium = {.has_picture = true};
    session session = {.job.message = {&terminal_medium, .player = "terminal:player"}};
    bool is_done =
        bot_load_words(&session.bot, (bot_options){arguments, values[DICTIONARY], values[SECRETS],
                                                   .strategy = strategy}) &&
        bot_use_store(&session.bot, open_store(values[DB]));
    if (is_done) {
        session.runner = (job_runner){
            .store = session.bot.store, .worlds = session.bot.worlds, .random = {entropy_draw()}};
        bot_start_odds(&session.bot);
        session.terminal = terminal_open();
        is_done = chat(&session, arguments);
        terminal_close(&session.terminal);
    }
    reply_free(&session.job.reply);
    bot_close(&session.bot);
    return is_done ? EXIT_DONE : EXIT_FAILED;
}

const subcommand play_subcommand = {
    .name = "play",
    .summary = "Play both games in this terminal, with no server",
    .operands = "[LEVEL] [phrase] | daily",
    .details =
        "With a level, it starts a game in which you guess. Type menu at any time to choose.",
    .options =
        {
            [DB] = {"db", "PATH", "where games are kept (default: $XDG_STATE_HOME/hangbot/play.db)",
                    NULL},
            [DICTIONARY] = DICTIONARY_OPTION,
            [SECRETS] = SECRETS_OPTION,
            [STRATEGY] = {"strategy", "NAME", "until you choose another", "classic"},
        },
    .reads_lists = true,
    .has_language = true,
    .run = run,
};
