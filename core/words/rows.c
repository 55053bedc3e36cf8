#include "core/words/rows.h"

#include <string.h>

/* A lone # before other cells heads a column of numbers. */
static bool is_comment(const hm_row *row) {
    hm_cell first = hm_cell_trimmed(row->cells[0]);
    return *first.start == '#' && (row->count == 1 || first.end - first.start > 1);
}

/* An underline, or Markdown's |---|---| and code fence. */
static bool is_rule(const char *start) {
    size_t length = strspn(start, "-=|+: ");
    return (length >= 3 && start[length] == '\n') || strncmp(start, "```", 3) == 0;
}

bool hm_rows_next(hm_rows *rows, hm_row *row) {
    while (*rows->next) {
        const char *start = rows->next;
        rows->next = rows->separator ? hm_cells_split(start, rows->separator, row)
                                     : hm_lines_split(&rows->lines, start, row);
        for (const char *at = start; !rows->is_one_line && at < rows->next; at++)
            rows->line += *at == '\n';
        if (row->count > 0 && !is_comment(row) && !is_rule(start))
            return true;
    }
    return false;
}
