/*
 * A message is cut into clauses, and those that hold talk of other things are set aside: "nope,
 * you'll never get it" is a no, but "no rush" is not. The rules look only at which meanings are
 * left, in any order. How each is phrased is the lexicon's business.
 */
#include "server/chat/read/rules.h"
#include "core/array.h"

#include <string.h>

/* The unknown words that a clause may hold if it is plainly about the game, or to be asked back. */
enum { UNKNOWN_IF_PLAIN = 3, UNKNOWN_IF_DOUBTFUL = 1 };

#define FILLER (M(BREAK) | M(QUESTION) | M(NOISE) | M(MENTION))
#define SOME_PLACE (M(NUMBER) | M(PLACES) | M(MIDDLE) | M(BESIDE))
#define SOME_LENGTH (M(NUMBER) | M(LENGTH))
#define SOME_ROLE (M(GUESSES) | M(PICKS) | M(BOT_GUESSES) | M(PLAYER_GUESSES))
#define SOME_LEVEL (M(PLAY) | M(LEVEL) | M(HARDER))

const token *heard_last(const heard *heard, meanings wanted) {
    const token *last = NULL;
    EACH_TOKEN(each, heard) {
        if (meanings_hold(wanted, each->meaning))
            last = each;
    }
    return last;
}

static intent read_command(const heard *heard) {
    return (intent){.kind = INTENT_COMMAND, .name = heard_last(heard, M(COMMAND))->name};
}

static intent read_offer(const heard *heard) {
    return (intent){
        .kind = INTENT_COMMAND, .certainty = DOUBTFUL, .name = heard_last(heard, M(OFFER))->name};
}

static intent read_regret(const heard *heard) {
    const hm_game *game = heard->scene->bot_game;
    return game && game->move_count > 0 ? (intent){INTENT_COMMAND, DOUBTFUL, .name = "undo"}
                                        : (intent){0};
}

static intent read_letters(const heard *heard) {
    intent read = {.kind = INTENT_LETTERS};
    hm_buffer letters = hm_buffer_over(read.letters, sizeof read.letters);
    EACH_TOKEN(each, heard) {
        const char *start = each->meaning == MEANS_LETTER ? &each->letter
                            : each->name[0]               ? each->name
                                                          : each->start;
        size_t count = each->meaning == MEANS_LETTER  ? 1
                       : each->meaning == MEANS_SPELT ? strcspn(start, " ,.!?")
                                                      : 0;
        for (const char *at = start; at < start + count; at++)
            if (hm_letter(*at) & ~hm_letters_in(letters.text))
                hm_buffer_add_char(&letters, *at);
    }
    return read;
}

static intent read_word(const heard *heard) {
    return (intent){.kind = heard->scene->situation == WHEN_LOST ? INTENT_TELL : INTENT_WORD,
                    .board = heard->word};
}

/* With nothing to say that it is a guess, a word must stand alone and fit the letters shown. */
static intent read_bare_guess(const heard *heard) {
    hm_position shown = heard->scene->position;
    shown.guessed = hm_letters_in(shown.board.cells);
    bool is_guess = !heard->has_talk && hm_position_fits(&shown, heard->word.cells);
    return is_guess ? read_word(heard) : (intent){0};
}

static intent read_misfit(const heard *heard) {
    return (intent){.kind = INTENT_OTHER_LENGTH, .certainty = CHATTER, .board = heard->word};
}

typedef struct {
    unsigned situations;
    meanings needs;  /* one of these */
    meanings with;   /* and one of these, if there are any */
    meanings unless; /* and none of these */
    meanings bare;   /* overheard, it holds only for a plain message, or one of these and filler */
    meanings doubted_by; /* if one of these was set aside, the message may say more */
    intent (*read)(const heard *heard);
    intent gives; /* if there is no function */
} rule;

