// @ts-nocheck: the scripts import this, but tests have no types.
// Runs a PostgreSQL of its own, in a temporary folder, on loopback.
import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, freePort, launch } from '../e2e/support/hangbot.mjs';

const versions = readdirSync('/usr/lib/postgresql').sort((one, other) => other - one);
const tool = (name) => join('/usr/lib/postgresql', versions[0], 'bin', name);

// PostgreSQL refuses to run as root.
const NOBODY = 65534;
const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

export class Postgres {
  databases = 0;

  async create() {
    this.folder = mkdtempSync(join(tmpdir(), 'hangbot-postgres-'));
    if (user.uid) chownSync(this.folder, user.uid, user.gid);
    this.port = await freePort();
    const settings = [
      '--username=hangbot',
      '--auth=trust',
      '--encoding=UTF8',
      '--no-locale',
      '--no-sync',
    ];
    execFileSync(tool('initdb'), [...settings, this.folder], {
      ...user,
      cwd: this.folder,
      stdio: 'pipe',
    });
    return this.start();
  }

  async start() {
    const settings = ['-D', this.folder, '-p', `${this.port}`, '-h', '127.0.0.1', '-k', ''];
    this.process = launch(tool('postgres'), settings, { ...user, cwd: this.folder });
    await eventually(
      async () =>
        (await launch(tool('pg_isready'), ['-d', this.urlOf('postgres')]).ended).status === 0,
    );
    return this;
  }

  /** SIGINT is a fast shutdown; SIGQUIT is as good as a crash. */
  async stop(signal = 'SIGINT') {
    this.process.child.kill(signal);
    await this.process.ended;
  }

  async destroy() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  urlOf(database) {
    return `postgresql://hangbot@127.0.0.1:${this.port}/${database}`;
  }

  /** Gives the URL of a new, empty database. */
  newDatabase() {
    const name = `test${++this.databases}`;
    this.sql(this.urlOf('postgres'), `CREATE DATABASE ${name}`);
    return this.urlOf(name);
  }

  sql(url, input) {
    return execFileSync(tool('psql'), ['-XqAt', '-v', 'ON_ERROR_STOP=1', url], {
      input,
      encoding: 'utf8',
    }).trim();
  }

  /** An open session, to hold locks with. */
  session(url) {
    return launch(tool('psql'), ['-XqAt', url]);
  }
}
