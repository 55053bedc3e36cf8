#include "tests/unit/support/table.h"
#include "db/check.h"
#include "server/chat/view/render.h"
#include "server/entropy.h"

void table_open(table *table, const hm_solver *solver, uint64_t seed) {
    table_open_in(table, language_english, solver, seed);
}

void table_open_in(table *table, const language *language, const hm_solver *solver, uint64_t seed) {
    memset(table, 0, sizeof *table);
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    table->world = (chat_world){.language = language,
                                .alphabet = hm_alphabet_named(language->code),
                                .solver = solver,
                                .strategy = hm_strategy_at(0),
                                .draw_unguessable = entropy_draw};
    assert_true(world_open(&table->world, NULL, &error));
    table->random.state = seed;
    table->rows.extras = &table->extras;
    table->game = &table->rows.conversation.match.game;
    hm_copy(table->message.player, sizeof table->message.player, "test:player");
}

void table_close(table *table) {
    reply_free(&table->parts);
    world_close(&table->world);
}

void table_use_secrets(table *table, const hm_list *secrets) {
    secrets_free(table->world.secrets);
    table->world.secrets = secrets_new(table->world.language, secrets);
    assert_non_null(table->world.secrets);
}

void table_restart(table *table, const char *room) {
    table->rows = (store_rows){.extras = &table->extras};
    hm_copy(table->message.room, sizeof table->message.room, room);
}

const char *table_say(table *table, const char *format, ...) {
    hm_buffer text = HM_BUFFER(2 * LIMIT_MESSAGE_BYTES);
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    chat_set_text(&table->message, text.text);

    chat_prepare(&table->message, 1, &table->parts, &table->rows);
    chat_turn turn;
    chat_read(&turn, &table->world, &table->random, &table->message, &table->rows, &table->parts);
    chat_play(&turn);
    hm_buffer text_of_reply = hm_buffer_over(table->reply, sizeof table->reply);
    reply_render(&table->parts, &reply_plain, &text_of_reply);
    assert_null(check_game(table->game));
    assert_false(table->parts.has_overflowed || text_of_reply.overflowed);
    /* The step keeps these beside the game, and must have kept them up to date. */
    assert_int_equal(turn.step.is_on, hm_game_is_on(table->game));
    assert_int_equal(turn.step.position.lives, hm_game_position(table->game).lives);
    assert_string_equal(turn.step.position.board.cells, hm_game_position(table->game).board.cells);
    return table->reply;
}
