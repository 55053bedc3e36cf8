/* The rules' functions for answers to the bot's question, and corrections of earlier ones. */
#include "server/chat/boards.h"
#include "server/chat/read/rules.h"
#include "server/chat/text.h"

#include <string.h>

/* The letter of the last answer, or 0 if there is none. */
static char last_answered(const hm_game *game) {
    for (size_t i = game->move_count; i-- > 0;)
        if (game->moves[i].kind == HM_ANSWER)
            return game->moves[i].letter;
    return 0;
}

static size_t count_of(const hm_board *board, char letter) {
    size_t count = 0;
    for (const char *cell = board->cells; *cell; cell++)
        count += *cell == letter;
    return count;
}

static hm_board without(const hm_board *board, char letter) {
    return hm_board_showing(board->cells, ~hm_letter(letter));
}

intent answers_of_board(const hm_game *game, const hm_board *board) {
    hm_board was = hm_game_position(game).board;
    char letter = last_answered(game);
    bool has_moved_it = letter && strcmp(was.cells, board->cells) != 0 &&
                        count_of(&was, letter) == count_of(board, letter) &&
                        strcmp(without(&was, letter).cells, without(board, letter).cells) == 0;
    return (intent){
        .kind = has_moved_it ? INTENT_CORRECT : INTENT_ANSWER, .board = *board, .letter = letter};
}

intent answers_of_fix(const hm_game *game, const hm_board *board) {
    hm_position now = hm_game_position(game);
    hm_position fixed = {.board = *board, .guessed = now.guessed};
    bool ends_game =
        hm_board_is_complete(board) || hm_letters_count(hm_position_missed(&fixed)) >= game->lives;
    bool is_drastic = ends_game && hm_compare_shapes(now.board.cells, board->cells) != 0;
    return (intent){.kind = INTENT_FIX, .certainty = is_drastic ? DOUBTFUL : SURE, .board = *board};
}

static intent read_typed(const heard *heard, const char *text) {
    const hm_game *game = heard->scene->bot_game;
    hm_board board;
    if (!board_read_as(text, &heard->scene->position.board, &board) &&
        board_read(text, &board) != BOARD_READ)
        return (intent){0};
    bool is_answer = hm_asking_check(game, HM_ANSWER, &board).kind == HM_NO_FAULT;
    bool is_fix = (heard->found & M(FIX)) || (!is_answer && (heard->found & M(MISTAKE)));
    intent read = is_fix ? answers_of_fix(game, &board) : answers_of_board(game, &board);
    read.is_spoken = true;
    return read;
}

intent answers_read_board(const heard *heard) {
    const token *typed = heard_last(heard, M(BOARD));
    hm_buffer text = HM_BUFFER(TEXT_SIZE);
    hm_buffer_add_bytes(&text, typed->start, (size_t)(typed->end - typed->start));
    return read_typed(heard, text.text);
}

intent answers_read_blanks(const heard *heard) {
    hm_buffer text = HM_BUFFER(HM_BOARD_MAX + 1);
    EACH_TOKEN(each, heard) {
        if (each->meaning == MEANS_LETTER)
            hm_buffer_add_char(&text, each->letter);
        for (long blank = 0;
             each->meaning == MEANS_BLANKS && blank < each->from && !text.overflowed; blank++)
            hm_buffer_add_char(&text, HM_BLANK);
    }
    return read_typed(heard, text.text);
}

intent answers_read_length(const heard *heard) {
    enum { MOST_LIKELY_A_COUNT = 3 }; /* "2 letters" may say how many are E */
    const scene *scene = heard->scene;
    long length = heard_last(heard, M(LENGTH))->from;
    bool is_correction = heard->found & (M(MISTAKE) | M(FIX));
    if (!is_correction && length <= MOST_LIKELY_A_COUNT)
        return (intent){.kind = INTENT_NO_PLACE, .letter = scene->bot_game->question};
    bool has_places = heard->found & (M(PLACES) | M(LETTER));
    if ((size_t)length == hm_count_places(scene->position.board.cells, HM_BOARD_MAX))
        return (intent){0};
    intent shape = starts_read_shape(heard);
    if (shape.kind != INTENT_START || has_places || hm_letters_in(scene->position.board.cells))
        return (intent){.kind = shape.kind == INTENT_TOO_LONG ? INTENT_TOO_LONG : INTENT_NO_BOARD};
    intent read = answers_of_fix(scene->bot_game, &shape.board);
    bool changes_words =
        !strchr(shape.board.cells, ' ') != !strchr(scene->position.board.cells, ' ');
    if ((heard->found & M(HEDGE)) || (changes_words && !(heard->found & (M(WORDS) | M(FIX)))))
        read.certainty = DOUBTFUL;
    return read;
}

