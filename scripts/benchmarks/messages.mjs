// Lists the messages of a set that made another move than they should, and then the totals.
import { playMessages } from '../../tests/e2e/support/messages.mjs';

const rows = await playMessages(process.argv[2]);
const failed = rows.filter((row) => !row.holds);
for (const { situation, text, expected, move } of failed)
  console.log([situation, text, expected, move].join('\t'));
const moves = rows.filter((row) => row.expected !== 'same');
const right = moves.filter((row) => row.holds).length;
const wrong = failed.filter((row) => row.move !== 'same').length;
console.log(
  `right moves: ${right} of ${moves.length}; wrong moves: ${wrong} of ${rows.length} messages`,
);
