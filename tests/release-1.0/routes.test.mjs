import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { eventually, newFile, Server, withServer } from '../e2e/support/hangbot.mjs';

// Classic asks E first of five letters, E H L P of four, N O of two, and A to M of seven.
const words = 'geese these theme help no abcdefg hijklmn opqrstu'.split(' ');
const args = [
  '--dictionary',
  newFile('words.txt', words.join('\n')),
  '--secrets',
  newFile('secrets.txt', 'otter\n'),
];
const server = new Server({ args });
before(() => server.start());
after(() => server.stop());

/** Checks the fields that `expected` names, and no others. A constructor stands for its type. */
function assertHas(actual, expected, path = 'json') {
  if (typeof expected === 'function') assert.equal(actual?.constructor, expected, path);
  else if (expected?.constructor !== Object)
    assert.equal(actual, expected, `${path} is ${actual}, not ${expected}`);
  else for (const name in expected) assertHas(actual?.[name], expected[name], `${path}.${name}`);
}

let players = 0;

/** A new player sends the messages. This gives the last response. */
async function play(...messages) {
  const player = `player ${++players}`;
  let response;
  for (const message of messages) response = await server.say(player, message);
  return response;
}

/** Tests that each of `messages`, sent after `opening`, leaves the game as `expected`. */
function move(name, opening, messages, expected) {
  test(name, async () => {
    for (const message of messages)
      assertHas((await play(...opening, message)).game, expected, `"${message}"`);
  });
}

/** A new visitor to the page, as a function that sends a message, or with none only looks. */
async function newVisitor() {
  const [cookie] = (await server.get('/api/game')).headers['set-cookie'];
  const headers = { Cookie: cookie.split(';')[0] };
  return async (body) => {
    const response = await (body
      ? server.postJson('/api/message', body, headers)
      : server.get('/api/game', headers));
    assert.equal(response.status, 200, response.text);
    return JSON.parse(response.text);
  };
}

const five = ['hangman 5'];
const lost = ['hangman 7', ...Array(13).fill('no')];
const asking = {
  mode: 'bot_guesses',
  state: 'playing',
  board: '_____',
  lives: 13,
  max_lives: 13,
  guessed: '',
  missed: '',
  question: 'E',
  strategy: 'classic',
};
const guessing = {
  mode: 'player_guesses',
  state: 'playing',
  board: '_____',
  lives: 9,
  max_lives: 9,
  guessed: '',
  missed: '',
  level: 'moderate',
  category: null,
  secret: null,
};

move(
  'a length or blanks start a game',
  [],
  ['hangman: _____', 'hangman 5', 'new 5', '_____', '5', 'HANGMAN 5!'],
  asking,
);
move(
  'other marks stand for blanks',
  [],
  [...'-*.?'].map((mark) => `hangman: ${mark.repeat(5)}`),
  asking,
);
move('a phrase starts a game', [], ['hangman: _ _ _ / _ _ _ _', 'hangman 3 4'], {
  board: '___ ____',
});
move('punctuation is on the board', [], ["hangman: ___ ___'_"], { board: "___ ___'_" });
move('a board or places give a hit', five, ['_E__E', '_ e _ _ e', '2 5', '2nd and last'], {
  board: '_E__E',
  guessed: 'E',
  missed: '',
  lives: 13,
});
move('a denial gives a miss', five, ['no', 'n', 'nope', '0', '👎', '_____', 'No.'], {
  board: '_____',
  missed: 'E',
  lives: 12,
});
move('undo takes back an answer', [...five, 'no'], ['undo', '/undo', 'hangman undo'], asking);
move('undo takes back a result', lost, ['undo'], { state: 'playing', lives: 1, question: 'M' });
move('fix recounts the lives', [...five, 'no'], ['fix _E__E'], {
  board: '_E__E',
  missed: '',
  lives: 13,
});
move('fix takes a length', five, ['fix 8'], { board: '________', question: 'E' });
move(
  'questions and nonsense move nothing',
  five,
  ['rules', 'help', 'board', 'why', 'odds', 'stats', 'fix Z____', 'what a day', ''],
  asking,
);
for (const strategy of ['classic', 'greedy', 'expert'])
  move(`${strategy} sets the strategy`, ['greedy', ...five], [strategy], { strategy });
move('giving up loses', five, ['give up', 'quit'], { state: 'bot_won', question: null });
move('forget me deletes the game', five, ['forget me'], null);
move('an answer comes before a command', ['4', '2', '1', '3'], ['help'], {
  state: 'bot_won',
  board: 'HELP',
});
move('a slash makes a command', ['4', '2', '1', '3'], ['/help'], {
  state: 'playing',
  board: 'HEL_',
});
move('a no that would complete the board is asked back', ['2', '1'], ['no'], {
  board: 'N_',
  lives: 13,
});
move('NO completes the board', ['2', '1'], ['NO'], { state: 'bot_won', board: 'NO' });
move('"No." is always a miss', ['2', '1'], ['No.'], { board: 'N_', missed: 'O' });
move('rematch plays the expert', [...lost, 'opqrstu'], ['rematch'], {
  state: 'playing',
  board: '_______',
  strategy: 'expert',
});

