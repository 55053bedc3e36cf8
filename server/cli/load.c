#include "server/cli/load.h"
#include "core/words/notes.h"
#include "server/cli/progress.h"
#include "server/content/remarks.h"
#include "server/environment.h"
#include "server/limits.h"
#include "server/log.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CREDENTIAL_MAX = 4096 };

/* Returns why the file could not be read, or NULL. */
static const char *read_file(const char *path, hm_buffer *bytes) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    char chunk[BUFSIZ];
    for (size_t size = 0; !bytes->overflowed && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        hm_buffer_add_bytes(bytes, chunk, size);
    const char *cause = ferror(file)        ? strerror(errno)
                        : bytes->overflowed ? "it is too large"
                                            : NULL;
    fclose(file);
    return cause;
}

/* Fills in the list, or its refusal. */
static bool read_list(const cli_arguments *arguments, const char *path, bool keeps_accents,
                      hm_list *list) {
    hm_list_options options = {.keeps_accents = keeps_accents,
                               .column = arguments->values[CLI_COLUMN],
                               .encoding = arguments->values[CLI_ENCODING],
                               .alphabet = arguments->alphabet};
    hm_buffer bytes = hm_buffer_growing(LIMIT_LIST_BYTES);
    hm_buffer refusal = hm_buffer_over(list->refusal.text, sizeof list->refusal.text);
    const char *cause = read_file(path, &bytes);
    if (cause)
        hm_buffer_add(&refusal, cause);
    if (bytes.overflowed)
        hm_buffer_printf(&refusal, "; a list may have up to %d MiB", LIMIT_LIST_MEBIBYTES);
    bool is_read = !cause && hm_list_read(list, bytes.text, bytes.length, &options) == HM_OK;
    hm_buffer_free(&bytes);
    return is_read;
}

static void tell(const cli_arguments *arguments, log_level level, const char *path,
                 const char *text, const char *option) {
    hm_buffer line = HM_BUFFER(CLI_ERROR_SIZE);
    hm_buffer_printf(&line, "%s%s: %s", level == LOG_ERROR ? "cannot use the word list " : "", path,
                     text);
    if (option)
        hm_buffer_printf(&line, "; choose with --%s", option);
    if (arguments->subcommand->has_log)
        log_write(level, "%s", line.text);
    else
        fprintf(stderr, "hangbot: %s%s\n", level == LOG_WARNING ? "warning: " : "", line.text);
}

static bool load_british(hm_list *list) {
    hm_status status = hm_list_british(list);
    if (status != HM_OK)
        cli_fail("%s", hm_status_text(status));
    return status == HM_OK;
}

static bool load_languages_own(const cli_arguments *arguments, hm_list *list) {
    const language *language = arguments->language;
    if (!cli_has_own_alphabet(arguments)) {
        cli_fail("--alphabet %s needs a list in that alphabet: give --dictionary",
                 arguments->alphabet->name);
        return false;
    }
    if (language == language_english)
        return load_british(list);
    const char *folder = getenv("HANGBOT_WORD_LISTS");
    hm_buffer path = HM_BUFFER(PATH_MAX);
    hm_buffer_printf(&path, "%s/%s", folder && folder[0] ? folder : "/usr/share/dict",
                     language->word_list);
    if (read_list(&(cli_arguments){.alphabet = arguments->alphabet}, path.text, false, list))
        return true;
    cli_fail("cannot use the word list %s: %s. For the language %s, install the package %s",
             path.text, list->refusal.text, language->code, language->package);
    return false;
}

static void tell_refusal(const cli_arguments *arguments, const char *path, const hm_list *list) {
    if (list->refused != HM_REFUSED_ENCODING || arguments->values[CLI_ENCODING]) {
        tell(arguments, LOG_ERROR, path, list->refusal.text, list->refusal.option);
        return;
    }
    hm_buffer text = HM_BUFFER(HM_LIST_NOTE_SIZE);
    hm_buffer_printf(&text,
                     "it is not UTF-8 text; save it as \"CSV UTF-8\", or add --encoding %s for a "
                     "Windows spreadsheet, or --encoding UTF-16 for \"Unicode text\"",
                     hm_alphabet_encoding(arguments->alphabet));
    tell(arguments, LOG_ERROR, path, text.text, NULL);
}

static bool load_file(const cli_arguments *arguments, const char *path, bool keeps_accents,
                      hm_list *list) {
    *list = (hm_list){0};
    bool is_read = read_list(arguments, path, keeps_accents, list);
    if (is_read) {
        hm_buffer summary = HM_BUFFER(CLI_ERROR_SIZE);
        hm_list_describe(list, &summary);
        tell(arguments, LOG_INFO, path, summary.text, NULL);
    }
    for (size_t i = 0; i < list->warning_count; i++)
        tell(arguments, LOG_WARNING, path, list->warnings[i].text, list->warnings[i].option);
    for (size_t i = 0, faults = 0; i < list->set_aside_count; i++) {
        const hm_aside *each = &list->set_aside[i];
        /* The first line that cannot be played is named by the list's warning or refusal. */
        if (each->cause >= HM_ASIDE_MARKS && faults++ == 0)
            continue;
        hm_buffer text = HM_BUFFER(HM_LIST_NOTE_SIZE);
        hm_buffer_printf(&text, "set aside line %zu, \"%s\": %s", each->line, each->text,
                         hm_notes_cause(each->cause));
        tell(arguments, LOG_INFO, path, text.text, NULL);
    }
    if (!is_read)
        tell_refusal(arguments, path, list);
    return is_read;
}

