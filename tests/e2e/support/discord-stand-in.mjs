// @ts-nocheck: the scripts import this, but tests have no types.
// Discord's API and Gateway on loopback, as its documentation describes them. discord.js can log in
// to it too: see tests/peers/discord.test.mjs.
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text as readText } from 'node:stream/consumers';
import { apps } from './apps.mjs';
import { snowflake } from './gateways.mjs';
import { eventually } from './hangbot.mjs';

export const TOKEN = `${btoa(snowflake('application')).replaceAll('=', '')}.Gx1y2z.${'s3cret-_'.repeat(5)}`;
export const APPLICATION = snowflake('application');
const BOT = { id: APPLICATION, username: 'Hangbot', discriminator: '0', avatar: null, bot: true };
const [TEXT, CLOSE] = [1, 8];

function frame(opcode, payload) {
  const { length } = payload;
  const head = Buffer.alloc(length < 126 ? 2 : length < 65536 ? 4 : 10);
  head.set([0x80 | opcode, { 2: length, 4: 126, 10: 127 }[head.length]]);
  if (head.length > 2)
    head.writeUIntBE(length, head.length === 4 ? 2 : 6, head.length === 4 ? 2 : 4);
  return Buffer.concat([head, payload]);
}

/** A client's frames are masked, and Discord allows them 4,096 bytes. */
function readFrames(socket, take) {
  let held = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    for (held = Buffer.concat([held, chunk]); held.length >= 6;) {
      const short = held[1] & 127;
      const [start, length] = short < 126 ? [6, short] : [8, held.readUInt16BE(2)];
      if (held.length < start + length) return;
      const mask = held.subarray(start - 4, start);
      take(
        held[0] & 15,
        held.subarray(start, start + length).map((byte, i) => byte ^ mask[i % 4]),
      );
      held = held.subarray(start + length);
    }
  });
}

export class DiscordStandIn {
  heartbeatMs = 41250;
  acknowledges = true;
  identifiesLeft = 1000;
  endpointUrl = null;
  commands = [];
  /** What it has been sent. */
  calls = [];
  payloads = [];
  closeCodes = [];
  /** Each is { path, status, body }, and answers the next call that its pattern matches. */
  faults = [];
  #awaited = new Map();
  #sockets = new Set();
  #count = 0;

  /** `tls` is { key, cert }, for the name localhost. */
  async start(tls) {
    this.server = (tls ? https : http).createServer({ ...tls }, async (request, response) => {
      const text = await readText(request).catch(() => '');
      const [status, body] = this.#answer(request, text && JSON.parse(text));
      response.writeHead(status, body && { 'Content-Type': 'application/json' });
      response.end(JSON.stringify(body));
    });
    this.server.on('upgrade', (request, socket) => this.#accept(request, socket));
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const origin = `${tls ? 's://localhost' : '://127.0.0.1'}:${this.server.address().port}`;
    this.api = `http${origin}/api`;
    this.gatewayUrl = `ws${origin}`;
    this.env = { HANGBOT_DISCORD_TOKEN: TOKEN, HANGBOT_DISCORD_API: this.api };
    return this;
  }

  stop() {
    this.drop();
    this.server.close();
    this.server.closeAllConnections();
  }

  #answer({ method, url, headers }, body) {
    const path = decodeURIComponent(url.replace(/\?.*/, ''));
    const route = `${method} ${path.replace('/api/v10', '')}`;
    this.calls.push({ route, at: Date.now() });
    if (!/^DiscordBot \(.+, .+\)/.test(headers['user-agent'])) return [403, { code: 40333 }];
    const fault = this.faults.find((each) => each.path.test(path));
    this.faults = this.faults.filter((each) => each !== fault);
    if (fault) return [fault.status, fault.body];

    const callback = /^POST \/interactions\/(\d+\/[^/]+)\/callback$/.exec(route)?.[1];
    if (callback) {
      const resolve = this.#awaited.get(callback);
      resolve?.(body);
      return this.#awaited.delete(callback)
        ? [204]
        : [404, { message: 'Unknown interaction', code: 10062 }];
    }
    if (headers.authorization !== `Bot ${TOKEN}`)
      return [401, { message: '401: Unauthorized', code: 0 }];
    if (route === 'GET /applications/@me')
      return [
        200,
        { id: APPLICATION, name: 'Hangbot', bot: BOT, interactions_endpoint_url: this.endpointUrl },
      ];
    if (route === 'GET /gateway/bot') {
      const limit = {
        total: 1000,
        remaining: this.identifiesLeft,
        reset_after: 144e5,
        max_concurrency: 1,
      };
      return [200, { url: this.gatewayUrl, shards: 1, session_start_limit: limit }];
    }
    if (route === `POST /applications/${APPLICATION}/commands`) {
      const command = { id: snowflake(body.name), application_id: APPLICATION, type: 1, ...body };
      this.commands = [...this.commands.filter(({ name }) => name !== body.name), command];
      return [201, command];
    }
    return [404, { message: '404: Not Found', code: 0 }];
  }

