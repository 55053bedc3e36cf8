// What both engines must do with a row that they reject.
import assert from 'node:assert/strict';

/** The database must be set to reject any change to the conversation of the player `rejected`. */
export async function checkRejectionIsAlone(server, cause) {
  const players = Array.from({ length: 60 }, (_, index) => (index === 30 ? 'rejected' : index));
  const responses = await Promise.all(
    players.map((userkey) => server.postForm('/webhook', { userkey, msg: 'hangman 5' })),
  );
  assert.deepEqual(
    responses.map(({ status }) => status),
    players.map((player) => (player === 'rejected' ? 503 : 200)),
  );
  assert.equal((await server.get('/readyz')).status, 200);
  for (const player of [29, 31]) assert.match((await server.say(player, 'no')).reply, /12 lives/);
  await server.stop();
  const errors = server.log.match(/ error .*/g);
  assert.equal(errors.length, 1, errors.join('\n'));
  assert.match(errors[0], /the database rejected a row, so one message failed/);
  assert.match(errors[0], cause);
}

/** SQLite's SQL that cuts an emoji in the middle of several columns of schema 2's fixture. */
export const cutText = `
  UPDATE challenges SET entries = replace(entries, 'a grey bird', 'a grey' || x'f09fa6' || ' bird');
  UPDATE deliveries SET reply = substr(reply, 1, 3) || x'f09f' || substr(reply, 4);
  UPDATE conversations SET spelling = spelling || x'f0';
  UPDATE results SET name = name || x'c3';`;
