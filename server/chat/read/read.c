/* Finds a command by its name, or else has the text read loosely, and makes a command of that. */
#include "server/chat/read/read.h"
#include "core/array.h"
#include "server/chat/boards.h"
#include "server/chat/codes.h"
#include "server/chat/read/aliases.h"
#include "server/chat/read/loose.h"
#include "server/chat/read/options.h"

#include <string.h>

typedef struct {
    const chat_world *world;
    const chat_message *message;
    const chat_text *english; /* the text, with its command or keyword in English */
} source;

static command talk(const char *topic) {
    command made = {.verb = VERB_TALK};
    hm_copy(made.name, sizeof made.name, topic);
    return made;
}

/* The end of the shortest start of the text that ends, once folded, with the keyword. */
static const char *find_folded(const hm_alphabet *alphabet, const char *typed,
                               const char *keyword) {
    enum { SEARCHED_BYTES = 160 };
    for (size_t length = 1; length <= SEARCHED_BYTES && typed[length - 1]; length++) {
        hm_buffer start = HM_BUFFER(2 * SEARCHED_BYTES);
        language_fold(alphabet, typed, length, &start);
        for (const char *at = start.text; *at; at++) {
            const char *rest = text_after(at, keyword);
            if (rest && !*rest)
                return typed + length;
        }
    }
    return NULL;
}

/* A command with what follows a keyword, or its alias, as it was typed. */
static command with_text(const source *source, verb verb, const char *keyword) {
    const char *typed = chat_whole_text(source->message);
    const char *found = find_folded(source->world->alphabet, typed, keyword);
    found = found || !source->english->alias
                ? found
                : find_folded(source->world->alphabet, typed, source->english->alias);
    found = found ? found + strspn(found, ": \t\r\n") : "";
    const char *closing = strchr("\"'`", typed[0]) ? strrchr(found, typed[0]) : NULL;
    return (command){verb, .text = found,
                     .text_length = closing ? (size_t)(closing - found) : strlen(found)};
}

static command with_name(const source *source, verb verb, const char *keyword) {
    static const char *const links[] = {"'s ", "’s ", "is ", "to "};
    command made = with_text(source, verb, keyword);
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        size_t length = strlen(links[i]);
        if (made.text_length >= length && strncasecmp(made.text, links[i], length) == 0) {
            made.text += length;
            made.text_length -= length;
        }
    }
    return made;
}

static const char *skip(const char *text, const char *word) {
    const char *after = text_argument(text, word);
    return after ? after : text;
}

static bool find_name(const source *source, const char *text, command *found) {
    static const char *const keywords[] = {"name", "my name's", "my name is", "call me"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        const char *name = text_is(text, keywords[i]) ? "" : text_argument(text, keywords[i]);
        hm_buffer first = HM_BUFFER(8);
        hm_buffer_add_bytes(&first, name, name ? strcspn(name, " ") : 0);
        /* "Name a word" and "call me later" give no name. */
        if (name && !text_is_any(first.text, "a|the|it|later|back|when|if|on|at")) {
            *found = with_name(source, VERB_NAME, keywords[i][0] == 'c' ? "call me" : "name");
            return true;
        }
    }
    return false;
}

/* "Set me a word" is not for this, but "set colour red" gets an answer. */
static bool find_setting(const source *source, const char *text, command *found) {
    const char *argument = text_argument(text, "set");
    *found = (command){.verb = VERB_SETTINGS};
    if (!argument)
        return text_is(text, "set");
    argument = skip(skip(argument, "the"), "my");
    hm_buffer name = HM_BUFFER(COMMAND_NAME_SIZE);
    hm_buffer_add_bytes(&name, argument, strspn(argument, TEXT_LETTERS));
    *found = strcmp(name.text, "name") == 0 ? with_name(source, VERB_NAME_CHAT, "name")
                                            : (command){.verb = VERB_SET};
    if (found->verb == VERB_SET) {
        hm_copy(found->name, sizeof found->name, name.text);
        hm_copy(found->board.cells, sizeof found->board.cells,
                skip(text_skip_punctuation(argument + name.length), "to"));
    }
    const char *space = strchr(argument, ' ');
    return text_is_any(name.text, "level|lives|topic|picture|language|turns|name") ||
           (space && space - argument > 3 && !strchr(space + 1, ' '));
}

