// @ts-nocheck: the scripts import this, but tests have no types.
// Runs prosody on loopback, with TLS and rooms, and logs people in to it with @xmpp/client.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import tls from 'node:tls';
import { client, xml } from '@xmpp/client';
import { eventually, freePort, launch, newFolder } from '../../e2e/support/hangbot.mjs';

export const BOT = 'hangbot@localhost';
export const PASSWORD = 'open-sesame-7';
export const MUC = 'http://jabber.org/protocol/muc';

// The client takes no certificate authority, so every TLS context in this process gets ours.
const authorities = [];
const { createSecureContext } = tls;
tls.createSecureContext = (options) => createSecureContext({ ca: authorities, ...options });

export class Prosody {
  static async start({ certifiedName = 'localhost' } = {}) {
    const prosody = new Prosody();
    const folder = (prosody.folder = newFolder());
    prosody.port = await freePort();
    prosody.certificate = join(folder, 'localhost.crt');
    execFileSync(
      'openssl',
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout localhost.key -out localhost.crt -subj /CN=${certifiedName} -addext subjectAltName=DNS:${certifiedName}`.split(
        ' ',
      ),
      { cwd: folder, stdio: 'pipe' },
    );
    authorities.push(readFileSync(prosody.certificate));
    mkdirSync(join(folder, 'localhost/accounts'), { recursive: true });
    writeFileSync(
      join(folder, 'prosody.cfg.lua'),
      `run_as_root = true
       data_path = "${folder}"
       certificates = "${folder}"
       log = { info = "*console" }
       interfaces = { "127.0.0.1" }
       c2s_ports = { ${prosody.port} }
       modules_enabled = { "roster", "saslauth", "disco", "ping", "smacks", "tls" }
       modules_disabled = { "s2s" }
       authentication = "internal_plain"
       VirtualHost "localhost"
       Component "rooms.localhost" "muc"`,
    );
    prosody.register('hangbot');
    return prosody.start();
  }

  register(name) {
    const account = join(this.folder, `localhost/accounts/${name}.dat`);
    writeFileSync(account, `return { password = "${PASSWORD}" };`);
  }

  /** The environment that links a Hangbot to this server. */
  get env() {
    return {
      HANGBOT_XMPP_JID: BOT,
      HANGBOT_XMPP_PASSWORD: PASSWORD,
      HANGBOT_XMPP_SERVER: `127.0.0.1:${this.port}`,
      HANGBOT_CA_FILE: this.certificate,
    };
  }

  async start() {
    this.process = launch('prosody', ['-F', '--config', join(this.folder, 'prosody.cfg.lua')]);
    await eventually(() => this.process.output.stdout.includes("Activated service 'c2s'"), 30);
    return this;
  }

  async stop(signal = 'SIGTERM') {
    this.process.child.kill(signal);
    await this.process.ended;
  }

  /** Makes the account if need be, and gives a Person who is online. */
  async logIn(name) {
    this.register(name);
    const person = new Person(name, this.port);
    await person.client.start();
    // The client miscounts the stanzas that come before this, and prosody then drops it.
    await eventually(() => person.client.streamManagement.enabled, 20);
    await person.client.send(xml('presence'));
    return person;
  }
}

class Person {
  /** The stanzas that have come, and have not been taken. */
  inbox = [];

  constructor(name, port) {
    this.name = name;
    this.client = client({
      service: `xmpp://127.0.0.1:${port}`,
      domain: 'localhost',
      // PLAIN, since the client's SCRAM takes seconds.
      credentials: (logIn) => logIn({ username: name, password: PASSWORD }, 'PLAIN'),
    });
    this.client.reconnect.stop();
    this.client.on('error', () => {}).on('stanza', (stanza) => this.inbox.push(stanza));
  }

  async take(matches) {
    const stanza = await eventually(() => this.inbox.find(matches), 20);
    this.inbox.splice(this.inbox.indexOf(stanza), 1);
    return stanza;
  }

  /** Writes to the bot, or to a room. */
  send(text, room, attributes = {}, ...children) {
    const address = room ? { to: room, type: 'groupchat' } : { to: BOT, type: 'chat' };
    const all = { ...address, id: crypto.randomUUID(), ...attributes };
    return this.client.send(xml('message', all, xml('body', {}, text), ...children));
  }

  /** The text of the bot's next message. */
  async reply(room) {
    const from = `${room ?? BOT}/hangbot`;
    const message = await this.take((each) => each.attrs.from === from && each.getChild('body'));
    return message.getChildText('body');
  }

  async say(text, room) {
    this.inbox.length = 0;
    await this.send(text, room);
    return this.reply(room);
  }

  /** Waits for someone to be in a room, or to have left it. */
  sees(occupant, type) {
    return this.take(
      (each) => each.is('presence') && each.attrs.from === occupant && each.attrs.type === type,
    );
  }

  async join(room, nick = this.name) {
    const history = xml('history', { maxstanzas: 0 });
    await this.client.send(xml('presence', { to: `${room}/${nick}` }, xml('x', MUC, history)));
    const presence = await this.sees(`${room}/${nick}`);
    if (!presence.getChild('x', `${MUC}#user`).getChildByAttr('code', '201')) return;
    const defaults = xml('x', { xmlns: 'jabber:x:data', type: 'submit' });
    await this.client.iqCaller.set(xml('query', `${MUC}#owner`, defaults), room);
  }

  logOut() {
    return this.client.stop().catch(() => {});
  }
}
