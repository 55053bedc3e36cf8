// Under default settings nobody's work is lost, and nobody's name or secret is shown unasked.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sql, tinyDictionary } from '../stress/support.mjs';
import { callerOf, env } from './support/gateways.mjs';
import { eventually, newFolder, succeed, withServer } from './support/hangbot.mjs';

const small = { args: tinyDictionary };
const DAY = 86400;
const lobby = (name) => ({ room: 'lobby', name });

/** Sends each message in turn, and gives the last answer. */
async function chat(server, player, texts, fields) {
  let answer;
  for (const text of texts) answer = await server.say(player, text, fields);
  return answer;
}

const setList = async (server, ...words) =>
  (await server.say('teacher', `challenge\n${words.join('\n')}`)).code;

async function letDaysPass(server, days) {
  await server.stop();
  sql(
    server.db,
    `UPDATE conversations SET updated = updated - ${days * DAY}; UPDATE challenges SET expires = expires - ${days * DAY};
    INSERT INTO deliveries VALUES ('old', 'old', 0, '')`,
  );
  await server.start();
  await eventually(
    () => sql(server.db, "SELECT count(*) FROM deliveries WHERE id = 'old'") === '0',
  );
}

test(
  'a challenge, its results and a conversation last a year from their last use',
  withServer(small, async (server) => {
    await server.say('teacher', 'set level hard');
    const code = await setList(server, 'otter', 'heron');
    await chat(server, 'pupil', ['name Zoe', code, 'otter']);
    for (let year = 0; year < 2; year++) {
      await letDaysPass(server, 364);
      assert.match((await server.say('teacher', `results ${code}`)).reply, /1\. Zoe: 1 of 2 done/);
    }
    assert.match((await server.say('teacher', 'settings')).reply, /level hard/);
    await letDaysPass(server, 366);
    assert.match((await server.say('teacher', `results ${code}`)).reply, /^No challenge/);
    assert.match((await server.say('teacher', 'settings')).reply, /level moderate/);
  }),
);

test(
  "the page's cookie is renewed for a year at each visit",
  withServer(small, async (server) => {
    const Cookie = `hangbot=${'ab'.repeat(16)}`;
    const [renewed] = (await server.get('/api/game', { Cookie })).headers['set-cookie'];
    assert.ok(renewed.startsWith(`${Cookie}; Path=/; Max-Age=${365 * DAY};`), renewed);
  }),
);

test(
  "a year's weekly lists can all be open, and all be listed",
  withServer(small, async (server) => {
    const codes = [];
    for (let week = 0; week < 45; week++) codes.push(await setList(server, 'otter', 'heron'));
    let listed = '';
    for (let next = 'challenges'; next;) {
      const { reply } = await server.say('teacher', next);
      listed += reply;
      next = /For more, send "(.*?)"/.exec(reply)?.[1];
    }
    assert.deepEqual(listed.match(/\w{12}(?= has)/g).sort(), codes.sort());
  }),
);