/* One word is taken for a code, however badly it was copied. */
static bool find_results(const char *argument, command *found) {
    const char *code = skip(argument, "for");
    const char *end = code + strcspn(code, " ");
    const char *rest = text_after(code, "daily");
    *found = (command){.verb = rest ? VERB_DAILY_RESULTS : VERB_RESULTS};
    rest = rest ? rest : code_read(found->code, code, end) ? end : code;
    rest += strspn(rest, " ");
    long rank = text_read_number(&rest);
    found->number = found->verb == VERB_RESULTS ? (int)rank : 0;
    if (*text_skip_punctuation(rest))
        *found = talk("code");
    return found->verb != VERB_TALK || !strchr(argument, ' ');
}

static bool find_with_argument(const source *source, const char *text, command *found) {
    const char *argument = NULL;
    *found = (command){0};
    if (text_argument(text, "challenge")) {
        *found = with_text(source, VERB_CHALLENGE,
                           source->english->alias ? source->english->alias : "challenge");
    } else if ((argument = text_argument(text, "results"))) {
        return find_results(argument, found);
    } else if ((argument = text_argument(text, "remove")) ||
               (argument = text_argument(text, "delete")) ||
               (argument = text_argument(text, "cancel"))) {
        found->verb = VERB_REMOVE;
        return !strchr(argument, ' ') && code_read(found->code, argument, strchr(argument, '\0'));
    } else if ((argument = text_argument(text, "challenges"))) {
        *found = (command){VERB_CHALLENGES, .number = (int)text_read_number(&argument)};
        return found->number > 0;
    } else if ((argument = text_argument(text, "help"))) {
        found->verb = VERB_HELP;
        return hm_copy(found->name, sizeof found->name, argument) && !strchr(argument, ' ') &&
               command_verb_named(argument) < VERB_COUNT;
    } else if ((argument = text_argument(text, "define"))) {
        found->verb = VERB_DEFINE;
        const char *word =
            text_is_any(argument, "it|that|this|please") ? "" : text_skip_punctuation(argument);
        hm_buffer cells = hm_buffer_over(found->board.cells, sizeof found->board.cells);
        hm_buffer_add_bytes(&cells, word, strspn(word, TEXT_LETTERS "-"));
        return !strchr(argument, ' ');
    } else {
        return find_name(source, text, found) || find_setting(source, text, found);
    }
    return true;
}

/* Whether folded text is a command's name, with any argument that it takes. */
static bool find_command(const source *source, const char *text, command *found) {
    text = text_skip_punctuation(text);
    if (!hm_is_letter(text[0]) || !(hm_is_letter(text[1]) || text[0] == 'i'))
        return false;
    for (size_t i = 0; i < hm_strategy_count(); i++) {
        *found = (command){VERB_STRATEGY, .strategy = hm_strategy_at(i)};
        if (text_is(text, found->strategy->name))
            return true;
    }
    verb verb = command_verb_named(text);
    *found = (command){.verb = verb};
    if (verb == VERB_YES || verb == VERB_NO || verb == VERB_RACE || verb == VERB_HIT ||
        verb == VERB_NEXT_STEP)
        return false;
    return verb < VERB_COUNT || find_with_argument(source, text, found);
}

/* Finds what may be a code in `play CODE`, or alone. With no digit it may as well be a word. */
static bool find_code(const chat_text *text, const scene *scene, char code[STORE_CODE_SIZE]) {
    const char *after_play = text_argument(text_body(text), "play");
    const char *typed = after_play ? after_play : text_body(text);
    /* `play` may be in any language. */
    const char *second = after_play ? NULL : strchr(typed, ' ');
    if (second && strlen(second + 1) == CODE_LENGTH &&
        second == typed + strspn(typed, TEXT_LETTERS "/"))
        typed = second + 1;
    typed = skip(typed, "code");
    const char *end = strstr(typed, " please");
    bool is_one_word = strchr(typed, ' ') == end && !strchr(typed, HM_BLANK);
    bool is_mixed = strpbrk(typed, TEXT_DIGITS) && hm_letters_in(typed);
    /* A code that is only shared with a room must not replace the game there. */
    if (scene->is_overheard && (scene->situation & WHEN_PLAYING) && typed == text_body(text))
        return false;
    if (is_mixed)
        return (is_one_word || (after_play && !strstr(typed, "li"))) &&
               code_read(code, typed, end ? end : strchr(typed, '\0'));
    return hm_letters_in(typed) && (after_play || (scene->situation & (WHEN_IDLE | WHEN_OVER))) &&
           code_parse(code, typed, strlen(typed));
}

