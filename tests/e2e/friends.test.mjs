// Hosting in a room, races, nicknames, and the page's time zone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withServer } from './support/hangbot.mjs';
import { smallLists } from './support/word-lists.mjs';

/** Sends each [player, text, expected reply, room] in turn. */
async function play(server, lines) {
  for (const [player, text, expected, room] of lines) {
    const { reply } = await server.say(player, text, room && { room, name: player });
    assert.match(reply, expected, `${player}> ${text}`);
  }
}

test(
  'host starts the newest challenge, which its setter cannot guess at',
  withServer({}, async (server) => {
    const { code } = await server.say('ann', 'challenge badger');
    await play(server, [
      ['bob', 'host', /^To host/, 'den'],
      ['ann', 'challenge otter', /5 letters/],
      ['ann', 'race', /A race!/],
      ['cy', `play ${code}`, /6 letters/],
      ['ann', 'host', /^To host/],
      ['ann', 'host', /^A challenge! It has 5 letters/, 'den'],
      ...['/t', '/guess otter', '/hint'].map((text) => ['ann', text, /^You set this one/, 'den']),
      ['bob', '/board', /_ _ _ _ _/, 'den'],
      ['bob', 'otter', /You win![^]*bob, will you host the next\?/, 'den'],
      ['ann', 'host', /^This room has played/, 'den'],
      ['bob', 'challenge newt', /4 letters/],
      ['bob', 'host', /It has 4 letters/, 'den'],
      ['bob', '/give up', /Who will host the next\?/, 'den'],
    ]);
  }),
);

test(
  'a race says that it is one, and who is ahead',
  withServer({}, async (server) => {
    const { code, game } = await server.say('ann', 'race');
    assert.equal(game.challenge.is_race, true);
    const { secret } = (await server.say('ann', 'give up')).game;
    const miss = [...'qzxjvkw'].find((letter) => !secret.toLowerCase().includes(letter));
    await play(server, [
      ['bob', 'name Bob', /Bob/],
      ['bob', code, /^A race![^]*Nobody has solved it yet/],
      ['bob', `/${miss}`, /8 lives/],
      ['bob', `guess ${secret}`, /You're ahead in the race/],
      ['cy', code, /Bob is ahead, with 1 miss\./],
      ['cy', `/${miss}`, /8 lives/],
      ['cy', `guess ${secret}`, /You share the lead with Bob/],
      ['di', code, /^A race!/],
      ['di', `guess ${secret}`, /You're ahead in the race/],
    ]);
  }),
);

test(
  'a key is shown as a name only if it is a nickname',
  withServer({}, async (server) => {
    const nicknames = ['bob', 'Zoë', 'bob42'];
    const ids = ['U024BE7LH', '+15551234567', '12345', 'ann@example.org', 'a3f9c2e1'];
    for (const [room, key] of [...nicknames, ...ids].entries()) {
      const fields = { room: `r${room}`, name: key };
      await server.say(key, '/hangman 5', fields);
      const { reply } = await server.say('other', '/1', { room: fields.room });
      assert.equal(reply.includes(key), nicknames.includes(key), reply);
    }
  }),
);

test(
  "the page's daily word is that of the visitor's date",
  withServer({}, async (server) => {
    const dates = [];
    for (const [visitor, zone] of ['-12:00', '+12:00'].entries()) {
      let state;
      for (const text of ['/daily', '/give up']) {
        const response = await fetch(`${server.url}/api/message`, {
          method: 'POST',
          headers: {
            'Content-Type': 'application/json',
            'X-Timezone': zone,
            Cookie: `hangbot=${String(visitor).repeat(32)}`,
          },
          body: JSON.stringify({ text }),
        });
        state = await response.json();
      }
      dates.push(Date.parse(/\d{4}-\d\d-\d\d/.exec(state.share)[0]));
    }
    assert.equal(dates[1] - dates[0], 86_400_000);
    assert.equal((await server.get('/api/game', { 'X-Timezone': '+25:00' })).status, 400);
  }),
);

test(
  'each language can host and set a time zone',
  withServer({ args: ['--languages', 'fr,de,es'], env: smallLists() }, async (server) => {
    for (const [language, challenge, host, zone] of [
      ['fr', 'défi', 'animer', 'régler fuseau'],
      ['de', 'rätsel', 'ausrichten', 'setze zeitzone'],
      ['es', 'reto', 'presentar', 'ajustar zona'],
    ]) {
      const say = (text, room) => server.say(language, text, { language, ...room });
      assert.match((await say(`${zone} -3:30`)).reply, /UTC-3:30\./);
      await say(`${challenge} piano`);
      assert.equal((await say(host, { room: language })).game.state, 'playing');
    }
  }),
);