  #accept({ url, headers }, socket) {
    const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    socket.write(
      'HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n' +
        `Sec-WebSocket-Accept: ${createHash('sha1').update(key).digest('base64')}\r\n\r\n`,
    );
    this.#sockets.add(socket);
    this.socket = socket.on('error', () => {}).on('end', () => socket.end());
    this.isLive = false;
    if (!/\?v=10&encoding=json$/.test(url)) return this.close(4012);
    this.send({ op: 10, d: { heartbeat_interval: this.heartbeatMs } });
    readFrames(socket, (opcode, payload) => {
      if (opcode === TEXT) this.#take(JSON.parse(payload), url);
      if (opcode !== CLOSE) return;
      const code = payload.length ? payload.readUInt16BE() : 1005;
      this.closeCodes.push(code);
      if (code === 1000 || code === 1001) this.session = undefined;
      if (socket.writable) socket.end(frame(CLOSE, payload));
    });
  }

  #take({ op, d }, url) {
    this.payloads.push({ op, d });
    if (op === 1 && this.acknowledges) this.send({ op: 11 });
    if (op !== 2 && op !== 6) return;
    if (d.token !== TOKEN) return this.close(4004);
    if (op === 2) {
      if (typeof d.intents !== 'number' || !d.properties) return this.close(4002);
      this.identifiesLeft--;
      this.session = { id: randomBytes(16).toString('hex'), events: [] };
      this.isLive = true;
      return this.dispatch('READY', {
        v: 10,
        user: BOT,
        guilds: [],
        session_id: this.session.id,
        resume_gateway_url: `${this.gatewayUrl}/resume`,
        application: { id: APPLICATION, flags: 0 },
      });
    }
    if (d.session_id !== this.session?.id || !url.startsWith('/resume'))
      return this.send({ op: 9, d: false });
    for (const event of this.session.events.slice(d.seq)) this.send(event);
    this.isLive = true;
    this.dispatch('RESUMED', {});
  }

  sent = (op) => this.payloads.filter((payload) => payload.op === op);

  /** A buffer goes as it is. */
  send(payload) {
    const bytes = Buffer.isBuffer(payload) ? payload : Buffer.from(JSON.stringify(payload));
    if (this.socket.writable) this.socket.write(frame(TEXT, bytes));
  }

  dispatch(t, d) {
    const event = { op: 0, s: this.session.events.length + 1, t, d };
    this.session.events.push(event);
    if (this.isLive) this.send(event);
  }

  close(code) {
    this.isLive = false;
    this.socket.end(frame(CLOSE, Buffer.from([code >> 8, code & 255])));
  }

  drop() {
    this.isLive = false;
    for (const socket of this.#sockets) socket.destroy();
  }

  untilLive = () => eventually(() => this.isLive, 30);

  /** An id holds the time at which it was made. */
  newId(secondsAgo = 0) {
    const ms = BigInt(Date.now() - secondsAgo * 1000 - Date.UTC(2015, 0));
    return `${(ms << 22n) + BigInt(this.#count++)}`;
  }

  /** Gives the bot's response. Unlike Discord it waits for ever, so that a slow machine passes. */
  interact(interaction) {
    this.dispatch('INTERACTION_CREATE', interaction);
    return new Promise((resolve) =>
      this.#awaited.set(`${interaction.id}/${interaction.token}`, resolve),
    );
  }

  async say(text, who, id = this.newId()) {
    return apps.discord.read(await this.interact({ ...apps.discord.command(text, who), id }));
  }

  async tap(shown, label, who, id = this.newId()) {
    const key = shown.keys.find((each) => each.label === label);
    return apps.discord.read(await this.interact({ ...apps.discord.tap([key], who), id }));
  }
}
