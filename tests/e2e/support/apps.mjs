// @ts-nocheck: the scripts import this, but tests have no types.
// The four chat apps that have buttons: each sends commands and taps as its vendor documents them,
// and checks each response against the vendor's limits.
import assert from 'node:assert/strict';
import { callerOf, PUBLIC_URL, SECRET, senders, snowflake } from './gateways.mjs';

const form = (fields) => new URLSearchParams(fields).toString();
const assertDistinct = (all) => assert.equal(new Set(all).size, all.length);

const discordUser = ({ user, name }) => ({
  id: snowflake(user),
  username: name,
  global_name: name,
  discriminator: '0',
  avatar: null,
});

function discordInteraction(who, type, data) {
  const channel = { id: snowflake(who.room ?? `direct ${who.user}`), type: who.room ? 0 : 1 };
  const member = {
    user: discordUser(who),
    roles: [],
    joined_at: '',
    deaf: false,
    mute: false,
    flags: 2,
    permissions: '0',
  };
  const message = {
    id: snowflake('message'),
    channel_id: channel.id,
    author: discordUser({ user: '1', name: 'Hangbot' }),
    content: '',
    timestamp: '',
    edited_timestamp: null,
    tts: false,
    mention_everyone: false,
    mentions: [],
    mention_roles: [],
    attachments: [],
    embeds: [],
    pinned: false,
    type: 20,
  };
  return {
    id: snowflake(who.id),
    application_id: snowflake('application'),
    type,
    token: 't'.repeat(214),
    version: 1,
    app_permissions: '0',
    locale: 'en-GB',
    entitlements: [],
    authorizing_integration_owners: {},
    attachment_size_limit: 1,
    channel,
    channel_id: channel.id,
    context: who.room ? 0 : 1,
    data,
    ...(who.room
      ? { guild_id: snowflake('guild'), guild_locale: 'en-US', member }
      : { user: discordUser(who) }),
    ...(type === 3 && { message }),
  };
}

const discord = {
  command: (text, who) =>
    discordInteraction(who, 2, {
      id: snowflake('command'),
      type: 1,
      name: who.command ?? 'hangman',
      options: [{ name: 'message', type: 3, value: text }],
    }),
  tap: (keys, who) =>
    discordInteraction(
      who,
      3,
      keys[0].menu
        ? { custom_id: keys[0].menu, component_type: 3, values: keys.map(({ data }) => data) }
        : { custom_id: keys[0].data, component_type: 2 },
    ),
  submit: ({ custom_id, components: [{ component }] }, value, who) =>
    discordInteraction(who, 5, {
      custom_id,
      components: [{ type: 18, component: { type: 4, custom_id: component.custom_id, value } }],
    }),
  read({ type, data }) {
    if (type === 9) {
      assert.ok(
        data.custom_id.length <= 100 &&
          data.title.length <= 45 &&
          data.components[0].label.length <= 45,
      );
      return { kind: 'form', form: data, keys: [] };
    }
    const rows = (data.components ?? []).map(({ components }) => components);
    assert.ok(data.content.length <= 2000 && rows.length <= 5);
    assert.deepEqual(data.allowed_mentions, { parse: [] });
    assertDistinct(rows.flat().map(({ custom_id }) => custom_id));
    for (const row of rows) assert.ok(row.length <= (row[0].options ? 1 : 5));
    const keys = rows.flat().flatMap(({ custom_id, label, options, max_values }) => {
      assert.ok(
        custom_id.length <= 100 &&
          (!options || (options.length <= 25 && max_values <= options.length)),
      );
      return (
        options?.map(({ label, value }) => ({ label, data: value, menu: custom_id })) ?? {
          label,
          data: custom_id,
        }
      );
    });
    return {
      kind: type === 7 ? 'update' : data.flags === 64 ? 'private' : 'post',
      text: data.content,
      keys,
    };
  },
};

const telegramPost = ({ user, room }) => ({
  message_id: 77,
  date: 1798214400,
  chat: room
    ? { id: -1001000000000 - Number(room), type: 'supergroup', title: 'Club' }
    : { id: 7e9 + Number(user), type: 'private', first_name: 'A' },
});
const telegramUser = ({ user, name }) => ({
  id: 7e9 + Number(user),
  is_bot: false,
  first_name: name,
});

const telegram = {
  command: (text, who) => ({
    update_id: 8e8 + who.id,
    message: { ...telegramPost(who), from: telegramUser(who), text: `/${text || 'start'}` },
  }),
  tap: ([{ data }], who) => ({
    update_id: 8e8 + who.id,
    callback_query: {
      id: snowflake(who.id),
      from: telegramUser(who),
      chat_instance: `-${snowflake('chat')}`,
      data,
      message: telegramPost(who),
    },
  }),
  read({ method, text, reply_markup, message_id }) {
    const rows = reply_markup?.inline_keyboard ?? [];
    assert.ok(text.length <= (method === 'answerCallbackQuery' ? 200 : 4096));
    assert.ok(rows.flat().length <= 100 && rows.every((row) => row.length <= 8));
    assert.ok(rows.flat().every(({ callback_data }) => Buffer.byteLength(callback_data) <= 64));
    assert.equal(message_id, method === 'editMessageText' ? 77 : undefined);
    const kind = { sendMessage: 'post', editMessageText: 'update', answerCallbackQuery: 'private' }[
      method
    ];
    return {
      kind,
      text,
      keys: rows.flat().map((key) => ({ label: key.text, data: key.callback_data })),
    };
  },
};

