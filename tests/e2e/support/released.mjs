// What tests/fixtures holds: a database of each released schema, with games of every kind under way.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, succeed, withServer } from './hangbot.mjs';
import { smallLists } from './word-lists.mjs';

export const TABLES = [
  'conversations',
  'players',
  'challenges',
  'scores',
  'deliveries',
  'responses',
];

/** The SQL that restores a fixture, as if it had been made just now, so that nothing has expired. */
export function fixture(engine, schema = 1) {
  const now = Math.floor(Date.now() / 1000);
  return `${readFileSync(join(root, `tests/fixtures/schema-${schema}.${engine}.sql`), 'utf8')}
    UPDATE conversations SET updated = ${now}; UPDATE deliveries SET received = ${now};
    UPDATE challenges SET expires = ${now + 86400};`;
}

/** The code of the challenge that starts with this secret, in a database that has been migrated. */
export const codeOf = (query, secret) =>
  query(`SELECT code FROM challenges WHERE entries LIKE '${secret}\t%'`);

async function checkReplies(server, expectations) {
  for (const [player, text, expected, fields] of expectations)
    assert.match((await server.say(player, text, fields)).reply, expected, `${player}: ${text}`);
}

const ofSchema1 = [
  ['asking', 'board', /^_ _ _ _ _ _ I _ _\nMissed: E\. I have 12 lives left\. How about N\?$/],
  ['asking', 'no', /12 lives left\. How about I\?$/, { message_id: 'm1' }],
  ['asking', 'undo', /^Taken back\.\n_ _ _ _ _ _ _ _ _ _\n/],
  ['expert', 'odds', /playing (expert|through)/i],
  ['expert', '1', /^\w _ _ ' _ \/ _ _\n/],
  ['winner', 'jazz', /JAZZ! I know that one/],
  ['winner', 'undo', /1 life left\. How about G\?$/],
  ['winner', 'stats', /against me: played 0, won 0/],
  ['guesser', 'guess zebra', /tried already[^]*_ _ _ E _\n.*7 lives left\. Missed: Z, ZEBRA\.$/],
  ['guesser', 'otter', /You win!/],
  ['guesser', 'stats', /my words: played 2, won 2, streak 2/],
  ['phrase', 'board', /\/[^]*Category: [\w ]+\. 6 lives left/],
  ['evil', 'e', /tried already/],
  ['evil', 'give up', /I win! The word was [A-Z]+\./],
  ['bob', '1', /^Only Ann can answer/, { room: 'lobby' }],
  ['ann', 'top', /All time:\n1\. Bob won 1 of 1, with 1 point\./, { room: 'lobby' }],
  ['ann', 'no', /12 lives left/, { room: 'lobby' }],
];

const checkSchema1 = (db, query) =>
  withServer({ db }, async (server) => {
    await checkReplies(server, ofSchema1);
    const code = codeOf(query, 'otter');
    assert.match(
      (await server.say('newcomer', `play ${code}`)).reply,
      /^A challenge! It has 5 letters/,
    );
    await server.say('newcomer', 'otter');
    assert.match((await server.say('newcomer', 'results')).reply, /1\. Someone: solved[^]*OTTER/);
    const visitor = await server.get('/api/game', { Cookie: `hangbot=${'0'.repeat(32)}` });
    assert.equal(JSON.parse(visitor.text).game.level, 'easy');
    const hits = await succeed(['responses', '--db', db, 'list', 'hit']);
    assert.ok(hits.includes('Tally-ho!') && !hits.includes('Great!'));
  })();

const ofSchema2 = [
  ['named', '5', /I think it's ELEPHANT/, { message_id: 'm1' }],
  ['named', "that's it", /I win!$/],
  ['named', 'undo', /E _ E _ H _ _ T/],
  ['asked', 'yes', /I win! The word was/],
  ['teacher', 'settings', /level hard, lives 7, topic animals, picture flower/],
  [
    'teacher',
    'results',
    /1\. Zoë: (solved 1 of 1 so far|1 of \d done, 1 solved), 1 miss[^]*1 BADGER, 2 HERON/,
  ],
  ['pupil', 'play CODE', /Word 2 of 2[^]*_ E _ _ _\nClue: a grey bird\. 7 lives left/],
  ['pupil', 'heron', /You solved 2 of 2, with 1 miss/],
  ['pupil', 'stats', /my words: played 3, won 3[^]*Daily streak/],
  ['bob', 'top', /All time:\n1\. Bob won 1 of 1, with 5 points/, { room: 'lobby' }],
  ['bob', 'settings', /turns on/, { room: 'lobby' }],
  ['french', 'v', /É _ È V E/],
  ['german', 'board', /_ Ü ẞ _[^]*Ö/],
  ['spanish', 'undo', /_ _ _\n/],
  ['spanish', 'settings', /idioma español,/],
];

const ofSchema3 = [
  ['named', '5', /^E _ E _ H _ _ T\n.*How about A\?$/, { message_id: 'm1' }],
  ['named', "that's it", /I win!$/],
  ['asked', 'yes', /I win! The word was/],
  ['winner', 'undo', /^Taken back\.[^]*1 life left/],
  ['teacher', 'results CODE', /1\. Someone: 1 of 2 done[^]*2\. Zoë: 1 of 2 done.*ID \d+/],
  ['deputy', 'close CODE', /Week 1.* is closed/],
  ['deputy', 'reopen CODE', /Week 1/],
  ['gone', 'play CODE', /Word 2 of 2|practice/],
  ['pupil', 'heron', /You solved 2 of 2, with 1 miss/],
  ['newcomer', 'play CLOSED', /is closed/],
  ['teacher3', 'results', /^\d\d players so far/],
  ['ann', 'results', /1\. Otters: solved/],
  ['bob', 'top', /All time:\n1\. Bob won 1 of 1/, { room: 'lobby' }],
  ['racer', 'give up', /Nobody has solved it yet/],
  ['hinted', 'hint', /Clue: .*6 lives left/],
  ['early', 'settings', /timezone UTC\+5:30/],
  ['early', 'stats', /Best: 1\./],
  ['french', 'v', /É _ È V E/],
  ['spanish', 'undo', /_ _ _\n/],
];

/** In a message, CODE is the teacher's challenge and CLOSED is one that has been closed. */
const checkClass = (expectations) => (db, query) =>
  withServer({ db, args: ['--languages', 'fr,de,es'], env: smallLists() }, (server) => {
    const codes = { CODE: codeOf(query, 'badger'), CLOSED: codeOf(query, 'stoat') };
    const withCodes = (text) => text.replace(/CODE|CLOSED/, (name) => codes[name]);
    return checkReplies(
      server,
      expectations.map(([player, text, ...rest]) => [player, withCodes(text), ...rest]),
    );
  })();

/** By schema. Each takes the database and a function that queries it. */
export const checkPlaysOn = { 1: checkSchema1, 2: checkClass(ofSchema2), 3: checkClass(ofSchema3) };
