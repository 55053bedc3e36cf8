// The XMPP link against the real prosody, played through a client that is not ours.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { xml } from '@xmpp/client';
import { eventually, Server } from '../e2e/support/hangbot.mjs';
import { answerHonestly } from '../e2e/support/player.mjs';
import { sql } from '../stress/support.mjs';
import { BOT, MUC, PASSWORD, Prosody } from './support/prosody.mjs';

const ROOM = 'games@rooms.localhost';
let prosody, bot, ann, bob;

const isUp = async (server) =>
  (await server.get('/metrics')).text.includes('hangbot_link_up{link="xmpp"} 1');
const boardIn = (reply) => /^[A-Z_]( [A-Z_])+$/m.exec(reply)[0];
const stateIn = (reply) => boardIn(reply) + /\d+ lives left.*/.exec(reply)[0];
const delay = (seconds) =>
  xml('delay', {
    xmlns: 'urn:xmpp:delay',
    stamp: new Date(Date.now() - seconds * 1000).toISOString(),
  });

async function gather() {
  [ann, bob] = [await prosody.logIn('ann'), await prosody.logIn('bob')];
  for (const person of [ann, bob]) await person.join(ROOM);
  await ann.sees(`${ROOM}/hangbot`);
}

/** The bot's replies to all that was sent before. One ping could overtake some; three cannot. */
async function repliesSoFar(person, room) {
  const from = `${room ?? BOT}/hangbot`;
  for (let i = 0; i < 3; i++) await person.client.iqCaller.get(xml('ping', 'urn:xmpp:ping'), from);
  const own = person.inbox.filter((each) => each.attrs.from === from && each.getChild('body'));
  return own.map((each) => each.getChildText('body'));
}

async function guessToTheEnd(say) {
  assert.match(await say('play', 0), /word has \d+ letters/);
  for (const [turn, letter] of [...'etaoinshrdlucmfwypvbgkjqxz'].entries())
    if (/`again`/.test(await say(letter, turn))) return;
  assert.fail('the game did not end');
}

before(async () => {
  prosody = await Prosody.start();
  bot = await new Server({ env: { ...prosody.env, HANGBOT_XMPP_ROOMS: ROOM } }).start();
  await eventually(() => isUp(bot), 20);
  await gather();
});

after(async () => {
  await Promise.all([ann?.logOut(), bob?.logOut()]);
  await prosody.stop('SIGKILL');
  await bot.stop();
});

test('it says how to reach it, and plays both games in private', async () => {
  assert.match(bot.process.output.stdout, /xmpp: connected as .* xmpp:hangbot@localhost\n/);
  assert.match((await answerHonestly((text) => ann.say(text), 'banana')).reply, /I win!/);
  await guessToTheEnd((text) => ann.say(text));
});

test('it plays both games in a room of three', async () => {
  assert.match((await answerHonestly((text) => ann.say(text, ROOM), 'banana')).reply, /I win!/);
  // Bob's copy may come later than Ann's, and would pass for the reply to his own message.
  await bob.take((each) => /I win!/.test(each.getChildText('body')));
  await guessToTheEnd(async (text, turn) => {
    const [mover, other] = turn % 2 ? [ann, bob] : [bob, ann];
    const reply = await mover.say(text, ROOM);
    await other.take((each) => each.getChildText('body') === reply);
    return reply;
  });
});

test('it skips talk, the subject, notices and other Hangbots', async () => {
  ann.inbox.length = 0;
  await ann.send('shall we have lunch at the usual place', ROOM);
  await ann.client.send(
    xml('message', { to: ROOM, type: 'groupchat' }, xml('subject', {}, 'play')),
  );
  await ann.send('hangbot: play', ROOM, { id: 'hangbot-1' });
  await ann.send('hangbot: play', ROOM, {}, delay(5));
  assert.deepEqual(await repliesSoFar(ann, ROOM), []);
  for (const type of ['headline', 'error', 'normal']) await ann.send('play', null, { type });
  assert.deepEqual(await repliesSoFar(ann), []);
});

test('it stops answering a sender who is never understood', async () => {
  bob.inbox.length = 0;
  for (let i = 0; i < 9; i++) await bob.send('I am away from my desk at the moment');
  assert.equal((await repliesSoFar(bob)).length, 5);
});

test('occupants who write to it through a room have a game each', async () => {
  const whisper = async (person, text) => {
    person.inbox.length = 0;
    await person.send(text, null, { to: `${ROOM}/hangbot` });
    return person.reply(ROOM);
  };
  await whisper(ann, 'hangman: ____');
  assert.match(await whisper(bob, 'play'), /word has \d+ letters/);
  assert.equal(boardIn(await whisper(ann, 'board')), '_ _ _ _');
});

