import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  launch,
  newFile,
  newFolder,
  playedWords,
  root,
  run,
  seeded,
  succeed,
  withServer,
} from './support/hangbot.mjs';
import { answerHonestly, asPlayer, showing } from './support/player.mjs';

const dictionary = readFileSync(join(root, 'data/solver/british-english.txt'));

function sampleFile(count, seed) {
  const lines = dictionary.toString().trimEnd().split('\n');
  const draw = seeded(seed);
  const words = Array.from({ length: count }, () => lines[draw(lines.length)]);
  return newFile('sample.txt', [...words, 'jazz', 'zzyzx', 'ice cream'].join('\n'));
}

test("the dictionary is Debian's, byte for byte", () => {
  const digest = createHash('sha256').update(dictionary).digest('hex');
  assert.equal(digest, '7424d6682301dc86f73b0a5c8c53f0ba4c9f0a41fb2d1cb7e5fe7f8a04f15fb0');
});

test(
  'many players at once are each asked the letters of winrate --csv',
  withServer({}, async (server) => {
    const games = await playedWords(['--words', sampleFile(50, 1)]);
    assert.ok(games.length > 100);
    await Promise.all(
      games.map(async ({ word, strategy, won, guesses }, index) => {
        const send = asPlayer(server, `player ${index}`);
        await send(strategy);
        const { asked, reply } = await answerHonestly(send, word);
        assert.equal(asked, guesses, `${word} by ${strategy}`);
        assert.ok(reply.includes(won ? 'I win!' : 'You win!'));
      }),
    );
  }),
);

test(
  'the expert and psychic ask the same letters after an undo, a fix and a restart',
  withServer({}, async (server) => {
    const words = newFile('words.txt', 'jazz\nfox\nhugh\nzzyzx\nthe quokka');
    const games = await playedWords(['--words', words]);
    for (const { word, strategy, guesses } of games) {
      if (!['expert', 'psychic'].includes(strategy)) continue;
      const send = asPlayer(server, word);
      await send(strategy);
      async function beforeAnswer(asked) {
        if (asked.length === 3 && word === 'jazz') await server.crashAndRestart();
        await send('no');
        await send('undo');
        await send(`fix ${showing(word, asked)}_`);
        await send(`fix ${showing(word, asked)}`);
      }
      assert.equal((await answerHonestly(send, word, { beforeAnswer })).asked, guesses, word);
    }
  }),
);

test(
  'messages of one player at once are all played',
  withServer({}, async (server) => {
    await server.say('ann', 'hangman 5');
    const answers = await Promise.all(Array.from({ length: 8 }, () => server.say('ann', 'no')));
    assert.deepEqual(
      answers.map(({ game }) => game.lives).sort((a, b) => a - b),
      [5, 6, 7, 8, 9, 10, 11, 12],
    );
  }),
);

for (const signal of ['SIGTERM', 'SIGINT'])
  test(
    `${signal} answers every message that it lets move`,
    withServer({}, async (server) => {
      const players = Array.from({ length: 100 }, (_, index) => `player ${index}`);
      const sent = players.map((userkey) =>
        server.postForm('/webhook', { userkey, msg: '5' }).then(
          ({ status }) => status === 200,
          () => false,
        ),
      );
      await Promise.race(sent);
      await server.stop(signal);
      const answered = await Promise.all(sent);
      await server.start();
      const started = await Promise.all(
        players.map(async (player) => (await server.say(player, 'board')).game !== null),
      );
      assert.deepEqual(started, answered);
    }),
  );

test(
  'a client that drips bytes is cut off, and holds nobody up',
  withServer({}, async (server) => {
    const socket = connect(new URL(server.url).port, '127.0.0.1')
      .on('error', () => {})
      .resume();
    socket.write('POST /webhook HTTP/1.1\r\nX-Slow: ');
    const drip = setInterval(() => socket.write('x'), 200);
    assert.ok((await server.say('ann', '5')).game);
    await new Promise((resolve) => socket.on('close', resolve));
    clearInterval(drip);
  }),
);

test(
  'options come from the environment, and flags override them',
  withServer(
    {
      env: {
        HANGBOT_STRATEGY: 'greedy',
        HANGBOT_LISTEN: 'nonsense',
        HANGBOT_DICTIONARY: newFile('w', 'zoo'),
      },
    },
    async (server) => {
      const { game } = await server.say('ann', '3');
      assert.deepEqual([game.strategy, game.question], ['greedy', 'O']);
    },
  ),
);

test(
  'a start that cannot work says why',
  withServer({}, async (server) => {
    const text = newFile('notes.db', 'These are my notes, and no database.\n'.repeat(9));
    const cases = [
      [['--listen', new URL(server.url).host], 1, /cannot listen on .*Address already in use/],
      [['--db', server.db], 1, /another hangbot is writing/],
      [['--db', join(newFolder(), 'missing/x.db')], 1, /missing\/x.db: No such file/],
      [['--db', newFolder()], 1, /Is a directory/],
      [['--db', text], 1, /notes.db: file is not a database/],
      [['--dictionary', 'nowhere.txt'], 1, /nowhere.txt: No such file/],
      [['--listen', '8080'], 2, /HOST:PORT/],
      [['--listen', 'localhost:65536'], 2, /HOST:PORT/],
      [['--strategy', 'lucky'], 2, /choose from classic, greedy/],
      [['--max-batch', '0'], 2, /--max-batch must be/],
      [['--colour'], 2, /unknown option --colour/],
    ];
    for (const [args, status, cause] of cases) {
      const result = await run(['serve', '--listen', '127.0.0.1:0', ...args]);
      assert.deepEqual([result.status, result.stdout], [status, ''], args.join(' '));
      assert.match(result.stderr, cause);
    }
    assert.match(readFileSync(text, 'utf8'), /^(These are my notes, and no database.\n){9}$/);
  }),
);

test(
  "an operator's responses are used, and their edits survive",
  withServer({}, async (server) => {
    const responses = (...args) => run(['responses', '--db', server.db, ...args]);
    const hits = await succeed(['responses', '--db', server.db, 'list', 'hit']);
    assert.match(hits, /^\d+\thit\tGreat!\n\d+\thit\tHmm. Difficult.\n/);
    assert.match((await responses('add', 'hit', 'Tally-ho!')).stderr, /another hangbot is writing/);
    await server.stop();

    assert.equal((await responses('add', 'hit', 'Tally-ho!')).status, 0);
    for (const id of hits.match(/^\d+/gm)) assert.equal((await responses('remove', id)).status, 0);
    assert.equal((await responses('remove', '9999')).status, 1);
    for (const wrong of [
      ['hit', 'How about Z?'],
      ['hit', 'a\nb'],
      ['shrug', 'Oh.'],
    ])
      assert.equal((await responses('add', ...wrong)).status, 2);

    await server.start();
    await server.say('ann', '5');
    assert.match((await server.say('ann', '____e')).reply, /^Tally-ho! How about/);
    assert.match((await responses('list', 'hit')).stdout, /^\d+\thit\tTally-ho!\n$/);
  }),
);

test(
  'scripts/chat plays through curl',
  withServer({ env: { HANGBOT_WEBHOOK_TOKEN: 'sesame' } }, async (server) => {
    const { child, ended } = launch(join(root, 'scripts/chat'), [server.url], { env: server.env });
    child.stdin.end('hangman: _____\n1 & 2\n');
    await once(child, 'close');
    assert.match((await ended).stdout, /How about E\?\nE E _ _ _\n/);
  }),
);
