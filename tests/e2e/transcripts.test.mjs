import { test } from 'node:test';
import { replay, transcripts } from './support/transcript.mjs';

for (const name of transcripts) test(name, () => replay(name));
