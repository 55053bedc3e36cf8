/* What every language's folder must hold to. */
#include "server/chat/text.h"
#include "server/chat/verbs.h"
#include "server/chat/view/show.h"
#include "server/dispatch/batch.h"
#include "tests/unit/support/scenes.h"
#include "tests/unit/support/table.h"

static void check_each_language(void (*check)(table *table)) {
    for (size_t i = 0; language_at(i); i++) {
        hm_list list;
        hm_list_options options = {.alphabet = hm_alphabet_named(language_at(i)->code)};
        assert_non_null(options.alphabet);
        assert_int_equal(hm_list_read(&list, "a", 1, &options), HM_OK);
        hm_dictionary *dictionary = hm_dictionary_new(&list);
        hm_solver *solver = hm_solver_new(dictionary);
        table table;
        table_open_in(&table, language_at(i), solver, i);
        check(&table);
        table_close(&table);
        hm_solver_free(solver);
        hm_dictionary_free(dictionary);
        hm_list_free(&list);
    }
}

static const char *const labels[] = {"undo",  "why",   "that's it", "hint",    "give up", "again",
                                     "rules", "stats", "rematch",   "results", "daily"};

static bool is_command(const chat_world *world, const char *word) {
    bool is = command_verb_named(word) < VERB_COUNT;
    for (size_t i = 0; i < COUNT_OF(labels) && !is; i++) {
        chat_text label;
        text_read(&label, world->alphabet, catalogue_text(world->language, labels[i]));
        is = strcmp(label.whole, word) == 0;
    }
    return is;
}

static bool gives_verb(const chat_world *world, const char *typed, verb verb) {
    for (scene_kind scene = 0; scene < SCENE_KINDS; scene++) {
        reading reading = scenes_read(world, scene, typed);
        if (reading.certainty == SURE && reading.command.verb == verb)
            return true;
    }
    return false;
}

static void check_secrets(table *table) {
    const chat_world *world = &table->world;
    for (hm_difficulty level = 0; level < HM_EVIL; level++)
        assert_in_range(secrets_for(world->secrets, level, false)->count, 150, SIZE_MAX);
    assert_in_range(secrets_for(world->secrets, HM_EVIL, false)->count, 600, SIZE_MAX);
    for (int is_phrase = 0; is_phrase < 2; is_phrase++) {
        const secrets_pool *pool = secrets_for(world->secrets, HM_EVIL, is_phrase);
        for (const hm_entry **at = pool->entries; at < pool->entries + pool->count; at++) {
            const hm_entry *entry = *at;
            const char *spelt = entry->spelling[0] ? entry->spelling : entry->word;
            if (!hm_alphabet_can_play(entry->word) || !entry->category[0] ||
                strlen(entry->category) > HM_CATEGORY_MAX ||
                blocklist_catches(&world->blocklist, entry->word) ||
                is_command(world, entry->word) || text_is_any(entry->word, TEXT_SMS_KEYWORDS))
                fail_msg("%s cannot be a secret", spelt);
        }
    }
    for (size_t i = 0; secrets_topic_at(world->secrets, i); i++)
        if (secrets_on(secrets_topic_at(world->secrets, i), HM_EVIL)->count < 10)
            fail_msg("%s has too few secrets", secrets_topic_at(world->secrets, i)->name);
}

TEST(each_language_has_enough_secrets_and_none_is_blocked_or_a_command) {
    check_each_language(check_secrets);
}

static void check_remarks(table *table) {
    for (remark_kind kind = 0; kind < REMARK_KINDS; kind++)
        assert_non_null(remarks_draw(table->world.remarks, kind, &table->random, &(int64_t){0}));
}

TEST(each_language_has_remarks_of_every_kind) {
    check_each_language(check_remarks);
}

static void check_english_commands(table *table) {
    table_say(table, "play hard with 7 lives");
    assert_true(table->game->difficulty == HM_HARD && table->game->lives == 7);
    table_say(table, "hint");
    assert_int_equal(table->game->move_count, 1);
    table_say(table, "guess %s",
              show_capitals(table->world.alphabet, table->game->start.cells).text);
    assert_int_equal(hm_game_result(table->game), HM_PLAYER_WON);
    table_say(table, "hangman 5");
    table_say(table, "no");
    table_say(table, "2 4");
    table_say(table, "3");
    table_say(table, "undo");
    assert_int_equal(table->game->move_count, 2);
    table_say(table, "give up");
    assert_int_equal(hm_game_result(table->game), HM_BOT_WON);
}

TEST(english_commands_work_in_each_language) {
    check_each_language(check_english_commands);
}

/* A player may well type what a button says. */
static void check_labels(table *table) {
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        const char *label = catalogue_text(table->world.language, labels[i]);
        if (!gives_verb(&table->world, label, command_verb_named(labels[i])))
            fail_msg("\"%s\" is not the command %s", label, labels[i]);
    }
}

TEST(a_commands_label_is_one_of_its_names) {
    check_each_language(check_labels);
}

static void check_plurals(table *table) {
    const language *language = table->world.language;
    const char *one = catalogue_plural(language, 1, "%d life left.", "%d lives left.");
    const char *many = catalogue_plural(language, 9, "%d life left.", "%d lives left.");
    assert_string_not_equal(one, many);
    assert_int_equal(strcmp(many, "%d lives left.") == 0, language == language_english);
}

TEST(each_catalogue_gives_the_form_that_a_count_needs) {
    check_each_language(check_plurals);
}

TEST(one_batch_plays_each_message_in_its_own_language) {
    static table english;
    static table french;
    static job jobs[4];
    table_open(&english, knowledge_british()->solver, 1);
    table_open_in(&french, language_named("fr"), knowledge_british()->solver, 1);
    english.world.next = &french.world;
    static const char *const messages[][3] = {{"ann", "fr", "jouer facile"},
                                              {"bob", "", "play hard"},
                                              {"ann", "", "abandonner"},
                                              {"bob", "fr", "abandonner"}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        hm_copy(jobs[i].message.player, STORE_KEY_SIZE, messages[i][0]);
        chat_set_languages(&jobs[i].message, messages[i][1]);
        chat_set_text(&jobs[i].message, messages[i][2]);
    }
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    job_runner runner = {.store = store_open(STORE_IN_MEMORY, STORE_WRITER, &error),
                         .worlds = &english.world,
                         .now = 1};
    assert_int_equal(batch_run(&runner, (job *[]){jobs, jobs + 1, jobs + 2, jobs + 3}, 4),
                     STORE_OK);
    assert_string_equal(jobs[2].rows.conversation.match.language, "fr");
    assert_int_equal(hm_game_result(&jobs[2].rows.conversation.match.game), HM_BOT_WON);
    assert_true(hm_game_is_on(&jobs[3].rows.conversation.match.game));
    assert_non_null(strstr(reply_find(&jobs[3].reply, REPLY_STATUS), "6 lives left."));
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        reply_free(&jobs[i].reply);
    store_close(runner.store);
    table_close(&french);
    table_close(&english);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_language_has_enough_secrets_and_none_is_blocked_or_a_command),
        cmocka_unit_test(each_language_has_remarks_of_every_kind),
        cmocka_unit_test(english_commands_work_in_each_language),
        cmocka_unit_test(a_commands_label_is_one_of_its_names),
        cmocka_unit_test(each_catalogue_gives_the_form_that_a_count_needs),
        cmocka_unit_test(one_batch_plays_each_message_in_its_own_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
