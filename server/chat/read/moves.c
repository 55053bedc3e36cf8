#include "server/chat/read/moves.h"
#include "server/chat/boards.h"
#include "server/chat/codes.h"
#include "server/chat/read/drawn.h"
#include "server/chat/read/spelling.h"
#include "server/chat/text.h"

#include <string.h>

#define HAS(kind) frame_has(frame, OP_##kind)
#define GET(slot) frame_get(frame, OP_##slot)

void moves_set(move *move, move_status status, verb verb) {
    memset(move, 0, sizeof *move);
    move->status = status;
    move->command.verb = verb;
}

void moves_set_talk(move *move, move_status status, const char *topic) {
    moves_set(move, status, VERB_TALK);
    hm_copy(move->command.name, sizeof move->command.name, topic);
}

static void doubt_if(move *move, bool is_doubtful) {
    move->status = move->status == MOVE_SURE && is_doubtful ? MOVE_DOUBTFUL : move->status;
}

/* ---- Answers ------------------------------------------------------------------------------- */

static bool says_no(const frame *frame) {
    return HAS(NO) || GET(COUNT) == 0;
}

/* The letter that stands in the place that the message takes back, as the 2 of "3, not 2". Or 0. */
static char letter_refused(const frame *frame, const hm_board *board) {
    int cell = board_cell_of(board->cells, GET(NOT));
    return cell >= 0 && board->cells[cell] != HM_BLANK ? board->cells[cell] : (char)0;
}

static char letter_meant(const frame *frame, const scene *scene) {
    char refused = letter_refused(frame, &scene->position.board);
    char last = scene_last_letter(scene);
    if (HAS(OF) || refused)
        return HAS(OF) ? (char)GET(OF) : refused;
    if (scene->awaits_places_of && frame_has_places(frame))
        return scene->awaits_places_of;
    return last && (HAS(MEANT) || (HAS(FIX) && !HAS(NO))) ? last : scene_question(scene);
}

/* Gives the command its places. The letter keeps those that it has if one is added or moved. */
static void place_letter(move *move, const frame *frame, const scene *scene, char letter) {
    const char *cells = scene->position.board.cells;
    command *command = &move->command;
    size_t shown = 0;
    size_t kept = 0;
    size_t given = 0;
    for (int cell = 0, place = 0; cells[cell]; cell++) {
        place += hm_is_place(cells[cell]);
        bool is_given = frame_has_cell(frame, (size_t)cell);
        bool is_shown = cells[cell] == letter;
        if (is_given || (is_shown && (HAS(ALSO) || HAS(NOT)) && place != GET(NOT) && !HAS(NO)))
            command->places[command->place_count++] = place;
        if (is_given && cells[cell] != HM_BLANK && !is_shown)
            move->status = MOVE_FAULTY;
        shown += is_shown;
        kept += is_shown && is_given;
        given += is_given;
    }
    if (frame->missing_place && command->place_count < HM_BOARD_MAX) {
        command->places[command->place_count++] = frame->missing_place - 1;
        move->status = MOVE_FAULTY;
    }
    if (HAS(COUNT) && (size_t)GET(COUNT) != command->place_count && (size_t)GET(COUNT) != given &&
        move->status != MOVE_FAULTY) {
        moves_set(move, MOVE_FAULTY, VERB_HIT);
        move->command.letters[0] = letter;
    }
    /* "There's an E at 5" may add one or move one, as may a correction with too few places. */
    bool says_how =
        HAS(ALSO) || HAS(NOT) ||
        ((HAS(FIX) || HAS(MEANT) || scene->awaits_places_of) && (given >= shown || given == 0));
    doubt_if(move, kept < shown && !says_how);
}

static void read_answer(move *move, const frame *frame, const scene *scene) {
    char question = scene_question(scene);
    char letter = letter_meant(frame, scene);
    bool has_places = frame_has_places(frame);
    /* "No, E is third" is a correction, but any other no beside a place or a yes contradicts it. */
    bool corrects = has_places && letter != question;
    if (HAS(VAGUE) || (says_no(frame) && !corrects && (has_places || HAS(YES) || GET(COUNT) > 0))) {
        moves_set(move, MOVE_INVALID, VERB_NEXT_STEP);
    } else if (HAS(NO) && !HAS(OF) && !has_places &&
               (scene->awaits_consent || scene->awaits_places_of)) {
        moves_set(move, MOVE_SURE, VERB_NO);
    } else if (has_places || says_no(frame)) {
        moves_set(move, MOVE_SURE,
                  letter != question ? VERB_PUT
                  : has_places       ? VERB_PLACES
                                     : VERB_MISS);
        move->command.letters[0] = letter != question ? letter : (char)0;
        if (letter != question && !(hm_letter(letter) & scene->position.guessed))
            move->status = MOVE_FAULTY;
        place_letter(move, frame, scene, letter);
        /* "Oops, 3" may be about either letter. */
        doubt_if(move,
                 HAS(FIX) && !HAS(OF) && !HAS(MEANT) && !HAS(NOT) && scene_last_letter(scene));
    } else if (HAS(OF) || HAS(COUNT) || HAS(FIX)) {
        moves_set(move, MOVE_SURE, VERB_HIT);
        move->command.letters[0] = letter;
    } else {
        moves_set(move, MOVE_SURE, VERB_YES);
    }
}

