// The names that the user docs of release 1.1 show, on which people's scripts and clients depend.
// A later release may add to them. Removing one needs an upgrade step in docs/changelog.md.
// What each of them does is tested with its subject, and the library's in library.test.mjs.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { newFile, newFolder, run, Server, succeed } from './support/hangbot.mjs';

// Classic asks N and then O of two letters, E first of five, and A to M of seven.
const words = 'geese these theme no abcdefg hijklmn opqrstu'.replaceAll(' ', '\n');
const dictionary = ['--dictionary', newFile('words.txt', words)];
const lists = [...dictionary, '--secrets', newFile('secrets.txt', 'otter\n')];
const server = new Server({ args: lists });
before(() => server.start());
after(() => server.stop());

function assertFields(json, names) {
  const missing = names.split(/\s+/).filter((name) => !(name in json));
  assert.deepEqual(missing, []);
}

let players = 0;

/** Sends the messages as a new player, and gives the last response. */
async function play(...messages) {
  const player = `player ${++players}`;
  let response;
  for (const message of messages) response = await server.say(player, message);
  return response;
}

test('each command has its options', async () => {
  const reading = 'column encoding language alphabet';
  const options = {
    serve: `listen db dictionary secrets languages strategy max-batch rate-limit trusted-proxies
      no-web log-level ${reading}`,
    play: `db dictionary secrets strategy ${reading}`,
    winrate: `strategy lives dictionary words json csv ${reading}`,
    solve: `missed strategy lives dictionary all ${reading}`,
    plan: 'output dictionary lives everyday unweighted breadth column encoding',
    words: reading,
    responses: 'db',
    backup: 'db',
    'copy-db': '',
  };
  const usage = await succeed(['--help']);
  for (const [command, names] of Object.entries(options)) {
    assert.match(usage, new RegExp(`^ +${command} `, 'm'));
    const help = await succeed([command, '--help']);
    for (const name of names.match(/\S+/g) ?? []) assert.match(help, new RegExp(`--${name}\\s`));
  }
  assert.match(await succeed(['--version']), /^hangbot \d+\.\d+\.\d+\S*\n$/);
});

test('the exit status is 1 on failure, and 2 for wrong usage', async () => {
  for (const [line, expected] of Object.entries({
    'winrate --dictionary missing.txt': 1,
    'no-such-command': 2,
    'winrate --no-such-option': 2,
    'winrate --lives 27': 2,
    'winrate --strategy unknown': 2,
    'responses list unknown': 2,
    'serve --max-batch 0': 2,
    solve: 2,
    backup: 2,
    'copy-db': 2,
  })) {
    const { status, stdout, stderr } = await run(line.split(' '));
    assert.deepEqual([status, stdout, stderr !== ''], [expected, '', true], line);
  }
});

test('classic asks the same letters of every dictionary word', async () => {
  const csv = await succeed(['winrate', '--strategy', 'classic', '--csv', '-']);
  assert.equal(
    createHash('sha256').update(csv).digest('hex'),
    '4a82d5936c0b161ad4126e46a98a8b37f9a3f403394e014698a2eaeed4020941',
  );
});

test('winrate --json has its fields, for each strategy', async () => {
  const json = JSON.parse(await succeed(['winrate', ...dictionary, '--json']));
  assertFields(json, 'words lives');
  for (const name of ['classic', 'greedy', 'expert', 'psychic'])
    assertFields(
      json.results.find(({ strategy }) => strategy === name),
      'won lost win_percent mean_misses mean_answers by_length lost_examples',
    );
});

test('solve takes the misses as an operand or as --missed', async () => {
  for (const missed of [['g'], ['--missed', 'g']])
    assert.match(await succeed(['solve', ...dictionary, '__e_e', ...missed]), /^2 words fit:$/m);
});

