/*
 * A message moves only if patterns account for all of it, and every such reading agrees. Otherwise
 * the reading that skips least is proposed. docs/reading.md has the whole method.
 */
#include "server/chat/read/read.h"
#include "server/chat/boards.h"
#include "server/chat/read/cover.h"
#include "server/chat/read/drawn.h"
#include "server/chat/read/spelling.h"

#include <limits.h>
#include <string.h>

enum { RANKS = 3 }; /* among readings that skip as much */

/* The cheapest readings that make sense on the board, and what they come to. */
typedef struct verdict {
    size_t count;
    int cost;
    bool is_split; /* they differ on whether to move, or how */
    bool has_sure; /* one of them is a move that is free of doubt */
    move best;     /* the fullest of those that are a move, or else the first */
    frame frame;   /* that one's */
} verdict;

static int fullness_of(const frame *frame) {
    int count = __builtin_popcount(frame->flags) + __builtin_popcountll(frame->cells[0]) +
                __builtin_popcountll(frame->cells[1]) +
                (int)strnlen((const char *)frame->shape, FRAME_WORDS_MAX) +
                (int)strlen(frame->letters);
    for (size_t slot = 0; slot < OP_FIRST_FLAG; slot++)
        count += frame->slots[slot] != 0;
    return count;
}

static bool is_same_move(const move *one, const move *other) {
    /* moves_set has zeroed their padding. */
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
    return memcmp(&one->command, &other->command, sizeof one->command) == 0 &&
           one->text == other->text;
}

static void count_reading(verdict *verdict, const move *move, const frame *frame, int cost) {
    if (cost < verdict->cost)
        *verdict = (struct verdict){.cost = cost};
    bool is_first = verdict->count++ == 0;
    verdict->is_split |= !is_first && !is_same_move(move, &verdict->best);
    verdict->has_sure |= move->status == MOVE_SURE;
    bool is_move = move->status != MOVE_NONE;
    if (is_first || (is_move == (verdict->best.status != MOVE_NONE)
                         ? fullness_of(frame) > fullness_of(&verdict->frame)
                         : is_move)) {
        memcpy(&verdict->best, move, sizeof *move);
        verdict->frame = *frame;
    }
}

/*
 * Of readings that skip as much, a board after its keyword counts first. Last is one that cannot be
 * played, that says nothing at all, or that takes the rest of the message unread.
 */
static int rank_of(const move *move, const cover *cover) {
    bool is_poor = move->status == MOVE_FAULTY || fullness_of(&cover->frame) == 0 || move->text;
    return RANKS * cover->cost + (is_poor ? 2 : !frame_has(&cover->frame, OP_DRAWN));
}

static void judge(verdict *verdict, matches *matches, cover_rule rule) {
    covers covers;
    cover_find(&covers, matches, rule);
    bool is_hushed = false;
    for (size_t i = 0; i < matches->count; i++)
        is_hushed |= grammar_hushes(matches->all[i].kind);
    *verdict = (struct verdict){.cost = INT_MAX};
    for (const cover *each = covers.all; each < covers.all + covers.count; each++) {
        if (RANKS * each->cost > verdict->cost)
            continue;
        move move;
        moves_of_frame(&move, &each->frame, matches);
        bool is_firm = frame_has(&each->frame, OP_FIRM);
        bool has_aside = rule == COVER_WHOLE && each->cost > 0;
        if (move.status == MOVE_INVALID ||
            (has_aside && (!is_firm || move.command.verb == VERB_GIVE_UP)))
            continue;
        /* Unknown words beside a bare code may ask for anything to be done with it. */
        if (has_aside && move.command.verb == VERB_OPEN && frame_has(&each->frame, OP_VAGUE))
            move.status = MOVE_DOUBTFUL;
        if (is_hushed && !is_firm)
            moves_set(&move, MOVE_NONE, VERB_NEXT_STEP);
        else if (is_hushed && move.status == MOVE_SURE)
            move.status = MOVE_DOUBTFUL;
        int cost = rank_of(&move, each);
        if (cost <= verdict->cost)
            count_reading(verdict, &move, &each->frame, cost);
    }
}

