/* Boards and letters are stored as UTF-8, whatever their alphabet. */
#ifndef DB_CELLS_H
#define DB_CELLS_H

#include "db/store.h"

/* Room for the most that a conversation keeps in one column, but for its moves. */
typedef struct {
    char text[2 * STORE_DENIED_SIZE];
} cells_text;

cells_text cells_write(const hm_alphabet *alphabet, const char *cells);
/* Reads `length` bytes into `size`, keeping line ends. Returns false if they do not fit. */
bool cells_read(const hm_alphabet *alphabet, const char *text, size_t length, char *cells,
                size_t size);

#endif