// clang-format off
static const rule rules[] = {
    /* "new game, 5 letters" */
    {WHEN_ALWAYS, M(BOARD), .with = M(NEW), .read = starts_read_board},
    {WHEN_ALWAYS, SOME_LENGTH, .with = M(NEW), .unless = M(LETTER) | M(PLACES) | M(NO) | M(BOARD),
     .read = starts_read_shape},
    /* "is it otter?", "it was jazz", "otter" */
    {WHEN_PLAYER_GUESSES | WHEN_LOST, M(WORD), .read = read_word},
    {WHEN_PLAYER_GUESSES, M(BARE_WORD), .with = M(SOLVE), .read = read_word},
    {WHEN_PLAYER_GUESSES, M(BARE_WORD), .unless = ~(FILLER | M(BARE_WORD) | M(TRY) | M(YES)),
     .read = read_bare_guess},
    {WHEN_LOST, M(BARE_WORD), .bare = M(BARE_WORD), .read = read_word},
    /* "you pick, make it hard", "guess my word", "it has 5 letters" */
    {WHEN_PLAYING, SOME_ROLE | SOME_LEVEL, .unless = M(COMMAND) | M(LETTER) | M(PLACES) | M(NO),
     .read = starts_read_play},
    {WHEN_NO_GAME, SOME_ROLE | SOME_LEVEL, .unless = M(LEAVE),
     .bare = M(LEVEL) | M(PHRASE), .doubted_by = SOME_LEVEL, .read = starts_read_play},
    {WHEN_NO_GAME, M(BOARD), .read = starts_read_board},
    {WHEN_NO_GAME, M(LENGTH) | M(WORDS), .with = SOME_LENGTH, .doubted_by = M(LENGTH), .read = starts_read_shape},
    {WHEN_NO_GAME, M(NUMBER), .unless = M(LETTER) | M(COMMAND) | M(BOARD) | M(PLAY) | M(LEAVE), .bare = M(NUMBER),
     .doubted_by = M(NUMBER),     .read = starts_read_shape},
    {WHEN_PLAYING, M(LENGTH), .with = M(BOT_GUESSES), .read = starts_read_shape},
    {WHEN_IDLE | WHEN_OVER, M(MISFIT), .read = starts_read_own_word},
    {WHEN_ALWAYS, SOME_ROLE | M(WORDS), .unless = M(LEAVE) | M(LETTER) | SOME_PLACE,
     .read = starts_read_invitation},
    /* "yes, _e___", "blank E blank", "it's 6 letters", "2nd and last", "oops I meant 3" */
    {WHEN_BOT_GUESSES, M(BOARD), .unless = SOME_PLACE, .read = answers_read_board},
    {WHEN_BOT_GUESSES, M(BLANKS), .unless = SOME_PLACE, .bare = M(BLANKS) | M(LETTER),
     .read = answers_read_blanks},
    {WHEN_BOT_GUESSES, M(LENGTH), .read = answers_read_length},
    {WHEN_BOT_GUESSES, SOME_PLACE, .unless = M(COMMAND) | M(LEAVE),
     .bare = SOME_PLACE | M(YES) | M(LETTER) | M(GLUE) | M(COUNT),
     .doubted_by = SOME_PLACE | M(MISTAKE), .read = answers_read_places},
    /* "not elephant", "elephant" */
    {WHEN_BOT_GUESSES, M(NAMED), .with = M(NO), .unless = M(LETTER),
     .gives = {INTENT_COMMAND, .name = "that's not it"}},
    {WHEN_BOT_GUESSES, M(NAMED), .unless = M(NO) | M(COMMAND) | M(HEDGE) | M(QUESTION),
     .gives = {INTENT_COMMAND, .name = "that's it"}},
    /* "go back", "any hints?", "one more" */
    {WHEN_ALWAYS, M(COMMAND), .unless = M(LEAVE) | M(LETTER), .doubted_by = SOME_LEVEL,
     .read = read_command},
    /* "no lol", "yes", "there are two", "there was an E after all" */
    {WHEN_BOT_GUESSES, M(NO), .unless = M(YES) | M(COUNT) | M(NOT_PLACE) | M(LEAVE) | M(OFFER),
     .bare = M(NO) | M(LETTER), .doubted_by = M(MISTAKE) | M(LENGTH),
     .read = answers_read_miss},
    {WHEN_BOT_GUESSES, M(YES) | M(COUNT) | M(LETTER), .unless = M(NO) | M(HEDGE),
     .bare = M(YES) | M(COUNT) | M(LETTER), .read = answers_read_hit},
    {WHEN_BOT_GUESSES, M(FIX), .gives = {.kind = INTENT_NO_BOARD}},
    {WHEN_ALWAYS, M(MISTAKE) | M(NOT_PLACE), .read = read_regret},
    /* "is there an E?", "a e i" */
    {WHEN_PLAYER_GUESSES, M(LETTER) | M(SPELT), .unless = M(NUMBER) | M(LEAVE) | M(COMMAND) | M(HEDGE),
     .bare = M(LETTER) | M(SPELT) | M(TRY), .read = read_letters},
    {WHEN_PLAYER_GUESSES | WHEN_LOST, M(MISFIT), .read = read_misfit},
    /* "stop", "I'm stuck" */
    {WHEN_ALWAYS, M(OFFER), .read = read_offer},
    {WHEN_ALWAYS & ~WHEN_BOT_GUESSES, M(YES), .unless = M(NO) | M(LEAVE) | M(HEDGE), .doubted_by = SOME_LEVEL,
     .gives = {.kind = INTENT_YES}},
    {WHEN_ALWAYS & ~WHEN_BOT_GUESSES, M(NO), .unless = M(YES) | M(LEAVE), .gives = {.kind = INTENT_NO}},
};
// clang-format on

