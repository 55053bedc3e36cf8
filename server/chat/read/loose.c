#include "server/chat/read/loose.h"
#include "server/chat/boards.h"
#include "server/chat/read/exact.h"
#include "server/chat/read/options.h"
#include "server/chat/read/rules.h"
#include "server/chat/read/spelt.h"

#include <string.h>

static scene unprompted(scene scene) {
    scene.awaits_consent = false;
    scene.awaits_places_of = 0;
    return scene;
}

/* `guess` takes any word of the right shape, but for idioms such as "guess what" in a room. */
static intent read_guess(const chat_text *text, const tokens *tokens, const scene *scene) {
    const char *word = text_argument(text_body(text), "guess");
    intent read = {.kind = INTENT_WORD};
    bool is_guess =
        word && scene->situation == WHEN_PLAYER_GUESSES && tokens->all[0].meaning != MEANS_TALK &&
        board_read_spelt(word, &scene->position.board, &read.board) && read.board.cells[1];
    return is_guess ? read : (intent){0};
}

/* What follows a keyword and cannot be read is still meant for that keyword. */
static intent read_after_keyword(const chat_text *text, const tokens *tokens, const scene *scene) {
    const char *body = text_body(text);
    if (text_argument(body, "play"))
        return (intent){.kind = INTENT_UNKNOWN_GAME, .certainty = CHATTER};
    if (text->body_start == 0 || (scene->situation == WHEN_PLAYER_GUESSES && hm_letters_in(body)))
        return (intent){0};
    bool may_be_word = tokens_hold(tokens, M(UNKNOWN) | M(BOARD) | M(TALK) | M(GLUE)) &&
                       !(tokens_hold(tokens, M(NUMBER) | M(LENGTH)) && strchr(body, ' '));
    intent own_word = may_be_word ? exact_read_own_word(text) : (intent){0};
    return own_word.kind != INTENT_NONE ? own_word
                                        : (intent){.kind = INTENT_COMMAND, .name = "hangman"};
}

static intent read_with_options(const vocabulary *vocabulary, const chat_text *text,
                                const tokens *tokens, const scene *scene) {
    game_options options = {0};
    hm_buffer typed = HM_BUFFER(TEXT_SIZE);
    if (!vocabulary->secrets ||
        !options_take(vocabulary->secrets, text, tokens, scene, &options, &typed))
        return (intent){0};
    chat_text rest = *text;
    text_set(&rest, typed.text);
    intent read =
        loose_read(&(struct vocabulary){vocabulary->lexicon, vocabulary->dictionary, NULL}, &rest,
                   NULL, scene);
    read.options = options;
    bool is_start = read.kind == INTENT_PLAY ||
                    (read.kind == INTENT_START && !options.topic && !options.is_race);
    return is_start ? read : (intent){0};
}

static intent read_loosely(const vocabulary *vocabulary, const chat_text *text, scene scene) {
    tokens tokens;
    tokens_read(vocabulary, text->whole, &scene, &tokens);
    bool has_mention = tokens_hold(&tokens, M(MENTION));
    if (scene.is_overheard && has_mention) {
        scene.is_overheard = false;
        tokens_read(vocabulary, text->whole, &scene, &tokens);
    }
    intent read = read_guess(text, &tokens, &scene);
    if (read.kind == INTENT_NONE)
        read = read_with_options(vocabulary, text, &tokens, &scene);
    if (read.kind != INTENT_NONE)
        return read;
    hm_board word = spelt_mark(&tokens, &scene);
    read = rules_apply(&tokens, &scene, &word);
    if (read.kind == INTENT_NONE) {
        read = read_after_keyword(text, &tokens, &scene);
        read.certainty = read.kind == INTENT_NONE ? CHATTER : read.certainty;
    }
    /* In a room, what is doubtful was most likely not for the bot. */
    if (scene.is_overheard && read.certainty == DOUBTFUL)
        read = (intent){.certainty = CHATTER};
    read.candidate = word;
    read.has_mention = has_mention;
    read.has_unknown_word = tokens_hold(&tokens, M(UNKNOWN) | M(TALK) | M(MISFIT));
    return read;
}

/*
 * Where "no" would also complete the board, it is asked back. In capitals it is the word, and with
 * punctuation it is the miss.
 */
static intent read_whole_word(const vocabulary *vocabulary, const chat_text *text, scene scene,
                              const intent *typed) {
    tokens tokens;
    tokens_read(vocabulary, text_body(text), &scene, &tokens);
    if (tokens.count == 0 || tokens.all[0].meaning != MEANS_NO || strchr(typed->board.cells, ' '))
        return *typed;
    if (strpbrk(text_body(text), ".?!,"))
        return (intent){.kind = INTENT_ANSWER, .board = scene.position.board, .is_spoken = true};
    bool is_clear = text->is_in_capitals || tokens.count > 1;
    return is_clear ? *typed : (intent){.kind = INTENT_MISS_OR_WORD, .board = typed->board};
}

