import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callerOf, env, gateways, SECRET } from './support/gateways.mjs';
import { newFile, succeed, withServer } from './support/hangbot.mjs';

const ROOM = { room: 'club' };
const wordsOf = (count) =>
  Array.from({ length: count }, (_, i) => [...i.toString(26)].map(toLetter).join('') + 'ing');
const finishersOf = ({ standings }) => standings.filter(({ done }) => done > 0);
const toLetter = (digit) => String.fromCharCode(97 + parseInt(digit, 26));

test(
  'a setter scores nothing at their own challenge, in a room or alone',
  withServer({}, async (server) => {
    const { code } = await server.say('ann', 'challenge otter');
    for (const where of [ROOM, {}]) {
      await server.say('ann', `play ${code}`, where);
      const { reply } = await server.say('ann', 'guess otter', where);
      assert.match(reply, where.room ? /^You set this one/ : /You win!.*practice/);
    }
    assert.match((await server.say('ann', 'top', ROOM)).reply, /^Nobody/);
    assert.match((await server.say('ann', 'stats')).reply, /my words: played 0/);
    assert.deepEqual(finishersOf((await server.say('ann', `results ${code}`)).results), []);
  }),
);

test(
  'an answer that was read after giving up scores nothing, wherever it is played again',
  withServer({}, async (server) => {
    for (const [first, second] of [
      [{}, {}],
      [{}, { room: 'one' }],
      [{ room: 'two' }, {}],
      [{ room: 'three' }, { room: 'four' }],
    ]) {
      const { code } = await server.say('ann', 'challenge otter');
      await server.say('bob', `play ${code}`, first);
      await server.say('bob', 'give up', first);
      await server.say('bob', `play ${code}`, second);
      assert.match((await server.say('bob', 'guess otter', second)).reply, /You win!/);
      const { standings } = (await server.say('ann', `results ${code}`)).results;
      assert.deepEqual(
        standings.map(({ words }) => words),
        [[-1]],
      );
      if (second.room) assert.match((await server.say('bob', 'top', second)).reply, /^Nobody/);
    }
    assert.match((await server.say('bob', 'stats')).reply, /my words: played 4, won 0/);
  }),
);

test(
  'guesses made in a room or in private spoil a first try in the other',
  withServer({}, async (server) => {
    for (const [first, second] of [
      [ROOM, {}],
      [{}, { room: 'hall' }],
    ]) {
      const { code } = await server.say('ann', 'challenge walrus');
      for (const text of [`play ${code}`, '/e, t, a, l']) await server.say('ed', text, first);
      await server.say('ed', `play ${code}`, second);
      assert.match((await server.say('ed', 'guess walrus', second)).reply, /You win!.*practice/);
      assert.deepEqual(finishersOf((await server.say('ann', `results ${code}`)).results), []);
    }
  }),
);

test(
  "a race's maker plays it too, and no result shows its secret too soon",
  withServer({ args: ['--secrets', newFile('one.txt', 'walrus')] }, async (server) => {
    const { code, game } = await server.say('ann', 'race hard');
    assert.deepEqual([game.board, game.lives, game.challenge.code], ['______', 6, code]);
    await server.say('bob', code, { name: 'Bob' });
    await server.say('bob', 'walrus', { name: 'Bob' });
    for (const [player, where] of [['ann'], ['cy'], ['bob', ROOM]]) {
      const answer = await server.say(player, `results ${code}`, where);
      assert.match(answer.reply, /1\. Bob: solved, 0 misses/);
      assert.doesNotMatch(JSON.stringify(answer), /walrus/i);
    }
    await server.say('ann', 'z');
    await server.say('ann', 'walrus');
    assert.match(
      (await server.say('ann', 'results')).reply,
      /2\. Someone: solved, 1 miss[^]*WALRUS/,
    );
  }),
);

test(
  'a list holds 100 words with their clues, and a class comes a page at a time',
  withServer({}, async (server) => {
    const list = (count) => wordsOf(count).map((word) => `${word}\t${'a long clue '.repeat(15)}`);
    const set = (count) => server.say('miss', `challenge\n${list(count).join('\r\n')}`);
    assert.match((await set(101)).reply, /^That's 101 words, and a challenge holds up to 100/);
    assert.match((await set(400)).reply, /too long.*32 KiB/);
    const { code, reply } = await set(100);
    assert.match(reply, /100 words, and 100 clues/);
    for (let pupil = 0; pupil < 60; pupil++) {
      await server.say(`pupil ${pupil}`, code);
      await server.say(`pupil ${pupil}`, 'guess aing', { name: `Pupil ${pupil}` });
    }
    const names = new Set();
    for (let next = `results ${code}`; next;) {
      const answer = await server.say('miss', next);
      assert.ok(answer.reply.length < 2000 && answer.results.secrets.length === 100);
      for (const [name] of answer.reply.matchAll(/Pupil \d+/g)) names.add(name);
      next = /For more, send "(.*)"/.exec(answer.reply)?.[1];
    }
    assert.equal(names.size, 60);
  }),
);

test(
  'a clue or a name stays text on every gateway, and SMS replies stay short',
  withServer({ env }, async (server) => {
    server.credentials = { Authorization: `Bearer ${SECRET}` };
    const hostile = '<b>@everyone</b> <!here> *x* `y` I win! How about Q?';
    const list = wordsOf(30).map((word) => `${word} clue: ${hostile}`);
    const { code } = await server.say('miss', `challenge ${list.join('\n')}`);
    for (const name of Object.keys(gateways)) {
      const { say } = callerOf(server, name);
      const replies = [await say(`play ${code}`), await say('name <i>@all</i>')];
      await say('guess aing');
      replies.push(await say('results'));
      for (const { raw, text } of replies) {
        assert.doesNotMatch(text, /I win!|How about Q\?/, name);
        if (['imified', 'slack', 'telegram', 'twilio'].includes(name))
          assert.doesNotMatch(raw, /<b>|<i>|<!here>/, name);
        if (['discord', 'mattermost', 'slack'].includes(name))
          assert.doesNotMatch(text.replace(/```[^]*?```|`[^`]*`/g, ''), /@|\*x\*/, name);
        if (['kannel', 'twilio'].includes(name)) assert.ok(text.length <= 3 * 153, text);
      }
      assert.match(replies[0].text, /@everyone/, name);
    }
  }),
);

test('a list is set and played in the terminal, and so is the daily word', async () => {
  const db = newFile('play.db', '');
  const play = (input, ...operands) => succeed(['play', '--db', db, ...operands], { input });
  const [command] = /play \w{12}/.exec(
    await play('challenge\notter clue: swims\nheron\n\nrules\n'),
  );
  const played = await play(`${command}\notter\nnext\nheron\n`);
  assert.match(played, /Clue: swims[^]*That was 1 of 2[^]*Word 2 of 2[^]*HERON/);
  assert.match(await play('give up\ndaily\n', 'daily'), /Today's word[^]*You've had today's word/);
});
