// Writes data/en/secrets.tsv. Run it through scripts/make-secrets.
import { writeFileSync } from 'node:fs';
import { inProject } from './files.mjs';
import { choosePhrases } from './phrases.mjs';
import { chooseWords } from './words.mjs';

/** @typedef {{ text: string, level: string, category: string }} Secret */

const lines = [];
for (const [kind, secrets] of Object.entries({ words: chooseWords(), phrases: choosePhrases() })) {
  for (const wanted of ['easy', 'moderate', 'hard']) {
    const group = secrets.filter(({ level }) => level === wanted);
    lines.push(...group.map(({ text, category }) => `${text}\t${wanted}\t${category}`).sort());
    console.log(`${group.length} ${wanted} ${kind}`);
  }
}
writeFileSync(inProject('data/en/secrets.tsv'), `${lines.join('\n')}\n`);