const slashCommandOn = (name) => (text, who) => ({
  ...senders[name](who),
  token: SECRET,
  command: `/${who.command ?? 'hangman'}`,
  text,
  response_url: '',
  team_domain: 'team',
  api_app_id: 'A0123456789',
});

const slack = {
  command: slashCommandOn('slack'),
  tap([{ data, callback_id }], who) {
    const sender = senders.slack(who);
    return {
      type: 'interactive_message',
      callback_id,
      actions: [{ type: 'button', name: 'key', value: data }],
      team: { id: sender.team_id, domain: 'team' },
      user: { id: sender.user_id, name: sender.user_name },
      channel: { id: sender.channel_id, name: sender.channel_name },
      action_ts: '1798214400.000001',
      token: '',
      response_url: '',
      trigger_id: sender.trigger_id,
    };
  },
  encode: (request) => form(request.actions ? { payload: JSON.stringify(request) } : request),
  read({ response_type, replace_original, text, attachments = [] }) {
    assert.ok(
      attachments.length <= 20 &&
        attachments.every(({ actions, fallback }) => actions.length <= 5 && fallback),
    );
    const keys = attachments.flatMap(({ actions, callback_id }) =>
      actions.map((action) => ({ label: action.text, data: action.value, callback_id })),
    );
    return {
      kind: replace_original ? 'update' : response_type === 'ephemeral' ? 'private' : 'post',
      text,
      keys,
    };
  },
};

const mattermost = {
  command: slashCommandOn('mattermost'),
  /** The app sends only an id, which is looked up in the post as it is now stored. */
  tap([{ id, post }], who) {
    const action = post.actions.find((each) => each.id === id);
    return (
      action && {
        ...senders.mattermost(who),
        post_id: 'p'.repeat(26),
        context: action.integration.context,
      }
    );
  },
  encode: (request) => (request.context ? JSON.stringify(request) : form(request)),
  read({ response_type, text, attachments, update, ephemeral_text }, tapped) {
    const actions = ((update ? update.props.attachments : attachments) ?? []).flatMap(
      (each) => each.actions,
    );
    assertDistinct(actions.map(({ id }) => id));
    for (const { id, integration } of actions) {
      assert.match(id, /^[a-z0-9]+$/i);
      assert.equal(integration.url, `${PUBLIC_URL}/mattermost`);
    }
    const post = update ? tapped.post : { isEphemeral: response_type !== 'in_channel' };
    assert.ok(!(update && post.isEphemeral), 'an ephemeral post cannot be updated');
    post.actions = actions;
    return {
      kind: update ? 'update' : response_type === 'in_channel' ? 'post' : 'private',
      text: update?.message ?? ephemeral_text ?? text,
      keys: actions.map(({ id, name, integration }) => ({
        label: name,
        id,
        post,
        context: integration.context,
      })),
    };
  },
};

export const apps = { discord, telegram, slack, mattermost };

let lastId = 1000000;

/**
 * Each function gives { kind, text, keys }. The kind is 'gone' if the vendor would not pass a tap on.
 * `record` is told of each request and its response.
 */
export function appOn(server, name, record = () => {}) {
  const app = apps[name];
  const { post } = callerOf(server, name);
  const deliver = (request, options) =>
    request.context?.key
      ? server.postJson('/mattermost', request)
      : post((app.encode ?? JSON.stringify)(request), options);
  async function send(request, tapped) {
    const { status, text } = await deliver(request);
    assert.equal(status, 200, text);
    record(request, JSON.parse(text));
    const shown = app.read(JSON.parse(text), tapped);
    assert.ok(shown.keys.every(({ label }) => label.length >= 1 && label.length <= 30));
    return shown;
  }
  const identified = (who) => ({ id: ++lastId, ...who });
  function keysOn(shown, labels) {
    const keys = [labels].flat().map((label) => shown.keys.find((key) => key.label === label));
    assert.ok(
      keys.every(Boolean),
      `${labels} is not among ${shown.keys.map(({ label }) => label)}`,
    );
    return keys;
  }
  const taps = new Map();
  return {
    name,
    say: (text, who) => send(app.command(text, identified(who))),
    /** A `who.id` that was used before delivers that tap again. `alter` may change the request. */
    async tap(shown, labels, who, alter = () => {}) {
      const keys = keysOn(shown, labels);
      const request = taps.get(who.id) ?? app.tap(keys, identified(who));
      if (!request) return { kind: 'gone', text: '', keys: [] };
      if (who.id) taps.set(who.id, request);
      alter(request);
      return send(request, keys[0]);
    },
    submit: (shown, value, who) => send(app.submit(shown.form, value, identified(who))),
    /** Gives the status of a tap from someone who lacks the secret. */
    async forge(shown, label, who) {
      const request = app.tap(keysOn(shown, label), identified(who));
      if (name === 'mattermost')
        request.context = { ...request.context, key: `${request.context.key} ` };
      return (await deliver(request, { secret: 'wrong' })).status;
    },
  };
}
