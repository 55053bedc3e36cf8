/* Reads lines and writes replies: with editing and colour on a terminal, plainly through a pipe. */
#ifndef SERVER_CLI_TERMINAL_H
#define SERVER_CLI_TERMINAL_H

#include "core/buffer.h"
#include "server/chat/view/reply.h"

#include <histedit.h>

typedef struct {
    EditLine *editor; /* NULL unless both ends are a terminal */
    History *history;
    bool has_colour;
    char *line;
    size_t capacity;
} terminal;

terminal terminal_open(void);
void terminal_close(terminal *terminal);

/* The next line, which lasts until the next call. NULL after Ctrl-C, Ctrl-D or the last line. */
const char *terminal_read(terminal *terminal);
void terminal_show(const terminal *terminal, const reply *reply);

#endif