/* The one letter that the message names; 0 if it names none, and HM_BLANK if several. */
static char letter_named(const heard *heard) {
    char letter = 0;
    EACH_TOKEN(each, heard) {
        if (each->meaning == MEANS_LETTER)
            letter = letter && letter != each->letter ? (char)HM_BLANK : each->letter;
    }
    return letter;
}

static bool is_asked(const scene *scene, char letter) {
    return letter == scene->bot_game->question || (hm_letter(letter) & scene->position.guessed);
}

/* The places that a message gives, counting letters only and from 1. */
typedef struct {
    hm_board letters; /* the board without its spaces and punctuation */
    bool chosen[HM_BOARD_MAX + 1], refused[HM_BOARD_MAX + 1];
    long count;
    bool is_unclear;
    bool has_stray;
    long stray; /* one that the board does not have */
} places;

/* A stretch of the board: one word of a phrase, or all of it. */
typedef struct {
    long offset, length;
} stretch;

/* `word` counts from 1, or back from -1; 0 is the whole board. */
static stretch stretch_of(const hm_board *board, long word) {
    stretch words[HM_BOARD_MAX + 1] = {{0}};
    long count = 0;
    for (const char *at = board->cells; *at; at += strspn(at, " ")) {
        long length = (long)hm_count_places(at, strcspn(at, " "));
        if (length > 0)
            words[++count] = (stretch){words[0].length, length};
        words[0].length += length;
        at += strcspn(at, " ");
    }
    word += word < 0 ? count + 1 : 0;
    return word >= 0 && word <= count ? words[word] : (stretch){0};
}

/* "Word 2, letter 3" has the word before its places, and "3rd letter of word 2" after them. */
static long word_for(const heard *heard, const token *place) {
    const token *last = heard_last(heard, M(IN_WORD) | M(NUMBER) | M(PLACES) | M(MIDDLE));
    bool comes_after = last && last->meaning == MEANS_IN_WORD;
    long word = 0;
    EACH_TOKEN(each, heard) {
        if (each->meaning == MEANS_IN_WORD &&
            (comes_after ? each > place && word == 0 : each < place))
            word = each->from;
    }
    return word;
}

static void choose(places *places, stretch within, long from, long to) {
    from += from < 0 ? within.length + 1 : 0;
    to += to < 0 ? within.length + 1 : 0;
    places->is_unclear |= from > to;
    if (from < 1 || to > within.length) {
        places->has_stray = true;
        places->stray = from < 1 ? 0 : to;
        return;
    }
    for (long place = within.offset + from; place <= within.offset + to; place++) {
        places->count += !places->chosen[place];
        places->chosen[place] = true;
    }
}

/* On a short board "24" can only be 2 and 4. */
static void choose_number(places *places, stretch within, long number) {
    bool is_run_together = number > within.length && within.length < 10;
    for (long rest = number, above = within.length + 1; rest > 0; above = rest % 10, rest /= 10)
        is_run_together &= rest % 10 > 0 && rest % 10 < above;
    if (!is_run_together)
        choose(places, within, number, number);
    for (; is_run_together && number > 0; number /= 10)
        choose(places, within, number % 10, number % 10);
}

/* "After the E" is clear if just one E has a blank there. */
static void choose_beside(places *places, const token *beside) {
    const char *letters = places->letters.cells;
    long length = (long)strlen(letters);
    long found = 0;
    for (long at = 0; at < length; at++) {
        long place = at + beside->from;
        if (letters[at] == beside->letter && place >= 0 && place < length &&
            letters[place] == HM_BLANK && ++found)
            choose(places, (stretch){0, length}, place + 1, place + 1);
    }
    places->is_unclear |= found != 1;
}

