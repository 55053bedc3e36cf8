import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  eventually,
  launch,
  newFile,
  newFolder,
  program,
  request,
  run,
  Server,
  succeed,
  withServer,
} from '../e2e/support/hangbot.mjs';

const dictionary = newFile('words.txt', 'cat\ncot\ncut\ndog\n');
const tiny = ['--dictionary', dictionary];
const secrets = newFile('secrets.txt', 'otter\n');
const classic = ['winrate', '--strategy', 'classic', ...tiny];
const newPath = (name) => join(newFolder(), name);

async function assertExit(expected, args, options) {
  const { status, stdout, stderr } = await run(args, options);
  assert.deepEqual({ status, stdout }, { status: expected, stdout: '' }, args.join(' '));
  assert.notEqual(stderr, '');
}

test('--version gives the name and three numbers', async () => {
  assert.match(await succeed(['--version']), /^hangbot \d+\.\d+\.\d+\S*\n$/);
});

test('help lists every subcommand and its options', async () => {
  const options = {
    serve: 'listen db dictionary secrets strategy max-batch rate-limit no-web log-level',
    play: 'db dictionary secrets strategy',
    winrate: 'strategy lives dictionary words json csv',
    solve: 'missed strategy lives dictionary all',
    plan: 'output dictionary lives everyday unweighted breadth',
    responses: 'db',
    backup: 'db',
    'copy-db': '',
  };
  const usages = await Promise.all(['--help', '-h', 'help'].map((name) => succeed([name])));
  for (const [command, names] of Object.entries(options)) {
    for (const usage of usages) assert.match(usage, new RegExp(`^ +${command} `, 'm'));
    const help = await succeed([command, '--help']);
    for (const name of names.match(/\S+/g) ?? []) assert.match(help, new RegExp(`--${name}\\s`));
  }
});

test('wrong usage exits with 2', async () => {
  for (const line of [
    'no-such-command',
    'winrate --no-such-option',
    'winrate --lives',
    'winrate --lives 0',
    'winrate --lives 27',
    'winrate --strategy unknown',
    'winrate --json --csv -',
    'solve',
    'solve cat',
    'solve c__ c',
    'solve c__ xy --lives 2',
    'plan --breadth 0',
    'plan --everyday words.txt --unweighted',
    'play --strategy unknown',
    'responses',
    'responses list unknown',
    'responses remove first',
    'backup',
    'copy-db',
    'copy-db one.db other.db',
    'serve --listen nowhere',
    'serve --max-batch 0',
    'serve --rate-limit many',
    'serve --log-level loud',
  ])
    await assertExit(2, line.split(' '));
});

test('a missing, empty or binary word list exits with 1', async () => {
  const binary = newFile('binary', Buffer.from('7f454c46020101000000000000000000', 'hex'));
  for (const path of [newPath('missing'), newFile('empty', ''), binary])
    await assertExit(1, ['winrate', '--dictionary', path]);
});

test('classic asks the same letters of every word, and loses 514', async () => {
  const csv = await succeed(['winrate', '--strategy', 'classic', '--csv', '-']);
  assert.equal(csv.match(/,classic,0,/g).length, 514);
  assert.equal(
    createHash('sha256').update(csv).digest('hex'),
    '4a82d5936c0b161ad4126e46a98a8b37f9a3f403394e014698a2eaeed4020941',
  );
});

