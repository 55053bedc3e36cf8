import { join } from 'node:path';
import { test } from 'node:test';
import { sql } from '../stress/support.mjs';
import { newFolder } from './support/hangbot.mjs';
import { checkPlaysOn, fixture } from './support/released.mjs';

for (const [schema, check] of Object.entries(checkPlaysOn))
  test(`an SQLite database of schema ${schema} opens whole, and plays on`, () => {
    const db = join(newFolder(), 'released.db');
    sql(db, fixture('sqlite', schema));
    return check(db, (query) => sql(db, query));
  });
