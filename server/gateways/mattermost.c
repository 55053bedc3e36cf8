/* Mattermost's slash commands, outgoing webhooks and buttons: fields in, JSON out. */
#include "core/hash.h"
#include "server/crypto.h"
#include "server/gateways/gateways.h"
#include "server/gateways/slash.h"
#include "server/request/fields.h"
#include "server/request/token.h"
#include "server/request/url.h"

#include <inttypes.h>
#include <string.h>
#include <utf8proc.h>

enum { SIGNED_SIZE = 256 };

/* Indexed by whether a public URL is set: a button must name the bot's address. */
static const chat_medium by_command[] = {{.has_private_replies = true},
                                         {.has_private_replies = true, .has_taps = true}};
static const chat_medium by_post[] = {{.hears_all = true}, {.hears_all = true, .has_taps = true}};

/* Mattermost makes a token for each command and webhook, so the credential may list several. */
static bool is_known_token(const char *given, const char *tokens) {
    bool is_known = false;
    while (*(tokens += strspn(tokens, ", "))) {
        hm_buffer token = HM_BUFFER(256);
        hm_buffer_add_bytes(&token, tokens, strcspn(tokens, ", "));
        is_known |= crypto_equal(given, token.text) && !token.overflowed;
        tokens += strcspn(tokens, ", ");
    }
    return is_known;
}

static const char *without_trigger(const char *text, const char *trigger) {
    const char *start = text + strspn(text, " ");
    if (!trigger[0] || strncasecmp(start, trigger, strlen(trigger)) != 0)
        return text;
    /* "hangman: ___" starts a game, here as anywhere. */
    const char *rest = start + strlen(trigger);
    return *rest == ':' && strcasestr(trigger, "hangman") ? text : rest + strspn(rest, ":, ");
}

/*
 * A slash command's reply is posted as the player, and so comes back through the channel's webhook.
 * To ignore it, this server keeps the hashes of its latest replies. A reply from another server
 * is recognised by the code block that holds its board.
 */
enum { OWN_POSTS = 4096 };
static _Atomic uint64_t own_posts[OWN_POSTS];

static void note_own_post(const char *text) {
    own_posts[hm_hash(text) % OWN_POSTS] = hm_hash(text);
}

static bool is_own_post(const char *text) {
    return own_posts[hm_hash(text) % OWN_POSTS] == hm_hash(text) || strstr(text, "```\n");
}

static bool read_sender(exchange *exchange, const chat_medium *media, bool is_direct,
                        const char *delivery_id) {
    const char *user = fields_required(exchange, "user_id");
    if (!user)
        return false;
    const char *channel = fields_optional(exchange, "channel_id");
    hm_copy(exchange->reply_to.chat, sizeof exchange->reply_to.chat, channel);
    chat_set_name(&exchange->job.message, fields_optional(exchange, "user_name"), user);
    exchange->job.message.medium = &media[exchange->service->public_url != NULL];
    endpoint_set_delivery_id(exchange, delivery_id);
    return endpoint_set_player(exchange, &mattermost_gateway, TEXTS(user)) &&
           (is_direct || endpoint_set_room(exchange, &mattermost_gateway, TEXTS(channel)));
}

static bool read_command(exchange *exchange) {
    slash_read(exchange, fields_optional(exchange, "command"), fields_optional(exchange, "text"));
    /* A direct channel is named after its two members' ids. Ids are unique across teams. */
    const char *name = fields_optional(exchange, "channel_name");
    bool is_direct = !fields_optional(exchange, "channel_id")[0] ||
                     (strstr(name, "__") && strstr(name, fields_optional(exchange, "user_id")));
    return read_sender(exchange, by_command, is_direct, "");
}

