import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newFolder, withServer } from './support/hangbot.mjs';

const LIST = 'badger: digs a sett\nherron: a grey bird\notter: swims';
const set = async (server) => (await server.say('ann', `challenge\n${LIST}`)).challenge;
const textOf = async (server, code) => (await server.say('ann', `edit ${code}`)).challenge.text;
const resultsOf = async (server, code) => (await server.say('ann', `results ${code}`)).results;

async function play(server, player, code, words) {
  for (const word of words)
    for (const text of [`play ${code}`, 'z', `guess ${word}`]) await server.say(player, text);
}

test(
  'a list that is sent back as it was given stays the same',
  withServer({}, async (server) => {
    for (const list of [
      LIST,
      'otter clue: swims',
      'otter',
      'otter\nsea lion',
      'otter: swims\nvole\nmole',
    ]) {
      const { code } = await server.say('ann', `challenge\n${list}`);
      assert.equal((await textOf(server, code)).toLowerCase(), `${list}\n`);
      const { reply } = await server.say('ann', `edit ${code}\n${await textOf(server, code)}`);
      assert.match(reply, /under the same code/);
      assert.equal((await textOf(server, code)).toLowerCase(), `${list}\n`);
    }
  }),
);

test(
  'an edit never changes the meaning of a mark',
  withServer({}, async (server) => {
    const { code } = await set(server);
    await play(server, 'bob', code, ['badger', 'herron']);
    const before = await resultsOf(server, code);
    for (const list of [
      'herron\nbadger\notter',
      'badger\notter',
      'badger\nstoat\notter',
      'badger',
    ]) {
      const { reply } = await server.say('ann', `edit ${code}\n${list}`);
      assert.doesNotMatch(reply, /under the same code/);
      assert.deepEqual(await resultsOf(server, code), before);
    }
    const totals = async () => {
      const [{ solved, misses }] = (await resultsOf(server, code)).standings;
      return [solved, misses];
    };
    await server.say('ann', `edit ${code}\nbadger\nherron\nvole\nmole`);
    assert.deepEqual(await totals(), [2, 2]);
    const { reply } = await server.say('ann', `edit ${code}\nbadger\nheron\nvole\nmole`);
    assert.match(reply, /cleared the marks for 1 mended word/);
    assert.deepEqual(await totals(), [1, 1]);
    await play(server, 'bob', code, ['heron']);
    assert.deepEqual(await totals(), [2, 2]);
  }),
);

test(
  'a closed challenge keeps its results and takes no new tries, and its copy starts afresh',
  withServer({}, async (server) => {
    const { code, title } = await set(server);
    await play(server, 'bob', code, ['badger']);
    assert.ok((await server.say('ann', `close ${code}`)).reply.includes(title));
    const refused = await server.say('cat', `play ${code}`);
    assert.match(refused.reply, /is closed/);
    assert.doesNotMatch(refused.reply, /badger/i);
    assert.equal(refused.game, null);
    const copy = (await server.say('ann', `copy ${code} Class 4b`)).challenge;
    assert.equal(copy.title, 'Class 4b');
    assert.ok((await server.say('ann', 'challenges')).reply.includes(`Class 4b (${copy.code})`));
    assert.equal(await textOf(server, copy.code), await textOf(server, code));
    assert.equal((await resultsOf(server, code)).players, 1);
    assert.equal((await resultsOf(server, copy.code)).players, 0);
    assert.equal((await server.say('cat', copy.code)).game.state, 'playing');
    await server.say('ann', `reopen ${code}`);
    assert.equal((await server.say('dan', code)).game.state, 'playing');
  }),
);

test(
  'only the setter and whoever has the current key can manage a challenge',
  withServer({}, async (server) => {
    const { code, key } = await set(server);
    const isShutOut = async (player) => {
      for (const verb of ['edit', 'copy', 'close', 'reopen', 'link'])
        assert.match((await server.say(player, `${verb} ${code}`)).reply, /^Only whoever/);
    };
    for (const wrong of [code, code.repeat(3), key.slice(0, -1)])
      assert.match((await server.say('bob', `manage ${wrong}`)).reply, /opens no challenge/);
    await isShutOut('bob');
    await server.say('bob', `manage https://example.org/#manage=${key}`);
    assert.match((await server.say('bob', `edit ${code}`)).challenge.text, /badger/);
    assert.equal((await server.say('bob', 'challenges')).challenges[0].code, code);
    const fresh = (await server.say('ann', `link ${code}`)).challenge.key;
    await server.say('bob', `manage ${key}`);
    await isShutOut('bob');
    assert.equal((await server.say('bob', `/manage ${fresh}`)).challenge.code, code);
    await server.say('bob', 'forget me');
    await isShutOut('bob');
    for (const verb of ['edit', 'link'])
      assert.match((await server.say('ann', `${verb} ${code}`, { room: 'club' })).reply, /private/);
  }),
);

const folder = newFolder();
test(
  'a key is in neither the database nor the log',
  withServer({ db: join(folder, 'keys.db') }, async (server) => {
    const first = (await server.say('ann', 'challenge otter', { message_id: '1' })).challenge;
    const second = (await server.say('ann', `link ${first.code}`, { message_id: '2' })).challenge;
    await server.say('bob', `manage ${second.key}`, { message_id: '3' });
    const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
    assert.ok(files.join().includes('Anyone can play it'), 'replies are stored');
    for (const { key } of [first, second])
      assert.ok(![...files, server.log].join().toLowerCase().includes(key.slice(12)));
  }),
);

test(
  'no other word beside a code starts a game or replaces a list',
  withServer({}, async (server) => {
    const { code } = await set(server);
    const before = await textOf(server, code);
    for (const word of ['archive', 'rename', 'print', 'stop', 'share', 'fix', 'reset', 'new'])
      for (const text of [
        `${word} ${code}`,
        `${code} ${word}`,
        `${word}: ${code}`,
        `${word}, ${code}`,
        `${code}. ${word}`,
      ])
        assert.equal((await server.say(text, text)).game, null, text);
    await server.say('ann', `edit ${code} typo`);
    assert.equal(await textOf(server, code), before);
  }),
);

test(
  'each language has its own words for managing',
  withServer({ args: ['--languages', 'en,fr,de,es'] }, async (server) => {
    for (const [language, edit, copy, close, reopen, link, manage] of [
      ['fr', 'modifier', 'copier', 'fermer', 'rouvrir', 'lien', 'gérer'],
      ['de', 'bearbeite', 'kopiere', 'schließe', 'entsperre', 'privater Link', 'verwalte'],
      ['es', 'editar', 'copiar', 'cerrar', 'reabrir', 'enlace', 'gestionar'],
    ]) {
      const send = async (text) => (await server.say(language, text)).challenge;
      await send(`set language ${language}`);
      const { code } = await send('challenge\nradio\npiano');
      await send(`${edit} ${code}\nradio\nhotel`);
      assert.equal((await send(`${edit} ${code}`)).text, 'radio\nhotel\n');
      assert.notEqual((await send(`${copy} ${code}`)).code, code);
      assert.equal((await send(`${close} ${code}`)).is_closed, true);
      assert.equal((await send(`${reopen} ${code}`)).is_closed, false);
      assert.equal((await send(`${manage} ${(await send(`${link} ${code}`)).key}`)).code, code);
    }
  }),
);
