// A class's results, as the page reads them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withServer } from './support/hangbot.mjs';

const cookieOf = (response) => response.headers['set-cookie'][0].split(';')[0];

async function browse(server) {
  let Cookie = cookieOf(await server.get('/api/game'));
  const post = async (text, turn) =>
    JSON.parse((await server.postJson('/api/message', { text, turn }, { Cookie })).text);
  return {
    post,
    async send(...texts) {
      let state;
      for (const text of texts) state = await post(text);
      return state;
    },
    async leave() {
      const response = await server.post('/api/leave', '', { Cookie });
      Cookie = cookieOf(response);
      return JSON.parse(response.text);
    },
  };
}

const withClass = (body, language = 'en') =>
  withServer({ args: ['--languages', [...new Set(['en', language])].join()] }, async (server) => {
    const [teacher, pupil] = [await browse(server), await browse(server)];
    const { code } = await teacher.send('/challenge\notter\nheron');
    const table = async () => (await teacher.send(`/results ${code}`)).results;
    const rows = async () => (await table()).standings.map(({ name, done }) => [name, done]);
    await body({ server, teacher, pupil, code, table, rows });
  });

test(
  'two pupils of one name on one device are apart, from the moment that each begins',
  withClass(async ({ teacher, pupil, code, table, rows }) => {
    const start = Math.floor(Date.now() / 1000) - 1;
    assert.equal((await pupil.send('/name Ann', `/play ${code}`)).name, 'Ann');
    assert.deepEqual(await rows(), [['Ann', 0]]);
    const { name, game } = await pupil.leave();
    assert.deepEqual([name, game], [null, null]);
    await pupil.send('/name Ann', `/play ${code}`, '/guess otter');
    assert.deepEqual(await rows(), [
      ['Ann (2)', 1],
      ['Ann', 0],
    ]);
    for (const { played_at } of (await table()).standings)
      assert.ok(played_at >= start && played_at <= Date.now() / 1000 + 1);
    const { reply } = await teacher.send('results');
    assert.match(reply, /Ann \(2\): 1 of 2 done.* \d{4}-\d\d-\d\d \d\d:\d\d\. ID \d+/);
    assert.match(reply, /Ann: has begun/);
  }),
);

test(
  'a new name mends an unfinished result, and leaves a finished one',
  withClass(async ({ pupil, code, rows }) => {
    await pupil.send('/name An', `/play ${code}`, '/guess otter', '/name Ann');
    assert.deepEqual(await rows(), [['Ann', 1]]);
    await pupil.send('next', '/guess heron', '/name Bob', `/play ${code}`, '/guess otter');
    assert.deepEqual(await rows(), [['Ann', 2]]);
  }),
);

for (const [language, spell] of [
  ['en', '/remove # row'],
  ['en', 'remove # row'],
  ['en', 'remove # ID'],
  ['en', 'remove # row ID'],
  ['fr', 'supprimer # ligne'],
  ['de', 'entferne # zeile'],
  ['es', 'eliminar # fila'],
])
  test(
    `"${spell}" removes one result, and only for the setter`,
    withClass(async ({ teacher, pupil, code, table, rows }) => {
      await pupil.send('/name Ann', `/play ${code}`);
      await pupil.leave();
      await pupil.send('/name Bob', `/play ${code}`);
      const { id } = (await table()).standings.find(({ name }) => name === 'Ann');
      const remove = `/remove ${code} row ${id}`;
      assert.match((await pupil.send(remove)).reply, /^Only whoever set/);
      await teacher.send(`/set language ${language}`);
      for (const row of ['', '0', 'Ann', '-1', '7', '99999999999'])
        await teacher.send(`${spell.replace('#', code)} ${row}`);
      assert.equal((await rows()).length, 2);
      assert.match((await teacher.send(`${spell.replace('#', code)} 1234567`)).reply, /1234567/);
      await teacher.send(`${spell.replace('#', code)} ${id}`);
      assert.deepEqual(await rows(), [['Bob', 0]]);
      assert.match((await teacher.send('/set language en', remove)).reply, /no row/);
    }, language),
  );

test(
  "the table stays whole during its setter's practice",
  withClass(async ({ teacher, pupil, code, table }) => {
    const before = await table();
    await teacher.send(`/play ${code}`);
    assert.deepEqual(await table(), before);
    assert.deepEqual([before.may_manage, before.title], [true, 'OTTER, HERON']);
    const { may_manage, title } = (await pupil.send(`/results ${code}`)).results;
    assert.deepEqual([may_manage, title], [false, null]);
  }),
);

test(
  'a challenge that is sent again for the same turn is made once',
  withServer({}, async (server) => {
    const teacher = await browse(server);
    const press = () => teacher.post('/challenge\notter\nheron', 0);
    const codes = [...(await Promise.all([press(), press()])), await press()].map(
      ({ code }) => code,
    );
    const { challenges } = await teacher.send('/challenges');
    assert.equal(challenges.length, 1);
    assert.deepEqual(codes, Array(3).fill(challenges[0].code));
  }),
);