static bool read_post(exchange *exchange) {
    const char *trigger = fields_optional(exchange, "trigger_word");
    const char *text = fields_optional(exchange, "text");
    if (!text[0] || is_own_post(text)) {
        exchange_respond_json(exchange, cJSON_CreateObject());
        return false;
    }
    chat_message *message = &exchange->job.message;
    chat_set_text(message, without_trigger(text, trigger));
    message->is_addressed = trigger[0];
    hm_buffer command =
        hm_buffer_over(exchange->reply_to.command, sizeof exchange->reply_to.command);
    if (trigger[0] && !strchr(trigger, '`'))
        hm_buffer_printf(&command, "%s ", trigger);
    return read_sender(exchange, by_post, false, fields_optional(exchange, "post_id"));
}

/* A tap has no token. But users cannot see a button's context, which is signed for its channel. */
static void add_text_to_sign(hm_buffer *text, const char *channel, const cJSON *context) {
    hm_buffer_printf(text, "%s\n%d\n%s\n%s", channel, cJSON_IsTrue(fields_at(context, "is_direct")),
                     fields_text_in(context, "command"), fields_text_in(context, "key"));
}

static bool read_tap(exchange *exchange, const cJSON *context) {
    hm_buffer text = HM_BUFFER(SIGNED_SIZE);
    add_text_to_sign(&text, fields_optional(exchange, "channel_id"), context);
    if (!crypto_is_sha256_hex(fields_optional(exchange, "context.signature"), exchange->credential,
                              &text))
        return exchange_refuse(exchange, STATUS_UNAUTHORIZED,
                               "The button's signature is missing or wrong.");
    hm_copy(exchange->reply_to.command, sizeof exchange->reply_to.command,
            fields_optional(exchange, "context.command"));
    if (!keyboard_read_tap(exchange, fields_optional(exchange, "context.key")) ||
        !read_sender(exchange, by_command, cJSON_IsTrue(fields_at(context, "is_direct")),
                     fields_optional(exchange, "trigger_id")))
        return false;
    /* Both members of a direct channel see its posts, but each has a game of their own. */
    const char *owner = fields_text_in(context, "owner");
    if (owner[0] && strcmp(owner, exchange->job.message.player) != 0)
        keyboard_expire_tap(exchange);
    return true;
}

/* An outgoing webhook sends its token only among its fields. */
static bool receive(exchange *exchange) {
    const char *token = token_after_scheme(exchange, "Token");
    if (!token && !fields_read(exchange))
        return false;
    const cJSON *context = token ? NULL : fields_at(exchange->fields, "context");
    if (context)
        return read_tap(exchange, context);
    if (!is_known_token(token ? token : fields_optional(exchange, "token"), exchange->credential))
        return exchange_refuse(exchange, STATUS_UNAUTHORIZED, "The token is missing or wrong.");
    if (token && !fields_read(exchange))
        return false;
    const char *post_field = fields_first(exchange, TEXTS("post_id", "trigger_word"));
    return post_field && post_field[0] ? read_post(exchange) : read_command(exchange);
}

/*
 * Mattermost looks a tapped id up in the post as it is now, which may be newer than the one that
 * the player saw. So an id lasts just as long as its button means the same: a letter's for the
 * game, and any other's until the game moves.
 */
static uint64_t id_of(const keyboard_key *key, const store_conversation *conversation) {
    const char *command = key->data + strcspn(key->data, "/") + 1;
    bool is_letter = strlen(command) == (size_t)utf8proc_utf8class[(unsigned char)command[0]];
    hm_buffer meaning = HM_BUFFER(SIGNED_SIZE);
    hm_buffer_printf(&meaning, "%" PRId64 "\n%s\n%s",
                     is_letter ? conversation->match.started : conversation->match.changed, command,
                     key->label);
    return hm_hash(meaning.text);
}

