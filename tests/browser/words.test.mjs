// The page sends commands, and shows people's words.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dirname } from 'node:path';
import { newFile } from '../e2e/support/hangbot.mjs';
import {
  andWait,
  board,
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

const shapesOf = (page, texts) =>
  page.evaluate(async (all) => all.map((await import('./page/shape.js')).shapeOf), texts);

async function checkShapes(page, shapes) {
  assert.deepEqual(await shapesOf(page, Object.keys(shapes)), Object.values(shapes));
}

async function lengths(page) {
  await checkShapes(page, {
    five: '5',
    '5 and 4': '5 4',
    'A five-letter word': '5',
    'two words, of 3 and 5 letters': '3 5',
    "it's 6 letters long": '6',
    '3-5': '3-5',
    otter: '_____',
    'hangman: ___': '___',
    'two words of 4': null,
    'twenty one': null,
    'ten pin': null,
    R2D2: null,
    0: null,
  });
  await submit(page, '#shape', 'five and 4');
  assert.equal(await board(page), '_________');
}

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
  await checkShapes(page, { 'fünf und vier': '5 4', 'ein Wort mit 5 Buchstaben': '5' });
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
