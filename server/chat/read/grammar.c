/* Compiles a grammar's text. A class is defined before it is used, so nothing can recurse. */
#include "server/chat/read/grammar.h"
#include "core/array.h"
#include "core/embed.h"
#include "server/chat/read/outline.h"
#include "server/chat/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

EMBED(shared_grammar, "data/grammar.txt");

enum {
    WORDS_MAX = 6000,
    INDEX_SIZE = 1 << 14,
    CLASSES_MAX = 400,
    NESTING_MAX = 24,
    BLOCK_BYTES = 64 * 1024,
    ITEM_SIZE = 2048
};

struct block {
    struct block *next;
    size_t used;
    _Alignas(uint64_t) char bytes[BLOCK_BYTES];
};

typedef struct {
    grammar *grammar;
    size_t class_count;
    struct {
        char name[GRAMMAR_WORD_SIZE];
        const choice *choice;
    } classes[CLASSES_MAX];

    const char *file, *source, *at; /* `at` is just after `item` */
    char item[ITEM_SIZE];           /* a word, a bracket or the like; empty at the end of a rule */
    hm_buffer *error;
    bool has_failed;
} compiler;

static void fail(compiler *compiler, const char *cause) {
    size_t line = 1;
    for (const char *at = compiler->source; at < compiler->at; at++)
        line += *at == '\n';
    if (!compiler->has_failed)
        hm_buffer_printf(compiler->error, "%s:%zu: %s%s%.40s", compiler->file, line, cause,
                         compiler->item[0] ? ": " : "", compiler->item);
    compiler->has_failed = true;
    compiler->item[0] = '\0';
}

/* Zeroed memory that lasts as long as the grammar. Returns NULL, having failed, if there is none.
 */