/* ---- Starting a game ----------------------------------------------------------------------- */

static int lives_of(const frame *frame) {
    return !HAS(LIVES) ? 0 : GET(LIVES) > 0 ? GET(LIVES) : COMMAND_NO_LIVES;
}

/* Only a keyword, or the answer to the bot's own question, replaces a game without asking. */
static void read_start(move *move, const frame *frame, const scene *scene, const hm_board *shape) {
    const hm_board *board = &scene->position.board;
    bool is_correction = scene->situation == WHEN_BOT_GUESSES && !HAS(NEW) && !HAS(MINE);
    if (is_correction && hm_compare_shapes(shape->cells, board->cells) == 0) {
        moves_set(move, MOVE_NONE, VERB_NEXT_STEP);
    } else if (is_correction) {
        /* A length cannot say where the letters that are already shown belong. */
        drawn_read_fix(move, scene, hm_letters_in(board->cells) ? &(hm_board){""} : shape);
        doubt_if(move, HAS(LIVES) || (!strchr(shape->cells, ' ') != !strchr(board->cells, ' ') &&
                                      !HAS(WORDS) && !HAS(FIX)));
    } else {
        moves_set(move, MOVE_SURE, VERB_NEW);
        hm_copy(move->command.board.cells, sizeof shape->cells, shape->cells);
        move->command.lives = lives_of(frame);
        bool is_invited = scene->situation == WHEN_PLAYER_GUESSES && scene->awaits_length;
        doubt_if(move, ((scene->situation & WHEN_PLAYING) && !HAS(NEW) && !is_invited) ||
                           HAS(TOPIC) || HAS(RACE) || HAS(NO));
    }
}

static void read_lengths(move *move, const frame *frame, const scene *scene) {
    size_t count = strnlen((const char *)frame->shape, FRAME_WORDS_MAX);
    size_t words = HAS(WORDS) ? (size_t)GET(WORDS) : count;
    hm_board shape;
    hm_buffer cells = hm_buffer_over(shape.cells, sizeof shape.cells);
    for (size_t i = 0; i < words && !cells.overflowed; i++)
        board_add_word(&cells, ' ', frame->shape[i < count ? i : 0]);
    if (words == 0 || (words != count && !(HAS(EACH) && count == 1)))
        moves_set(move, MOVE_INVALID, VERB_NEXT_STEP);
    else if (cells.overflowed)
        moves_set_talk(move, MOVE_FAULTY, "long");
    else
        read_start(move, frame, scene, &shape);
}

static void read_board(move *move, const frame *frame, const matches *matches) {
    hm_buffer text = HM_BUFFER(TEXT_SIZE);
    matcher_add_text(matches, HAS(DRAWN) ? GET(DRAWN) : GET(BOARD), &text);
    hm_board shape;
    if (drawn_read(move, &shape, text.text, frame, matches->scene))
        read_start(move, frame, matches->scene, &shape);
}

static void read_play(move *move, const frame *frame, const scene *scene) {
    moves_set(move, HAS(MINE) || HAS(NO) ? MOVE_INVALID : MOVE_SURE,
              HAS(RACE) ? VERB_RACE : VERB_PLAY);
    command *command = &move->command;
    command->level = HAS(LEVEL) ? (command_level)(GET(LEVEL) % LEVEL_COUNT) : LEVEL_USUAL;
    command->is_phrase = HAS(PHRASE);
    command->topic =
        HAS(TOPIC) ? secrets_topic_at(scene->world->secrets, (size_t)GET(TOPIC)) : NULL;
    command->lives = lives_of(frame);
    command->number = HAS(LENGTH) ? GET(LENGTH) : 0;
    doubt_if(move, (scene->situation & WHEN_PLAYING) && !HAS(NEW));
}

