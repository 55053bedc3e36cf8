/* The reader alone: a situation and a text, and the intent that they give. */
#include "server/chat/games/talk.h"
#include "server/chat/read/loose.h"
#include "tests/unit/support/testing.h"

typedef enum {
    IDLE,
    ASKED,    /* _______, and the question is E */
    SLIPPED,  /* _E_____, and the question is R */
    LATE,     /* _AR__N, with E and S missed, and the question is O */
    PHRASE,   /* ___ _____, and the question is E */
    NAMED,    /* E_E_H__T, named as ELEPHANT, and the question is A */
    OFFERED,  /* as SLIPPED, when the bot has asked back */
    GUESSING, /* six blanks */
    COUPLE,   /* ____ & ______ */
    ROOM,     /* as GUESSING, and overheard */
    OVER,
    LOST, /* _A__ */
} setting;

/* An intent is its kind, its argument, and "?" if it is doubtful or "~" if it is chatter. */
static const struct {
    setting setting;
    const char *text, *intent;
} rows[] = {
    {IDLE, "my word has 5 letters", "start _____"},
    {IDLE, "@hangbot five", "start _____"},
    {IDLE, "can I have a word?", "play"},
    {IDLE, "two words, 3 letters each", "start ___ ___"},
    {IDLE, "two words, 3 letters", "command hangman"},
    {IDLE, "here's mine: _ _ _", "start ___"},
    {IDLE, "guess my word", "command hangman"},
    {IDLE, "I want you to guess", "command hangman"},
    {IDLE, "you pick and I'll guess", "play"},
    {IDLE, "give me a 5 letter word", "play"},
    {IDLE, "strategy psychic", "command psychic"},
    {IDLE, "use the greedy strategy", "command greedy"},
    {ASKED, "switch to expert", "command expert"},
    {OVER, "change strategy to classic", "command classic"},
    {IDLE, "don't switch to expert", "none~"},
    {IDLE, "don't use the expert strategy", "none~"},
    {IDLE, "paly hard", "play hard"},
    {IDLE, "play chess", "unknown game~"},
    {IDLE, "I don't want a hard one", "none~"},
    {IDLE, "hangman: otter", "given away _____"},
    {IDLE, "99 letters", "too long"},
    {IDLE, "flat 5", "start _____?"},
    {IDLE, "see you at 5", "chat bye~"},
    {ASKED, "noooo", "answer _______"},
    {ASKED, "one and three", "answer e_e____"},
    {ASKED, "secnod", "answer _e_____"},
    {ASKED, "from 3 to 5", "answer __eee__"},
    {ASKED, "3rd from the end and the first two", "answer ee__e__"},
    {ASKED, "in the middle", "answer ___e___"},
    {ASKED, "2, no wait, 3", "answer __e____"},
    {ASKED, "blank E 5 blanks", "answer _e_____"},
    {ASKED, "yes! _e___e_ sorry", "answer _e___e_"},
    {ASKED, "maybe 3", "answer __e____?"},
    {ASKED, "3 and 5 methinks", "answer __e_e__?"},
    {ASKED, "twice, once at 3", "no place e"},
    {ASKED, "there are even two", "no place e"},
    {ASKED, "9", "no such place 9"},
    {ASKED, "it's 6 letters", "fix ______"},
    {ASKED, "yes 2 letters", "no place e"},
    {ASKED, "give me 2 mins", "chat wait~"},
    {ASKED, "5 more minutes", "chat wait~"},
    {ASKED, "all but the first", "none~"},
    {ASKED, "you go first", "none~"},
    {ASKED, "it doesn't end with E", "no place e"},
    {ASKED, "3rd letter of 7", "answer __e____"},
    {ASKED, "no wait", "none~"},
    {IDLE, "give me a minute", "chat wait~"},
    {ASKED, "no idea", "chat idk~"},
    {ASKED, "подожди 5 минут", "none~"},
    {ASKED, "5 分钟", "none~"},
    {ASKED, "do I count from 1 or 0?", "none~"},
    {SLIPPED, "*3", "correct __e____"},
    {SLIPPED, "3 not 2", "correct __e____"},
    {SLIPPED, "sorry, 3", "correct __e____?"},
    {SLIPPED, "3, sorry", "answer _er____"},
    {SLIPPED, "two after the E", "answer _e_r___"},
    {SLIPPED, "I miscounted", "no board"},
    {SLIPPED, "I think 3", "answer _er____"},
    {SLIPPED, "oh and 5", "correct _e__e__"},
    {SLIPPED, "there's an e at 5", "correct _e__e__?"},
    {SLIPPED, "right before the E", "answer re_____"},
    {SLIPPED, "oops", "command undo?"},
    {SLIPPED, "it's 6 letters", "no board"},
    {SLIPPED, "no t", "other letter t"},
    {LATE, "fix E", "no place e"},
    {LATE, "fix e 5", "correct _ar_en"},
    {LATE, "fix no A", "correct __r__n"},
    {LATE, "fix ear", "fix ear?"},
    {LATE, "there was an E after all", "no place e"},
    {PHRASE, "last letter of the first word", "answer __e _____"},
    {PHRASE, "word 2, 3 and 4", "answer ___ __ee_"},
    {NAMED, "Elephant!", "command that's it"},
    {NAMED, "yes", "yes"},
    {NAMED, "yes there is", "no place a"},
    {NAMED, "elephant?", "none~"},
    {NAMED, "no", "answer e_e_h__t"},
    {NAMED, "no, it's not elephant", "command that's not it"},
    {OFFERED, "ok", "yes"},
    {OFFERED, "no", "no"},
    {OFFERED, "No.", "answer _e_____"},
    {OFFERED, "no r", "answer _e_____"},
    {GUESSING, "a, e", "letters ae"},
    {GUESSING, "aeiou", "letters aeiou"},
    {GUESSING, "is there a t?", "letters t"},
    {GUESSING, "I'd like an i", "letters i"},
    {GUESSING, "did I try e?", "chat board~"},
    {GUESSING, "try planet", "word planet"},
    {GUESSING, "hangman planet", "word planet"},
    {GUESSING, "hmm tricky, is it planet?", "word planet"},
    {GUESSING, "maybe zebra", "other length zebra~"},
    {GUESSING, "thanks", "chat thanks~"},
    {GUESSING, "guess thanks", "word thanks"},
    {GUESSING, "resign", "command give up"},
    {GUESSING, "should I give up?", "command give up?"},
    {GUESSING, "thanks for the hint", "chat thanks~"},
    {GUESSING, "try again", "chat ok~"},
    {GUESSING, "stop", "command give up?"},
    {GUESSING, "I'm stuck", "command hint?"},
    {GUESSING, "don't give me a hint", "none~"},
    {COUPLE, "salt and pepper", "word salt & pepper"},
    {ROOM, "is there an e?", "letters e"},
    {ROOM, "my guess is planet", "word planet"},
    {ROOM, "maybe friday", "none~"},
    {ROOM, "bot, maybe friday", "word friday"},
    {ROOM, "just tell me", "none~"},
    {ROOM, "try planet", "word planet"},
    {ROOM, "is it friday?", "none~"},
    {ROOM, "plan b", "none~"},
    {OVER, "one more", "command again"},
    {OVER, "harder", "play +1"},
    {OVER, "way too hard", "chat hard~"},
    {LOST, "oops there was an E at 4", "command undo?"},
    {OVER, "3 5", "start ___ _____?"},
    {OVER, "no thanks", "chat bye~"},
    {LOST, "it was jazz lol", "tell jazz"},
    {LOST, "jaz", "other length jaz~"},
    {LOST, "haha", "none~"},
};

