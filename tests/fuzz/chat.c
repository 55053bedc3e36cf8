/*
 * Conversations, a message to a line: every reply is whole UTF-8, and ends with the open question,
 * unless it is a goodbye.
 * An input that starts with "@" is in a room, where a line that starts with a space is another
 * player's, and a tab breaks a message's line. The first challenge has the code 100000000000.
 * One that starts with "#" is in French, with the Polish alphabet, which uses every cell.
 *
 * A run is slow: it is a whole conversation, and the solver plays each challenge that it sets.
 */
#include "db/check.h"
#include "server/chat/view/render.h"
#include "server/chat/view/show.h"
#include "server/dispatch/batch.h"
#include "tests/fuzz/fuzz.h"

static void check_reply(const language *language, const reply *reply, const hm_game *game) {
    hm_buffer text = HM_BUFFER(LIMIT_REPLY_BYTES);
    reply_render(reply, &reply_plain, &text);
    assert(!reply->has_overflowed && text.length > 0 && hm_is_utf8(text.text, text.length));
    hm_buffer question = HM_BUFFER(64);
    hm_buffer_printf(&question, catalogue_text(language, "How about %s?"),
                     show_letter(game->alphabet, game->question).text);
    bool is_goodbye =
        strstr(text.text, catalogue_text(language, "Cheerio! Come back whenever you like."));
    if (game->mode == HM_BOT_GUESSES && hm_game_is_on(game) && !is_goodbye)
        assert(strcmp(text.text + text.length - question.length, question.text) == 0 &&
               (hm_letter(game->question) & ~hm_game_position(game).guessed));
}

/* A word that is named agrees with the answers, or confirming it would rewrite them. */
static void check_named(const store_conversation *conversation) {
    hm_position position = hm_game_position(&conversation->match.game);
    assert(!conversation->match.named.cells[0] ||
           (conversation->match.game.question &&
            hm_position_fits(&position, conversation->match.named.cells)));
}

static uint64_t codes_drawn;

static uint64_t draw_in_order(void) {
    return ++codes_drawn;
}

static void say(job_runner *runner, job *job, char *line) {
    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = '\n';
    chat_message *message = &job->message;
    hm_copy(message->player, sizeof message->player, line[0] == ' ' ? "bob" : "ann");
    chat_set_text(message, line);
    chat_set_name(message, line, message->player);
    store_status status = batch_run(runner, &job, 1);
    assert(status == STORE_OK && job->result == JOB_DONE && !job->rows.damage);
    check_reply(world_current(runner->worlds, &job->rows.conversation, "")->language, &job->reply,
                &job->rows.conversation.match.game);
    assert(!check_game(&job->rows.conversation.match.game));
    check_named(&job->rows.conversation);
}

static bot *foreign_bot(void) {
    static bot bot;
    static cli_arguments arguments;
    arguments = *cli_no_arguments();
    arguments.language = language_named("fr");
    arguments.alphabet = hm_alphabet_named("pl");
    return fuzz_open(&bot, &arguments, "tests/fuzz/seeds/list/polish");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *script = strndup((const char *)data, size);
    chat_world world = *(script[0] == '#' ? foreign_bot() : fuzz_bot())->worlds;
    world.draw_unguessable = draw_in_order;
    codes_drawn = 0;
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    job_runner runner = {.store = store_open(STORE_IN_MEMORY, STORE_WRITER, &error),
                         .worlds = &world,
                         .random = {size},
                         .now = LIMIT_DAY_SECONDS};
    static const chat_medium with_json = {.has_json = true};
    job job = {.message.medium = &with_json};
    hm_copy(job.message.room, sizeof job.message.room, script[0] == '@' ? "room" : "");
    for (char *rest = script; rest;) {
        char *line = strsep(&rest, "\n");
        if (hm_is_utf8(line, strlen(line)))
            say(&runner, &job, line);
    }
    reply_free(&job.reply);
    store_close(runner.store);
    free(script);
    return 0;
}