/* ---- The rest ------------------------------------------------------------------------------ */

/* A word of the board's shape if it can be one, and otherwise as it was typed. */
static bool take_word(hm_board *word, const frame *frame, const matches *matches) {
    const scene *scene = matches->scene;
    hm_buffer text = HM_BUFFER(TEXT_SIZE);
    matcher_add_text(matches, GET(WORD), &text);
    const char *start = text.text + strspn(text.text, " ,:=");
    hm_board read;
    bool fits =
        !HAS(DO) && spelling_fit(scene->world->grammar, start, &scene->position.board, &read);
    hm_copy(word->cells, sizeof word->cells,
            fits || board_read_word(start, &read) == BOARD_READ ? read.cells : start);
    return fits;
}

static void read_word(move *move, const frame *frame, const matches *matches) {
    situation situation = matches->scene->situation;
    moves_set(move, MOVE_SURE, situation == WHEN_LOST ? VERB_TELL : VERB_GUESS);
    hm_board *word = &move->command.board;
    hm_position shown = matches->scene->position;
    shown.guessed = hm_letters_in(shown.board.cells);
    if (!take_word(word, frame, matches))
        move->status = hm_is_playable(word->cells) ? MOVE_FAULTY : MOVE_INVALID;
    /* With nothing to say that it is a guess, a word must fit the letters that are shown. */
    else if (HAS(VAGUE) && situation == WHEN_PLAYER_GUESSES &&
             !hm_position_fits(&shown, word->cells))
        move->status = MOVE_INVALID;
}

/* The player has sent their word, where only its shape was wanted. */
static void read_own_word(move *move, const frame *frame, const matches *matches) {
    hm_buffer text = HM_BUFFER(TEXT_SIZE);
    matcher_add_text(matches, GET(WORD), &text);
    moves_set(move, MOVE_SURE, (verb)(GET(DO) % VERB_COUNT));
    move->status = drawn_read_own_word(text.text, &move->command.board) ? MOVE_SURE : MOVE_INVALID;
}

static void read_verb(move *move, const frame *frame, const matches *matches) {
    moves_set(move, MOVE_SURE,
              HAS(STRATEGY) ? VERB_STRATEGY
              : HAS(DO)     ? (verb)(GET(DO) % VERB_COUNT)
                            : VERB_OPEN);
    command *command = &move->command;
    unsigned arguments = command_arguments_of(command->verb);
    hm_buffer code = HM_BUFFER(TEXT_SIZE);
    hm_buffer name = hm_buffer_over(command->name, sizeof command->name);
    matcher_add_text(matches, GET(CODE), &code);
    code_read(command->code, code.text, code.text + code.length);
    matcher_add_text(matches, GET(NAME), &name);
    if (HAS(WORD))
        take_word(&command->board, frame, matches);
    bool is_row = arguments & ARG_ROW;
    *(is_row ? &command->row : &command->number) = HAS(NUMBER) ? GET(NUMBER) : 0;
    command->strategy =
        HAS(STRATEGY) ? hm_strategy_at((size_t)GET(STRATEGY) % hm_strategy_count()) : NULL;
    move->text = HAS(TEXT) ? GET(TEXT) : 0;
    unsigned given = (command->code[0] ? ARG_CODE : 0) | (HAS(NAME) ? ARG_NAME : 0) |
                     (HAS(WORD) ? ARG_WORD : 0) |
                     (HAS(NUMBER) ? (is_row ? ARG_ROW : ARG_NUMBER) : 0) |
                     (HAS(STRATEGY) ? ARG_STRATEGY : 0) | (HAS(TEXT) ? ARG_TEXT : 0);
    unsigned first = arguments & ARG_REQUIRED ? arguments & -arguments : 0;
    if ((given & ~arguments) || (first & ~given) || (HAS(STRATEGY) && HAS(DO)))
        move->status = MOVE_INVALID;
    /* "row 0" must not pass for no row, which would remove the whole challenge. */
    if (is_row && HAS(NUMBER) && !command->row)
        move->status = MOVE_INVALID;
    /* Nothing that was asked for is dropped in silence. */
    doubt_if(move, HAS(LEVEL) || HAS(TOPIC) || HAS(LIVES) || HAS(LENGTH) || HAS(PHRASE));
    doubt_if(move, HAS(NO) && command->verb != VERB_DENY && command->verb != VERB_UNDO);
}

/* After a game, a yes is for another. */
static verb verb_of_yes(const scene *scene) {
    bool is_again = !scene->awaits_consent && (scene->situation & (WHEN_IDLE | WHEN_OVER));
    return is_again ? VERB_AGAIN : VERB_YES;
}

