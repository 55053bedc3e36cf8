/* Any line from an IRC server can be read, and every reply is nothing but short PRIVMSGs. */
#include "server/gateways/irc.h"
#include "tests/fuzz/fuzz.h"

static void check_lines(const exchange *exchange) {
    hm_buffer start = HM_BUFFER(IRC_SENT_BYTES);
    hm_buffer_printf(&start, "PRIVMSG %s :", exchange->reply_to.chat);
    hm_buffer lines = hm_buffer_growing(IRC_REPLY_BYTES);
    irc_render(exchange, &lines);
    assert(!lines.overflowed);
    for (const char *line = lines.text; lines.length > 0 && *line;) {
        size_t length = 0;
        while ((unsigned char)line[length] >= ' ')
            length++;
        assert(strncmp(line, start.text, start.length) == 0 && length > start.length);
        assert(strncmp(line + length, "\r\n", 2) == 0 && length + 2 <= IRC_SENT_BYTES);
        assert(hm_is_utf8(line, length));
        line += length + 2;
    }
    hm_buffer_free(&lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    irc_read_url(&(irc_url){0}, text);
    irc_line line = irc_parse(text);
    exchange exchange;
    exchange_init(&exchange, NULL);
    if (irc_read_message(&exchange, &line, "irc.test", "hangbot")) {
        const char *said = exchange.job.message.text;
        assert(hm_is_utf8(said, strlen(said)) && !strpbrk(exchange.reply_to.chat, " ,\r\n"));
        reply_add(&exchange.job.reply, REPLY_SENTENCE, "%s", line.parameters[1]);
        check_lines(&exchange);
    }
    exchange_free(&exchange);
    free(text);
    return 0;
}
