// @ts-nocheck: the benchmarks import this, but tests have no types.
// A stand-in for Telegram's Bot API on loopback, and for the people who write to the bot.
// A person is { user, name?, room?, language? }, where `user` and `room` are Telegram's numbers.
import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { json } from 'node:stream/consumers';
import { sleep } from './hangbot.mjs';

export const TOKEN = '123456:stand-in_KEY-0123456789abcdefghijkl';
export const USERNAME = 'Stand_In_Bot';

const me = { id: 123456, is_bot: true, first_name: 'Hangbot', username: USERNAME };
const now = () => Math.floor(Date.now() / 1000);
const userOf = ({ user, name = 'Ann', language, isBot = false }) => ({
  id: Number(user),
  is_bot: isBot,
  first_name: name,
  language_code: language,
});
const chatOf = ({ user, room }) =>
  room ? { id: Number(room), type: 'supergroup' } : { id: Number(user), type: 'private' };

export const refusal = (error_code, description, parameters) => ({
  ok: false,
  error_code,
  description,
  parameters,
});
export const tooFast = (seconds) =>
  refusal(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });

function demand(condition, what) {
  if (!condition) throw refusal(400, `Bad Request: ${what}`);
}

/** What a person sees of a message: its text, and its keys as { label, data }. */
function shownOf({ text = '', parse_mode, reply_markup }) {
  if (parse_mode === 'HTML') {
    text = text.replace(/<(code|pre)>([^<]*)<\/\1>/g, '$2');
    demand(!/[<>]/.test(text), "can't parse entities");
    text = text.replace(/&(lt|gt|quot|amp);/g, (_, name) => '<>"&'['lgqa'.indexOf(name[0])]);
  }
  demand(text.trim(), 'message text is empty');
  demand(text.length <= 4096, 'message is too long');
  const keys = (reply_markup?.inline_keyboard ?? [])
    .flat()
    .map((key) => ({ label: key.text, data: key.callback_data }));
  for (const { data } of keys) demand(data && Buffer.byteLength(data) <= 64, 'BUTTON_DATA_INVALID');
  return { text, keys };
}

export class TelegramStandIn extends EventEmitter {
  /** Each call that came with the right token: { method, parameters, at }. */
  calls = [];
  /** The updates that have not been confirmed. */
  pending = [];
  /** The bot's messages as they now stand, by id: { id, chat, text, keys }. */
  messages = new Map();
  openTaps = new Set();
  menus = {};
  webhook = '';
  /** May answer a call in its place, with a body, a raw string or 'drop'. It may be async. */
  intercept = () => undefined;
  #lastUpdate = 1000;
  #lastMessage = 0;
  #endPoll;

  /** `delay` is the milliseconds that are added to each call. `tls` is { key, cert }. */
  constructor({ delay = 0, tls } = {}) {
    super();
    this.setMaxListeners(0);
    this.delay = delay;
    this.tls = tls;
  }

