// The server and the commands, with standard streams that are stuck, broken or closed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { constants, openSync, readFileSync, readlinkSync, writeSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  eventually,
  freePort,
  launch,
  newFile,
  newFolder,
  program,
  request,
  Server,
} from './support/hangbot.mjs';

const args = ['--dictionary', newFile('words.txt', 'otter\nzebra')];
const redirected = (redirections) => ['bash', '-c', `exec "$0" "$@" ${redirections}`, program];
const countRequests = (log) => log.match(/^\S+Z info GET \/healthz 200 [\d.]+ ms$/gm).length;

/** More requests than the log's queue and a pipe can hold the lines of. */
const FLOOD = 60000;

async function flood(server) {
  const socket = connect(new URL(server.url).port, '127.0.0.1').setEncoding('utf8');
  const head = 'GET /healthz HTTP/1.1\r\nHost: localhost\r\n';
  socket.write(`${head}\r\n`.repeat(FLOOD - 1) + `${head}Connection: close\r\n\r\n`);
  let responses = '';
  for await (const text of socket) responses += text;
  assert.equal(responses.match(/ 200 OK/g).length, FLOOD);
}

const droppedLines = async (server) =>
  Number(/^hangbot_dropped_log_lines_total (\d+)$/m.exec((await server.get('/metrics')).text)[1]);

/** A pipe that is open for reading, and full. */
function newStuckPipe() {
  const path = join(newFolder(), 'pipe');
  execFileSync('mkfifo', [path]);
  const pipe = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  assert.throws(() => {
    for (;;) writeSync(pipe, '\n'.repeat(4096));
  }, /EAGAIN/);
  return path;
}

/** Starts a server whose announcement cannot be read. */
async function startUnheard(redirections) {
  const listen = `127.0.0.1:${await freePort()}`;
  const [shell, ...prefix] = redirected(redirections);
  const server = launch(shell, [...prefix, 'serve', '--listen', listen, ...args]);
  await eventually(() => request(`http://${listen}/readyz`, { method: 'GET' }).catch(() => null));
  return server;
}

test('a log that nobody reads loses lines, and accounts for each once it is read', async () => {
  const server = await new Server({ args }).start();
  const { stderr, pid } = server.process.child;
  stderr.pause();
  await flood(server);
  assert.ok((await droppedLines(server)) > 0);
  const flags = /flags:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/fdinfo/2`, 'utf8'))[1];
  assert.equal(parseInt(flags, 8) & constants.O_NONBLOCK, 0);

  stderr.resume();
  const reported = await eventually(() => / warning dropped (\d+) log lines/.exec(server.log));
  assert.equal(await droppedLines(server), Number(reported[1]));
  await server.stop();
  const scrapes = server.log.match(/GET \/metrics/g).length;
  assert.equal(countRequests(server.log) + scrapes + Number(reported[1]), FLOOD + 2);
});

test('a file gets every line by the exit, in fewer writes than lines', async () => {
  const path = newFile('log', '');
  const server = await new Server({ args, command: redirected(`2>${path}`) }).start();
  await flood(server);
  const io = readFileSync(`/proc/${server.process.child.pid}/io`, 'utf8');
  assert.ok(Number(/syscw: (\d+)/.exec(io)[1]) < FLOOD);
  await server.stop();
  const log = readFileSync(path, 'utf8');
  assert.equal(countRequests(log), FLOOD);
  assert.match(log, / stopping\n$/);
});

test('a pipe that is read gets every line by the exit', async () => {
  const server = await new Server({ args }).start();
  await flood(server);
  await server.stop();
  assert.equal(countRequests(server.log), FLOOD);
});

test('lines that cannot be written are counted', async () => {
  const server = await new Server({ args, command: redirected('2>/dev/full') }).start();
  await eventually(async () => (await droppedLines(server)) > 0);
  await server.stop();
});

test('SIGTERM stops a server whose stdout and stderr are both stuck', async () => {
  const { child, ended } = await startUnheard(`>${newStuckPipe()} 2>&1`);
  child.kill('SIGTERM');
  assert.equal((await ended).status, 0);
});

test('no socket or file takes the place of a closed stream', async () => {
  const { child, ended } = await startUnheard('<&- >&- 2>&-');
  for (const stream of [0, 1, 2])
    assert.equal(readlinkSync(`/proc/${child.pid}/fd/${stream}`), '/');
  child.kill('SIGTERM');
  await ended;
});

test('a command whose output is closed fails', async () => {
  const [shell, ...prefix] = redirected('>&-');
  for (const command of [['--version'], ['solve', '_____', ...args]]) {
    const { status, stderr } = await launch(shell, [...prefix, ...command]).ended;
    assert.equal(status, 1);
    assert.match(stderr, /cannot write the output/);
  }
});