static const char *const kind_names[INTENT_KINDS] = {
    "none",         "command",      "chat",      "yes",           "no",
    "start",        "play",         "challenge", "answer",        "correct",
    "fix",          "tell",         "letters",   "word",          "too long",
    "given away",   "unknown game", "no place",  "no such place", "place filled",
    "other letter", "miss or word", "no board",  "other length"};

static void describe(const intent *intent, hm_buffer *out) {
    hm_buffer_add(out, kind_names[intent->kind]);
    if (intent->name || intent->board.cells[0] || intent->letters[0])
        hm_buffer_printf(out, " %s%s%s", intent->name ? intent->name : "", intent->board.cells,
                         intent->letters);
    else if (intent->kind == INTENT_PLAY && intent->level != HM_LEVELS)
        hm_buffer_printf(out, " %s", hm_level_of(intent->level)->name);
    else if (intent->number)
        hm_buffer_printf(out, intent->kind == INTENT_PLAY ? " %+ld" : " %ld", intent->number);
    else if (intent->letter)
        hm_buffer_printf(out, " %c", intent->letter);
    hm_buffer_add(out, intent->certainty == SURE ? "" : intent->certainty == DOUBTFUL ? "?" : "~");
}

static const struct {
    situation situation;
    const char *board;
    const char *asked; /* in order; the last is the open question, if there is one */
} settings[] = {
    [IDLE] = {WHEN_IDLE, "", ""},
    [ASKED] = {WHEN_BOT_GUESSES, "_______", "e"},
    [SLIPPED] = {WHEN_BOT_GUESSES, "_e_____", "er"},
    [LATE] = {WHEN_BOT_GUESSES, "_ar__n", "esarno"},
    [PHRASE] = {WHEN_BOT_GUESSES, "___ _____", "e"},
    [NAMED] = {WHEN_BOT_GUESSES, "e_e_h__t", "etha"},
    [OFFERED] = {WHEN_BOT_GUESSES, "_e_____", "er"},
    [GUESSING] = {WHEN_PLAYER_GUESSES, "______", ""},
    [COUPLE] = {WHEN_PLAYER_GUESSES, "____ & ______", ""},
    [ROOM] = {WHEN_PLAYER_GUESSES, "______", ""},
    [OVER] = {WHEN_OVER, "walrus", ""},
    [LOST] = {WHEN_LOST, "_a__", "easlrtnmcpdkbgf"},
};

