#include "server/chat/command.h"
#include "core/array.h"
#include "server/chat/boards.h"
#include "server/chat/codes.h"
#include "server/chat/text.h"

#include <ctype.h>
#include <string.h>

static const struct {
    const char *names;
    unsigned arguments;
} verbs[] = {
#define VERB(constant, names, arguments, ...) {names, arguments},
#include "server/chat/verbs.def"
#undef VERB
};

const char *command_names_of(verb verb) {
    return verbs[verb].names;
}

unsigned command_arguments_of(verb verb) {
    return verbs[verb].arguments;
}

verb command_verb_named(const char *text) {
    text = text_skip_punctuation(text);
    verb verb = 0;
    while (verb < VERB_COUNT &&
           ((verbs[verb].arguments & ARG_REQUIRED) || !text_is_any(text, verbs[verb].names)))
        verb++;
    return verb;
}

static const char *level_name(command_level level) {
    if (level >= LEVEL_HARDER)
        return level == LEVEL_HARDER ? "harder" : "easier";
    return hm_level_of((hm_difficulty)(level - LEVEL_EASY))->name;
}

command_level command_level_named(const char *name) {
    command_level level = LEVEL_EASY;
    while (level < LEVEL_COUNT && strcmp(level_name(level), name) != 0)
        level++;
    return level;
}

/* ---- Writing ------------------------------------------------------------------------------- */

/* Whether it is only words of blanks, and so is spelt as their lengths. */
static bool is_plain_shape(const char *cells) {
    return !cells[strspn(cells, "_ ")] && cells[0] != ' ' && !strstr(cells, "  ") &&
           cells[strlen(cells) - 1] != ' ';
}

static void write_board(const command *command, const hm_alphabet *alphabet, hm_buffer *text) {
    const char *cells = command->board.cells;
    unsigned arguments = verbs[command->verb].arguments;
    if ((arguments & ARG_SHAPE) && is_plain_shape(cells)) {
        for (; *cells; cells += strspn(cells, "_"), cells += *cells == ' ')
            hm_buffer_printf(text, " %zu", strspn(cells, "_"));
        return;
    }
    hm_buffer_add(text, arguments & ARG_WORD ? " " : " [");
    hm_unfold(alphabet, cells, text);
    hm_buffer_add(text, arguments & ARG_WORD ? "" : "]");
}

static void write_word(hm_buffer *text, const char *word) {
    if (word[0])
        hm_buffer_printf(text, " %s", word);
}

void command_write(const command *command, const hm_alphabet *alphabet, hm_buffer *text) {
    size_t start = text->length;
    const char *names = verbs[command->verb].names;
    hm_buffer_add_bytes(text, names, strcspn(names, "|"));
    write_word(text, command->code);
    write_word(text, command->name);
    for (const char *letter = command->letters; *letter; letter++) {
        hm_buffer_add_char(text, ' ');
        hm_unfold(alphabet, (char[]){*letter, '\0'}, text);
    }
    for (size_t i = 0; i < command->place_count; i++) {
        hm_buffer_add_char(text, ' ');
        hm_buffer_add_number(text, command->places[i]);
    }
    bool is_length = verbs[command->verb].arguments & ARG_LENGTH;
    if (command->number && !is_length)
        hm_buffer_printf(text, " %d", command->number);
    write_word(text, command->strategy ? command->strategy->name : "");
    write_word(text, command->level ? level_name(command->level) : "");
    write_word(text, command->is_phrase ? "phrase" : "");
    write_word(text, command->topic ? command->topic->name : "");
    if (command->board.cells[0])
        write_board(command, alphabet, text);
    if (command->number && is_length)
        hm_buffer_printf(text, " %d letters", command->number);
    if (command->lives)
        hm_buffer_printf(text, " with %d lives", command->lives > 0 ? command->lives : 0);
    if (command->row)
        hm_buffer_printf(text, " row %d", command->row);
    if (command->text_length > 0)
        hm_buffer_printf(text, " %.*s", (int)command->text_length, command->text);
    /* With no name, the first argument has no space before it. */
    if (text->length > start && text->text[start] == ' ')
        memmove(text->text + start, text->text + start + 1, text->length-- - start);
}

