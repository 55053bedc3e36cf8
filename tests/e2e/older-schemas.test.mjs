// The subcommands on a database that an earlier release wrote, or on none.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sql, tinyDictionary } from '../stress/support.mjs';
import { newFile, newFolder, run, succeed, withServer } from './support/hangbot.mjs';
import { cutText } from './support/rejection.mjs';
import { checkPlaysOn, fixture, TABLES } from './support/released.mjs';

function restore(statements) {
  const db = join(newFolder(), 'released.db');
  sql(db, `${statements} PRAGMA journal_mode = WAL;`);
  return db;
}

for (const schema of Object.keys(checkPlaysOn)) {
  test(`backup and responses list read schema ${schema}, and leave it as it was`, async () => {
    const db = restore(fixture('sqlite', schema));
    const before = readFileSync(db);
    const copy = join(newFolder(), 'copy.db');
    await succeed(['backup', '--db', db, copy]);
    assert.match(await succeed(['responses', '--db', db, 'list', 'hit']), /^\d+\thit\t/);
    assert.deepEqual(readFileSync(db), before);
    assert.equal(sql(copy, '.dump'), sql(db, '.dump'));
    assert.equal(sql(copy, 'PRAGMA user_version'), schema);
    await checkPlaysOn[schema](copy, (query) => sql(copy, query));
  });

  test(`responses edits schema ${schema} without migrating it`, async () => {
    const db = restore(fixture('sqlite', schema));
    const before = sql(db, '.dump');
    const [id] = (await succeed(['responses', '--db', db, 'add', 'hit', 'Pinned!'])).split('\t');
    assert.equal(sql(db, `SELECT text FROM responses WHERE id = ${id}`), 'Pinned!');
    await succeed(['responses', '--db', db, 'remove', id]);
    assert.equal(sql(db, '.dump'), before);
  });
}

test('with no database, responses refuses as backup does, and makes no file', async () => {
  for (const args of [
    ['backup', 'copy.db'],
    ['responses', 'list'],
    ['responses', 'add', 'hit', 'Pinned!'],
    ['responses', 'remove', '1'],
  ]) {
    const cwd = newFolder();
    const missing = await run(args, { cwd });
    assert.deepEqual([missing.status, readdirSync(cwd)], [1, []]);
    assert.match(missing.stderr, /cannot use the database hangbot\.db: No such file/);

    const db = newFile('empty.db', '');
    const empty = await run([...args, '--db', db]);
    assert.deepEqual([empty.status, readdirSync(join(db, '..'))], [1, ['empty.db']]);
    assert.match(empty.stderr, /it is empty/);
    assert.equal(readFileSync(db).length, 0);
  }
});

test('the migration mends text that was cut inside a character, and changes no other', async () => {
  const statements = fixture('sqlite', 2);
  const [whole, cut] = [restore(statements), restore(statements + cutText)];
  const contents = (db, tables) => sql(db, tables.map((name) => `SELECT * FROM ${name};`).join(''));
  for (const table of ['challenges', 'deliveries', 'conversations', 'results'])
    assert.match(contents(cut, [table]), /\ufffd/, table);
  for (const db of [whole, cut]) await withServer({ db, args: tinyDictionary }, () => {})();
  // A migration may read the clock.
  const timeless = (db) => contents(db, [...TABLES, 'results']).replace(/\b\d{10}\b/g, 'TIME');
  assert.equal(timeless(cut), timeless(whole));
  assert.match(timeless(cut), /Zoë/);
});