bool load_list(const cli_arguments *arguments, const char *path, hm_list *list) {
    *list = (hm_list){0};
    return path ? load_file(arguments, path, false, list) : load_languages_own(arguments, list);
}

bool load_secrets(const cli_arguments *arguments, const char *path, hm_list *list) {
    return load_file(arguments, path, true, list);
}

bool load_is_same_file(const char *one, const char *other) {
    struct stat first;
    struct stat second;
    return one && other && stat(one, &first) == 0 && stat(other, &second) == 0 &&
           S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool load_solver(const hm_list *list, const char *path, loaded_solver *loaded) {
    loaded->dictionary = hm_dictionary_new(list);
    loaded->solver = loaded->dictionary ? hm_solver_new(loaded->dictionary) : NULL;
    if (loaded->solver)
        hm_solver_learn_english(loaded->solver, path ? HM_ITS_DICTIONARY : HM_ALL_ENGLISH);
    else
        cli_fail("cannot index the dictionary: %s", hm_status_text(HM_NO_MEMORY));
    return loaded->solver != NULL;
}

bool load_plan(loaded_solver *loaded, const hm_strategy *only, int lives) {
    if (only && !only->needs_plan)
        return true;
    progress_line line;
    hm_progress progress = progress_begin(&line, "planning");
    hm_status status = hm_solver_prepare(loaded->solver, lives, &progress);
    progress_end(&line);
    if (status != HM_OK)
        cli_fail("cannot prepare the expert: %s", hm_status_text(status));
    return status == HM_OK;
}

void load_free_solver(loaded_solver *loaded) {
    hm_solver_free(loaded->solver);
    hm_dictionary_free(loaded->dictionary);
}

/* Editors add a byte-order mark and line ends, which no credential means to hold. */
static char *copy_trimmed(const char *text) {
    static const char spaces[] = " \t\r\n";
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    text += strspn(text, spaces);
    size_t length = strlen(text);
    while (length > 0 && strchr(spaces, text[length - 1]))
        length--;
    return strndup(text, length);
}

/*
 * The file that `given` names, or else the one that systemd has loaded under `name`, or NULL.
 * systemd expands %d in a unit but not in an EnvironmentFile, so that is done here.
 */
static const char *credential_path(const char *name, const char *given, hm_buffer *path) {
    const char *folder = environment_get("CREDENTIALS_DIRECTORY", NULL);
    if (!folder || (given && strncmp(given, "%d/", 3) != 0))
        return given;
    hm_buffer_printf(path, "%s/%s", folder, given ? given + 3 : name);
    return given || access(path->text, F_OK) == 0 ? path->text : NULL;
}

bool load_credential(const char *name, char **credential) {
    hm_buffer file_name = HM_BUFFER(128);
    hm_buffer_printf(&file_name, "%s_FILE", name);
    const char *value = environment_get(name, NULL);
    const char *given = environment_get(file_name.text, NULL);
    hm_buffer storage = HM_BUFFER(PATH_MAX);
    const char *path = credential_path(name, given, &storage);
    const char *source = given ? file_name.text : "systemd's credential";
    *credential = NULL;
    if (!value && !path)
        return true;
    if (value && path) {
        cli_fail("set %s or %s, not both", name, source);
        return false;
    }

    hm_buffer bytes = HM_BUFFER(CREDENTIAL_MAX);
    const char *cause = path ? read_file(path, &bytes) : NULL;
    if (!cause && !hm_is_utf8(bytes.text, bytes.length))
        cause = "it is not UTF-8 text";
    if (!cause) {
        *credential = copy_trimmed(path ? bytes.text : value);
        cause = !*credential ? hm_status_text(HM_NO_MEMORY) : !**credential ? "it is empty" : NULL;
    }
    if (cause && path)
        cli_fail("cannot use %s, %s: %s", source, path, cause);
    else if (cause)
        cli_fail("cannot use %s: %s", name, cause);
    return !cause;
}

store *load_store(const char *location, store_access access) {
    hm_buffer error = HM_BUFFER(CLI_ERROR_SIZE);
    store *store = store_open(location, access, &error);
    if (!store) {
        cli_fail("%s", error.text);
    } else if (access == STORE_WRITER && remarks_seed(store) != STORE_OK) {
        cli_fail("cannot write to the database: %s", store_error(store));
        store_close(store);
        return NULL;
    }
    return store;
}

store *load_chosen_store(const cli_arguments *arguments, size_t option, store_access access) {
    char *from_file = NULL;
    store *store = NULL;
    if (arguments->is_given[option] || load_credential("HANGBOT_DB", &from_file))
        store = load_store(from_file ? from_file : arguments->values[option], access);
    free(from_file);
    return store;
}