/* The frame has no move of its own. It may still hold a wish, a yes, a no or small talk. */
static void read_leftover(move *move, const frame *frame, const matches *matches) {
    const scene *scene = matches->scene;
    bool is_answering = scene->situation == WHEN_BOT_GUESSES;
    if (HAS(DROP) && !HAS(MINE) && !HAS(YES) && !HAS(NO)) {
        moves_set(move, MOVE_INVALID, VERB_NEXT_STEP);
    } else if (HAS(MINE)) {
        moves_set(move, is_answering ? MOVE_DOUBTFUL : MOVE_SURE,
                  is_answering ? VERB_BEGIN_AGAIN : VERB_HANGMAN);
    } else if (is_answering && (HAS(YES) || HAS(COUNT) || (HAS(OF) && (HAS(ALSO) || HAS(FIX))))) {
        read_answer(move, frame, scene);
    } else if (is_answering && HAS(GLOAT)) {
        moves_set(move, MOVE_DOUBTFUL, VERB_MISS);
    } else if (HAS(FIX) && scene->bot_game && scene->bot_game->move_count > 0 &&
               (is_answering || HAS(OF))) {
        moves_set(move, MOVE_DOUBTFUL, VERB_UNDO);
    } else if (HAS(YES) != HAS(NO) && !scene->is_overheard &&
               (scene->awaits_consent || !HAS(TALK) || (HAS(YES) && !HAS(HUSH)))) {
        moves_set(move, MOVE_SURE, HAS(YES) ? verb_of_yes(scene) : VERB_NO);
    } else {
        moves_set(move, MOVE_NONE, VERB_NEXT_STEP);
    }
}

static bool has_board(const frame *frame) {
    return HAS(BOARD) || HAS(DRAWN);
}

/* Whether the frame sets the bot to guess. */
static bool offers_word(const frame *frame) {
    return frame->shape[0] || has_board(frame) || HAS(MINE);
}

static bool asks_for_word(const frame *frame, const scene *scene) {
    bool has_options = HAS(LEVEL) || HAS(TOPIC) || HAS(PHRASE) || HAS(LENGTH) || HAS(LIVES);
    bool wants_game = GET(DO) == VERB_AGAIN ||
                      (!HAS(DO) && (HAS(WISH) || (HAS(YES) && scene->situation == WHEN_OVER)));
    return GET(DO) == VERB_PLAY ||
           (wants_game && (HAS(RACE) || (has_options && !offers_word(frame))));
}

static bool answers(const frame *frame, const scene *scene) {
    /* A no beside a drawn board or a correction only leads up to it. */
    bool leads_up = has_board(frame) || GET(DO) == VERB_DENY || (frame->shape[0] && HAS(FIX));
    return scene->situation == WHEN_BOT_GUESSES &&
           (frame_has_places(frame) || (says_no(frame) && !leads_up));
}

void moves_of_frame(move *move, const frame *frame, const matches *matches) {
    const scene *scene = matches->scene;
    bool is_shape = frame->shape[0];
    bool is_board = has_board(frame);
    bool is_play = asks_for_word(frame, scene);
    bool is_verb = !is_play && (HAS(DO) || HAS(CODE) || HAS(STRATEGY)) &&
                   !(GET(DO) == VERB_AGAIN && offers_word(frame));
    bool is_word = HAS(WORD) && !is_verb;
    bool is_answer = answers(frame, scene);
    bool is_letters = frame->letters[0];
    if (is_shape + is_board + is_play + is_verb + is_word + is_answer + is_letters > 1) {
        moves_set(move, MOVE_INVALID, VERB_NEXT_STEP);
    } else if (is_answer) {
        read_answer(move, frame, scene);
    } else if (is_letters) {
        moves_set(move, MOVE_SURE, VERB_LETTERS);
        hm_copy(move->command.letters, sizeof move->command.letters, frame->letters);
        doubt_if(move, HAS(NO));
    } else if (is_shape) {
        read_lengths(move, frame, scene);
    } else if (is_play) {
        read_play(move, frame, scene);
    } else if (HAS(DO) && HAS(WORD) &&
               (command_arguments_of((verb)(GET(DO) % VERB_COUNT)) & ARG_SHAPE)) {
        read_own_word(move, frame, matches);
    } else {
        (is_board  ? read_board
         : is_verb ? read_verb
         : is_word ? read_word
                   : read_leftover)(move, frame, matches);
    }
    doubt_if(move, HAS(ASK));
}