move(
  'play replaces the game with a secret',
  five,
  ['play', 'play moderate', 'play medium'],
  guessing,
);
for (const [level, lives] of Object.entries({ easy: 12, hard: 6, evil: 12 }))
  move(`${level} has ${lives} lives`, [], [`play ${level}`], { level, lives, max_lives: lives });
move('a right letter is shown', ['play'], ['e', 'É', 'is it e?'], {
  board: '___E_',
  guessed: 'E',
  lives: 9,
});
move('a wrong letter costs one life, once', ['play', 'z'], ['z'], { missed: 'Z', lives: 8 });
move('the secret wins', ['play'], ['guess otter', 'otter'], {
  state: 'player_won',
  board: 'OTTER',
  secret: 'OTTER',
});
move('a wrong word costs one life, once', ['play', 'guess tiger'], ['guess tiger'], { lives: 8 });
move('a bare word that fits is a guess', ['play'], ['tiger'], { lives: 8 });
move('another shape, or chat, costs nothing', ['play'], ['guess cat', 'thanks'], guessing);
move('a guess cannot be undone', ['play', 'z'], ['undo'], { lives: 8 });
move('the last life loses', ['play hard', ...'abcdf'], ['g'], {
  state: 'bot_won',
  lives: 0,
  secret: 'OTTER',
});
move('again keeps the level', ['play hard', 'quit'], ['again', 'play again', 'new game'], {
  state: 'playing',
  level: 'hard',
});

test(
  'the shipped secrets have phrases, and categories that a hint gives first',
  withServer({ args: args.slice(0, 2) }, async (shipped) => {
    assert.match((await shipped.say('ann', 'play hard phrase')).game.board, /_\W* \W*_/);
    assertHas((await shipped.say('ann', 'play easy')).game, { category: String });
    await shipped.say('ann', 'play');
    const { game } = await shipped.say('ann', 'hint');
    assertHas(game, game.category === null ? { lives: 8 } : { lives: 9, guessed: '' });
  }),
);

test('a hint shows a letter for a life', async () => {
  const { game } = await play('play', 'hint');
  assert.equal(game.lives, 8);
  assert.match(game.guessed, /^[OTER]$/);
});

test('a challenge gives a code that another player can play', async () => {
  const { reply } = await play('challenge sea otter');
  const [invitation] = /\bplay [A-Z0-9]{4,}\b/.exec(reply);
  assertHas((await play(invitation)).game, {
    mode: 'player_guesses',
    board: '___ _____',
    lives: 9,
  });
  assertHas((await play(invitation, 'guess sea otter')).game, { state: 'player_won' });
});

test("in a room only the word's owner answers", async () => {
  const say = (name, message) => server.say(name, message, { room: 'asking', name });
  await say('Ann', 'hangman 5');
  for (const message of ['no', 'fix 8', 'give up', 'top'])
    assertHas((await say('Bob', message)).game, asking, message);
  assertHas((await say('Ann', 'no')).game, { lives: 12 });
  assert.equal((await server.say('Ann', 'board')).game, null);
});

test('in a room anyone guesses, and chatter gets silence', async () => {
  const room = 'guessing';
  await server.say('Ann', 'play', { room });
  assert.equal(
    (await server.postForm('/webhook', { userkey: 'Bob', msg: 'tiger', room })).text,
    '',
  );
  assertHas((await server.say('Bob', 't', { room })).game, { board: '_TT__', lives: 9 });
});

test('each fixed phrase appears in its place, and alone', async () => {
  const phrases = async (...messages) =>
    (await play(...messages)).reply.match(/How about .\?$|I win!|You win!/g);
  for (const message of ['board', 'why', 'help', 'what a day'])
    assert.deepEqual(await phrases(...five, message), ['How about E?']);
  assert.deepEqual(await phrases('2', '1', '2'), ['I win!']);
  assert.deepEqual(await phrases(...lost), ['You win!']);
  assert.deepEqual(await phrases('play', 'otter'), ['You win!']);
  assert.deepEqual(await phrases('play', 'give up'), ['I win!']);
  assert.equal(await phrases('rules'), null);
});

test('the webhook takes a form or JSON under each field name, and gives text', async () => {
  for (const [user, text] of [
    ['userkey', 'msg'],
    ['user_id', 'text'],
    ['user', 'message'],
  ])
    for (const send of ['postForm', 'postJson']) {
      const response = await server[send]('/webhook', { [user]: ++players, [text]: 5 });
      assertHas(response, {
        status: 200,
        headers: { 'content-type': 'text/plain; charset=utf-8' },
      });
      assert.match(response.text, /How about E\?\n$/);
    }
});

test('botkey and network are part of the player', async () => {
  await server.say('keyed', '5');
  for (const fields of [{ botkey: 'other' }, { network: 'other' }])
    assertHas(await server.say('keyed', 'board', fields), { reply: String, game: null });
});