test(
  '"forget me" asks first if it would take the results of others, and only then',
  withServer(small, async (server) => {
    await setList(server, 'stoat');
    assert.match((await server.say('teacher', 'forget me')).reply, /^Done/);
    const code = await setList(server, 'otter');
    for (const pupil of ['a', 'b', 'c']) await chat(server, pupil, [code, 'otter']);
    for (const text of ['forget everything', 'no', 'forget me', 'forget me']) {
      const { reply } = await server.say('teacher', text);
      if (text !== 'no') assert.match(reply, /3 results of other people's/);
      assert.match((await server.say('a', 'results')).reply, /^3 players/);
    }
    assert.match((await server.say('teacher', 'yes', { message_id: 7 })).reply, /^Done/);
    assert.match((await server.say('a', 'results')).reply, /^No challenge/);
    const { game } = await server.say('teacher', 'hangman 5');
    await server.say('teacher', '/ask to give up');
    assert.deepEqual((await server.say('teacher', 'yes', { message_id: 7 })).game, game);
  }),
);

for (const where of [{}, lobby('Ann')])
  test(
    `a room's game plays on when its starter is forgotten ${where.room ? 'there' : 'elsewhere'}`,
    withServer(small, async (server) => {
      const code = await setList(server, 'otter');
      await server.say('annabel', `play ${code}`, lobby('Ann'));
      const { game } = await chat(server, 'bob', ['z', 't'], lobby('Bob'));
      await server.say('annabel', 'forget me', where);
      assert.doesNotMatch(sql(server.db, '.dump'), /annabel|Ann/);
      assert.deepEqual((await server.say('bob', `play ${code}`, lobby('Bob'))).game, game);
      assert.match((await server.say('bob', 'guess otter', lobby('Bob'))).reply, /You win!/);

      await server.say('annabel', 'hangman 3', lobby('Ann'));
      await server.say('annabel', 'forget me', where);
      assert.equal((await server.say('bob', '/no', lobby('Bob'))).game.lives, 12);
    }),
  );

test(
  'a failed try stays as a nameless row, and there is no second first try',
  withServer(small, async (server) => {
    const code = await setList(server, 'otter', 'heron');
    await chat(server, 'cheater', ['name Cleo', code, 'give up', 'next', 'z', 'forget me']);
    assert.doesNotMatch(sql(server.db, '.dump'), /cheater|Cleo/);
    const { game } = await chat(server, 'cheater', ['name Cleo', code]);
    assert.equal(game.challenge.place, 2);
    await chat(server, 'cheater', ['heron', code, 'otter', 'forget me']);
    const { results } = await server.say('teacher', 'results');
    assert.deepEqual(
      results.standings.map(({ name, words }) => [name, words]),
      [[null, [-1, 1]]],
    );
  }),
);

for (const [how, texts] of Object.entries({
  'its results': (code) => ['play', `/results ${code}`],
  'its meaning': () => ['/define'],
  'the JSON beside any reply': () => ['/board'],
}))
  test(
    `whoever learns a room's secret from ${how} has no first try at it`,
    withServer(small, async (server) => {
      const code = await setList(server, 'otter', 'heron');
      await chat(server, 'ann', [`play ${code}`, 'give up'], lobby('Ann'));
      for (const text of texts(code))
        await server.say(text === 'play' ? 'ann' : 'bob', text, lobby('Bob'));
      assert.equal((await server.say('bob', code)).game.challenge.place, 2);
      assert.deepEqual((await chat(server, 'bob', ['heron', 'results'])).results.own.words, [
        null,
        0,
      ]);
    }),
  );

test(
  'each of 300 pupils is in the results once, though they change places between pages',
  withServer(small, async (server) => {
    const code = await setList(server, 'otter', 'heron', 'stoat');
    const pupils = Array.from({ length: 300 }, (_, index) => `P${index}`);
    await Promise.all(
      pupils.map((name) => chat(server, name, [code, 'otter', 'next'], { name: `${name}j` })),
    );
    const byJson = ({ results }) => results.standings.map(({ name }) => name);
    const byText = ({ reply }) => reply.match(/P\d+j/g) ?? [];
    for (const [namesIn, movers] of [
      [byJson, pupils.slice(0, 100)],
      [byText, pupils.slice(100)],
    ]) {
      const names = [];
      while (names.length < pupils.length) {
        names.push(...namesIn(await server.say('teacher', `results ${code} ${names.length + 1}`)));
        await server.say(movers.pop(), 'heron');
        await server.say(movers.shift(), 'give up');
        await server.say('P150', `results ${code}`);
      }
      assert.deepEqual(names.sort(), pupils.map((name) => `${name}j`).sort());
    }
  }),
);

test(
  "a webhook's button moves once if it is sent with its turn",
  withServer(small, async (server) => {
    const { buttons, turn } = await server.say('ann', 'hangman 3', { message_id: 'first' });
    const no = buttons.find(({ label }) => label === 'No.');
    assert.equal(no.turn, turn);
    const first = await server.say('ann', no.command, { turn });
    assert.deepEqual(await server.say('ann', no.command, { turn }), first);
    for (const late of [{ turn }, { turn, message_id: 'another' }]) {
      const { reply, game } = await server.say('ann', '/1', late);
      assert.match(reply, /^The game had moved on/);
      assert.equal(game.lives, 12);
    }
    assert.equal((await server.say('ann', 'hangman 3', { message_id: 'first' })).game.lives, 12);
    const refusal = await server.postForm('/webhook', { userkey: 'ann', msg: 'no', turn: 'x' });
    assert.deepEqual(
      [refusal.status, refusal.text],
      [400, 'The field "turn" must be a whole number.\n'],
    );
  }),
);

test(
  "the daily word's results name nobody else, but a room sees its own",
  withServer(small, async (server) => {
    const { game } = await chat(server, 'zoe', ['name Zoe', 'daily', 'give up']);
    const wrong = [...'ZQXJKVW'].filter((letter) => !game.secret.includes(letter));
    for (const [name, misses] of Object.entries({ Ann: 0, Bob: 1, Cy: 1, Di: 2 }))
      await chat(
        server,
        name.toLowerCase(),
        ['daily', ...wrong.slice(0, misses), `guess ${game.secret}`],
        { name },
      );
    for (const text of ['results daily', 'results daily 2']) {
      const answer = await server.say('stranger', text);
      assert.doesNotMatch(JSON.stringify(answer), new RegExp(`Zoe|Ann|Bob|Cy|Di|${game.secret}`));
      assert.deepEqual(answer.results.others, { players: 5, solved: 4, median_misses: 1 });
    }
    assert.match(
      (await server.say('cy', 'results')).reply,
      /^5 players so far:\nYou: solved, 1 miss\.\nYour rank: 2\.\nOf the others, 3 of 4 solved it\. Their usual number of misses was 1\./,
    );
    const { reply } = await chat(
      server,
      'ann',
      ['/set name Otters', 'daily', 'give up', '/results daily'],
      lobby('Ann'),
    );
    assert.match(reply, /^1 player so far:\n1\. Otters: not solved/);
  }),
);

test(
  "in a room, a name is its sender's own, and every name is forgotten with its giver",
  withServer(small, async (server) => {
    const code = await setList(server, 'otter');
    await chat(server, 'bob', [code, 'otter']);
    await chat(server, 'ann', ['/set name Otters', `play ${code}`, 'give up'], lobby('Ann'));
    await server.say('bob', '/name Xavier', lobby('Bob'));
    assert.match((await server.say('teacher', 'results')).reply, /1\. Xavier: .*\n2\. Otters: /);
    for (const player of ['ann', 'bob']) await server.say(player, 'forget me');
    assert.doesNotMatch(sql(server.db, '.dump'), /Xavier|Otters/);
  }),
);

test(
  "a name is in nobody else's stored reply, and a repeat still moves nothing",
  withServer(small, async (server) => {
    const code = await setList(server, 'otter');
    await chat(server, 'ann', [code, 'otter'], { name: 'Bella' });
    await chat(
      server,
      'ann',
      [`play ${code}`, 'give up', 'play', 'e', 'hangman 3'],
      lobby('Bella'),
    );
    for (const text of [`/results ${code}`, '/top', '/give up', '/1'])
      assert.match(
        (await server.say('bob', text, { ...lobby('Bob'), message_id: text })).reply,
        /Bella/,
      );
    await server.say('ann', 'forget me');
    assert.doesNotMatch(sql(server.db, '.dump'), /Bella/);
    const { reply, game } = await server.say('bob', '/1', { ...lobby('Bob'), message_id: '/1' });
    assert.match(reply, /^I've answered that message already/);
    assert.equal(game.board, '___');
  }),
);

test(
  'a backup holds no trace of 500 forgotten players among 2,000',
  withServer(small, async (server) => {
    const keyOf = (index) => `${(index * 7919) % 2000}-${index % 4 ? 'kept' : 'gone'}`;
    const all = Array.from({ length: 2000 }, (_, index) => keyOf(index));
    for (const [text, keys] of [
      ['play', all],
      ['forget me', all.filter((key) => key.endsWith('gone'))],
    ])
      for (let at = 0; at < keys.length; at += 100)
        await Promise.all(
          keys.slice(at, at + 100).map((key) => server.say(key, text, { message_id: text })),
        );
    const copy = join(newFolder(), 'copy.db');
    await succeed(['backup', '--db', server.db, copy]);
    assert.deepEqual(
      ['-kept', '-gone'].map((mark) => readFileSync(copy).includes(mark)),
      [true, false],
    );
  }),
);

for (const app of ['slack', 'mattermost', 'discord'])
  test(
    `on ${app}, a command is answered in public only if every word was understood`,
    withServer({ ...small, env }, async (server) => {
      const say = (text) => callerOf(server, app).say(text, { room: 'lobby' });
      for (const start of ['rules', 'play', 'hangman 4']) {
        for (const text of [
          'set challenge zebra',
          'challange zebra',
          'new challenge zebra',
          'set level zebra',
          'results zebra',
          'remove zebra',
          'fix zebra',
          'my word is zebra',
        ]) {
          if (start === 'play' && text.startsWith('my')) continue;
          assert.equal((await say(start)).isPrivate, false, start);
          assert.ok((await say(text)).isPrivate, `${start}, ${text}`);
        }
      }
    }),
  );

test(
  "whoever starts or looks at a room's word has a first try at it only there",
  withServer(small, async (server) => {
    const code = await setList(server, 'otter', 'heron');
    await server.say('dee', code);
    await server.say('ann', `play ${code}`, lobby('Ann'));
    for (const player of ['bob', 'cy', 'dee']) await server.say(player, '/board', lobby(player));
    for (const player of ['ann', 'bob'])
      assert.equal((await server.say(player, code)).game.challenge.place, 2);
    assert.match((await server.say('dee', 'otter')).reply, /only practice/);
    assert.doesNotMatch((await server.say('cy', 'guess otter', lobby('Cy'))).reply, /practice/);
    assert.match((await server.say('teacher', 'forget me')).reply, /3 results of other/);
  }),
);
