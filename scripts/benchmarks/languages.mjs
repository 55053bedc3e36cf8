// The time until the server listens, and the memory that it then holds, with each language on.
import { Server } from '../../tests/e2e/support/hangbot.mjs';
import { memoryOf } from './memory.mjs';
import { duration, median, megabytes, printTable } from './table.mjs';

const ROUNDS = 3;

const choices = ['en', 'fr', 'de', 'es', 'fr,de,es'].map((languages) => ({
  languages,
  seconds: /** @type {number[]} */ ([]),
  bytes: /** @type {number[]} */ ([]),
}));
for (let round = 0; round < ROUNDS; round++)
  for (const { languages, seconds, bytes } of choices) {
    const started = performance.now();
    const server = await new Server({ args: ['--languages', languages] }).start();
    seconds.push((performance.now() - started) / 1000);
    bytes.push(memoryOf(server, 'VmRSS'));
    await server.stop();
  }

printTable([[`--languages (median of ${ROUNDS})`, 'ready in', 'against en', 'resident']]);
printTable(
  choices.map(({ languages, seconds, bytes }) => [
    languages,
    duration(median(seconds)),
    `${(median(seconds) / median(choices[0].seconds)).toFixed(1)} times`,
    megabytes(median(bytes)),
  ]),
);
