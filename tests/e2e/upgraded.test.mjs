import { join } from 'node:path';
import { test } from 'node:test';
import { sql } from '../stress/support.mjs';
import { newFolder } from './support/hangbot.mjs';
import { upgradeTests } from './support/upgraded.mjs';

const newDatabase = () => join(newFolder(), 'upgraded.db');

for (const [name, body] of upgradeTests('sqlite', newDatabase, sql)) test(name, body);