test('a repeated message_id gets the stored reply and moves nothing', async () => {
  await server.say('repeater', '5');
  const { reply } = await server.say('repeater', 'no', { message_id: 'm1' });
  assertHas(await server.say('repeater', 'no', { message_id: 'm1' }), {
    reply,
    game: { lives: 12 },
  });
});

test('/imified marks line breaks and the end', async () => {
  const { text } = await server.postForm('/imified', { userkey: 'imified', msg: 'rules' });
  assert.match(text, /^.+<br>.+<reset>\n?$/);
});

test('a bad request gets its status', async () => {
  assertHas(await server.postForm('/webhook', { msg: '5' }), { status: 400 });
  assertHas(await server.post('/webhook', '{', { 'Content-Type': 'application/json' }), {
    status: 400,
  });
  assertHas(await server.get('/no-such-route'), { status: 404 });
  assertHas(await server.get('/webhook'), { status: 405 });
  assertHas(await server.post('/webhook', '5', { 'Content-Type': 'image/png' }), { status: 415 });
  assertHas(
    await server.postJson('/api/message', { text: '5' }, { Origin: 'https://other.example' }),
    { status: 403 },
  );
});

test('the page and the monitoring routes answer', async () => {
  for (const path of ['/', '/healthz', '/readyz', '/metrics']) {
    const { status, headers } = await server.get(path);
    assert.equal(status, 200, path);
    assert.match(headers['content-type'], path === '/' ? /^text\/html/ : /^text\/plain/);
  }
});

const token = 'a-token-of-release-one';
for (const [name, value] of Object.entries({
  HANGBOT_WEBHOOK_TOKEN: token,
  HANGBOT_WEBHOOK_TOKEN_FILE: newFile('token', `${token}\n`),
}))
  test(
    `${name} guards the webhook and the metrics`,
    withServer({ args, env: { [name]: value } }, async (guarded) => {
      const send = (headers) => guarded.postForm('/webhook', { userkey: 'ann', msg: '5' }, headers);
      assertHas(await send({}), { status: 401 });
      assertHas(await guarded.get('/metrics'), { status: 401 });
      for (const Authorization of [`Bearer ${token}`, `Basic ${btoa(`any:${token}`)}`])
        assertHas(await send({ Authorization }), { status: 200 });
    }),
  );

test('/api/game gives a new visitor a cookie and the whole state', async () => {
  const { headers, text } = await server.get('/api/game');
  for (const part of [/^hangbot=/, /; HttpOnly/, /; SameSite=Lax/])
    assert.match(headers['set-cookie'][0], part);
  const record = { played: 0, won: 0, streak: 0, best_streak: 0 };
  assertHas(JSON.parse(text), {
    reply: String,
    game: null,
    summary: String,
    suggestions: Array,
    turn: Number,
    awaits_word: false,
    thinking: null,
    strategy: 'classic',
    stats: { bot_guesses: record, player_guesses: record },
    choices: {
      levels: { easy: 12, moderate: 9, hard: 6, evil: 12 },
      strategies: { classic: String, greedy: String, expert: String },
    },
  });
});

test("/api/message gives the game and the bot's thinking", async () => {
  const send = await newVisitor();
  const { game, thinking, suggestions } = await send({ text: 'hangman 5' });
  assertHas(game, asking);
  assertHas(thinking, {
    fitting: 3,
    examples: { 0: String },
    chances: { E: Number, Z: Number },
    in_dictionary: true,
  });
  assertHas(suggestions, { 0: { 0: String } });
  await eventually(async () => (await send()).thinking.win_percent !== null);
  assertHas(await send(), { game: asking, thinking: { win_percent: Number } });
});

test('/api/message moves once for a turn', async () => {
  const send = await newVisitor();
  const { turn } = await send({ text: 'hangman 5' });
  for (const text of ['no', 'no', 'nope'])
    assertHas(await send({ text, turn }), { game: { lives: 12 } });
  assert.notEqual((await send()).turn, turn);
});

test('/api/message keeps the record, and says when the bot awaits the word', async () => {
  const send = await newVisitor();
  for (const text of ['play', 'otter', 'play', 'z', ...lost]) await send({ text });
  assertHas(await send(), {
    awaits_word: true,
    stats: {
      bot_guesses: { played: 1, won: 1, streak: 1 },
      player_guesses: { played: 2, won: 1, streak: 0, best_streak: 1 },
    },
  });
});

test('/api/winrate gives the figures of each strategy', async () => {
  const json = await eventually(async () => {
    const figures = JSON.parse((await server.get('/api/winrate')).text);
    return figures.ready && figures;
  });
  assertHas(json, { words: words.length, lives: 13, ready: true });
  const tally = { won: Number, lost: Number, win_percent: Number, mean_misses: Number };
  for (const [name, lost] of Object.entries({ classic: 1, greedy: 0, expert: 0 }))
    assertHas(
      json.results.find(({ strategy }) => strategy === name),
      { ...tally, lost, by_length: { 0: { letters: 2, ...tally } } },
      name,
    );
});