  /** After a stop, it starts again on the same port. */
  async start() {
    const serve = (request, response) =>
      this.#serve(request, response).catch((error) => {
        if (!request.socket.destroyed) throw error;
      });
    this.server = this.tls ? https.createServer(this.tls, serve) : http.createServer(serve);
    await once(this.server.listen(this.port ?? 0, '127.0.0.1'), 'listening');
    this.port = this.server.address().port;
    this.url = `${this.tls ? 'https' : 'http'}://127.0.0.1:${this.port}`;
    this.env = { HANGBOT_TELEGRAM_TOKEN: TOKEN, HANGBOT_TELEGRAM_API: this.url };
    return this;
  }

  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    this.#endPoll?.();
    await closed;
  }

  callsOf(method) {
    return this.calls.filter((call) => call.method === method);
  }

  /** The bot's messages in a person's chat, oldest first. */
  messagesTo(who) {
    return [...this.messages.values()].filter(({ chat }) => chat === chatOf(who).id);
  }

  /** Queues any update for the bot. */
  push(update) {
    this.pending.push({ update_id: ++this.#lastUpdate, ...update });
    this.#endPoll?.();
  }

  /** Sends text without waiting. `more` is laid over the message. */
  send(text, who, more = {}) {
    const command = /^\/[\w@]+/.exec(text)?.[0];
    const entities = command && [{ type: 'bot_command', offset: 0, length: command.length }];
    const from = userOf(who);
    const message_id = ++this.#lastMessage;
    this.push({
      message: { message_id, date: now(), from, chat: chatOf(who), text, entities, ...more },
    });
  }

  /** Sends text, and gives the bot's next message in that chat. */
  async say(text, who) {
    this.send(text, who);
    return (await once(this, `post ${chatOf(who).id}`))[0];
  }

  /** The update for a tap, which is then open until the bot answers it. */
  tapUpdate(shown, label, who) {
    const key = shown.keys.find((each) => each.label === label);
    if (!key) throw new Error(`no key "${label}" under: ${shown.text}`);
    const id = `${4000000000000000000n + BigInt(++this.#lastMessage)}`;
    this.openTaps.add(id);
    const message = { message_id: shown.id, date: now(), from: me, chat: chatOf(who) };
    return {
      callback_query: { id, from: userOf(who), chat_instance: '1', message, data: key.data },
    };
  }

  /** Taps a key, and waits for its spinner to stop. Gives the notice, or else the redrawn message. */
  async tap(shown, label, who) {
    const update = this.tapUpdate(shown, label, who);
    const event = `edit ${shown.id}`;
    let onEdit;
    const edited = new Promise((resolve) => this.once(event, (onEdit = resolve)));
    this.push(update);
    const [text] = await once(this, `answer ${update.callback_query.id}`);
    if (!text) return edited;
    this.off(event, onEdit);
    return { kind: 'private', text, keys: [] };
  }

  async #serve(request, response) {
    const [, token, method] = /^\/bot([^/]+)\/(\w+)$/.exec(request.url) ?? [];
    const parameters = await json(request).catch(() => ({}));
    if (this.delay) await sleep(this.delay / 2);
    const answer = await this.#answer(token, method, parameters);
    if (this.delay) await sleep(this.delay / 2);
    if (answer === 'drop') return void request.socket.destroy();
    response.writeHead(answer.error_code ?? 200, { 'Content-Type': 'application/json' });
    response.end(typeof answer === 'string' ? answer : JSON.stringify(answer));
  }

  async #answer(token, method, parameters) {
    if (!Object.hasOwn(this.#methods, method)) return refusal(404, 'Not Found');
    if (token !== TOKEN) return refusal(401, 'Unauthorized');
    this.calls.push({ method, parameters, at: performance.now() });
    try {
      const instead = await this.intercept(method, parameters);
      return instead || { ok: true, result: await this.#methods[method](parameters) };
    } catch (error) {
      if (!error.error_code) throw error;
      return error;
    }
  }

  /** Waits for an update. A newer poll ends it with a refusal. */
  #waitForUpdate(seconds) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.#endPoll(), 1000 * Math.min(seconds, 50)).unref();
      this.#endPoll = (conflict) => {
        clearTimeout(timer);
        this.#endPoll = undefined;
        (conflict ? reject : resolve)(conflict);
      };
    });
  }

  #show(id, chat, shown, kind) {
    this.messages.set(id, { id, chat, ...shown });
    this.emit(kind === 'post' ? `post ${chat}` : `edit ${id}`, { id, chat, kind, ...shown });
    const type = chat < 0 ? 'supergroup' : 'private';
    return { message_id: id, date: now(), from: me, chat: { id: chat, type }, text: shown.text };
  }

  #methods = {
    getMe: () => me,
    deleteWebhook: () => {
      this.webhook = '';
      return true;
    },
    getUpdates: async ({ offset = 0, limit = 100, timeout = 0 }) => {
      if (this.webhook)
        throw refusal(
          409,
          "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
        );
      this.#endPoll?.(
        refusal(
          409,
          'Conflict: terminated by other getUpdates request; make sure that only one bot instance is running',
        ),
      );
      this.pending = this.pending.filter((update) => update.update_id >= offset);
      if (!this.pending.length && timeout) await this.#waitForUpdate(timeout);
      return this.pending.slice(0, Math.min(limit, 100));
    },
    sendMessage: (call) =>
      this.#show(++this.#lastMessage, Number(call.chat_id), shownOf(call), 'post'),
    editMessageText: (call) => {
      const old = this.messages.get(call.message_id);
      demand(old?.chat === Number(call.chat_id), 'message to edit not found');
      const shown = shownOf(call);
      const isSame = JSON.stringify({ ...old, ...shown }) === JSON.stringify(old);
      const result = this.#show(old.id, old.chat, shown, 'update');
      demand(!isSame, 'message is not modified');
      return result;
    },
    answerCallbackQuery: ({ callback_query_id: id, text = '' }) => {
      demand(text.length <= 200, 'MESSAGE_TOO_LONG');
      demand(
        this.openTaps.delete(id),
        'query is too old and response timeout expired or query ID is invalid',
      );
      this.emit(`answer ${id}`, text);
      return true;
    },
    setMyCommands: ({ commands, language_code = '' }) => {
      demand(commands.length <= 100, 'BOT_COMMANDS_TOO_MUCH');
      demand(/^([a-z]{2})?$/.test(language_code), 'invalid language code specified');
      for (const { command, description } of commands) {
        demand(/^[a-z0-9_]{1,32}$/.test(command), 'BOT_COMMAND_INVALID');
        demand(description && description.length <= 256, 'BOT_COMMAND_DESCRIPTION_INVALID');
      }
      this.menus[language_code] = commands;
      return true;
    },
  };
}
