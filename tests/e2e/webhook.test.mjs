import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FORM, newFile, request, withServer } from './support/hangbot.mjs';

const start = { userkey: 'ann', msg: 'hangman: _____' };

test(
  'a form, as curl sends it, gets plain text',
  withServer({}, async (server) => {
    const response = await server.post(
      '/webhook',
      'note=100%&a=x=y&&userkey=ann&msg=hangman: ___ __',
    );
    assert.equal(response.headers['content-type'], 'text/plain; charset=utf-8');
    assert.match(response.text, /^I count 3 and 2 letters\..* How about .\?\n$/);
  }),
);

test(
  'every name of a field, in a form or JSON, reaches the same game',
  withServer({}, async (server) => {
    await server.postForm('/webhook', { userkey: '4294967297', msg: 'hangman 5' });
    await server.postForm('/webhook', { user: '4294967297', message: 'no' });
    await server.postJson('/webhook', { user_id: 4294967297, text: 0 });
    assert.equal((await server.say('4294967297', 'board')).game.lives, 11);
  }),
);

test(
  'JSON describes the game',
  withServer({}, async (server) => {
    assert.equal((await server.say('ann', 'hello')).game, null);
    await server.say('ann', "hangman ___'_");
    await server.say('ann', 'no');
    const { game } = await server.say('ann', '2');
    const { mode, state, board, lives, max_lives, guessed, missed, strategy } = game;
    assert.deepEqual(
      [mode, state, board, lives, max_lives, guessed, missed, strategy],
      ['bot_guesses', 'playing', "_A_'_", 12, 13, 'AS', 'S', 'classic'],
    );
  }),
);

test(
  'a player is their botkey, network and userkey',
  withServer({}, async (server) => {
    await server.say('c', 'hangman 5', { botkey: 'a', network: 'b' });
    assert.ok((await server.say('c', 'board', { botkey: 'a', network: 'b' })).game);
    for (const [user, fields] of [
      ['c', {}],
      ['c', { botkey: 'a' }],
      ['b:c', { network: 'a' }],
      ['c', { botkey: 'a:b' }],
    ])
      assert.equal((await server.say(user, 'board', fields)).game, null);
  }),
);

test(
  'IMified gets tags, and never one from a player',
  withServer({}, async (server) => {
    const say = async (msg) =>
      (
        await server.postForm('/imified', {
          botkey: 'b',
          userkey: 'u',
          user: 'Ann',
          network: 'Jabber',
          channel: 'public',
          step: '1',
          msg,
        })
      ).text;
    assert.match(await say('hangman: a<goto=1>b'), /^[^<>\n]*<br>hangman: _‹____=1›_<reset>$/);
    assert.match(await say('hangman 5'), /How about E\?<reset>$/);
    assert.equal((await server.say('u', 'board', { botkey: 'b', network: 'Jabber' })).game, null);
  }),
);

test(
  'a repeated message_id gets the stored reply and moves nothing',
  withServer({}, async (server) => {
    await server.say('ann', 'hangman 5');
    const send = (player) => server.say(player, 'no', { message_id: 'm1' });
    const [first, second] = await Promise.all([send('ann'), send('ann')]);
    await server.crashAndRestart();
    assert.deepEqual([second, await send('ann')], [first, first]);
    assert.equal(first.game.lives, 12);
    assert.notEqual((await send('bob')).reply, first.reply);
    assert.ok((await server.say('ann', 'hangman 7', { message_id: 'm1', room: 'lobby' })).game);
  }),
);

test(
  'a repeated "forget me" spares the next game',
  withServer({}, async (server) => {
    await server.say('ann', 'forget me', { message_id: 'm1' });
    await server.say('ann', 'hangman 5', { message_id: 'm2' });
    assert.ok((await server.say('ann', 'forget me', { message_id: 'm1' })).game);
  }),
);