static places find_places(const heard *heard) {
    const hm_board *board = &heard->scene->position.board;
    places found = {0};
    for (size_t cell = 0, count = 0; board->cells[cell]; cell++)
        if (hm_is_place(board->cells[cell]))
            found.letters.cells[count++] = board->cells[cell];
    long stated = 0;
    EACH_TOKEN(each, heard) {
        if (each->meaning == MEANS_COUNT && each->from > stated)
            stated = each->from;
    }
    EACH_TOKEN(each, heard) {
        stretch within = stretch_of(board, heard->found & M(IN_WORD) ? word_for(heard, each) : 0);
        if (each->meaning == MEANS_NUMBER)
            choose_number(&found, within, each->from);
        else if (each->meaning == MEANS_PLACES)
            choose(&found, within, each->from, each->to);
        else if (each->meaning == MEANS_BESIDE)
            choose_beside(&found, each);
        else if (each->meaning == MEANS_NOT_PLACE && each->from <= within.length)
            found.refused[within.offset + each->from] = true;
        else if (each->meaning == MEANS_MIDDLE)
            choose(&found, within, (within.length + 1) / 2, within.length / 2 + 1);
        /* A word of even length has two middles, and a phrase has several. */
        found.is_unclear |= each->meaning == MEANS_MIDDLE &&
                            ((within.length % 2 == 0 && !stated) ||
                             (strchr(board->cells, ' ') && !(heard->found & M(IN_WORD))));
    }
    found.is_unclear |= stated > found.count && !(heard->found & M(ALSO));
    return found;
}

/* The shown letter that a message says is not in some place, as in "3, not 2". Or 0. */
static char letter_refused(const places *places) {
    for (size_t at = 0; places->letters.cells[at]; at++)
        if (places->refused[at + 1] && places->letters.cells[at] != HM_BLANK)
            return places->letters.cells[at];
    return 0;
}

/* Which letter places are for, when the message names none. */
static char letter_implied(const heard *heard, const places *places) {
    const scene *scene = heard->scene;
    char last = last_answered(scene->bot_game);
    bool adds_to_last =
        (heard->found & M(ALSO)) && places->count == 1 && strchr(places->letters.cells, last);
    if (letter_refused(places))
        return letter_refused(places);
    if (scene->awaits_places_of)
        return scene->awaits_places_of;
    return last && ((heard->found & (M(MISTAKE) | M(FIX))) || adds_to_last)
               ? last
               : scene->bot_game->question;
}

/* Puts the letter in the chosen places. Unless `keeps`, it leaves those where it was. */
static intent fill(const scene *scene, const places *places, char letter, bool keeps) {
    intent read = {.kind = letter == scene->bot_game->question ? INTENT_ANSWER : INTENT_CORRECT,
                   .board = scene->position.board,
                   .letter = letter,
                   .is_spoken = true};
    long place = 0;
    for (char *cell = read.board.cells; *cell; cell++) {
        if (!hm_is_place(*cell))
            continue;
        place++;
        if (*cell == letter && (!keeps || places->refused[place]))
            *cell = HM_BLANK;
        if (places->chosen[place] && *cell != HM_BLANK && *cell != letter)
            return (intent){.kind = INTENT_PLACE_FILLED, .letter = *cell, .number = place};
        if (places->chosen[place])
            *cell = letter;
    }
    return read;
}

