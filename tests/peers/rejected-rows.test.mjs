// Rows that PostgreSQL will not take, and databases that are older or empty.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { newFolder, run, succeed, withServer } from '../e2e/support/hangbot.mjs';
import { checkRejectionIsAlone, cutText } from '../e2e/support/rejection.mjs';
import { checkPlaysOn, fixture } from '../e2e/support/released.mjs';
import { sql, tinyDictionary } from '../stress/support.mjs';
import { Postgres } from './postgres.mjs';

const postgres = new Postgres();
before(() => postgres.create());
after(() => postgres.destroy());

const onNewDatabase = (body) => () =>
  withServer({ db: postgres.newDatabase(), args: tinyDictionary }, body)();

const check = (condition) =>
  `ALTER TABLE conversations ADD CHECK (CASE WHEN key LIKE '%rejected' THEN ${condition} END)`;

for (const [kind, rule, cause] of [
  ['fails a check', check('false'), /violates check constraint/],
  ['raises a data exception', check('key::bigint > 0'), /invalid input syntax for type bigint$/],
  [
    'repeats a unique value',
    `CREATE UNIQUE INDEX ON conversations (mode) WHERE key ~ '(first|rejected)$'`,
    /violates unique constraint/,
  ],
])
  test(
    `a row that ${kind} fails only its own message`,
    onNewDatabase(async (server) => {
      await server.say('first', 'hangman 5');
      postgres.sql(server.db, rule);
      await checkRejectionIsAlone(server, cause);
    }),
  );

test(
  'a challenge whose spelling is too long to keep is stored',
  onNewDatabase(async (server) => {
    for (const word of ['otter', 'otters', 'ottered', 'ottering'])
      await server.say('ann', `challenge ${word} ${'🦦'.repeat(60)}`);
    assert.equal(postgres.sql(server.db, 'SELECT count(*) FROM challenges'), '4');
  }),
);

function restore(statements) {
  const db = join(newFolder(), 'source.db');
  sql(db, `${statements} PRAGMA journal_mode = WAL;`);
  return db;
}

for (const [schema, checkPlays] of Object.entries(checkPlaysOn))
  test(`copy-db migrates and mends its copy of schema ${schema}, and not the file`, async () => {
    const source = restore(fixture('sqlite', schema) + (schema === '2' ? cutText : ''));
    const [bytes, target] = [readFileSync(source), postgres.newDatabase()];
    await succeed(['copy-db', source, target]);
    assert.deepEqual(readFileSync(source), bytes);
    await checkPlays(target, (query) => postgres.sql(target, query));
  });

test('copy-db names the row that is rejected, and copies nothing', async () => {
  for (const place of [1, 1000, 1777, 2500]) {
    const source = restore(`${fixture('sqlite', 1)} DELETE FROM scores;
      INSERT INTO scores SELECT 'big', 10000 + value, '', 1, 0 FROM generate_series(1, 2500);
      UPDATE scores SET played = 'many' WHERE player = '${10000 + place}';`);
    const target = postgres.newDatabase();
    const { status, stderr } = await run(['copy-db', source, target]);
    assert.equal(status, 1);
    const row = `row ${place} of scores ('big', '${10000 + place}')`;
    assert.ok(stderr.includes(`nothing was copied: ${row}: invalid input syntax`), stderr);
    assert.equal(postgres.sql(target, 'SELECT count(*) FROM conversations'), '0');
  }
});

test('responses refuses an empty database, and edits an older one without migrating it', async () => {
  const db = postgres.newDatabase();
  const responses = (...args) => run(['responses', '--db', db, ...args]);
  for (const args of [['list'], ['add', 'hit', 'Pinned!'], ['remove', '1']]) {
    const { status, stderr } = await responses(...args);
    assert.equal(status, 1);
    assert.match(stderr, /it is empty/);
  }
  assert.equal(postgres.sql(db, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), '0');
  postgres.sql(db, fixture('postgresql', 1));
  assert.equal((await responses('add', 'hit', 'Pinned!')).status, 0);
  assert.match((await responses('list', 'hit')).stdout, /Pinned!/);
  assert.equal(postgres.sql(db, 'SELECT max(version) FROM hangbot_schema'), '1');
});