static void add_action(cJSON *actions, const exchange *exchange, const keyboard_key *key) {
    cJSON *action = json_add_object(actions);
    hm_buffer text = HM_BUFFER(URL_SIZE + SIGNED_SIZE);
    hm_buffer_printf(&text, "%016" PRIx64, id_of(key, &exchange->job.rows.conversation));
    cJSON_AddStringToObject(action, "id", text.text);
    cJSON_AddStringToObject(action, "name", key->label);
    cJSON_AddStringToObject(action, "type", "button");
    cJSON *integration = cJSON_AddObjectToObject(action, "integration");
    hm_buffer_clear(&text);
    hm_buffer_printf(&text, "%s/mattermost", exchange->service->public_url);
    cJSON_AddStringToObject(integration, "url", text.text);
    cJSON *context = cJSON_AddObjectToObject(integration, "context");
    cJSON_AddStringToObject(context, "key", key->data);
    cJSON_AddStringToObject(context, "command", exchange->reply_to.command);
    cJSON_AddBoolToObject(context, "is_direct", !exchange->job.message.room[0]);
    if (!exchange->job.message.room[0])
        cJSON_AddStringToObject(context, "owner", exchange->job.message.player);
    hm_buffer_clear(&text);
    add_text_to_sign(&text, exchange->reply_to.chat, context);
    hm_buffer signature = HM_BUFFER(SIGNED_SIZE);
    crypto_add_signature(&signature, exchange->credential, &text);
    cJSON_AddStringToObject(context, "signature", signature.text);
}

static void add_attachments(cJSON *json, const exchange *exchange) {
    keyboard keyboard = {0};
    if (exchange->job.message.medium->has_taps)
        keyboard_of(&keyboard, &exchange->job, false);
    cJSON *attachments = keyboard.count > 0 ? cJSON_AddArrayToObject(json, "attachments") : NULL;
    cJSON *actions = NULL;
    for (size_t i = 0; i < keyboard.count; i++) {
        if (keyboard.keys[i].place == 0)
            actions = cJSON_AddArrayToObject(json_add_object(attachments), "actions");
        add_action(actions, exchange, &keyboard.keys[i]);
    }
}

static void reply_to_tap(cJSON *json, const exchange *exchange, const char *text) {
    if (keyboard_answer_to(exchange) == KEYBOARD_NOTICE) {
        cJSON_AddStringToObject(json, "ephemeral_text", text);
        return;
    }
    cJSON *update = cJSON_AddObjectToObject(json, "update");
    cJSON_AddStringToObject(update, "message", text);
    add_attachments(cJSON_AddObjectToObject(update, "props"), exchange);
}

/*
 * A tap can neither update an ephemeral post nor make a new one. So only a public reply has
 * buttons, in a direct channel too, and a bare command gets one.
 */
static void reply_to_command(cJSON *json, const exchange *exchange, const char *text) {
    const chat_message *message = &exchange->job.message;
    bool is_bare = !message->text[strspn(message->text, " ")] && message->medium->has_taps;
    bool is_hidden = slash_is_ephemeral(exchange) && !(is_bare && exchange->job.result == JOB_DONE);
    bool is_public = (message->room[0] || message->medium->has_taps) && !is_hidden;
    cJSON_AddStringToObject(json, "response_type", is_public ? "in_channel" : "ephemeral");
    cJSON_AddStringToObject(json, "text", text);
    if (is_public) {
        note_own_post(text);
        add_attachments(json, exchange);
    }
}

static void respond_with_reply(exchange *exchange) {
    hm_buffer text = HM_BUFFER(2 * LIMIT_REPLY_BYTES);
    keyboard_render(exchange, keyboard_answer_to(exchange), reply_markdown, &text);
    cJSON *json = cJSON_CreateObject();
    if (is_tap(exchange)) {
        reply_to_tap(json, exchange, text.text);
    } else if (exchange->job.message.medium->has_private_replies) {
        reply_to_command(json, exchange, text.text);
    } else if (!endpoint_keeps_silent(&exchange->job)) {
        cJSON_AddStringToObject(json, "text", text.text);
        add_attachments(json, exchange);
    }
    exchange_respond_json(exchange, json);
}

const endpoint mattermost_gateway = {.name = "mattermost",
                                     .credential_name = "HANGBOT_MATTERMOST_TOKEN",
                                     .is_off_without_credential = true,
                                     .receive = receive,
                                     .reply = respond_with_reply};