/* ---- Parsing ------------------------------------------------------------------------------- */

typedef struct parser {
    const chat_world *world;
    const char *at, *end; /* what is left: `at` is the start of a word, or the end */
    command *command;
} parser;

/* Each of these takes what it is named after, and returns whether it was there. */

static bool take_bytes(parser *parser, size_t length) {
    const char *after = parser->at + length;
    if (length == 0 || after > parser->end ||
        (after < parser->end && !isspace((unsigned char)*after)))
        return false;
    parser->at = after + (after < parser->end);
    return true;
}

static bool take(parser *parser, const char *words) {
    size_t length = strcspn(words, "|");
    return strncasecmp(parser->at, words, length) == 0 && take_bytes(parser, length);
}

static size_t word_length(const parser *parser) {
    return parser->at < parser->end ? strcspn(parser->at, " \t\r\n") : 0;
}

/* It is positive, and has no leading zero. */
static bool take_number(parser *parser, int *number) {
    const char *end = parser->at;
    long value = text_read_number(&end);
    if (*parser->at == '0' || !take_bytes(parser, (size_t)(end - parser->at)))
        return false;
    *number = (int)value;
    return true;
}

/* Folds the next `length` bytes into cells, unless one is a letter that the alphabet lacks. */
static bool fold(const parser *parser, const char *start, size_t length, hm_board *board) {
    hm_buffer cells = hm_buffer_over(board->cells, sizeof board->cells);
    hm_fold_in(parser->world->alphabet, start, length, &cells);
    return length > 0 && !cells.overflowed &&
           !cells.text[strspn(cells.text,
                              TEXT_LETTERS TEXT_DIGITS " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")];
}

static bool take_code(parser *parser) {
    size_t length = word_length(parser);
    return code_parse(parser->command->code, parser->at, length) && take_bytes(parser, length);
}

static bool take_name(parser *parser) {
    hm_buffer name = hm_buffer_over(parser->command->name, COMMAND_NAME_SIZE);
    hm_buffer_add_bytes(&name, parser->at, word_length(parser));
    return !name.text[strspn(name.text, "abcdefghijklmnopqrstuvwxyz")] &&
           take_bytes(parser, name.length);
}

static bool take_letters(parser *parser) {
    char *letters = parser->command->letters;
    for (hm_board one; fold(parser, parser->at, word_length(parser), &one) && !one.cells[1] &&
                       (hm_letter(one.cells[0]) & ~hm_letters_in(letters));) {
        letters[strlen(letters)] = one.cells[0];
        take_bytes(parser, word_length(parser));
    }
    return letters[0];
}

static bool take_places(parser *parser) {
    command *command = parser->command;
    for (int place = 0; command->place_count < HM_BOARD_MAX;) {
        bool is_negative = *parser->at == '-';
        parser->at += is_negative;
        if (!take_number(parser, &place))
            return !is_negative && command->place_count > 0;
        command->places[command->place_count++] = is_negative ? -place : place;
    }
    return true;
}

static bool take_count(parser *parser) {
    return take_number(parser, &parser->command->number);
}

static bool take_strategy(parser *parser) {
    for (size_t i = 0; i < hm_strategy_count() && !parser->command->strategy; i++)
        if (take(parser, hm_strategy_at(i)->name))
            parser->command->strategy = hm_strategy_at(i);
    return parser->command->strategy;
}

static bool take_level(parser *parser) {
    for (command_level level = LEVEL_EASY; level < LEVEL_COUNT && !parser->command->level; level++)
        if (take(parser, level_name(level)))
            parser->command->level = level;
    return parser->command->level;
}

static bool take_phrase(parser *parser) {
    return parser->command->is_phrase = take(parser, "phrase");
}