test('each option of serve can come from the environment', async () => {
  for (const name of ['LISTEN', 'LANGUAGES', 'STRATEGY', 'MAX_BATCH', 'RATE_LIMIT', 'LOG_LEVEL']) {
    const env = { HANGBOT_LISTEN: '127.0.0.1:0', [`HANGBOT_${name}`]: 'wrong' };
    const { status, stderr } = await run(['serve', ...dictionary], { env });
    assert.equal(status, 2, name);
    assert.match(stderr, new RegExp(`wrong|${name.replace('_', '.')}`, 'i'));
  }
});

test('the example messages that no transcript has do what the manual says', async () => {
  for (const [messages, expected] of [
    [['two words, 3 and 4'], { board: '___ ____' }],
    [['5', '2nd and last'], { board: '_E__E' }],
    [['5', '2', 'oops I meant 3'], { board: '__E__' }],
    [['5', '2', 'E is 3 not 2'], { board: '__E__' }],
    [['5', '3', "there's another E at 5"], { board: '__E_E' }],
    [['play', 'is it otter?'], { state: 'player_won' }],
    [['play hard 8 lives'], { level: 'hard', lives: 8 }],
    [['set lives 12', 'play'], { lives: 12 }],
    [['set level hard', 'set level default', 'play'], { level: 'moderate' }],
  ]) {
    const { game } = await play(...messages);
    assert.deepEqual(game, { ...game, ...expected }, messages.join(' / '));
  }
});

test('play keeps its game under XDG_STATE_HOME', async () => {
  const env = { XDG_STATE_HOME: newFolder() };
  await succeed(['play', ...lists, 'easy'], { env, input: 't\n' });
  assert.ok(existsSync(join(env.XDG_STATE_HOME, 'hangbot/play.db')));
  assert.match(await succeed(['play', ...lists], { env, input: 'guess otter\n' }), /You win!/);
});

test('each fixed phrase appears in its place, and alone', async () => {
  const phrases = async (...messages) =>
    (await play(...messages)).reply.match(/How about .\?$|I win!|You win!/g);
  for (const message of ['board', 'why', 'help', 'what a day'])
    assert.deepEqual(await phrases('hangman 5', message), ['How about E?']);
  assert.deepEqual(await phrases('2', '1', '2'), ['I win!']);
  assert.deepEqual(await phrases('hangman 7', ...Array(13).fill('no')), ['You win!']);
  assert.deepEqual(await phrases('play', 'otter'), ['You win!']);
  assert.deepEqual(await phrases('play', 'give up'), ['I win!']);
  assert.equal(await phrases('rules'), null);
});

test("the webhook's JSON has its fields, in both games", async () => {
  const common = 'mode state board lives max_lives guessed missed';
  const asking = await play('hangman 5');
  assertFields(asking, 'reply game buttons');
  assertFields(asking.game, `${common} question strategy`);
  assertFields((await play('play')).game, `${common} level category secret`);
});

test("the page's routes have their fields", async () => {
  const parsed = async (response) => JSON.parse((await response).text);
  const first = await server.get('/api/game');
  const cookie = { Cookie: first.headers['set-cookie'][0].split(';')[0] };
  const moved = await parsed(server.postJson('/api/message', { text: 'hangman 5' }, cookie));
  for (const state of [await parsed(first), moved]) {
    assertFields(
      state,
      `reply game buttons summary chat verdict is_move rematch turn awaits_word thinking strategy
      stats choices settings daily_streak language languages alphabet`,
    );
    for (const mode of ['bot_guesses', 'player_guesses'])
      assertFields(state.stats[mode], 'played won streak best_streak');
    assertFields(state.choices, 'levels strategies');
  }
  assertFields(moved.thinking, 'fitting examples chances readings in_dictionary win_percent');
  assertFields(await parsed(server.get('/api/text')), 'language plural_forms sentences');
  assertFields(await parsed(server.get('/api/winrate')), 'words lives ready pending results');
});

test('each route is still served', async () => {
  for (const path of ['/', '/healthz', '/readyz', '/metrics'])
    assert.equal((await server.get(path)).status, 200, path);
  for (const path of ['/webhook', '/imified', '/api/list'])
    assert.equal((await server.get(path)).status, 405, path);
});
