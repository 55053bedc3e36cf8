import { join } from 'node:path';
import { test } from 'node:test';
import { sql } from '../stress/support.mjs';
import { newFolder } from './support/hangbot.mjs';
import { checkPlaysOn, fixture } from './support/released.mjs';

test('an SQLite database of schema 1 opens whole, and plays on', () => {
  const db = join(newFolder(), 'released.db');
  sql(db, fixture('sqlite'));
  return checkPlaysOn(db, (query) => sql(db, query));
});
