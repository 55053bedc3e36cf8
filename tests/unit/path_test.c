/* A message is read once at most, played once and drawn once. The linker wraps each, to count its
 * calls. */
#include "server/chat/read/read.h"
#include "server/chat/view/render.h"
#include "server/dispatch/batch.h"
#include "tests/unit/support/table.h"

static struct { int readings, plays, drawings; } counts;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker gives these
// names
__typeof__(read_message) __real_read_message, __wrap_read_message;
step_function __real_verbs_play, __wrap_verbs_play, __real_view_draw, __wrap_view_draw;

void __wrap_read_message(reading *reading, const chat_message *message, const scene *scene) {
    counts.readings++;
    __real_read_message(reading, message, scene);
}

void __wrap_verbs_play(step *step) {
    counts.plays++;
    __real_verbs_play(step);
}

void __wrap_view_draw(step *step) {
    counts.drawings++;
    __real_view_draw(step);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static job_runner runner;
static job sent;

static void send(const char *player, const char *text, int readings, const char *expected) {
    hm_copy(sent.message.player, sizeof sent.message.player, player);
    chat_set_text(&sent.message, text);
    memset(&counts, 0, sizeof counts);
    assert_int_equal(batch_run(&runner, (job *[]){&sent}, 1), STORE_OK);
    hm_buffer reply = HM_BUFFER(LIMIT_REPLY_BYTES);
    reply_render(&sent.reply, &reply_plain, &reply);
    if (counts.readings != readings || counts.plays != 1 || counts.drawings != 1 ||
        !strstr(reply.text, expected))
        fail_msg("\"%s\": %d readings, %d plays, %d drawings: %s", text, counts.readings,
                 counts.plays, counts.drawings, reply.text);
}

TEST(each_message_takes_one_path) {
    static table table;
    table_open(&table, knowledge_british()->solver, 1);
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    runner = (job_runner){.store = store_open(STORE_IN_MEMORY, STORE_WRITER, &error),
                          .worlds = &table.world,
                          .now = LIMIT_DAY_SECONDS};
    send("ann", "challenge otter", 1, "5 letters");
    hm_buffer play = HM_BUFFER(64);
    hm_buffer_printf(&play, "play %s", sent.reply.code);
    send("bob", play.text, 1, "A challenge!");
    send("bob", "is it otter?", 1, "You win!");
    send("ann", "results", 1, "1 player");
    send("ann", "forget me", 1, "Shall I go ahead?");
    send("ann", "yes", 1, "Done.");
    send("bob", "daily", 1, "Today's word");
    sent.message.follows_play = true;
    send("bob", "hard", 1, "My hard word");
    send("bob", "new 7", 1, "How about E?");
    send("bob", "2 and 5", 1, "_ E _ _ E _ _");

    sent.message.kind = MESSAGE_TAP;
    sent.message.turn = sent.reply.turn;
    send("bob", "/no.", 0, "12 lives left");
    sent.message.room[0] = 'r';
    sent.message.kind = MESSAGE_TEXT;
    send("ann", "/play", 0, "My moderate word");
    send("bob", "/new 5", 0, "nobody else can end it");
    reply_free(&sent.reply);
    store_close(runner.store);
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_message_takes_one_path)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
