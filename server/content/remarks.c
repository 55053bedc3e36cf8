#include "server/content/remarks.h"
#include "core/array.h"
#include "server/limits.h"
#include "server/log.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHIPPED_MAX = 512, SHIPPED_BYTES_MAX = 16384 };

static const char *const kind_names[REMARK_KINDS] = {"hit",   "miss",  "last_life", "win",   "loss",
                                                     "right", "wrong", "solved",    "hanged"};

typedef struct {
    int64_t id;
    char text[LIMIT_REMARK_BYTES + 1];
} remark;

struct remarks {
    remark *of_kind[REMARK_KINDS];
    size_t counts[REMARK_KINDS];
};

const char *remark_kind_name(remark_kind kind) {
    return kind_names[kind];
}

remark_kind remark_kind_named(const char *name) {
    remark_kind kind = 0;
    while (kind < REMARK_KINDS && strcmp(kind_names[kind], name) != 0)
        kind++;
    return kind;
}

const char *remark_problem(const char *text) {
    size_t length = strlen(text);
    if (!hm_is_utf8(text, length))
        return "it is not UTF-8";
    if (length > LIMIT_REMARK_BYTES)
        return "it is too long";
    if (strspn(text, " ") == length)
        return "it is empty";
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at < ' ')
            return "it holds a line break or another control character";
    if (strstr(text, "How about") || strstr(text, "I win!") || strstr(text, "You win!"))
        return "players' scripts look for \"How about\", \"I win!\" and \"You win!\"";
    return NULL;
}

typedef struct {
    char storage[SHIPPED_BYTES_MAX];
    store_response all[SHIPPED_MAX];
    size_t count;
} shipped;

static void read_shipped(shipped *shipped, const language *language) {
    hm_buffer rows = hm_buffer_over(shipped->storage, sizeof shipped->storage);
    hm_buffer_add(&rows, language->remarks);
    shipped->count = 0;
    char *rest = NULL;
    for (char *kind = strtok_r(rows.text, "\t", &rest); kind; kind = strtok_r(NULL, "\t", &rest)) {
        assert(shipped->count < COUNT_OF(shipped->all) && !rows.overflowed);
        store_response *response = &shipped->all[shipped->count++];
        *response = (store_response){(int64_t)shipped->count, kind, strtok_r(NULL, "\n", &rest)};
    }
}

store_status remarks_seed(store *store) {
    shipped shipped;
    read_shipped(&shipped, language_english);
    return store_seed_responses(store, shipped.all, shipped.count);
}

static void keep(void *context, const store_response *response) {
    remarks *remarks = context;
    remark_kind kind = remark_kind_named(response->kind);
    const char *problem =
        kind == REMARK_KINDS ? "its kind is unknown" : remark_problem(response->text);
    remark *grown =
        problem ? NULL
                : realloc(remarks->of_kind[kind], (remarks->counts[kind] + 1) * sizeof *grown);
    if (!grown) {
        log_write(LOG_WARNING, "response %" PRId64 " is left out: %s", response->id,
                  problem ? problem : hm_status_text(HM_NO_MEMORY));
        return;
    }
    remarks->of_kind[kind] = grown;
    remark *added = &grown[remarks->counts[kind]++];
    added->id = response->id;
    hm_copy(added->text, sizeof added->text, response->text);
}

remarks *remarks_load(store *store) {
    remarks *remarks = calloc(1, sizeof *remarks);
    if (remarks && store_list_responses(store, keep, remarks) == STORE_OK)
        return remarks;
    remarks_free(remarks);
    return NULL;
}

remarks *remarks_shipped(const language *language) {
    remarks *remarks = calloc(1, sizeof *remarks);
    shipped shipped;
    read_shipped(&shipped, language);
    for (size_t i = 0; remarks && i < shipped.count; i++)
        keep(remarks, &shipped.all[i]);
    return remarks;
}

void remarks_free(remarks *remarks) {
    for (size_t kind = 0; remarks && kind < REMARK_KINDS; kind++)
        free(remarks->of_kind[kind]);
    free(remarks);
}

/* Remarks may share a bit, which only rules out more. Any program can read a number of 53 bits. */
static int64_t bit_of(const remark *remark) {
    return (int64_t)1 << (uint64_t)remark->id % 53;
}

const char *remarks_draw(const remarks *remarks, remark_kind kind, hm_random *random,
                         int64_t *used) {
    const remark *drawn = NULL;
    for (size_t i = 0, unused = 0; i < remarks->counts[kind]; i++) {
        const remark *each = &remarks->of_kind[kind][i];
        if (!(*used & bit_of(each)) && hm_random_below(random, ++unused) == 0)
            drawn = each;
    }
    *used |= drawn ? bit_of(drawn) : 0;
    return drawn ? drawn->text : NULL;
}