/* The longest, since "sea" and "sea life" may both be topics. */
static bool take_topic(parser *parser) {
    const struct parser start = *parser;
    const secrets_topic *topic = NULL;
    for (size_t i = 0; (topic = secrets_topic_at(parser->world->secrets, i)); i++) {
        struct parser trial = start;
        if (take(&trial, topic->name) && trial.at > parser->at) {
            parser->at = trial.at;
            parser->command->topic = topic;
        }
    }
    return parser->command->topic;
}

static bool take_board(parser *parser) {
    const char *close = memrchr(parser->at, ']', (size_t)(parser->end - parser->at));
    hm_board board;
    if (*parser->at != '[' || !close ||
        !fold(parser, parser->at + 1, (size_t)(close - parser->at - 1), &board) ||
        !hm_is_board(board.cells) || !take_bytes(parser, (size_t)(close + 1 - parser->at)))
        return false;
    hm_copy(parser->command->board.cells, sizeof board.cells, board.cells);
    return true;
}

static bool take_shape(parser *parser) {
    char *shape = parser->command->board.cells;
    if (take_board(parser))
        return !hm_letters_in(shape) && !is_plain_shape(shape);
    hm_buffer cells = hm_buffer_over(shape, sizeof(hm_board));
    for (int length = 0; take_number(parser, &length);)
        board_add_word(&cells, ' ', length);
    return cells.length > 0 && !cells.overflowed;
}

static bool take_length(parser *parser) {
    return take_count(parser) && take(parser, "letters");
}

static bool take_lives(parser *parser) {
    if (!take(parser, "with"))
        return false;
    parser->command->lives = COMMAND_NO_LIVES;
    return (take(parser, "0") || take_number(parser, &parser->command->lives)) &&
           take(parser, "lives");
}

static bool take_row(parser *parser) {
    return take(parser, "row") && take_number(parser, &parser->command->row);
}

static bool take_word(parser *parser) {
    size_t length = (size_t)(parser->end - parser->at);
    hm_board word;
    return fold(parser, parser->at, length, &word) && word.cells[0] &&
           hm_board_is_complete(&word) && take_bytes(parser, length) &&
           hm_copy(parser->command->board.cells, sizeof word.cells, word.cells);
}

static bool take_text(parser *parser) {
    parser->command->text_length = (size_t)(parser->end - parser->at);
    parser->command->text = parser->at < parser->end ? parser->at : NULL;
    return take_bytes(parser, parser->command->text_length);
}

/* In the order of the bits of `argument`. */
static bool (*const takers[])(parser *parser) = {
    take_code,  take_name,   take_letters, take_places, take_count, take_strategy,
    take_level, take_phrase, take_topic,   take_shape,  take_board, take_length,
    take_lives, take_row,    take_word,    take_text};
_Static_assert(1 << COUNT_OF(takers) == ARG_REQUIRED,
               "each argument needs a function that takes it");

static bool parse_as(parser parser, verb verb) {
    unsigned arguments = verbs[verb].arguments;
    if (verbs[verb].names[0] && !take(&parser, verbs[verb].names))
        return false;
    memset(parser.command, 0, sizeof *parser.command);
    parser.command->verb = verb;
    bool is_required = arguments & ARG_REQUIRED;
    for (size_t i = 0; i < COUNT_OF(takers); i++) {
        if (!(arguments >> i & 1U))
            continue;
        /* An argument may be left out, but never begun and left unfinished. */
        const char *start = parser.at;
        if (!takers[i](&parser) && (is_required || parser.at != start))
            return false;
        is_required = false;
    }
    return parser.at == parser.end;
}

bool command_parse(command *command, const chat_world *world, const char *text) {
    const char *end = strchr(text, '\0');
    while (end > text && isspace((unsigned char)end[-1]))
        end--;
    for (verb verb = 0; verb < VERB_COUNT; verb++)
        if (parse_as((parser){world, text, end, command}, verb))
            return true;
    return false;
}
