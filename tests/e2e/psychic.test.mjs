import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, newFile, playedWords, succeed, withServer } from './support/hangbot.mjs';
import { answerHonestly, asPlayer, questionIn, showing } from './support/player.mjs';

const OFFER = /send "be smarter"/;

const letters = [...'abcdefghijklmnopqrstuvwxyz'];
const alike = letters.flatMap((first) => letters.map((last) => `${first}o${last}`));

test(
  'it is offered after its first loss, and not to someone who has found it',
  withServer({}, async (server) => {
    const ann = asPlayer(server, 'ann');
    assert.doesNotMatch((await answerHonestly(ann, 'otter')).reply, OFFER);
    assert.match((await answerHonestly(ann, 'jazz')).reply, OFFER);
    await server.crashAndRestart();
    assert.doesNotMatch((await answerHonestly(ann, 'jazz')).reply, OFFER);
    const bob = asPlayer(server, 'bob');
    await bob('psychic');
    await bob('classic');
    assert.doesNotMatch((await answerHonestly(bob, 'jazz')).reply, OFFER);
  }),
);

test(
  'the rematch is against it, and one loss makes one offer',
  withServer({}, async (server) => {
    const send = asPlayer(server, 'ann');
    assert.match((await answerHonestly(send, 'mom')).reply, /You win!/);
    assert.doesNotMatch(await send('mom'), /rematch/);
    await answerHonestly(send, 'mom');
    assert.match(await send('mom'), /as the psychic I'd have got it/);
    await server.crashAndRestart();
    const rematch = await server.say('ann', 'rematch');
    assert.equal(rematch.game.strategy, 'psychic');
    let { reply } = rematch;
    for (let asked = ''; questionIn(reply);)
      reply = await send(showing('mom', (asked += questionIn(reply))).toUpperCase());
    assert.match(reply, /I win!/);
  }),
);

test(
  'no reading is given while hundreds of words are as likely',
  withServer(
    { args: ['--alphabet', 'fr', '--dictionary', newFile('many.txt', alike.join('\n'))] },
    async (server) => {
      const send = asPlayer(server, 'ann');
      await send('psychic');
      await send('hangman 3');
      assert.match(await send('why'), /No word stands out yet/);
    },
  ),
);

test(
  'its figures wait until they are asked for',
  withServer({ args: ['--dictionary', newFile('few.txt', 'cat\ndog')] }, async (server) => {
    const send = asPlayer(server, 'ann');
    await send('expert');
    await eventually(async () => /%/.test(await send('odds')));
    const figures = async () => JSON.parse((await server.get('/api/winrate')).text);
    const first = await figures();
    assert.deepEqual([first.ready, first.pending], [true, ['psychic']]);
    await eventually(async () => (await figures()).pending.length === 0);
    assert.equal((await figures()).results.at(-1).won, 2);
  }),
);

test(
  'the odds in mid-game are what playing on gives, also after a change of strategy',
  withServer({}, async (server) => {
    const send = asPlayer(server, 'ann');
    await send('hangman 4');
    await eventually(async () => /still fit/.test(await send('odds')));
    /** Changes strategy at `stop.turn`, and notes the odds there. Gives whether the bot won. */
    async function playUntil(send, word, stop, strategy) {
      await send('classic');
      let reply = await send(`hangman: ${showing(word, '')}`);
      let asked = '';
      for (let turn = 0; questionIn(reply); turn++) {
        if (turn === stop.turn) {
          await send(strategy);
          stop.odds = await send('odds');
          stop.asked = asked;
          reply = stop.odds;
        }
        asked += questionIn(reply);
        reply = await send(showing(word, asked).toUpperCase());
      }
      return reply.includes('I win!');
    }
    for (const [word, turn, strategy] of [
      ['jazz', 11, 'expert'],
      ['fuzz', 12, 'psychic'],
      ['hill', 9, 'greedy'],
    ]) {
      const stop = { turn };
      await playUntil(send, word, stop, strategy);
      const missed = [...stop.asked].filter((letter) => !word.includes(letter)).join('');
      const listed = await succeed(['solve', '--all', showing(word, stop.asked), missed]);
      const fitting = listed.split('\n').filter((line) => /^[a-z]+$/.test(line));
      const hidden = listed.split('(a blocked word)').length - 1;
      let won = 0;
      for (const each of fitting) won += await playUntil(send, each, { turn }, strategy);
      assert.match(stop.odds, /still fit/);
      const [, words, claimed] = /Of the (\d+) words? that still fits?, I win (\d+)/.exec(
        stop.odds,
      );
      assert.equal(Number(words), fitting.length + hidden);
      assert.ok(claimed >= won && claimed <= won + hidden, `${word}: ${stop.odds}, but ${won}`);
    }
  }),
);

test(
  "a phrase's odds come from its position",
  withServer({}, async (server) => {
    const send = asPlayer(server, 'ann');
    await send('hangman 4 4');
    await eventually(async () => /%/.test(await send('odds')));
    assert.match(await send('why'), /^Word 1 may be /);
    assert.doesNotMatch(await send('odds'), /still fit/);
    const phrase = "don't give up";
    let odds;
    async function beforeAnswer() {
      odds = await send('odds');
    }
    const { reply } = await answerHonestly(send, phrase, { beforeAnswer });
    assert.match(reply, /I win!/);
    assert.match(odds, /still fits?, I win [1-9]/);
  }),
);

test('solve gives its readings, and shows no blocked word', async () => {
  const cake = await succeed(['solve', '--strategy', 'psychic', 'piece of ca_e']);
  assert.match(cake, /^Next guess: K\nWord 3: CAKE \d+%/);
  const rude = await succeed(['solve', '--strategy', 'psychic', '_uck']);
  assert.match(rude, /LUCK/);
  assert.match(rude, /\(a blocked word\)/);
  assert.doesNotMatch(rude, /fuck/i);
});

test(
  'why and the page give its readings, but never a blocked one',
  withServer({ args: ['--strategy', 'psychic'] }, async (server) => {
    const visit = await server.get('/api/game');
    const headers = { Cookie: visit.headers['set-cookie'][0].split(';')[0] };
    let state;
    async function send(message) {
      state = JSON.parse((await server.postJson('/api/message', { text: message }, headers)).text);
      return state.reply;
    }
    const shown = [];
    async function beforeAnswer() {
      shown.push(await send('why'), JSON.stringify(state.thinking));
      assert.ok(state.thinking.readings.length > 0);
    }
    await answerHonestly(send, 'oh fucking hell', { beforeAnswer });
    assert.match(shown.join('\n'), /Word 3 may be .*HELL \d+%/);
    assert.doesNotMatch(shown.join('\n'), /fucking/i);
  }),
);

test('it wins everyday picks that the expert loses', async () => {
  const games = await playedWords(['--words', newFile('picks.txt', 'mom\npajamas\npikachu')]);
  const winners = new Set(games.filter(({ won }) => won).map(({ strategy }) => strategy));
  assert.ok(!winners.has('expert'));
  assert.equal(games.filter(({ strategy, won }) => strategy === 'psychic' && won).length, 3);
});