static scene scene_for(setting setting, hm_game *game) {
    *game = (hm_game){.mode = HM_BOT_GUESSES,
                      .lives = HM_BOT_LIVES,
                      .start = hm_board_showing(settings[setting].board, 0)};
    hm_letters asked = 0;
    for (const char *letter = settings[setting].asked; *letter; letter++) {
        asked |= hm_letter(*letter);
        game->question = *letter;
        if (letter[1])
            game->moves[game->move_count++] =
                (hm_move){HM_ANSWER, *letter, hm_board_showing(settings[setting].board, asked)};
    }
    return (scene){.situation = settings[setting].situation,
                   .position = hm_game_position(game),
                   .bot_game = asked ? game : NULL,
                   .named = hm_board_showing(setting == NAMED ? "elephant" : "", HM_ALL_LETTERS),
                   .is_overheard = setting == ROOM,
                   .awaits_consent = setting == OFFERED};
}

static lexicon *english(void) {
    hm_buffer error = HM_BUFFER(128);
    lexicon *lexicon = lexicon_new(language_english, NULL, &error);
    assert_string_equal(error.text, "");
    return lexicon;
}

TEST(each_text_gives_its_intent) {
    lexicon *lexicon = english();
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        hm_game game;
        scene scene = scene_for(rows[i].setting, &game);
        chat_text text;
        text_read(&text, NULL, rows[i].text);
        intent intent = loose_read(&(vocabulary){lexicon, knowledge_british()->dictionary, NULL},
                                   &text, NULL, &scene);
        hm_buffer found = HM_BUFFER(256);
        describe(&intent, &found);
        if (strcmp(found.text, rows[i].intent) != 0 && ++failures)
            print_error("\"%s\" gives \"%s\", not \"%s\"\n", rows[i].text, found.text,
                        rows[i].intent);
    }
    lexicon_free(lexicon);
    assert_int_equal(failures, 0);
}

static bool is_command(const char *name) {
    return command_verb_named(name) < VERB_COUNT || hm_strategy_named(name);
}

TEST(each_name_in_the_lexicon_is_a_command_a_topic_or_a_level) {
    lexicon *lexicon = english();
    lexicon_entries all = lexicon_starting(lexicon, "");
    assert_true(all.first < all.end);
    for (const lexicon_entry *entry = all.first; entry < all.end; entry++) {
        if (!entry->phrase)
            continue;
        meaning meaning = entry->phrase->section.meaning;
        const char *name = entry->phrase->section.argument;
        bool is_topic =
            meanings_hold(M(CHAT) | M(LEAVE), meaning) || (meaning == MEANS_TALK && name[0]);
        if ((meanings_hold(M(COMMAND) | M(OFFER), meaning) && !is_command(name)) ||
            (is_topic && !talk_knows(name) && !is_command(name)) ||
            (meaning == MEANS_LEVEL && hm_difficulty_named(name) == HM_LEVELS))
            fail_msg("nothing is called \"%s\"", name);
    }
    lexicon_free(lexicon);
}

TEST(a_malformed_lexicon_is_refused_by_its_line) {
    static const char *const sources[] = {
        "#\nyes",          "[yes]\n[maybe]", "#\n[yes: sometimes]", "[yes]\n(only) {context}",
        "[yes]\naye||yea", "#\n[yes"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        hm_buffer error = HM_BUFFER(128);
        assert_null(lexicon_new(&(language){.lexicon = sources[i]}, NULL, &error));
        assert_string_equal(error.text, "line 2 of the lexicon is malformed");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_text_gives_its_intent),
        cmocka_unit_test(each_name_in_the_lexicon_is_a_command_a_topic_or_a_level),
        cmocka_unit_test(a_malformed_lexicon_is_refused_by_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