static void *allocate(compiler *compiler, size_t size) {
    struct block *block = compiler->grammar->blocks;
    size = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
    if (!block || block->used + size > BLOCK_BYTES) {
        if (!(block = calloc(1, sizeof *block))) {
            fail(compiler, hm_status_text(HM_NO_MEMORY));
            return NULL;
        }
        block->next = compiler->grammar->blocks;
        compiler->grammar->blocks = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

static word_id *slot_of(const grammar *grammar, const char *text) {
    size_t slot = hm_hash(text) % INDEX_SIZE;
    while (grammar->index[slot] && strcmp(grammar->words[grammar->index[slot]].text, text) != 0)
        slot = (slot + 1) % INDEX_SIZE;
    return &grammar->index[slot];
}

word_id grammar_find(const grammar *grammar, const char *text) {
    word_id id = *slot_of(grammar, text);
    return grammar->words[id].is_in_pattern || grammar->words[id].respelling[0] ? id : 0;
}

static word_id add_word(compiler *compiler, const char *text, bool is_in_pattern) {
    grammar *grammar = compiler->grammar;
    if (!text[0] || strlen(text) >= GRAMMAR_WORD_SIZE || grammar->word_count == WORDS_MAX) {
        fail(compiler,
             grammar->word_count == WORDS_MAX ? "too many words" : "a word is empty or too long");
        return 0;
    }
    word_id *id = slot_of(grammar, text);
    if (!*id)
        hm_copy(grammar->words[ *id = (word_id)++grammar->word_count].text, GRAMMAR_WORD_SIZE,
                text);
    grammar->words[*id].is_in_pattern |= is_in_pattern;
    return *id;
}

/* A rule goes on over lines that are indented. A backslash takes the next character as it is. */
static void next_item(compiler *compiler) {
    const char *at = compiler->at;
    while (*at == ' ' || *at == '\t' || (at[0] == '\n' && (at[1] == ' ' || at[1] == '\t')))
        at++;
    const char *end = at + (*at && strchr("()[]|*+", *at));
    for (bool is_word = end == at; is_word && *end && !strchr("()[]|*+ \t\n", *end); end++)
        end += end[0] == '\\' && end[1] && end[1] != '\n';
    hm_buffer item = hm_buffer_over(compiler->item, ITEM_SIZE);
    hm_buffer_add_bytes(&item, at, compiler->has_failed ? 0 : (size_t)(end - at));
    compiler->at = end;
    if (item.overflowed)
        fail(compiler, "too long");
}

static bool is_item(const compiler *compiler, const char *text) {
    return strcmp(compiler->item, text) == 0;
}

/* The index of a name in a list, or `count`. */
static size_t index_in(const char *const *names, size_t count, const char *name) {
    size_t index = 0;
    while (index < count && strcasecmp(names[index], name) != 0)
        index++;
    return index;
}

static const choice *find_class(compiler *compiler, const char *name) {
    for (size_t i = compiler->class_count; i-- > 0;)
        if (strcmp(compiler->classes[i].name, name) == 0)
            return compiler->classes[i].choice;
    return NULL;
}

/* ---- The items of a sequence --------------------------------------------------------------- */

#define NAME_OF(name) #name,

static const word_id *read_words(compiler *compiler) {
    word_id *words = allocate(compiler, (strlen(compiler->item) / 2 + 2) * sizeof *words);
    size_t count = 0;
    for (const char *at = compiler->item; words && !compiler->has_failed; at++) {
        hm_buffer word = HM_BUFFER(2 * GRAMMAR_WORD_SIZE);
        for (; *at && *at != '/'; at++)
            hm_buffer_add_char(&word, *(at += at[0] == '\\' && at[1]));
        bool is_last = !*at;
        if (strpbrk(word.text, "{}ABCDEFGHIJKLMNOPQRSTUVWXYZ") ||
            (word.text[0] == '@' && word.text[1]))
            fail(compiler, "only words can be parted by a slash");
        words[count++] = add_word(compiler, word.text, true);
        if (is_last)
            break;
    }
    return words;
}

/* The value in {slot=value}, or -1 if the slot has no such value. */
static int32_t read_constant(compiler *compiler, operation_kind slot, char *text) {
    for (char *at = text; slot == OP_DO && (at = strchr(at, '_'));)
        *at = ' ';
    verb verb = 0;
    switch (slot) {
    case OP_DO:
        while (verb < VERB_COUNT && (strncmp(command_names_of(verb), text, strlen(text)) != 0 ||
                                     !strchr("|", command_names_of(verb)[strlen(text)])))
            verb++;
        return text[0] && verb < VERB_COUNT ? (int32_t)verb : -1;
    case OP_LEVEL:
        return command_level_named(text) < LEVEL_COUNT ? (int32_t)command_level_named(text) : -1;
    case OP_STRATEGY:
        for (size_t i = 0; i < hm_strategy_count(); i++)
            if (strcmp(hm_strategy_at(i)->name, text) == 0)
                return (int32_t)i;
        return -1;
    case OP_LETTERS:
    case OP_OF:
        return hm_is_letter(text[0]) && !text[1] ? (unsigned char)text[0] : -1;
    case OP_TALK:
    case OP_NAME:
    case OP_WORD:
        return add_word(compiler, text, false);
    default:
        return -1;
    }
}

/* {3} pushes a number, {at} is an operation, and {level=hard} is both. Returns the last node. */
static node *read_operation(compiler *compiler, node *node) {
    static const char *const names[] = {FRAME_SLOTS(NAME_OF) FRAME_FLAGS(NAME_OF)
                                            FRAME_STEPS(NAME_OF)};
    hm_buffer inside = HM_BUFFER(2 * GRAMMAR_WORD_SIZE);
    hm_buffer_add_bytes(&inside, compiler->item + 1, strcspn(compiler->item + 1, "}"));
    char *value = inside.text;
    const char *name = strsep(&value, "=");
    const char *end = name + (name[0] == '-');
    long number = text_read_number(&end);
    bool is_number = !*end && end > name && text_is_digit(end[-1]);
    operation_kind kind = is_number ? OP_PUSH : (operation_kind)index_in(names, OP_KINDS, name);
    node->kind = NODE_OPERATION;
    node->operation = (operation){kind, (int32_t)(name[0] == '-' ? -number : number)};
    if (kind == OP_KINDS || strcmp(compiler->item + 1 + inside.length, "}") != 0) {
        fail(compiler, "no such operation");
    } else if (value) {
        node->operation = (operation){OP_PUSH, read_constant(compiler, kind, value)};
        if (node->operation.value < 0)
            fail(compiler, "no such value");
        struct node *taker = allocate(compiler, sizeof *taker);
        if (taker)
            *taker = (struct node){NODE_OPERATION, .operation = {kind, 0}};
        node->next = taker;
        return taker ? taker : node;
    }
    return node;
}

static const choice *read_choice(compiler *compiler, int depth);

/* Fills the node, and returns the last that the item has made. */
static node *read_item(compiler *compiler, node *node, int depth) {
    static const char *const builtins[] = {GRAMMAR_BUILTINS(NAME_OF)};
    char first = compiler->item[0];
    if (first == '(' || first == '[') {
        *node = (struct node){first == '(' ? NODE_CHOICE : NODE_MAYBE,
                              .choice = read_choice(compiler, depth + 1)};
        if (!is_item(compiler, first == '(' ? ")" : "]"))
            fail(compiler, "a bracket is not closed");
    } else if (first == '{') {
        return read_operation(compiler, node);
    } else if (first == '@' && compiler->item[1]) {
        *node = (struct node){NODE_BUILTIN, .builtin = (builtin)index_in(builtins, BUILTIN_KINDS,
                                                                         compiler->item + 1)};
        if (node->builtin == BUILTIN_KINDS)
            fail(compiler, "no such built-in class");
    } else if (isupper((unsigned char)first)) {
        *node = (struct node){NODE_CHOICE, .choice = find_class(compiler, compiler->item)};
        if (!node->choice)
            fail(compiler, "no class above has this name");
    } else if (first == '*' || first == '+') {
        fail(compiler, "this must follow a class or a bracket");
    } else {
        *node = (struct node){NODE_WORDS, .words = read_words(compiler)};
    }
    return node;
}

/* "A*" is any number of A, and "A+" is one A and then that. */
static node *read_repeat(compiler *compiler, node *node) {
    struct node *many = is_item(compiler, "+") ? allocate(compiler, sizeof *many) : node;
    if (!many)
        return node;
    node->next = many == node ? NULL : many;
    many->choice = node->choice;
    many->kind = NODE_MANY;
    next_item(compiler);
    return many;
}

static void read_sequence(compiler *compiler, branch *branch, int depth) {
    const node **link = &branch->first;
    for (next_item(compiler); compiler->item[0] && !strchr("|)]", compiler->item[0]);) {
        node *node = allocate(compiler, sizeof *node);
        if (!(*link = node))
            return;
        node = read_item(compiler, node, depth);
        next_item(compiler);
        if (node->kind >= NODE_CHOICE && (is_item(compiler, "*") || is_item(compiler, "+")))
            node = read_repeat(compiler, node);
        link = &node->next;
    }
    if (!branch->first)
        fail(compiler, "a choice is empty");
    if (!compiler->has_failed)
        branch->outline = outline_of_sequence(branch->first);
}

static const choice *read_choice(compiler *compiler, int depth) {
    if (depth > NESTING_MAX)
        fail(compiler, "brackets are nested too deep");
    hm_buffer read = hm_buffer_growing(BLOCK_BYTES - sizeof(choice));
    while (!compiler->has_failed && (read.length == 0 || is_item(compiler, "|"))) {
        branch added = {0};
        read_sequence(compiler, &added, depth);
        hm_buffer_add_bytes(&read, (const char *)&added, sizeof added);
        if (read.overflowed)
            fail(compiler, "a choice has too many branches");
    }
    choice *choice = compiler->has_failed ? NULL : allocate(compiler, sizeof *choice + read.length);
    if (choice) {
        memcpy(choice->branches, read.text, read.length);
        choice->count = read.length / sizeof(branch);
        choice->outline = outline_of_choice(choice);
    }
    hm_buffer_free(&read);
    return choice;
}

/* ---- Rules --------------------------------------------------------------------------------- */

/* Name = ... A later class of the same name takes over, and may include the earlier. */
static void read_class(compiler *compiler) {
    hm_buffer name = HM_BUFFER(GRAMMAR_WORD_SIZE);
    hm_buffer_add(&name, compiler->item);
    next_item(compiler);
    if (!is_item(compiler, "=") || name.overflowed || compiler->class_count == CLASSES_MAX) {
        fail(compiler, compiler->class_count == CLASSES_MAX ? "too many classes"
                                                            : "a class is a short name and then =");
        return;
    }
    compiler->classes[compiler->class_count].choice = read_choice(compiler, 0);
    hm_copy(compiler->classes[compiler->class_count++].name, GRAMMAR_WORD_SIZE, name.text);
}

/* kind conditions: ... With no situation among the conditions, it holds in all. */
static void read_pattern(compiler *compiler) {
    static const char *const kinds[] = {"firm", "weak",   "loose", "filler",
                                        "hush", "secret", "veto"};
    static const char *const conditions[] = {"idle",   "answer",  "guessing",  "over",
                                             "lost",   "private", "overheard", "proposed",
                                             "sizing", "phrase"};
    pattern rule = {0};
    for (bool is_first = true, is_last = false; !is_last && !compiler->has_failed;
         is_first = false) {
        if (!is_first)
            next_item(compiler);
        char *colon = strchr(compiler->item, ':');
        is_last = colon && !colon[1];
        if (is_last)
            *colon = '\0';
        size_t count = is_first ? COUNT_OF(kinds) : COUNT_OF(conditions);
        size_t index = index_in(is_first ? kinds : conditions, count, compiler->item);
        if (index == count)
            fail(compiler,
                 is_first ? "no such kind of pattern" : "a condition or a colon was expected");
        else if (is_first)
            rule.kind = (pattern_kind)index;
        else
            rule.conditions |= 1U << index;
    }
    rule.conditions |= rule.conditions & WHEN_ALWAYS ? 0 : WHEN_ALWAYS;
    grammar *grammar = compiler->grammar;
    const choice *choice = read_choice(compiler, 0);
    for (size_t i = 0; !compiler->has_failed && i < choice->count; i++) {
        rule.branch = choice->branches[i];
        if (grammar->pattern_count == PATTERNS_MAX)
            fail(compiler, "too many patterns");
        else
            grammar->patterns[grammar->pattern_count++] = rule;
    }
}

/* a/b => x y */
static void read_respelling(compiler *compiler) {
    word_id respelling[GRAMMAR_RESPELLING_MAX + 1] = {0};
    const word_id *words = read_words(compiler);
    next_item(compiler);
    size_t count = 0;
    for (next_item(compiler); compiler->item[0] && count < GRAMMAR_RESPELLING_MAX;
         next_item(compiler))
        respelling[count++] = add_word(compiler, compiler->item, true);
    if (count == 0)
        fail(compiler, "the new spelling is missing");
    for (; !compiler->has_failed && *words; words++)
        memcpy(compiler->grammar->words[*words].respelling, respelling, sizeof respelling);
}

/* ue ~> ü */
static void read_digraph(compiler *compiler) {
    size_t count = 0;
    while (count < GRAMMAR_DIGRAPHS_MAX && compiler->grammar->digraphs[count][0])
        count++;
    hm_buffer letters = HM_BUFFER(8);
    hm_buffer_add(&letters, compiler->item);
    next_item(compiler);
    next_item(compiler);
    hm_buffer_add(&letters, compiler->item);
    /* In an alphabet that lacks the letter, it has been folded into others. */
    if (count == GRAMMAR_DIGRAPHS_MAX || letters.length < 3 ||
        letters.text[strspn(letters.text, TEXT_LETTERS)])
        fail(compiler, "a digraph is two letters, ~> and a letter");
    else if (letters.length == 3)
        hm_copy(compiler->grammar->digraphs[count], sizeof *compiler->grammar->digraphs,
                letters.text);
    next_item(compiler);
}

static void read_rule(compiler *compiler) {
    const char *sign = compiler->at + strspn(compiler->at, " ");
    if (strncmp(sign, "=> ", 3) == 0)
        read_respelling(compiler);
    else if (strncmp(sign, "~> ", 3) == 0)
        read_digraph(compiler);
    else if (isupper((unsigned char)compiler->item[0]))
        read_class(compiler);
    else
        read_pattern(compiler);
    if (compiler->item[0])
        fail(compiler, "the rule should have ended");
}

static void read_file(compiler *compiler, const char *file, const hm_alphabet *alphabet,
                      const char *text) {
    char *source = language_fold_file(alphabet, text);
    compiler->file = file;
    compiler->source = compiler->at = source ? source : "";
    if (!source)
        fail(compiler, hm_status_text(HM_NO_MEMORY));
    while (!compiler->has_failed && *(compiler->at += strspn(compiler->at, "\n"))) {
        if (*compiler->at == '#')
            compiler->at += strcspn(compiler->at, "\n");
        else if (next_item(compiler), compiler->item[0])
            read_rule(compiler);
    }
    compiler->source = compiler->at = "";
    free(source);
}

/* Soft is a list of single words, and may include an earlier Soft. */
static void mark_soft(grammar *grammar, const choice *choice) {
    for (size_t i = 0; choice && i < choice->count; i++) {
        const node *node = choice->branches[i].first;
        if (node->kind == NODE_CHOICE && !node->next &&
            node->choice->branches[0].first->kind == NODE_WORDS)
            mark_soft(grammar, node->choice);
        for (const word_id *word = node->words; node->kind == NODE_WORDS && !node->next && *word;
             word++)
            grammar->words[*word].is_soft = true;
    }
}

grammar *grammar_new(const language *language, const hm_alphabet *alphabet, hm_buffer *error) {
    grammar *grammar = calloc(1, sizeof *grammar);
    if (!grammar || !(grammar->patterns = calloc(PATTERNS_MAX, sizeof *grammar->patterns)) ||
        !(grammar->words = calloc(WORDS_MAX + 1, sizeof *grammar->words)) ||
        !(grammar->index = calloc(INDEX_SIZE, sizeof *grammar->index))) {
        hm_buffer_add(error, hm_status_text(HM_NO_MEMORY));
        grammar_free(grammar);
        return NULL;
    }
    compiler compiler = {grammar, .error = error};
    hm_buffer file = HM_BUFFER(64);
    hm_buffer_printf(&file, "data/%s/grammar.txt", language->code);
    grammar->comma = add_word(&compiler, ",", true);
    grammar->question = add_word(&compiler, "?", true);
    read_file(&compiler, "data/grammar.txt", alphabet, shared_grammar);
    read_file(&compiler, file.text, alphabet, language->grammar);
    if (compiler.has_failed) {
        grammar_free(grammar);
        return NULL;
    }
    mark_soft(grammar, find_class(&compiler, "Soft"));
    grammar->hazards = find_class(&compiler, "Hazard");
    return grammar;
}

void grammar_free(grammar *grammar) {
    if (!grammar)
        return;
    for (struct block *block = grammar->blocks, *next = NULL; block; block = next) {
        next = block->next;
        free(block);
    }
    free(grammar->patterns);
    free(grammar->words);
    free(grammar->index);
    free(grammar);
}