/* The end of the shortest start of typed text that ends, once folded, as the first `length` folded
 * bytes do. */
static const char *find_typed(const hm_alphabet *alphabet, const char *typed, const char *folded,
                              size_t length) {
    enum { SEARCHED_BYTES = 160 };
    for (size_t bytes = 1; bytes <= SEARCHED_BYTES && typed[bytes - 1]; bytes++) {
        hm_buffer start = HM_BUFFER(2 * SEARCHED_BYTES);
        language_fold(alphabet, typed, bytes, &start);
        if (start.length >= length &&
            memcmp(start.text + start.length - length, folded, length) == 0)
            return typed + bytes + strspn(typed + bytes, ": \t\r\n");
    }
    return "";
}

/* A list or a name is wanted as it was typed, with its capitals and its lines. */
static void give_text(command *command, const chat_message *message, const matches *matches,
                      int32_t span) {
    const char *typed = chat_whole_text(message);
    command->text = find_typed(matches->scene->world->alphabet, typed, matches->tokens->text,
                               (size_t)span & 0xffffU);
    /* The whole message may be in quotes. */
    const char *closing = strchr("\"'`", typed[0]) ? strrchr(command->text, typed[0]) : NULL;
    command->text_length = closing ? (size_t)(closing - command->text) : strlen(command->text);
}

static void take_move(reading *reading, const move *move, certainty certainty) {
    reading->command = move->command;
    reading->certainty = certainty;
}

static void take_talk(reading *reading, const char *topic) {
    move move;
    moves_set_talk(&move, MOVE_NONE, topic);
    take_move(reading, &move, CHATTER);
}

static void take_verdict(reading *reading, const verdict *verdict, const matches *matches,
                         bool is_whole) {
    const move *best = &verdict->best;
    bool is_sure =
        is_whole && ((verdict->has_sure && !verdict->is_split) || best->status == MOVE_FAULTY);
    /* In a room, what is doubtful was most likely not for the bot. */
    bool is_heard = best->status != MOVE_NONE &&
                    (is_sure || (!matches->scene->is_overheard && best->status != MOVE_FAULTY));
    hm_buffer topic = HM_BUFFER(COMMAND_NAME_SIZE);
    matcher_add_text(matches, frame_get(&verdict->frame, OP_TALK), &topic);
    reading->is_whole = is_whole && verdict->cost < RANKS;
    if (verdict->count > 0 && is_heard)
        take_move(reading, best,
                  !is_sure                          ? DOUBTFUL
                  : best->command.verb == VERB_TALK ? CHATTER
                                                    : SURE);
    else if (topic.length > 0)
        take_talk(reading, topic.text);
}

/* The one word that the message puts forward, however doubtfully. */
static void find_candidate(reading *reading, const verdict *verdict, const matches *matches) {
    int32_t span = verdict->count > 0 && verdict->best.command.verb == VERB_GUESS
                       ? frame_get(&verdict->frame, OP_WORD)
                       : -1;
    for (size_t i = 0; i < matches->count && span < 0; i++)
        if (matches->all[i].kind == PATTERN_SECRET)
            span = frame_get(&matches->all[i].frame, OP_WORD);
    hm_buffer text = HM_BUFFER(TEXT_SIZE);
    matcher_add_text(matches, span, &text);
    hm_board word;
    if (spelling_fit(matches->scene->world->grammar, text.text, &matches->scene->position.board,
                     &word))
        reading->candidate = word;
}

