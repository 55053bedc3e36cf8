#include "tests/unit/support/table.h"
#include "db/check.h"
#include "server/chat/say/reply.h"
#include "server/entropy.h"

void table_open(table *table, const hm_solver *solver, uint64_t seed) {
    memset(table, 0, sizeof *table);
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    store *store = store_open(STORE_IN_MEMORY, STORE_WRITER, &error);
    assert_string_equal(error.text, "");
    assert_int_equal(remarks_seed(store), STORE_OK);
    table->remarks = remarks_load(store);
    store_close(store);
    table->secrets = secrets_new(NULL);
    table->odds = odds_new(solver);
    table->lexicon = lexicon_new(lexicon_english, &error);
    assert_string_equal(error.text, "");
    table->world = (chat_world){.solver = solver,
                                .strategy = hm_strategy_at(0),
                                .remarks = table->remarks,
                                .secrets = table->secrets,
                                .odds = table->odds,
                                .lexicon = table->lexicon,
                                .catalogue = &catalogue_english,
                                .draw_unguessable = entropy_draw};
    table->random.state = seed;
    table->rows.extras = &table->extras;
    table->game = &table->rows.conversation.game;
    hm_copy(table->message.player, sizeof table->message.player, "test:player");
}

void table_close(table *table) {
    secrets_free(table->secrets);
    odds_free(table->odds);
    lexicon_free(table->lexicon);
    remarks_free(table->remarks);
}

const char *table_say(table *table, const char *format, ...) {
    hm_buffer text = HM_BUFFER(2 * LIMIT_MESSAGE_BYTES);
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    chat_set_text(&table->message, text.text);

    hm_buffer parts = HM_BUFFER(LIMIT_REPLY_BYTES);
    chat_prepare(&table->message, 1, &parts, &table->rows);
    store_clear_extras(&table->extras);
    while (!chat_step(&table->world, &table->random, &table->message, &table->rows))
        continue;
    hm_buffer reply = hm_buffer_over(table->reply, sizeof table->reply);
    reply_render(&parts, &reply_plain, &reply);
    assert_null(check_game(table->game));
    assert_false(parts.overflowed || reply.overflowed);
    table->rows.reply = NULL;
    return table->reply;
}
