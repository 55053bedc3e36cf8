import { after, before, test } from 'node:test';
import { upgradeTests } from '../e2e/support/upgraded.mjs';
import { Postgres } from './postgres.mjs';

const postgres = new Postgres();
before(() => postgres.create());
after(() => postgres.destroy());

const newDatabase = () => postgres.newDatabase();
const sql = (db, statements) => postgres.sql(db, statements);

for (const [name, body] of upgradeTests('postgresql', newDatabase, sql)) test(name, body);
