import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, withServer } from './support/hangbot.mjs';
import { showing } from './support/player.mjs';

async function visitor(server) {
  const Cookie = (await server.get('/')).headers['set-cookie'][0].split(';')[0];
  const send = async (text, turn) =>
    JSON.parse((await server.postJson('/api/message', { text, turn }, { Cookie })).text);
  return { Cookie, send };
}

test(
  "each of the page's files is served, under a policy with nothing unsafe",
  withServer({}, async (server) => {
    const files = readdirSync(join(root, 'server/site/web')).filter((name) =>
      /\.(js|css|svg)$/.test(name),
    );
    for (const path of ['/', ...files.map((name) => `/page/${name}`)]) {
      const { status, headers } = await server.get(path);
      assert.equal(status, 200, path);
      assert.match(headers['content-security-policy'], /^default-src 'none'/);
      assert.doesNotMatch(headers['content-security-policy'], /unsafe-|\*/);
    }
    assert.equal((await server.get('/page/missing.js')).status, 404);
  }),
);

test(
  "a player is a random cookie, which cannot name a gateway's player",
  withServer({}, async (server) => {
    const cookie = (await server.get('/api/game')).headers['set-cookie'][0];
    assert.match(cookie, /^hangbot=[0-9a-f]{32}; Path=\/; Max-Age=\d+; HttpOnly; SameSite=Lax$/);
    const token = /=(\w+)/.exec(cookie)[1];
    await server.say(token, 'hangman 5');
    for (const Cookie of [`a=b; hangbot=${token}`, `hangbot=webhook:::${token}`]) {
      const { text, headers } = await server.get('/api/game', { Cookie });
      assert.equal(JSON.parse(text).game, null);
      assert.equal(headers['set-cookie'][0].includes(token), !Cookie.includes('webhook'));
    }
  }),
);

test(
  'a turn moves once: a retry gets the stored reply, and a late message is ignored',
  withServer({}, async (server) => {
    const { send } = await visitor(server);
    const { turn } = await send('hangman 5', 0);
    const first = await send('no', turn);
    assert.deepEqual((await send('no', turn)).reply, first.reply);
    const late = await send('3', turn);
    assert.match(late.reply, /moved on/);
    assert.deepEqual(late.game, first.game);

    assert.equal((await send('forget me', late.turn)).turn, 0);
    assert.equal((await send('hangman 5', 0)).game.lives, 13);
  }),
);

const statusFrom = async (server, headers) =>
  (await server.postJson('/api/message', { text: 'play' }, headers)).status;

test(
  'requests from another site are refused',
  withServer({}, async (server) => {
    assert.equal(
      await statusFrom(server, { Origin: server.url, 'Sec-Fetch-Site': 'same-origin' }),
      200,
    );
    for (const headers of [
      { Origin: 'https://other.example' },
      { Origin: 'null' },
      { 'Sec-Fetch-Site': 'same-site' },
    ])
      assert.equal(await statusFrom(server, headers), 403);
    assert.equal(await statusFrom(server, { 'Content-Type': 'text/plain' }), 415);
    for (const body of [{}, { text: 'no', turn: '1' }])
      assert.equal((await server.postJson('/api/message', body)).status, 400);
  }),
);

test(
  'the cookie and the origin follow the public URL',
  withServer({ env: { HANGBOT_PUBLIC_URL: 'https://Bot.example:443/games/' } }, async (server) => {
    assert.match((await server.get('/')).headers['set-cookie'][0], /; Secure$/);
    assert.equal(await statusFrom(server, { Origin: 'https://bot.example' }), 200);
    for (const Origin of ['http://bot.example', server.url])
      assert.equal(await statusFrom(server, { Origin }), 403);
  }),
);

test(
  '--no-web turns off the page and its routes',
  withServer({ args: ['--no-web'] }, async (server) => {
    for (const path of ['/', '/page/main.js', '/api/game', '/api/winrate'])
      assert.equal((await server.get(path)).status, 404);
    assert.equal(await statusFrom(server, {}), 404);
  }),
);

test(
  "classic's chances for a name that the dictionary lacks come from reading it",
  withServer({}, async (server) => {
    const { send } = await visitor(server);
    let reply = await send('hangman 7', 0);
    for (let asked = ''; reply.thinking.in_dictionary;) {
      asked += reply.game.question.toLowerCase();
      reply = await send(showing('pikachu', asked), reply.turn);
    }
    const hidden = [...'PIKACHU'].filter((letter) => !reply.game.guessed.includes(letter));
    for (const letter of hidden) assert.ok(reply.thinking.chances[letter] > 0.6, letter);
    assert.ok(hidden.length > 0);
  }),
);

test(
  'the chances are left out only for a very long unknown word',
  withServer({}, async (server) => {
    for (const [length, letters] of [
      [30, 26],
      [80, 0],
    ]) {
      const { send } = await visitor(server);
      const { thinking } = await send(`hangman ${length}`, 0);
      assert.equal(Object.keys(thinking.chances).length, letters);
    }
  }),
);
