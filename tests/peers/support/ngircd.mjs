// @ts-nocheck: the scripts import this, but tests have no types.
// Runs ngIRCd on loopback, with TLS, and gives people to talk through it.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { connect } from 'node:tls';
import { eventually, freePort, launch, newFolder } from '../../e2e/support/hangbot.mjs';

export class Ngircd {
  folder = newFolder();
  caFile = join(this.folder, 'cert.pem');

  constructor({ password = '' } = {}) {
    this.password = password;
    execFileSync(
      'openssl',
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem -subj /CN=irc.test -addext subjectAltName=IP:127.0.0.1'.split(
        ' ',
      ),
      { cwd: this.folder, stdio: 'pipe' },
    );
    // Without these it spends seconds on making its own.
    execFileSync(
      'openssl',
      'genpkey -genparam -algorithm DH -pkeyopt group:ffdhe2048 -out dh.pem'.split(' '),
      { cwd: this.folder, stdio: 'pipe' },
    );
    mkdirSync(join(this.folder, 'empty'));
  }

  /** After a stop, it comes back on the same ports. */
  async start() {
    this.port ??= await freePort();
    this.plainPort ??= await freePort();
    const settings = `[Global]
      Name = irc.test
      Info = test
      Listen = 127.0.0.1
      Ports = ${this.plainPort}
      MotdPhrase = test
      Password = ${this.password}
      [Limits]
      MaxConnectionsIP = 0
      MaxPenaltyTime = 0
      [Options]
      DNS = no
      Ident = no
      PAM = no
      IncludeDir = empty
      [SSL]
      CertFile = cert.pem
      KeyFile = key.pem
      DHFile = dh.pem
      Ports = ${this.port}\n`;
    const file = join(this.folder, 'ngircd.conf');
    writeFileSync(file, settings);
    this.process = launch('/usr/sbin/ngircd', ['-n', '-f', file], { cwd: this.folder });
    await eventually(() => this.process.output.stdout.includes(`:${this.port} `), 30);
    return this;
  }

  async stop() {
    this.process.child.kill();
    await this.process.ended;
  }

  /** The settings that link Hangbot to it, and to #games. */
  get env() {
    return { HANGBOT_IRC_URL: `ircs://127.0.0.1:${this.port}/games`, HANGBOT_CA_FILE: this.caFile };
  }

  /** Someone who has joined #games. `lines` is all that the server has sent them. */
  async person(nick) {
    const socket = connect({ host: '127.0.0.1', port: this.port, ca: readFileSync(this.caFile) });
    await once(socket, 'secureConnect');
    socket.unref();
    const lines = [];
    createInterface({ input: socket })
      .on('line', (line) => lines.push(line))
      .on('error', () => {});
    const send = (line) => socket.write(`${line}\r\n`);

    /** Sends a line, and gives the match in the first line after it that has one. */
    async function ask(line, pattern) {
      const from = lines.length;
      send(line);
      const find = () => lines.slice(from).find((heard) => pattern.test(heard));
      return pattern.exec(await eventually(find, 30));
    }
    const replyTo = async (line, start) =>
      (await ask(line, new RegExp(`^:hangbot\\S* PRIVMSG ${start}(.*)`)))[1];

    if (this.password) send(`PASS ${this.password}`);
    await ask(`NICK ${nick}\r\nUSER ${nick} 0 * :${nick}`, / 001 /);
    await ask('JOIN #games', / 366 /);
    return {
      lines,
      send,
      ask,
      /** These two give the first line of the bot's reply. */
      tell: (text) => replyTo(`PRIVMSG hangbot :${text}`, `${nick} :`),
      say: (text) => replyTo(`PRIVMSG #games :hangbot: ${text}`, `#games :\\[${nick}\\] `),
    };
  }
}
