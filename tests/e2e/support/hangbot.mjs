// @ts-nocheck: the scripts import this, but tests have no types.
// Runs the real program: as a command, or as a server on a free port.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const build = process.env.HANGBOT_TEST_BUILD ?? join(root, 'build');
export const program = join(build, 'hangbot');

const scratch = mkdtempSync(join(tmpdir(), 'hangbot-test-'));
const children = new Set();
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true });
});

export const newFolder = () => mkdtempSync(join(scratch, 'case-'));

export function newFile(name, contents) {
  const path = join(newFolder(), name);
  writeFileSync(path, contents);
  return path;
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Repeats `attempt` until it gives something truthy. */
export async function eventually(attempt, seconds = 120) {
  for (const due = Date.now() + seconds * 1000; Date.now() < due; await sleep(25)) {
    const result = await attempt();
    if (result) return result;
  }
  assert.fail(`gave up waiting for ${attempt}`);
}

/** A seeded source of whole numbers below a bound. */
export function seeded(seed) {
  let state = BigInt(seed);
  return (bound) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number((state >> 33n) % BigInt(bound));
  };
}

/** Starts any program, collecting its output. It is killed if the tests end first. */
export function launch(command, args, { env = {}, cwd = newFolder(), ...user } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('HANGBOT_'));
  const child = spawn(command, args, {
    ...user,
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {});
  children.add(child);
  const ended = once(child, 'close').then(([status, signal]) => {
    children.delete(child);
    return { status, signal, ...output };
  });
  return { child, output, ended };
}

export function run(args, { input = '', ...options } = {}) {
  const { child, ended } = launch(program, args, options);
  child.stdin.end(input);
  return ended;
}

export async function succeed(args, options) {
  const result = await run(args, options);
  assert.equal(result.status, 0, result.stderr);
  return result.stdout;
}

/** The rows of `winrate --csv`, for words with no comma. */
export async function playedWords(args) {
  const path = join(newFolder(), 'games.csv');
  await succeed(['winrate', '--csv', path, ...args]);
  const [header, ...rows] = readFileSync(path, 'utf8').trimEnd().split('\n');
  assert.equal(header, 'word,strategy,won,misses,guesses');
  return rows.map((row) => {
    const [word, strategy, won, misses, guesses] = row.split(',');
    return { word, strategy, won: won === '1', misses: Number(misses), guesses };
  });
}

/** A port that was free a moment ago, for programs that cannot pick their own. */
export async function freePort() {
  const probe = http.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

export const FORM = 'application/x-www-form-urlencoded';

export function request(url, { method = 'POST', headers = {}, body, agent = false } = {}) {
  return new Promise((resolve, reject) => {
    const outgoing = (url.startsWith('https') ? https : http).request(
      url,
      { method, headers, agent },
      (response) => {
        let text = '';
        response.setEncoding('utf8').on('data', (chunk) => (text += chunk));
        response.on('error', reject);
        response.on('end', () =>
          resolve({ status: response.statusCode, headers: response.headers, text }),
        );
      },
    );
    outgoing.on('error', reject).end(body);
  });
}

export class Server {
  /** @type {http.Agent | undefined} */
  agent;

  constructor({
    args = [],
    env = {},
    db = join(newFolder(), 'test.db'),
    command = [program],
  } = {}) {
    this.args = args;
    this.env = env;
    this.db = db;
    this.command = command;
    this.listen = '127.0.0.1:0';
  }

  async start() {
    const [executable, ...prefix] = this.command;
    const args = [...prefix, 'serve', '--listen', this.listen, '--db', this.db, ...this.args];
    this.process = launch(executable, args, { env: { HANGBOT_RATE_LIMIT: '0', ...this.env } });
    const { child, output, ended } = this.process;
    await Promise.race([once(child.stdout, 'data'), ended]);
    const ready = /^listening on (http:\S+)\n/.exec(output.stdout);
    assert.ok(ready, `the server did not start: ${output.stderr}`);
    this.url = ready[1].replace('0.0.0.0', '127.0.0.1');
    return this;
  }

  get log() {
    return this.process.output.stderr;
  }

  /** Stops it, and checks that it left cleanly: a sanitizer's report would fail here. */
  async stop(signal = 'SIGTERM') {
    this.process.child.kill(signal);
    const { status, stderr } = await this.process.ended;
    if (signal !== 'SIGKILL') assert.equal(status, 0, stderr.slice(-4000));
  }

  async crashAndRestart() {
    await this.stop('SIGKILL');
    await this.start();
  }

  get(path, headers = {}) {
    return request(this.url + path, { method: 'GET', headers, agent: this.agent });
  }

  post(path, body, headers = {}) {
    return request(this.url + path, {
      headers: { 'Content-Type': FORM, ...this.credentials, ...headers },
      body,
      agent: this.agent,
    });
  }

  postForm(path, fields, headers) {
    return this.post(path, new URLSearchParams(fields).toString(), headers);
  }

  postJson(path, json, headers) {
    return this.post(path, JSON.stringify(json), {
      'Content-Type': 'application/json',
      ...headers,
    });
  }

  /** Sends a player's message, and gives { reply, game }. */
  async say(userkey, msg, fields = {}) {
    const response = await this.postForm(
      '/webhook',
      { userkey, msg, ...fields },
      {
        Accept: 'application/json',
      },
    );
    assert.equal(response.status, 200, response.text);
    return JSON.parse(response.text);
  }
}

/** A test's body that gets a running server, which is stopped afterwards. */
export const withServer = (options, body) => async () => {
  const server = await new Server(options).start();
  try {
    await body(server);
  } finally {
    await server.stop();
  }
};
