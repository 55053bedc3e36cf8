#include "server/gateways/sms.h"
#include "server/chat/say/reply.h"

#include <string.h>
#include <utf8proc.h>

enum { SINGLE_SEGMENT = 160, JOINED_SEGMENT = 153, TIPS_SEGMENTS_MAX = 3 };

static const char gsm_beyond_ascii[] = "£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà";
static const char gsm_counted_twice[] = "[\\]^{|}~";

/* One character outside GSM-7 would cut every segment from 160 characters to 70. */
static void add_as_gsm(hm_buffer *out, const char *text, size_t length) {
    for (const char *at = text; at < text + length;) {
        size_t size = (size_t)utf8proc_utf8class[(unsigned char)*at];
        size = size > 0 ? size : 1;
        if ((*at >= ' ' && *at <= '~' && *at != '`') ||
            (size > 1 && memmem(gsm_beyond_ascii, sizeof gsm_beyond_ascii, at, size))) {
            hm_buffer_add_bytes(out, at, size);
        } else {
            hm_buffer folded = HM_BUFFER(16);
            hm_fold(at, size, &folded);
            for (const char *plain = folded.text; *plain; plain++)
                if (*plain >= ' ' && *plain <= '~')
                    hm_buffer_add_char(out, *plain);
        }
        at += size;
    }
}

static size_t count_segments(const char *text) {
    size_t septets = 0;
    for (; *text; text++)
        septets += strchr(gsm_counted_twice, *text) ? 2 : ((unsigned char)*text & 0xc0U) != 0x80;
    return septets <= SINGLE_SEGMENT ? 1 : (septets + JOINED_SEGMENT - 1) / JOINED_SEGMENT;
}

static size_t render_without(const hm_buffer *reply, const char *kinds, hm_buffer *text) {
    reply_style style = reply_plain;
    style.escape = add_as_gsm;
    hm_copy(style.omitted, sizeof style.omitted, kinds);
    hm_buffer_clear(text);
    reply_render(reply, &style, text);
    return count_segments(text->text);
}

/* Each segment costs money. A remark is never worth a second, and tips are not worth a fourth. */
void sms_render(const job *job, hm_buffer *text) {
    /* Answering a flood would let its sender run up the operator's bill. */
    if (job->result == JOB_TOO_FAST)
        return;
    const hm_buffer *reply = &job->reply;
    if (render_without(reply, (char[]){REPLY_PICTURE, '\0'}, text) > 1 &&
        render_without(reply, (char[]){REPLY_PICTURE, REPLY_REMARK, '\0'}, text) >
            TIPS_SEGMENTS_MAX)
        render_without(reply, (char[]){REPLY_PICTURE, REPLY_REMARK, REPLY_TIP, '\0'}, text);
}