test(
  "a caller's mistake is a 4xx that names the cause",
  withServer({}, async (server) => {
    const json = { 'Content-Type': 'application/json' };
    const large = 'userkey=ann&msg=' + 'x'.repeat(300000);
    const cases = [
      ['msg=no', {}, 400, /"userkey"/],
      ['userkey=&msg=no', {}, 400, /"userkey"/],
      ['userkey=ann', {}, 400, /"msg"/],
      ['userkey=ann&msg=%ff', {}, 400, /UTF-8/],
      ['userkey=ann%00x&msg=no', {}, 400, /NUL/],
      [`userkey=${'u'.repeat(600)}&msg=no`, {}, 400, /too long/],
      ['a&'.repeat(1001), {}, 413, /1000 fields/],
      ['{"userkey": "ann", "msg": "no"}', {}, 400, /Content-Type: application\/json/],
      ['{"userkey": "ann", "msg": ', json, 400, /not valid JSON/],
      ['{"userkey": "ann", "msg": "no"} x', json, 400, /not valid JSON/],
      ['{"userkey": "ann\\u00zz", "msg": "no"}', json, 400, /not valid JSON/],
      ['{"userkey": "ann\\u0000x", "msg": "no"}', json, 400, /NUL/],
      ['{"userkey": 1.5, "msg": "no"}', json, 400, /"userkey" must be/],
      ['{"userkey": 9007199254740993, "msg": "no"}', json, 400, /"userkey" must be/],
      ['{"userkey": "ann", "msg": "no", "message_id": {}}', json, 400, /"message_id" must be/],
      ['["ann"]', json, 400, /object/],
      ['['.repeat(40), json, 400, /nested/],
      [Buffer.from('{"userkey": "ann", "msg": "\xff"}', 'latin1'), json, 400, /UTF-8/],
      ['<no/>', { 'Content-Type': 'text/xml' }, 415, /Content-Type/],
      [large, {}, 413, /262144/],
      [large, { 'Transfer-Encoding': 'chunked' }, 413, /262144/],
      ['', { 'Content-Length': '99999999999' }, 413, /262144/],
    ];
    const { game } = await server.say('ann', 'hangman 5');
    for (const [body, headers, status, cause] of cases) {
      const response = await server.post('/webhook', body, headers);
      assert.equal(response.status, status, String(body).slice(0, 60));
      assert.match(response.text, cause);
    }
    const wrongMethod = await server.get('/webhook');
    assert.deepEqual([wrongMethod.status, wrongMethod.headers.allow], [405, 'POST']);
    assert.equal((await server.get('/nowhere')).status, 404);
    assert.equal((await request(`${server.url}/healthz`, { method: 'HEAD' })).status, 200);
    assert.deepEqual((await server.say('ann', 'board')).game, game);
  }),
);

test(
  'without a token, only local trials are served',
  withServer({}, async (server) => {
    for (const headers of [
      { Host: 'bot.example' },
      { Host: '127.0.0.1.example' },
      { Origin: 'null' },
      { Forwarded: 'for=x' },
      { 'X-Forwarded-For': 'x' },
    ]) {
      const response = await server.postForm('/webhook', start, headers);
      assert.equal(response.status, 403);
      assert.match(response.text, /HANGBOT_WEBHOOK_TOKEN/);
    }
    for (const Host of ['localhost:1', '[::1]:1'])
      assert.equal((await server.postForm('/webhook', start, { Host })).status, 200);
  }),
);

test(
  'a public URL ends local trials',
  withServer({ env: { HANGBOT_PUBLIC_URL: 'https://bot.example' } }, async (server) => {
    assert.equal((await server.postForm('/imified', start)).status, 403);
    assert.equal((await server.get('/healthz')).status, 200);
  }),
);

const tokenFile = { HANGBOT_WEBHOOK_TOKEN_FILE: newFile('token', '\ufeffs3:cret\r\n') };
test(
  'the token is taken as Bearer or as the password of Basic',
  withServer({ env: tokenFile }, async (server) => {
    const statusWith = async (Authorization) =>
      (
        await request(`${server.url}/webhook`, {
          headers: { 'Content-Type': FORM, Authorization, Host: 'bot.example' },
          body: 'userkey=a&msg=5',
        })
      ).status;
    for (const right of ['Bearer s3:cret', 'bearer s3:cret', `basic ${btoa('any:s3:cret')}`])
      assert.equal(await statusWith(right), 200);
    for (const wrong of ['', 'Bearer s3', 'Bearer s3:cretx', `Basic ${btoa('s3:cret')}`, 'Basic !'])
      assert.equal(await statusWith(wrong), 401);
  }),
);

test(
  'the log has a line for each request, and none of its text',
  withServer({}, async (server) => {
    await server.say('annabel', 'hangman: xylophone');
    await server.get('/xylophone?annabel');
    await server.stop();
    assert.match(server.log, /Z info POST \/webhook 200 [\d.]+ ms\n.* 404 /);
    assert.doesNotMatch(server.log, /annabel|xylophone/);
  }),
);