static command with_letter(verb verb, char letter) {
    return (command){verb, .letters = {letter}};
}

static command placing(char letter, const hm_board *board, const scene *scene) {
    command made = letter == scene->bot_game->question ? (command){.verb = VERB_PLACES}
                                                       : with_letter(VERB_PUT, letter);
    for (const char *at = board->cells; (at = strchr(at, letter)); at++)
        made.places[made.place_count++] =
            (int)hm_count_places(board->cells, (size_t)(at - board->cells) + 1);
    made.verb = made.verb == VERB_PLACES && made.place_count == 0 ? VERB_MISS : made.verb;
    return made;
}

static command command_of_move(const intent *intent, const scene *scene) {
    const hm_board *board = &intent->board;
    switch (intent->kind) {
    case INTENT_ANSWER:
        if (intent->is_spoken &&
            hm_asking_check(scene->bot_game, HM_ANSWER, board).kind == HM_NO_FAULT)
            return placing(scene->bot_game->question, board, scene);
        return (command){VERB_ANSWER, .board = *board};
    case INTENT_CORRECT:
        return placing(intent->letter, board, scene);
    case INTENT_NO_PLACE:
        return with_letter(VERB_HIT, intent->letter);
    case INTENT_OTHER_LETTER:
        return with_letter(VERB_PUT, intent->letter);
    case INTENT_NO_SUCH_PLACE:
        return (command){VERB_PUT, .letters = {intent->letter}, .place_count = 1,
                         .places = {(int)intent->number}};
    case INTENT_PLACE_FILLED:
        return (command){VERB_PLACES, .place_count = 1, .places = {(int)intent->number}};
    case INTENT_OTHER_LENGTH:
        return (command){scene->situation == WHEN_LOST ? VERB_TELL : VERB_GUESS, .board = *board};
    default:
        break;
    }
    static const verb verbs[INTENT_KINDS] = {[INTENT_YES] = VERB_YES,
                                             [INTENT_NO] = VERB_NO,
                                             [INTENT_FIX] = VERB_FIX,
                                             [INTENT_NO_BOARD] = VERB_FIX,
                                             [INTENT_TELL] = VERB_TELL,
                                             [INTENT_WORD] = VERB_GUESS,
                                             [INTENT_LETTERS] = VERB_LETTERS,
                                             [INTENT_WORD_GIVEN_AWAY] = VERB_HIDE_WORD,
                                             [INTENT_MISS_OR_WORD] = VERB_MISS_OR_WORD};
    command made = {verbs[intent->kind], .board = *board};
    memcpy(made.letters, intent->letters, sizeof made.letters);
    return made;
}

static command command_of(const source *source, const intent *intent, const scene *scene) {
    command made = {0};
    switch (intent->kind) {
    case INTENT_COMMAND:
    case INTENT_CHAT:
        return find_command(source, intent->name, &made) ? made : talk(intent->name);
    case INTENT_START:
        return (command){intent->gives_word_away ? VERB_NEW_UNSEEN : VERB_NEW,
                         .board = intent->board, .lives = (int)intent->options.lives};
    case INTENT_PLAY:
        made = (command){intent->options.is_race ? VERB_RACE : VERB_PLAY,
                         .is_phrase = intent->is_phrase, .topic = intent->options.topic,
                         .lives = (int)intent->options.lives};
        made.level = intent->level != HM_LEVELS ? (command_level)(LEVEL_EASY + intent->level)
                     : intent->number > 0       ? LEVEL_HARDER
                     : intent->number < 0       ? LEVEL_EASIER
                                                : LEVEL_USUAL;
        return made;
    case INTENT_TOO_LONG:
        return talk(source->english->is_too_long &&
                            text_argument(text_body(source->english), "challenge")
                        ? "longlist"
                        : "long");
    case INTENT_UNKNOWN_GAME:
        return talk("levels");
    case INTENT_FOREIGN_LETTER:
        return talk("alphabet");
    default:
        return command_of_move(intent, scene);
    }
}