test("a player's name stays text, and a huge message is refused at once", async () => {
  const eve = await prosody.logIn('eve');
  await eve.join(ROOM, '*<b>&`e');
  await eve.say('hangbot: play', ROOM);
  assert.match(await eve.say('e', ROOM), /^`\*<b>&[^`]*` guessed E/);
  assert.match(await eve.say('x'.repeat(200_000)), /long/);
  await eve.logOut();
});

test('it tells a player when the database has failed their message', async (t) => {
  sql(
    bot.db,
    `CREATE TRIGGER refusal BEFORE INSERT ON conversations
     BEGIN SELECT RAISE(ABORT, 'refused'); END`,
  );
  t.after(() => sql(bot.db, 'DROP TRIGGER refusal'));
  assert.match(await ann.say('/new 7'), /^My database is unavailable/);
});

test('it accepts a contact, and answers every query', async () => {
  await ann.client.iqCaller.get(xml('query', 'jabber:iq:roster'));
  await ann.client.send(xml('presence', { to: BOT, type: 'subscribe' }));
  await ann.sees(`${BOT}/hangbot`);
  const ask = (query) => ann.client.iqCaller.get(query, `${BOT}/hangbot`);
  await ask(xml('ping', 'urn:xmpp:ping'));
  await assert.rejects(ask(xml('query', 'jabber:iq:version')), /service-unavailable/);
});

test('it accepts invitations, and comes back to a room unless it was kicked', async () => {
  const [kept, left] = ['kept@rooms.localhost', 'left@rooms.localhost'];
  for (const room of [kept, left]) await ann.join(room);
  await ann.send('hangbot: play', kept);
  const invite = xml('x', `${MUC}#user`, xml('invite', { to: BOT }));
  await ann.client.send(xml('message', { to: kept }, invite));
  await ann.client.send(
    xml('message', { to: BOT }, xml('x', { xmlns: 'jabber:x:conference', jid: left })),
  );
  for (const room of [kept, left]) await ann.sees(`${room}/hangbot`);
  assert.deepEqual(await repliesSoFar(ann, kept), [], 'history is skipped');
  const kick = xml('item', { nick: 'hangbot', role: 'none' });
  await ann.client.iqCaller.set(xml('query', `${MUC}#admin`, kick), left);
  await repliesSoFar(ann, kept);

  await bot.stop();
  await ann.sees(`${kept}/hangbot`, 'unavailable');
  await bot.start();
  await ann.sees(`${kept}/hangbot`);
  await repliesSoFar(ann, kept);
  assert.ok(!ann.inbox.some(({ attrs }) => attrs.from === `${left}/hangbot` && !attrs.type));
});

test('a move sent while it restarts is played, and an old backlog gets one reply', async () => {
  await ann.say('hangman: _____');
  await bob.say('give up');
  await bob.say('play');
  await bot.stop();
  ann.inbox.length = bob.inbox.length = 0;
  await ann.send('no');
  for (const letter of 'eaq') await bob.send(letter, null, {}, delay(86_400));
  await bot.start();
  assert.match(await ann.reply(), /12 lives left/);
  const replies = await repliesSoFar(bob);
  assert.equal(replies.length, 1);
  assert.match(stateIn(replies[0]), /E/);
  assert.equal(stateIn(await bob.say('board')), stateIn(replies[0]));
});

test('after kill -9, no move is lost or doubled', async () => {
  const cat = await prosody.logIn('cat');
  const livesIn = (reply) => Number(/(\d+) lives/.exec(reply)[1]);
  await cat.say('hangman: _______');
  const lives = livesIn(await cat.say('no'));
  for (let i = 0; i < 2; i++) await cat.send('no');
  bot.process.child.kill('SIGKILL');
  await cat.send('no');
  await bot.process.ended;
  await bot.start();
  await eventually(() => isUp(bot), 20);
  await cat.send('no', null, { id: 'twice' });
  await cat.send('no', null, { id: 'twice' });
  await repliesSoFar(cat);
  assert.equal(livesIn(await cat.say('board')), lives - 4);
  await cat.logOut();
});

test('games go on after the server restarts', async () => {
  await ann.say('hangbot: play', ROOM);
  const states = async () => [
    stateIn(await bob.say('board')),
    stateIn(await ann.say('hangbot: board', ROOM)),
  ];
  const before = await states();
  await prosody.stop();
  await eventually(async () => !(await isUp(bot)), 20);
  await Promise.all([ann.logOut(), bob.logOut()]);
  await prosody.start();
  await eventually(() => isUp(bot), 30);
  await gather();
  assert.deepEqual(await states(), before);
  assert.match(bot.log, /xmpp: lost the connection/);
});

/** Checks that a Hangbot with these settings logs the fault once, and stays down. */
async function expectFault(env, line) {
  const server = await new Server({ env: { ...env, HANGBOT_LOG_LEVEL: 'debug' } }).start();
  await eventually(() => server.log.includes('xmpp:'), 20);
  assert.equal(await isUp(server), false);
  await server.stop();
  assert.equal(server.log.match(/xmpp:/g).length, 1, server.log);
  assert.match(server.log, line);
  assert.ok(!server.log.includes(PASSWORD));
}

test('a wrong password, an unknown authority or a wrong name gets one line', async () => {
  const wrong = { ...prosody.env, HANGBOT_XMPP_PASSWORD: `${PASSWORD}x` };
  await expectFault(wrong, /refused the login: check .*HANGBOT_XMPP_PASSWORD/);
  await expectFault({ ...prosody.env, HANGBOT_CA_FILE: '' }, /self-signed.*HANGBOT_CA_FILE/);
  const other = await Prosody.start({ certifiedName: 'other.test' });
  await expectFault(other.env, /hostname mismatch/);
  await other.stop('SIGKILL');
});

test('a second Hangbot on the account takes over, and the first says so', async () => {
  const second = await new Server({ env: prosody.env }).start();
  await eventually(() => bot.log.includes('another Hangbot has logged in'), 20);
  await eventually(() => isUp(second), 20);
  assert.equal(await isUp(bot), false);
  await second.stop();
});