static void read_by_grammar(reading *reading, const chat_message *message, const char *text,
                            const scene *scene) {
    static _Thread_local matches matches; /* too large for a stack */
    tokens tokens;
    tokens_read(&tokens, scene, text);
    matcher_find(&matches, &tokens, scene);
    verdict verdict;
    judge(&verdict, &matches, COVER_WHOLE);
    /* A verb's own name is a command in every language, unless the grammar has another use for it.
     */
    bool is_unused =
        verdict.best.status == MOVE_NONE || frame_has(&verdict.frame, OP_VAGUE) || text[0] == '/';
    verb named = is_unused && !board_blank_in(text) ? command_verb_named(text) : VERB_COUNT;
    bool is_whole = verdict.count > 0 || named < VERB_COUNT;
    if (named < VERB_COUNT) {
        verdict = (struct verdict){.count = 1, .has_sure = true};
        moves_set(&verdict.best, MOVE_SURE, named);
    } else if (!is_whole) {
        judge(&verdict, &matches, COVER_PARTLY);
    }
    take_verdict(reading, &verdict, &matches, is_whole);
    if (verdict.best.text && reading->command.verb == verdict.best.command.verb)
        give_text(&reading->command, message, &matches, verdict.best.text);
    if (scene->situation == WHEN_PLAYER_GUESSES && !reading->candidate.cells[0])
        find_candidate(reading, &verdict, &matches);
    reading->steps = LIMIT_READING_STEPS - matches.steps_left;
}

/* While the bot guesses: a valid board comes first, then the grammar, and then a faulty board. */
static void read_answer(reading *reading, const chat_message *message, const chat_text *text,
                        const scene *scene) {
    move drawn;
    drawn_answer answer = drawn_read_answer(&drawn, text->whole, scene);
    struct scene unnamed = *scene;
    unnamed.named.cells[0] = '\0';
    if (answer != DRAWN_SURELY || drawn.status != MOVE_SURE)
        read_by_grammar(reading, message, text->whole, answer == DRAWN_AS_WORD ? &unnamed : scene);
    /* Once the bot has asked for its letters, a keyword looks like part of the board. */
    if (answer == DRAWN_SURELY && reading->is_whole &&
        (reading->command.verb == VERB_FIX || reading->command.verb == VERB_NEW))
        return;
    /* Where "no" would also complete the board, it is the word in capitals and the miss with a full
     * stop. */
    bool may_be_miss = answer == DRAWN_AS_WORD && reading->command.verb == VERB_MISS &&
                       reading->certainty == SURE && !strchr(text->whole, ' ');
    if ((may_be_miss && strpbrk(text->whole, ".?!,")) ||
        (answer == DRAWN_AS_WORD && scene->is_bystander && reading->certainty == SURE))
        return;
    if (may_be_miss && !text->is_in_capitals)
        drawn.command.verb = VERB_MISS_OR_WORD;
    if (answer >= DRAWN_AS_WORD || (answer == DRAWN_PERHAPS && !reading->is_whole &&
                                    reading->command.verb == VERB_NEXT_STEP)) {
        take_move(reading, &drawn, SURE);
        reading->is_whole = true;
    }
}

static void read_text(reading *reading, const chat_message *message, const chat_text *text,
                      const scene *scene) {
    hm_board word;
    move start;
    bool is_word = (scene->situation & (WHEN_PLAYER_GUESSES | WHEN_LOST)) &&
                   spelling_fit(scene->world->grammar, text->whole + text_is_exact(text),
                                &scene->position.board, &word);
    if (is_word && scene->situation == WHEN_PLAYER_GUESSES && word.cells[1])
        reading->candidate = word;
    if (scene->situation == WHEN_BOT_GUESSES) {
        read_answer(reading, message, text, scene);
    } else if (is_word && scene->situation == WHEN_LOST && !text_is_exact(text) &&
               hm_letters_in(scene->position.board.cells) &&
               hm_position_fits(&scene->position, word.cells)) {
        /* A word that agrees with the answers is the player's, even if it is a command too. */
        *reading = (struct reading){{VERB_TELL, .board = word}, SURE, .is_whole = true};
    } else if (drawn_read_start(&start, text->whole, scene)) {
        take_move(reading, &start, start.status == MOVE_SURE ? SURE : CHATTER);
        reading->is_whole = true;
    } else {
        read_by_grammar(reading, message, text->whole, scene);
    }
}

