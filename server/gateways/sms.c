#include "server/gateways/sms.h"
#include "server/chat/view/render.h"

#include <string.h>
#include <utf8proc.h>

const chat_medium sms_medium = {.is_brief = true};

/* The characters in a segment that is alone, and in each of several. */
static const struct { size_t single, joined; } gsm = {160, 153}, ucs2 = {70, 67};
enum { TIPS_SEGMENTS_MAX = 3 };

static const char gsm_beyond_ascii[] = "£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà";
static const char gsm_counted_twice[] = "[\\]^{|}~";

static size_t size_of(const char *character) {
    size_t size = (size_t)utf8proc_utf8class[(unsigned char)*character];
    return size > 0 ? size : 1;
}

static bool is_gsm(const char *character) {
    size_t size = size_of(character);
    return size == 1 ? *character != '`'
                     : memmem(gsm_beyond_ascii, sizeof gsm_beyond_ascii, character, size) != NULL;
}

bool sms_is_gsm(const char *text) {
    while (*text && is_gsm(text))
        text += size_of(text);
    return !*text;
}

static bool is_own_letter(const hm_alphabet *alphabet, utf8proc_int32_t character) {
    for (size_t i = 0; alphabet && alphabet->cells[i]; i++)
        if (alphabet->small[i] == character || alphabet->capitals[i] == character)
            return true;
    return false;
}

/* A letter loses its accent, unless that would make it another letter of the game or no letter. */
static void add_plainly(hm_buffer *out, const hm_alphabet *alphabet, const char *at) {
    utf8proc_int32_t character = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &character);
    utf8proc_category_t category = utf8proc_category(character);
    hm_buffer folded = HM_BUFFER(16);
    hm_fold_in(NULL, at, size_of(at), &folded);
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    if (character == u'ẞ') {
        hm_buffer_add(out, "ß");
    } else if (is_own_letter(alphabet, character) || (is_letter && (folded.text[0] & 0x80))) {
        hm_buffer_add_bytes(out, at, size_of(at));
    } else if (!(folded.text[0] & 0x80)) {
        if (category == UTF8PROC_CATEGORY_LU)
            hm_unfold_capitals(NULL, folded.text, "", HM_JOINED, out);
        else
            hm_buffer_add(out, folded.text);
    }
}

static size_t count_segments(const char *text) {
    bool is_cheap = sms_is_gsm(text);
    size_t count = 0;
    for (; *text; text += size_of(text))
        count += is_cheap && strchr(gsm_counted_twice, *text) ? 2 : 1;
    size_t joined = is_cheap ? gsm.joined : ucs2.joined;
    return count <= (is_cheap ? gsm.single : ucs2.single) ? 1 : (count + joined - 1) / joined;
}

/* One character outside GSM-7 cuts every segment to less than half. */
static size_t render_without(const job *job, const char *kinds, hm_buffer *text) {
    reply_style style = reply_plain;
    hm_copy(style.omitted, sizeof style.omitted, kinds);
    hm_buffer rich = HM_BUFFER(LIMIT_REPLY_BYTES);
    reply_render(&job->reply, &style, &rich);
    hm_buffer_clear(text);
    for (const char *at = rich.text; *at; at += size_of(at)) {
        if (is_gsm(at))
            hm_buffer_add_bytes(text, at, size_of(at));
        else
            add_plainly(text, job->rows.conversation.match.game.alphabet, at);
    }
    return count_segments(text->text);
}

/* Each segment costs money. A remark is never worth a second, and tips are not worth a fourth. */
void sms_render(const job *job, hm_buffer *text) {
    /* Answering a flood would let its sender run up the operator's bill. */
    if (job->result == JOB_TOO_FAST)
        return;
    if (render_without(job, (char[]){REPLY_PICTURE, '\0'}, text) > 1 &&
        render_without(job, (char[]){REPLY_PICTURE, REPLY_REMARK, '\0'}, text) > TIPS_SEGMENTS_MAX)
        render_without(job, (char[]){REPLY_PICTURE, REPLY_REMARK, REPLY_TIP, '\0'}, text);
}