/* Where the app's command is /play, "/play hard" is `play hard`, but "/play hint" is `hint`. */
static bool is_wish(const chat_world *world, const char *text) {
    hm_buffer first = HM_BUFFER(COMMAND_NAME_SIZE);
    hm_buffer_add_bytes(&first, text, strcspn(text, " "));
    const char *end = NULL;
    return command_level_named(first.text) < LEVEL_COUNT ||
           text_is_any(first.text, "medium|phrase|with") ||
           world_topic_at(world->secrets, text, &end);
}

void read_message(reading *reading, const chat_world *world, const chat_message *message,
                  const scene *seen) {
    chat_text *text = &reading->text;
    text_read(text, world->alphabet, message->text);
    text->is_too_long |= message->is_too_long;
    if (message->follows_play && is_wish(world, text->whole)) {
        hm_buffer whole = HM_BUFFER(TEXT_SIZE);
        hm_buffer_printf(&whole, "play %s", text->whole);
        text_set(text, whole.text);
    }
    chat_text translated = *text;
    chat_text *english = &translated;
    aliases_translate(world->aliases, english);
    const char *body =
        english->alias && !text_body(english)[0] ? english->whole : text_body(english);

    scene scene = *seen;
    scene.is_addressed = message->is_addressed || text->has_mention;
    if (text_is_exact(text) && !text_is(text->whole, "sure")) {
        scene.awaits_consent = scene.awaits_length = false;
        scene.awaits_places_of = 0;
    }
    scene.is_overheard = scene.is_in_room && !scene.is_addressed && !text_is_exact(text) &&
                         english->body_start == 0 && !scene.awaits_consent;
    source source = {world, message, english};
    command *made = &reading->command;
    bool is_command =
        find_command(&source, body, made) && !(made->verb == VERB_NAME && scene.is_overheard);
    scene.has_long_list = is_command && made->verb == VERB_CHALLENGE && message->long_text;
    command code = {.verb = VERB_OPEN};
    scene.has_challenge = !is_command && find_code(text, &scene, code.code);
    /* An alias alone may be the word of the game, so the reader sees it as it was typed. */
    bool has_keyword = english->has_argument || (english->body_start > 0 && text_body(english)[0]);
    intent intent = loose_read(
        &(vocabulary){world->lexicon, hm_solver_dictionary(world->solver), world->secrets},
        has_keyword ? english : text, is_command ? body : NULL, &scene);
    if (intent.certainty == DOUBTFUL && intent.kind >= INTENT_NO_PLACE)
        intent = (struct intent){.certainty = CHATTER};
    *made = intent.kind == INTENT_CHALLENGE ? code : command_of(&source, &intent, &scene);
    reading->certainty = intent.certainty;
    reading->has_mention = intent.has_mention || text->has_mention;
    reading->has_unknown_word = intent.has_unknown_word;
    reading->candidate = intent.candidate;
    reading->is_exact = intent.kind == INTENT_COMMAND && text_is_exact(text);
}

bool reading_spells(const reading *reading, const hm_board *word) {
    const chat_text *text = &reading->text;
    hm_board whole;
    if (reading->is_exact || (reading->command.verb == VERB_LETTERS && !word->cells[1]))
        return false;
    return text_has_same_letters(text->whole, word->cells) ||
           text_has_same_letters(text_body(text), word->cells) ||
           text_has_same_letters(reading->candidate.cells, word->cells) ||
           (board_read_spelt(text->whole, word, &whole) && strcmp(whole.cells, word->cells) == 0);
}

static bool is_alias(const chat_world *world, const char *typed) {
    chat_text text;
    text_read(&text, world->alphabet, typed);
    aliases_translate(world->aliases, &text);
    return text.alias;
}

bool read_prefers(const chat_world *world, const chat_world *usual, const char *typed,
                  situation situation) {
    return !is_alias(usual, typed) && (situation == WHEN_LOST || is_alias(world, typed));
}

bool read_is_called(const chat_world *world, const char *text, const char *english) {
    chat_text translated = {0};
    text_set(&translated, text);
    aliases_translate(world->aliases, &translated);
    return text_is(translated.whole, english);
}