/* A foreign letter's cell may stand for a letter of the alphabet, which the player did not mean. */
static bool has_foreign_letter(const command *command, const chat_text *text, const scene *scene) {
    hm_letters letters = hm_letters_in(command->letters) |
                         (command->verb == VERB_SET ? 0 : hm_letters_in(command->board.cells));
    if (scene->situation == WHEN_BOT_GUESSES)
        letters &= ~scene_asked(scene);
    return letters & ~text->own_letters;
}

/* Where the app's own command is /play, "/play hard" is `play hard`, but "/play hint" is `hint`. */
static bool read_as_wish(reading *reading, const chat_message *message, const chat_text *text,
                         const scene *scene) {
    hm_buffer whole = HM_BUFFER(TEXT_SIZE);
    hm_buffer_printf(&whole, "%s %s", command_names_of(VERB_PLAY), text->whole);
    read_by_grammar(reading, message, whole.text, scene);
    if (reading->command.verb == VERB_PLAY && reading->certainty == SURE && reading->is_whole)
        return true;
    *reading = (struct reading){.certainty = CHATTER};
    return false;
}

void read_message(reading *reading, const chat_message *message, const scene *seen) {
    chat_text text;
    text_read(&text, seen->world->alphabet, message->text);
    scene scene = *seen;
    scene.is_addressed |= text.has_mention;
    bool names_bot = !scene.is_addressed && scene.is_overheard && text_names_bot(text.whole);
    scene.is_overheard &= !scene.is_addressed && !names_bot && !text_is_exact(&text) &&
                          !scene.awaits_consent && scene.situation != WHEN_LOST;
    *reading = (struct reading){.certainty = CHATTER};
    if (!message->follows_play || !read_as_wish(reading, message, &text, &scene))
        read_text(reading, message, &text, &scene);
    reading->has_mention = text.has_mention || names_bot;
    reading->has_letters = hm_letters_in(text.whole);
    bool is_list = command_has_list(&reading->command);
    if ((text.is_too_long || message->is_too_long) && !(is_list && message->long_text))
        take_talk(reading, is_list ? "longlist" : "long");
    else if (has_foreign_letter(&reading->command, &text, &scene))
        take_talk(reading, "alphabet");
}

command read_as_lengths(const chat_message *message, const chat_world *world) {
    /* Bare lengths are read as they are after the keyword, where "4-5" is one hyphenated word. */
    chat_text text;
    text_read(&text, world->alphabet, message->text);
    command start = {.verb = VERB_NEW};
    if (board_read_lengths(text.whole, &start.board) == BOARD_READ && !message->is_too_long)
        return start;
    reading reading;
    read_message(&reading, message, &(scene){.world = world, .situation = WHEN_IDLE});
    bool is_start = reading.command.verb == VERB_NEW;
    return is_start && reading.certainty == SURE ? reading.command
                                                 : (command){.verb = VERB_NEXT_STEP};
}

static size_t count_listed(const chat_world *world, const char *typed) {
    chat_text text;
    text_read(&text, world->alphabet, typed);
    tokens tokens;
    tokens_read(&tokens, &(scene){.world = world}, text.whole);
    size_t count = 0;
    for (size_t i = 0; i < tokens.count; i++)
        count += tokens.all[i].kind == TOKEN_WORD && tokens.all[i].is_listed
                     ? tokens.all[i].end - tokens.all[i].start
                     : 0;
    return count;
}

bool read_prefers(const chat_world *world, const chat_world *other, const char *typed) {
    return count_listed(world, typed) > count_listed(other, typed);
}