/* While the bot guesses: a valid answer, then a command, then speech, then a faulty board. */
static intent read_answer(const vocabulary *vocabulary, const chat_text *text,
                          const intent *command, const scene *scene) {
    const hm_game *game = scene->bot_game;
    const char *body = text_body(text);
    intent typed = exact_read_board(text, game);
    bool is_board =
        typed.kind != INTENT_NONE && !(scene->is_bystander && command->kind != INTENT_NONE);
    if (is_board && (typed.kind == INTENT_CORRECT ||
                     hm_asking_check(game, HM_ANSWER, &typed.board).kind == HM_NO_FAULT))
        return exact_has_blanks(body, game) ? typed
                                            : read_whole_word(vocabulary, text, *scene, &typed);
    intent read = exact_read_start(text, scene);
    if (read.kind == INTENT_NONE)
        read = exact_read_fix(text, game);
    if (read.kind != INTENT_NONE)
        return read;
    if (is_board && exact_has_blanks(body, game))
        return typed;
    if (command->kind != INTENT_NONE)
        return *command;
    /* "No." and "0" are a miss, whatever else the bot has asked. */
    read = read_loosely(vocabulary, text,
                        strcmp(body, "no.") == 0 || strcmp(body, "0") == 0 ? unprompted(*scene)
                                                                           : *scene);
    bool is_faulty =
        is_board && read.kind == INTENT_NONE && exact_is_meant_as_board(body, &typed.board, game);
    return is_faulty ? typed : read;
}

/* After the bot has lost, a word that agrees with the answers is the player's, command or not. */
static intent read_told_word(const chat_text *text, const scene *scene) {
    intent read = {.kind = INTENT_TELL};
    bool is_told = scene->situation == WHEN_LOST && hm_letters_in(scene->position.board.cells) &&
                   board_read_spelt(text->whole, &scene->position.board, &read.board) &&
                   hm_position_fits(&scene->position, read.board.cells);
    return is_told ? read : (intent){0};
}

/* What a form sends after its keyword is a word, whatever it says: `/guess give up` is a guess. */
static intent read_field(const char *typed, intent_kind kind, const scene *scene) {
    intent read = {.kind = kind};
    if (scene->situation != (kind == INTENT_WORD ? WHEN_PLAYER_GUESSES : WHEN_LOST))
        return (intent){0};
    if (kind == INTENT_WORD && hm_is_letter(typed[0]) && !*text_skip_punctuation(typed + 1))
        return (intent){.kind = INTENT_LETTERS, .letters = {typed[0]}};
    if (board_read_spelt(typed, &scene->position.board, &read.board))
        return read;
    if (board_read_word(typed, &read.board) != BOARD_READ)
        return (intent){0};
    return (intent){INTENT_OTHER_LENGTH, CHATTER, .board = read.board, .candidate = read.board};
}

static intent read_any(const vocabulary *vocabulary, const chat_text *text, const char *command,
                       const scene *scene) {
    intent exact = {.kind = command ? INTENT_COMMAND : INTENT_NONE, .name = command};
    if (text->is_too_long && !(command && scene->has_long_list))
        return (intent){.kind = INTENT_TOO_LONG, .certainty = CHATTER};
    if (text->is_too_long || (command && text_is_exact(text) && !board_blank_in(text->whole)))
        return exact;
    const char *guessed = text_is_exact(text) ? text_argument(text->whole, "guess") : NULL;
    const char *told = text_is_exact(text) ? text_argument(text->whole, "my word was") : NULL;
    if (guessed || told)
        return read_field(guessed ? guessed : told, guessed ? INTENT_WORD : INTENT_TELL, scene);
    if (scene->has_challenge)
        return (intent){.kind = INTENT_CHALLENGE};
    if (scene->situation == WHEN_BOT_GUESSES)
        return read_answer(vocabulary, text, &exact, scene);
    intent read = read_told_word(text, scene);
    if (read.kind == INTENT_NONE)
        read = exact_read_start(text, scene);
    if (read.kind != INTENT_NONE)
        return read;
    return command ? exact : read_loosely(vocabulary, text, *scene);
}

/* A stranger's cell may stand for a letter of the alphabet, which the player did not mean. */
intent loose_read(const vocabulary *vocabulary, const chat_text *text, const char *command,
                  const scene *scene) {
    intent read = read_any(vocabulary, text, command, scene);
    hm_letters letters =
        hm_letters_in(read.letters) | hm_letters_in(read.board.cells) | hm_letter(read.letter);
    if (scene->situation == WHEN_BOT_GUESSES)
        letters &= ~(scene->position.guessed | hm_letter(scene->bot_game->question));
    return letters & ~text->own_letters ? (intent){INTENT_FOREIGN_LETTER, CHATTER, .name = NULL}
                                        : read;
}
