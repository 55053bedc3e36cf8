import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  eventually,
  launch,
  newFile,
  newFolder,
  program,
  run,
  withServer,
} from './support/hangbot.mjs';

const oneWord = ['--secrets', newFile('secrets.txt', 'Jukebox\r\n')];

test(
  'the secret is in no reply, JSON or log before the end',
  withServer({ args: [...oneWord, '--log-level', 'debug'] }, async (server) => {
    for (const text of [
      'play',
      'j',
      'z',
      'hint',
      'guess jackpot',
      'why',
      'odds',
      'board',
      'challenge jukebox',
    ])
      assert.doesNotMatch(JSON.stringify(await server.say('ann', text)), /jukebox/i, text);
    const { game } = await server.say('ann', 'give up');
    assert.deepEqual(
      [game.mode, game.state, game.secret],
      ['player_guesses', 'bot_won', 'JUKEBOX'],
    );
    await server.stop();
    assert.doesNotMatch(server.log.replace(/secrets.txt: 1 entry .*/, ''), /jukebox/i);
  }),
);

const manyWords = Array.from({ length: 100000 }, (_, index) =>
  index
    .toString(26)
    .padStart(5, '0')
    .replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26))),
);

test(
  'a list of 100,000 secrets works',
  withServer({ args: ['--secrets', newFile('many.txt', manyWords.join('\n'))] }, async (server) => {
    for (const level of ['easy', 'evil']) {
      await server.say('ann', `play ${level}`);
      await server.say('ann', 'a');
      assert.ok(manyWords.includes((await server.say('ann', 'give up')).game.secret.toLowerCase()));
    }
  }),
);

test('secrets that cannot be used stop the start', async () => {
  for (const command of [['serve', '--listen', '127.0.0.1:0'], ['play']])
    for (const [path, cause] of [
      [newFile('none.txt', '# none\n'), /none.txt: it is empty/],
      [newFolder(), /Is a directory/],
    ]) {
      const { status, stderr } = await run([...command, '--secrets', path]);
      assert.equal(status, 1);
      assert.match(stderr, cause);
    }
});

test(
  'challenge codes differ, work in any case on any gateway, and are limited',
  withServer({}, async (server) => {
    const codes = new Set();
    for (let i = 0; i < 100; i++)
      codes.add(/^play (\w{12})$/m.exec((await server.say('ann', 'challenge otter')).reply)[1]);
    assert.equal(codes.size, 100);
    assert.match((await server.say('ann', 'challenge otter')).reply, /100 challenges open/);
    const msg = `PLAY ${[...codes][0].toLowerCase()}.`;
    assert.match(
      (await server.postForm('/imified', { userkey: 'bob', msg })).text,
      /^A challenge! It has 5 letters/,
    );
  }),
);

const play = (input, state = newFolder()) =>
  run(['play', ...oneWord, '--dictionary', newFile('words.txt', 'ox')], {
    input,
    env: { XDG_STATE_HOME: state },
  });

test('play runs both games through a pipe, with no colour', async () => {
  const { status, stdout } = await play(
    '3\nj\njukebox\ny\ngive up\n4\n2\n1\n2\nstats\nn\nunread\n',
  );
  assert.equal(status, 0);
  const steps = [
    '1  easy',
    '4  I guess yours',
    'My hard word',
    'J _ _',
    'You win!',
    'Another game?',
    'My hard word',
    'I win!',
    'Think of a word',
    'How about O?',
    'O X',
    'I win!',
    'played 2, won 1',
    'Goodbye!\n',
  ];
  const rest = steps.reduce((text, step) => {
    assert.ok(text.includes(step), `${step} in ${text}`);
    return text.slice(text.indexOf(step) + step.length);
  }, stdout);
  assert.equal(rest, '');
  assert.ok(!stdout.includes('\x1b'));
});

test('play takes a level, and has its menu in mid-game', async () => {
  const options = { input: 'z\nj\njackpot\nmenu\nboard\n', env: { XDG_STATE_HOME: newFolder() } };
  const { stdout } = await run(['play', 'hard', ...oneWord], options);
  assert.match(
    stdout,
    /^My hard word[^]*4 {2}I guess yours[^]*J _ _[^]*4 lives left. Missed: Z, JACKPOT/,
  );
  const misused = await run(['play', 'tough'], options);
  assert.equal(misused.status, 2);
  assert.match(misused.stderr, /unknown level 'tough'/);
});

test('play draws the gallows while the bot guesses', async () => {
  const { stdout } = await play('guess my word\n2\nno\n');
  assert.match(stdout, /\n \|\n=======\n_ _\nMissed: O\. .*12 lives left/);
});

test('play keeps its game under XDG_STATE_HOME', async () => {
  const state = join(newFolder(), 'new/state');
  await play('1\nk', state);
  assert.ok(existsSync(join(state, 'hangbot/play.db')));
  assert.match((await play('board\n', state)).stdout, /You have a game on[^]*_ _ K _ _ _ _/);
  assert.match(
    (await play('9\n4\n2\nexit\nunread', state)).stdout,
    /not on the menu[^]*counts as a loss. I count 2 letters[^]*How about .\?\s*Goodbye/,
  );
});

test('in play, a secret of EXIT wins rather than leaves', async () => {
  const { stdout } = await run(['play', '--secrets', newFile('list.txt', 'exit')], {
    input: '1\nexit\nexit\nunread',
    env: { XDG_STATE_HOME: newFolder() },
  });
  assert.match(stdout, /You win! The word was EXIT[^]*evil\n.*\s*Goodbye!\n$/);
});

test('play leaves cleanly on Ctrl-C', async () => {
  const { child, output, ended } = launch(program, ['play'], {
    env: { XDG_STATE_HOME: newFolder() },
  });
  await eventually(() => output.stdout.includes('Type a number'));
  const pressing = setInterval(() => child.kill('SIGINT'), 100);
  const { status, stdout } = await ended;
  clearInterval(pressing);
  assert.equal(status, 0);
  assert.match(stdout, /Goodbye!\n$/);
});
