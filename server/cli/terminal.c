#include "server/cli/terminal.h"
#include "server/chat/view/render.h"
#include "server/limits.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { HISTORY_LINES = 100 };

static const reply_style coloured = {.line_break = "\n",
                                     .typed = {"\"\033[36m", "\033[0m\""},
                                     .verbatim = {"", ""},
                                     .block = {"\033[1;33m", "\033[0m"}};

static volatile sig_atomic_t is_interrupted;

static void note_interruption(int signal) {
    (void)signal;
    is_interrupted = true;
}

static const char *prompt(EditLine *editor) {
    (void)editor;
    return "> ";
}

static void open_editor(terminal *terminal) {
    /* libedit drops what it cannot decode, which in the C locale is every accented letter. */
    const char *locale = setlocale(LC_CTYPE, "");
    if (!locale || strcmp(locale, "C") == 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    terminal->history = history_init();
    terminal->editor = terminal->history ? el_init("hangbot", stdin, stdout, stderr) : NULL;
    if (!terminal->editor)
        return;
    history(terminal->history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    el_set(terminal->editor, EL_HIST, history, terminal->history);
    el_set(terminal->editor, EL_EDITOR, "emacs");
    el_set(terminal->editor, EL_PROMPT, prompt);
    el_set(terminal->editor, EL_SIGNAL, 1);
}

terminal terminal_open(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *type = getenv("TERM");
    terminal opened = {.has_colour = isatty(STDOUT_FILENO) && !(no_colour && no_colour[0]) &&
                                     !(type && strcmp(type, "dumb") == 0)};
    /* Without SA_RESTART, so that a read in progress ends. */
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interruption}, NULL);
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        open_editor(&opened);
    return opened;
}

void terminal_close(terminal *terminal) {
    if (terminal->editor)
        el_end(terminal->editor);
    if (terminal->history)
        history_end(terminal->history);
    free(terminal->line);
}

static bool read_edited(terminal *terminal) {
    const char *typed = el_gets(terminal->editor, &(int){0});
    free(terminal->line);
    terminal->line = typed ? strdup(typed) : NULL;
    if (!typed)
        putchar('\n');
    else if (typed[0] != '\n')
        history(terminal->history, &(HistEvent){0}, H_ENTER, typed);
    return terminal->line != NULL;
}

const char *terminal_read(terminal *terminal) {
    if (fflush(stdout) != 0 || is_interrupted)
        return NULL;
    bool has_line = terminal->editor ? read_edited(terminal)
                                     : getline(&terminal->line, &terminal->capacity, stdin) >= 0;
    return has_line && !is_interrupted ? terminal->line : NULL;
}

/* Turns spaces into line breaks, so that the terminal need not break a word. */
static void wrap(char *text, size_t width) {
    char *space = NULL;
    size_t column = 0;
    size_t column_of_space = 0;
    for (char *at = text; *at; at++) {
        if (*at == '\033') {
            at += strcspn(at, "m");
        } else if (*at == '\n') {
            column = 0;
            space = NULL;
        } else if (*at == ' ') {
            space = at;
            column_of_space = ++column;
        } else if ((*at & 0xc0) != 0x80 && ++column >= width && space) {
            *space = '\n';
            column -= column_of_space;
            space = NULL;
        }
    }
}

void terminal_show(const terminal *terminal, const reply *reply) {
    hm_buffer text = HM_BUFFER(2 * LIMIT_REPLY_BYTES);
    reply_render(reply, terminal->has_colour ? &coloured : &reply_plain, &text);
    struct winsize window = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        wrap(text.text, window.ws_col);
    printf("%s\n\n", text.text);
}
