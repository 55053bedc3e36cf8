#include "server/chat/challenges/manage.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/codes.h"
#include "server/chat/games/talk.h"
#include "server/crypto.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <string.h>

/* A key is the challenge's code, by which it is found, and then two more codes that are secret. */
enum { KEY_LENGTH = 3 * CODE_LENGTH, TITLE_WORDS = 3 };

typedef struct {
    char text[KEY_LENGTH + 1];
} private_key;

bool manage_refuses(step *step) {
    if (!challenge_is_loaded(step)) {
        talk_unknown_code(step);
    } else if (!step->extras->challenge.is_own) {
        step_say(step, "Only whoever set a challenge, or has its private link, can do that.");
    } else if (step->extras->challenge.is_drawn) {
        step_say(step, "That's a race, which can only be played or removed.");
    } else {
        return false;
    }
    return true;
}

/* Adds nothing where that would give a secret away. A friend may be watching one being set. */
void manage_add_title(step *step, hm_buffer *title) {
    const store_challenge *challenge = &step->extras->challenge;
    hm_buffer_add(title, challenge->title);
    if (challenge->title[0] || !store_is_setters(challenge) || step->is_in_room ||
        challenge->size == 1)
        return;
    for (int64_t i = 0; i < challenge->size && i < TITLE_WORDS; i++) {
        const store_secret *each = &step->extras->secrets[i];
        shown word = show_spelt(challenge->alphabet, each->secret.cells, each->spelling);
        if (i == 0 || title->length + strlen(word.text) < STORE_TITLE_SIZE / 2)
            hm_buffer_printf(title, "%s%s", i > 0 ? ", " : "", word.text);
    }
}

shown manage_title(step *step) {
    hm_buffer title = HM_BUFFER(sizeof(shown));
    manage_add_title(step, &title);
    return title.length > 0 ? show_prose(title.text) : show_code(step->extras->challenge.code);
}

void manage_describe(step *step, const char *key, const char *text) {
    if (!step->medium->has_json)
        return;
    const store_challenge *challenge = &step->extras->challenge;
    shown code = show_code(challenge->code);
    hm_buffer title = HM_BUFFER(sizeof(shown));
    manage_add_title(step, &title);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "code", code.text);
    cJSON_AddStringToObject(json, "title", title.length > 0 ? title.text : code.text);
    cJSON_AddBoolToObject(json, "is_closed", challenge->is_closed);
    if (key)
        cJSON_AddStringToObject(json, "key", key);
    if (text)
        cJSON_AddStringToObject(json, "text", text);
    char *printed = cJSON_PrintUnformatted(json);
    hm_buffer_clear(&step->reply->details);
    hm_buffer_add(&step->reply->details, printed ? printed : "");
    step->reply->details_name = printed && !step->reply->details.overflowed ? "challenge" : NULL;
    cJSON_free(printed);
    cJSON_Delete(json);
}

static bool set_closed(step *step, bool is_closed) {
    if (manage_refuses(step))
        return false;
    step->extras->challenge.is_closed = is_closed;
    step->extras->changes_closing = true;
    challenge_put_off_expiry(step);
    manage_describe(step, NULL, NULL);
    return true;
}

void manage_close(step *step) {
    if (set_closed(step, true))
        step_say(step, "%s is closed, and its results are kept. To undo that, send `reopen %s`.",
                 manage_title(step).text, show_code(step->command.code).text);
}

void manage_reopen(step *step) {
    if (set_closed(step, false))
        step_say(step, "%s is open again.", manage_title(step).text);
}

static private_key draw_key(step *step) {
    store_challenge *challenge = &step->extras->challenge;
    private_key key;
    hm_buffer text = hm_buffer_over(key.text, sizeof key.text);
    hm_buffer_add(&text, challenge->code);
    for (size_t length = CODE_LENGTH; length < KEY_LENGTH; length += CODE_LENGTH) {
        char part[STORE_CODE_SIZE];
        code_write(part, step->world->draw_unguessable());
        hm_buffer_add(&text, part);
    }
    hm_buffer digest = hm_buffer_over(challenge->key_digest, sizeof challenge->key_digest);
    crypto_add_digest(&digest, key.text);
    return key;
}

void manage_give_first_key(step *step) {
    step->extras->challenge.key_digest[0] = '\0';
    if (step->medium->has_json)
        manage_describe(step, draw_key(step).text, NULL);
}

void manage_give_key(step *step) {
    if (manage_refuses(step))
        return;
    private_key key = draw_key(step);
    step->extras->changes_key = true;
    step_leave_unrecorded(step);
    step_say(step,
             "Here is a new private key to %s, and any earlier one no longer works. Keep it from "
             "the players. To manage the challenge from elsewhere, send me this there:",
             manage_title(step).text);
    reply_add(step->reply, REPLY_TO_COPY, "manage %s", key.text);
    manage_describe(step, key.text, NULL);
}

/* The key may be pasted with the whole of its link. It is empty if it is not of a key's length. */
static private_key read_key(const command *command) {
    private_key key = {""};
    size_t end = command->text_length;
    while (end > 0 && !isalnum((unsigned char)command->text[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && isalnum((unsigned char)command->text[start - 1]))
        start--;
    for (size_t i = 0; end - start == KEY_LENGTH && i < KEY_LENGTH; i++)
        key.text[i] = (char)tolower((unsigned char)command->text[start + i]);
    return key;
}

store_wants manage_needs_keyed(const step *step) {
    private_key key = read_key(&step->command);
    char code[STORE_CODE_SIZE];
    return challenge_wants(key.text[0] && code_parse(code, key.text, CODE_LENGTH) ? code : "");
}

void manage_take_key(step *step) {
    store_challenge *challenge = &step->extras->challenge;
    hm_buffer digest = HM_BUFFER(STORE_KEY_DIGEST_SIZE);
    crypto_add_digest(&digest, read_key(&step->command).text);
    if (!challenge_is_loaded(step) || !crypto_equal(digest.text, challenge->key_digest)) {
        step_say(step,
                 "That key opens no challenge. It may have been replaced, or copied wrongly.");
        return;
    }
    step->extras->adds_manager = !challenge->is_own;
    challenge->is_own = true;
    challenge_put_off_expiry(step);
    step_say(step, "You can now manage %s from here. Send `results %s` to see how people did.",
             manage_title(step).text, show_code(challenge->code).text);
    manage_describe(step, NULL, NULL);
}

void manage_propose(step *step) {
    verb verb = step->command.verb;
    bool is_play = verb == VERB_OPEN || verb == VERB_HOST;
    if (is_play && !challenge_is_loaded(step)) {
        (verb == VERB_HOST ? challenge_host : talk_unknown_code)(step);
        return;
    }
    if (!is_play && manage_refuses(step))
        return;
    shown title = manage_title(step);
    if (is_play)
        step_say(step, "Do you want to play %s?", title.text);
    else if (verb == VERB_COPY)
        step_say(step, "Shall I make a copy of %s?", title.text);
    else
        step_say(step, "Shall I close %s to new tries?", title.text);
    command proposal = {.verb = verb};
    memcpy(proposal.code, step->command.code, sizeof proposal.code);
    propose_command(step, &proposal);
}