static intent read_places(const heard *heard) {
    const scene *scene = heard->scene;
    places found = find_places(heard);
    char named = letter_named(heard);
    char letter = named ? named : letter_implied(heard, &found);
    if (letter == HM_BLANK)
        return (intent){.kind = INTENT_NO_PLACE, .letter = scene->bot_game->question};
    if (!is_asked(scene, letter))
        return (intent){.kind = INTENT_OTHER_LETTER, .letter = letter};
    if (found.has_stray)
        return (intent){.kind = INTENT_NO_SUCH_PLACE, .letter = letter, .number = found.stray};
    if (found.is_unclear)
        return (intent){.kind = INTENT_NO_PLACE, .letter = letter};

    bool is_correction = heard->found & (M(MISTAKE) | M(FIX) | M(NOT_PLACE));
    size_t shown = count_of(&scene->position.board, letter);
    /* "There's an E at 5" may add one or move one; so may "E is 5" if it has several places. */
    bool may_add = shown > 0 && !(heard->found & (M(ALSO) | M(NOT_PLACE))) &&
                   ((size_t)found.count < shown ||
                    (!is_correction && (heard->found & M(YES)) && (size_t)found.count == shown));
    intent read =
        fill(scene, &found, letter, may_add || (heard->found & M(ALSO)) || letter_refused(&found));
    /* "No, E is third" is a correction, but "it doesn't end with E" gives no place at all. */
    const token *no = heard_last(heard, M(NO));
    const token *mistake = heard_last(heard, M(MISTAKE));
    if (no && no != heard->tokens.all + heard->tokens.count - 1 && no[1].meaning != MEANS_BREAK &&
        read.kind == INTENT_ANSWER)
        return (intent){.kind = INTENT_NO_PLACE, .letter = letter};
    bool contradicts = no && (read.kind == INTENT_ANSWER || no != heard->tokens.all);
    bool may_be_apology = mistake && mistake->name[0] && read.kind == INTENT_CORRECT;
    if (may_add || contradicts || may_be_apology || (heard->found & M(HEDGE)))
        read.certainty = DOUBTFUL;
    return read;
}

/* A player who changes their mind within the message, as in "2, no wait, 3", means the later. */
intent answers_read_places(const heard *heard) {
    const meanings some_place = M(NUMBER) | M(PLACES);
    const token *mistake = heard_last(heard, M(MISTAKE));
    struct heard settled = *heard;
    settled.tokens.count = 0;
    EACH_TOKEN(each, heard) {
        if (!mistake || each > mistake || !meanings_hold(some_place, each->meaning))
            settled.tokens.all[settled.tokens.count++] = *each;
    }
    if (settled.tokens.count == heard->tokens.count || !heard_last(&settled, some_place) ||
        (heard->found & M(ALSO)))
        return read_places(heard);
    settled.found &= ~(M(MISTAKE) | M(NO));
    return read_places(&settled);
}

intent answers_read_miss(const heard *heard) {
    const scene *scene = heard->scene;
    char question = scene->bot_game->question;
    char letter = letter_named(heard);
    bool is_correction = heard->found & (M(MISTAKE) | M(FIX));
    if (letter == HM_BLANK || (!letter && is_correction && last_answered(scene->bot_game)))
        return (intent){0};
    if (!letter && (scene->awaits_consent || scene->awaits_places_of))
        return (intent){.kind = INTENT_NO};
    if (!letter || letter == question)
        return (intent){.kind = INTENT_ANSWER,
                        .certainty = heard->found & M(HEDGE) ? DOUBTFUL : SURE,
                        .board = scene->position.board,
                        .is_spoken = true};
    if (!strchr(scene->position.board.cells, letter))
        return (intent){.kind = INTENT_OTHER_LETTER, .letter = letter};
    return (intent){.kind = INTENT_CORRECT,
                    .certainty = is_correction ? SURE : DOUBTFUL,
                    .board = without(&scene->position.board, letter),
                    .letter = letter};
}

intent answers_read_hit(const heard *heard) {
    const scene *scene = heard->scene;
    char letter = letter_named(heard);
    char last = last_answered(scene->bot_game);
    if (!letter && !(heard->found & (M(COUNT) | M(MISTAKE))) && !heard_last(heard, M(YES))->name[0])
        return (intent){.kind = heard->found & M(QUESTION) ? INTENT_NONE : INTENT_YES};
    if (!letter)
        letter = last && (heard->found & M(MISTAKE)) ? last : scene->bot_game->question;
    bool is_claimed = letter == scene->bot_game->question ||
                      (heard->found & (M(YES) | M(COUNT) | M(MISTAKE) | M(ALSO) | M(FIX)));
    if (letter == HM_BLANK || !is_claimed)
        return (intent){0};
    return (intent){.kind = is_asked(scene, letter) ? INTENT_NO_PLACE : INTENT_OTHER_LETTER,
                    .letter = letter};
}
