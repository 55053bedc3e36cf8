// The page sends commands, and shows people's words.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dirname } from 'node:path';
import { newFile } from '../e2e/support/hangbot.mjs';
import {
  andWait,
  buttonNamed,
  playScenarios,
  press,
  setChallenge,
  shows,
  sizes,
  submit,
  textOf,
} from './support.mjs';

const lists = dirname(newFile('ngerman', 'Größe\nKatze\nVogel\nHund'));
const serverOptions = {
  args: ['--languages', 'de', '--dictionary', newFile('words.txt', 'maze\notter')],
  env: { HANGBOT_WORD_LISTS: lists },
};
const german = { ...sizes.desktop, locale: 'de-DE' };

/** Each text starts a game with that board or, for null, gets advice and leaves the game alone. */
async function checkLengths(page, boards) {
  const currentGame = async () =>
    (await (await page.request.get(`${page.url()}api/game`)).json()).game;
  for (const [text, expected] of Object.entries(boards)) {
    const before = await currentGame();
    if (await page.locator('#new-game').isVisible()) await page.locator('#new-game').click();
    await page.locator('#shape').fill(text);
    const reply = page.waitForResponse('**/api/message');
    await page.locator('#shape').press('Enter');
    if (before) await page.locator('#agree').click();
    await reply;
    await page.locator(expected ? '#game' : '#shape-advice').waitFor();
    if (expected) assert.equal((await currentGame()).board, expected, text);
    else assert.deepEqual(await currentGame(), before, text);
  }
}

const lengths = (page) =>
  checkLengths(page, {
    five: '_____',
    '5 and 4': '_____ ____',
    'A four-letter word': '____',
    'two words of 3 each': '___ ___',
    'ten letters, or thereabouts I suppose': null,
    '3-5': '___-_____',
    'hangman: ___': '___',
    no: null,
    '/give up': null,
    'play hard': null,
    'twenty one': null,
    thirty: null,
    0: null,
    2: '__',
  });

async function escapedLinks(page, { browser }) {
  const link = await setChallenge(page, 'otter');
  const hash = link.replace('#', '%23');
  for (const escaped of [hash, link.replace('=', '%3D'), `${hash.replace('=', '%3d')}%26flower`]) {
    const friend = await browser.newPage();
    await friend.goto(escaped);
    await shows(friend, '#game-title', 'Challenge');
    assert.equal(await friend.locator('#flower').isVisible(), escaped.endsWith('flower'));
    await friend.close();
  }
}

async function flower(page, name, asks) {
  await submit(page, '#message', asks[0]);
  assert.match(await textOf(page, '#log'), name);
  await page.locator('#flower-choice').check();
  for (const text of asks) await submit(page, '#message', text);
  assert.doesNotMatch(await textOf(page, 'body'), name);
}

async function inGerman(page) {
  assert.equal(await textOf(page, '#opponent :checked'), 'klassisch');
  await shows(page, '#figures', /klassisch/i);
  await press(page, '5 Buchstaben');
  await shows(page, '#game-title', 'klassisch');
  const deny = await textOf(page, '#deny');
  await press(page, deny);
  await press(page, 'Zurück');
  await buttonNamed(page, 'Neues Spiel').click();
  await buttonNamed(page, /^mittel/).click();
  await andWait(page, () => page.locator('#agree').click());
  await submit(page, '#solution', 'Hund');
  assert.deepEqual(
    await page.locator('#log .from-player').allTextContents(),
    ['5 Buchstaben', deny, 'Zurück', 'Mittel', 'Hund'].map((label) => `Du: ${label}`),
  );
}

async function refusals(page, { errors }) {
  await page.locator('#list').fill('Hund\nHund\nKatze');
  await shows(page, '#set-aside', /Zeile 2.*Wort/);
  await page.locator('#list-file').setInputFiles(newFile('long.txt', 'Hund\n'.repeat(20000)));
  await shows(page, '#challenge-status', 'Das ist zu lang.');
  assert.match(errors.pop(), /413/);
}

test('words', (suite) =>
  playScenarios(suite, serverOptions, [
    ['the length field takes what the chat does', sizes.desktop, lengths],
    [
      'and in German',
      german,
      (page) =>
        checkLengths(page, { 'fünf und vier': '_____ ____', 'ein Wort mit 3 Buchstaben': '___' }),
    ],
    ['a link plays though its marks are escaped', sizes.desktop, escapedLinks],
    [
      'with the flower on, no reply says hangman',
      sizes.desktop,
      (page) => flower(page, /hangman/i, ['rules', 'who are you', 'guess my word', 'help answers']),
    ],
    [
      'nor does one in German',
      german,
      (page) => flower(page, /galgen/i, ['hilfe', 'wer bist du', 'hilfe antworten']),
    ],
    ['taps show their labels, and opponents their German names', german, inGerman],
    ['refusals and notes are in German', german, refusals],
  ]));