test('winrate prints totals, a chart and the words lost', async () => {
  const text = await succeed([...classic, '--lives', '2']);
  assert.match(text, /^4 lines, 4 distinct words, 2 lives$/m);
  assert.match(text, /^strategy +won +lost +win rate +mean misses +seconds/m);
  assert.match(text, /^classic +2 +2 +50\.000% +1\.250 +\d+\.\d\d/m);
  assert.match(text, /^ +3 +4 +#+\.+ +50(\.0+)?%$/m);
  assert.match(text, /^classic loses: cut, dog$/m);
});

test('winrate --json gives the figures of each strategy', async () => {
  const json = JSON.parse(await succeed(['winrate', ...tiny, '--lives', '2', '--json']));
  assert.deepEqual([json.lines, json.words, json.lives], [4, 4, 2]);
  const of = (name) => json.results.find(({ strategy }) => strategy === name);
  for (const name of ['greedy', 'expert']) assert.equal(of(name).won + of(name).lost, 4);
  const { by_length, lost_examples, seconds } = of('classic');
  for (const { won, lost, win_percent, mean_misses } of [of('classic'), by_length[0]])
    assert.deepEqual([won, lost, win_percent, mean_misses], [2, 2, 50, 1.25]);
  assert.deepEqual(
    [by_length[0].letters, lost_examples, typeof seconds],
    [3, ['cut', 'dog'], 'number'],
  );
});

test('winrate --csv writes a row for each of --words', async () => {
  const path = newPath('games.csv');
  await succeed([...classic, '--words', newFile('tested.txt', 'dog\ncat\n'), '--csv', path]);
  assert.equal(
    readFileSync(path, 'utf8'),
    'word,strategy,won,misses,guesses\ncat,classic,1,0,cta\ndog,classic,1,2,ctodg\n',
  );
});

test('winrate --csv quotes commas and disarms formulas', async () => {
  const csv = await succeed([
    ...classic,
    '--words',
    newFile('tested.txt', '=cat\ncat, dog\n'),
    '--csv',
    '-',
  ]);
  assert.match(csv, /^'=cat,classic,/m);
  assert.match(csv, /^"cat, dog",classic,/m);
});

test('a word list is read in each documented encoding and layout', async () => {
  const utf16 = () => Buffer.from('\ufeffCafé\r\ndog\r\n', 'utf16le');
  for (const [name, bytes] of Object.entries({
    'utf-8.txt': 'Café\ndog\n',
    'utf-8-bom.txt': '\ufeffCafé\r\ndog',
    'utf-16le.txt': utf16(),
    'utf-16be.txt': utf16().swap16(),
    'windows-1252.txt': Buffer.from('Caf\xe9\r\ndog\r\n', 'latin1'),
    'mac-roman.txt': Buffer.from('Caf\x8e\rdog\r', 'latin1'),
    'comments.txt': '# Words\n\n"Café"\ndog\n',
    'counts.txt': 'Café\t3\ndog\t2\n',
    'table.csv': 'word,count\nCafé,3\ndog,2\n',
    'table.tsv': 'word\tcount\nCafé\t3\ndog\t2\n',
  })) {
    const csv = await succeed([...classic, '--words', newFile(name, bytes), '--csv', '-']);
    assert.deepEqual(csv.match(/^.*(?=,classic,)/gm), ['cafe', 'dog'], name);
  }
});

test('solve gives the next guess and the words that fit', async () => {
  for (const args of [['a'], ['--missed', 'a'], ['a', '--strategy', 'greedy', '--lives', '6']])
    assert.equal(
      await succeed(['solve', ...tiny, 'c_t', ...args]),
      'Next guess: O\n2 words fit:\ncot\ncut\n',
    );
});

test('solve lists 40 words, or --all', async () => {
  const words = [...'bcdfghj'].flatMap((one) => [...'bcdfghj'].map((other) => `zz${one}${other}`));
  const args = ['solve', '--dictionary', newFile('many.txt', words.join('\n')), 'zz__'];
  assert.equal((await succeed(args)).match(/^zz..$/gm).length, 40);
  assert.deepEqual((await succeed([...args, '--all'])).match(/^zz..$/gm), words);
});

test('plan prints a plan, or writes it to --output', async () => {
  const args = ['plan', ...tiny, '--lives', '2', '--breadth', '3'];
  const plan = await succeed([...args, '--unweighted']);
  assert.match(plan, /^hangbot plan 1\ndictionary [0-9a-f]{16}\nlives 2\nsteps \d+\n/);
  const path = newPath('plan.txt');
  await succeed([...args, '--everyday', dictionary, '--output', path]);
  assert.equal(readFileSync(path, 'utf8'), plan);
});

test('responses adds, lists and removes a remark', async () => {
  const db = newPath('remarks.db');
  await (await new Server({ args: tiny, db }).start()).stop();
  const row = await succeed(['responses', '--db', db, 'add', 'hit', 'Pinned!']);
  assert.match(row, /^\d+\thit\tPinned!\n$/);
  const options = { env: { HANGBOT_DB: db } };
  assert.ok((await succeed(['responses', 'list'], options)).includes(row));
  for (const kind of 'hit miss last_life win loss right wrong solved hanged'.split(' '))
    assert.match(
      await succeed(['responses', 'list', kind], options),
      new RegExp(`^(\\d+\t${kind}\t.+\n)+$`),
    );
  const remove = ['responses', 'remove', row.split('\t')[0]];
  await succeed(remove, options);
  await assertExit(1, remove, options);
});

test(
  'backup copies a running server, and never overwrites',
  withServer({ args: tiny }, async (server) => {
    const { game } = await server.say('ann', 'hangman 3');
    const db = newPath('copy.db');
    await succeed(['backup', '--db', server.db, db]);
    await assertExit(1, ['backup', db], { env: { HANGBOT_DB_FILE: newFile('db', server.db) } });
    const restored = await new Server({ args: tiny, db }).start();
    const after = await restored.say('ann', 'board').finally(() => restored.stop());
    assert.deepEqual(after.game, game);
  }),
);

test('play takes the menu and an answer through a pipe', async () => {
  const args = ['play', ...tiny, '--strategy', 'classic', '--db', newPath('play.db')];
  const text = await succeed(args, { input: '4\n3\n1\n3\n2\n' });
  assert.match(text, /How about C\?.*How about T\?.*How about A\?.*I win!/s);
});

test('play keeps its game under XDG_STATE_HOME', async () => {
  const env = { XDG_STATE_HOME: newFolder() };
  const args = ['play', ...tiny, '--secrets', secrets];
  await succeed(args, { env, input: '1\nt\n' });
  assert.ok(existsSync(join(env.XDG_STATE_HOME, 'hangbot/play.db')));
  assert.match(await succeed(args, { env, input: 'board\nguess otter\n' }), /You win!/);
});

const settings = () => ({
  listen: '127.0.0.1:0',
  db: newPath('serve.db'),
  dictionary,
  secrets,
  strategy: 'greedy',
  'max-batch': '8',
  'rate-limit': '3',
  'log-level': 'error',
});
const variable = (name) => `HANGBOT_${name.toUpperCase().replace('-', '_')}`;

for (const [source, start] of Object.entries({
  'its options': (pairs) =>
    launch(program, [
      'serve',
      '--no-web',
      ...pairs.flatMap(([name, value]) => [`--${name}`, value]),
    ]),
  'the environment': (pairs) =>
    launch(program, ['serve'], {
      env: {
        HANGBOT_NO_WEB: '1',
        ...Object.fromEntries(pairs.map(([name, value]) => [variable(name), value])),
      },
    }),
}))
  test(`serve takes its settings from ${source}`, async (t) => {
    const chosen = settings();
    const { child, output, ended } = start(Object.entries(chosen));
    t.after(() => child.kill('SIGKILL'));
    await eventually(() => output.stdout.includes('\n') || child.exitCode !== null);
    assert.match(output.stdout, /^listening on http:\/\/127\.0\.0\.1:\d+\n/);
    const url = /http:\S+/.exec(output.stdout)[0];
    const headers = { 'Content-Type': 'application/json', Accept: 'application/json' };
    const say = (msg) =>
      request(`${url}/webhook`, { headers, body: JSON.stringify({ userkey: 'ann', msg }) });
    const { game } = JSON.parse((await say('hangman 3')).text);
    assert.deepEqual([game.strategy, game.question], ['greedy', 'C']);
    await say('play');
    assert.equal(JSON.parse((await say('give up')).text).game.secret, 'OTTER');
    const refused = await say('board');
    assert.equal(refused.status, 429);
    assert.match(refused.headers['retry-after'], /^\d+$/);
    assert.equal((await request(url, { method: 'GET' })).status, 404);
    assert.ok(existsSync(chosen.db));
    child.kill('SIGTERM');
    assert.equal((await ended).status, 0);
  });
