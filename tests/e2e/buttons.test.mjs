import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newFile, withServer } from './support/hangbot.mjs';

const buttonFor = ({ buttons }, label) => buttons.find((button) => button.label === label);

async function challengeOf(server, secret) {
  const { code } = await server.say('setter', `challenge ${secret}`);
  return server.say('ann', `play ${code}`);
}

test(
  'a button does what it says, even if its label is the secret',
  withServer({}, async (server) => {
    const hint = await server.say(
      'ann',
      buttonFor(await challengeOf(server, 'hint'), 'hint').command,
    );
    assert.deepEqual([hint.game.state, hint.game.lives], ['playing', 8]);
    assert.equal((await server.say('ann', 'hint')).game.state, 'player_won');

    const { command } = buttonFor(await challengeOf(server, 'give up'), 'give up');
    assert.equal((await server.say('ann', command)).game.state, 'bot_won');
  }),
);

test(
  'a button is never taken for an answer',
  withServer({ args: ['--dictionary', newFile('words.txt', 'why')] }, async (server) => {
    const Cookie = (await server.get('/')).headers['set-cookie'][0].split(';')[0];
    const send = async (text) =>
      JSON.parse((await server.postJson('/api/message', { text }, { Cookie })).text);
    for (const text of ['hangman 3', '2']) await send(text);
    const state = await send('1');
    assert.deepEqual([state.game.board, state.game.question], ['WH_', 'Y']);
    assert.equal(buttonFor(state, 'why').turn, state.turn);
    const { reply, game } = await send(buttonFor(state, 'why').command);
    assert.match(reply, /^1 word fits/);
    assert.deepEqual(game, state.game);
  }),
);

test(
  'a button means the same after the bot has asked back',
  withServer({}, async (server) => {
    await server.say('ann', 'hangman 5');
    const { command } = buttonFor(await server.say('ann', 'stop'), 'No.');
    assert.equal((await server.say('ann', command)).game.missed, 'E');
  }),
);

test(
  "the webhook's buttons can answer a doubled letter, and its JSON says what moved",
  withServer({}, async (server) => {
    let answer = await server.say('ann', 'hangman 5');
    const moves = [];
    for (const label of ['+2', '+3', '✓ 3', '+5', 'Confirm', 'why']) {
      const { command, turn } = buttonFor(answer, label);
      answer = await server.say('ann', command, { turn });
      moves.push(answer.is_move);
    }
    assert.deepEqual(
      [answer.game.board, moves],
      ['_E__E', [false, false, false, false, true, false]],
    );
    const { reply, chat } = await server.say('ann', 'play hard');
    assert.match(reply, /=======\n_ /);
    assert.equal(chat, reply.replace(/^[ +|/=-]+\n/gm, ''));
  }),
);

test(
  'a Yes takes only the proposal that it was drawn for',
  withServer({}, async (server) => {
    for (const text of ['hangman 5', 'no']) await server.say('ann', text);
    const toUndo = buttonFor(await server.say('ann', 'oops'), 'Yes').command;
    assert.match((await server.say('ann', 'stop')).reply, /give up\?/);
    const late = await server.say('ann', toUndo);
    assert.match(late.reply, /^That question is closed/);
    assert.deepEqual([late.game.state, late.game.lives], ['playing', 12]);
    await server.say('ann', 'oops');
    assert.equal((await server.say('ann', toUndo)).game.lives, 13);
  }),
);