/* A clause, or part of one. */
typedef struct {
    const token *first, *end;
    meanings found;
    size_t unknown;
    bool is_plain;
} passage;

static passage passage_of(const token *first, const token *end) {
    passage made = {first, end, 0, 0, false};
    for (const token *each = first; each < end; each++) {
        made.found |= UINT64_C(1) << each->meaning;
        made.unknown += each->meaning == MEANS_UNKNOWN;
        made.found |= each->start[0] == '?' ? M(QUESTION) : 0;
        made.is_plain |= each->is_plain;
    }
    return made;
}

static void keep(heard *heard, const passage *passage) {
    heard->found |= passage->found;
    heard->is_plain |= passage->is_plain;
    for (const token *each = passage->first; each < passage->end; each++)
        heard->tokens.all[heard->tokens.count++] = *each;
}

/* Of a rambling clause, only what is plain counts, and only until the talk begins. */
static void hear_plain_runs(heard *heard, const passage *clause) {
    for (const token *first = clause->first, *end = first; end <= clause->end; end++) {
        if (end < clause->end && !meanings_hold(M(UNKNOWN) | M(TALK), end->meaning))
            continue;
        passage run = passage_of(first, end);
        if (run.is_plain && !heard->scene->is_overheard)
            keep(heard, &run);
        else if (!(clause->found & M(TALK)))
            heard->dropped |= run.found;
        if (end < clause->end && end->meaning == MEANS_TALK)
            return;
        first = end + 1;
    }
}

static void hear_clause(heard *heard, const token *first, const token *end,
                        size_t unknown_allowed) {
    passage clause = passage_of(first, end);
    bool is_talk = clause.found & M(TALK);
    heard->has_talk |= is_talk || clause.unknown > 0;
    size_t allowed = heard->scene->is_overheard ? 0
                     : clause.is_plain          ? UNKNOWN_IF_PLAIN
                                                : unknown_allowed;
    if (is_talk || clause.unknown > allowed)
        hear_plain_runs(heard, &clause);
    else
        keep(heard, &clause);
}

static void hear(heard *heard, const tokens *tokens, size_t unknown_allowed) {
    heard->tokens.count = 0;
    heard->found = heard->dropped = 0;
    heard->is_plain = heard->has_talk = false;
    const token *first = tokens->all;
    for (const token *each = first, *end = first + tokens->count; each < end; each++) {
        if (each->meaning == MEANS_BREAK || each + 1 == end) {
            hear_clause(heard, first, each + 1, unknown_allowed);
            first = each + 1;
        }
    }
}

static bool takes(const rule *rule, const heard *heard) {
    bool is_bare = !heard->has_talk && !(heard->found & ~(rule->bare | FILLER));
    /* Amid all of a room's talk, a bare number or level starts no game. */
    is_bare &=
        !heard->scene->hears_all || heard->scene->awaits_length || rule->situations != WHEN_NO_GAME;
    return (rule->situations & heard->scene->situation) && (heard->found & rule->needs) &&
           (!rule->with || (heard->found & rule->with)) && !(heard->found & rule->unless) &&
           (!heard->scene->is_overheard || heard->is_plain || is_bare);
}

static intent apply(const heard *heard) {
    for (const rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if (!takes(rule, heard))
            continue;
        intent read = rule->read ? rule->read(heard) : rule->gives;
        if (read.certainty == SURE && (heard->dropped & rule->doubted_by))
            read.certainty = DOUBTFUL;
        if (read.kind != INTENT_NONE)
            return read;
    }
    return (intent){0};
}

/* A topic counts wherever it comes up, since a word in kind does no harm. */
static intent read_chat(const tokens *tokens) {
    intent read = {.certainty = CHATTER};
    for (const token *each = tokens->all; each < tokens->all + tokens->count; each++)
        if (meanings_hold(M(CHAT) | M(TALK) | M(LEAVE), each->meaning) && each->name[0] &&
            (!read.name || each->is_plain || each->meaning == MEANS_LEAVE))
            read = (intent){INTENT_CHAT, CHATTER, .name = each->name};
    return read;
}

intent rules_apply(const tokens *tokens, const scene *scene, const hm_board *word) {
    heard heard;
    heard.scene = scene;
    heard.word = *word;
    hear(&heard, tokens, 0);
    intent read = apply(&heard);
    if (read.kind != INTENT_NONE)
        return read;
    intent chat = read_chat(tokens);
    if (chat.kind != INTENT_NONE || !heard.dropped)
        return chat;
    hear(&heard, tokens, UNKNOWN_IF_DOUBTFUL);
    read = apply(&heard);
    read.certainty = read.certainty == SURE ? DOUBTFUL : read.certainty;
    return read.kind == INTENT_NONE ? chat : read;
}
