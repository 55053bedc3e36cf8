import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder } from './hangbot.mjs';

/** Stands in for /usr/share/dict, whose lists take seconds to load. */
export function smallLists(
  lists = { french: 'élève\nchat', ngerman: 'Füße\nHund', spanish: 'año\ngato' },
) {
  const folder = newFolder();
  for (const [name, words] of Object.entries(lists)) writeFileSync(join(folder, name), words);
  return { HANGBOT_WORD_LISTS: folder };
}
