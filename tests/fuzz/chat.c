/*
 * Conversations, a message to a line: every reply is whole UTF-8, and ends with the open question.
 * An input that starts with "@" is in a room, where a line that starts with a space is another
 * player's.
 */
#include "db/check.h"
#include "server/chat/say/reply.h"
#include "server/chat/say/show.h"
#include "tests/fuzz/fuzz.h"

static void check_reply(const hm_buffer *reply, const hm_game *game) {
    hm_buffer text = HM_BUFFER(LIMIT_REPLY_BYTES);
    reply_render(reply, &reply_plain, &text);
    assert(!reply->overflowed && text.length > 0 && hm_is_utf8(text.text, text.length));
    hm_buffer question = HM_BUFFER(16);
    hm_buffer_printf(&question, "How about %c?", show_letter(game->question));
    if (game->mode == HM_BOT_GUESSES && hm_game_is_on(game))
        assert(strcmp(text.text + text.length - question.length, question.text) == 0 &&
               (hm_letter(game->question) & ~hm_game_position(game).guessed));
}

/* A word that is named agrees with the answers, or confirming it would rewrite them. */
static void check_named(const store_conversation *conversation) {
    hm_position position = hm_game_position(&conversation->game);
    assert(!conversation->named.cells[0] ||
           (conversation->game.question && hm_position_fits(&position, conversation->named.cells)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *script = strndup((const char *)data, size);
    hm_random random = {size};
    store_rows rows = {0};
    hm_board last_secret = {""};
    chat_message message = {0};
    hm_copy(message.room, sizeof message.room, script[0] == '@' ? "room" : "");
    for (char *rest = script; rest;) {
        const char *line = strsep(&rest, "\n");
        if (!hm_is_utf8(line, strlen(line)))
            continue;
        hm_copy(message.player, sizeof message.player, line[0] == ' ' ? "bob" : "ann");
        chat_set_text(&message, line);
        chat_set_name(&message, line, message.player);
        hm_buffer reply = HM_BUFFER(LIMIT_REPLY_BYTES);
        chat_prepare(&message, 1, &reply, &rows);
        rows.challenge_secret = rows.wants.challenge_code[0] ? last_secret : (hm_board){""};
        chat_step(&fuzz_bot()->world, &random, &message, &rows);
        check_reply(&reply, &rows.conversation.game);
        assert(!check_game(&rows.conversation.game));
        check_named(&rows.conversation);
        /* The last challenge is what any code finds. */
        last_secret = rows.new_challenge.secret;
    }
    free(script);
    return 0;
}
