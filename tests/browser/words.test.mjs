// The page sends commands, and shows people's words.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { newFile, root } from '../e2e/support/hangbot.mjs';
import { smallLists } from '../e2e/support/word-lists.mjs';
import * as ui from './support.mjs';

const serverOptions = {
  args: ['--languages', 'de,fr,es', '--dictionary', newFile('words.txt', 'maze\notter')],
  env: smallLists(),
};
const german = { ...ui.sizes.desktop, locale: 'de-DE' };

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
    'twenty one': '_'.repeat(21),
    thirty: null,
    0: null,
    2: '__',
  });

async function escapedLinks(page, { browser }) {
  const link = await ui.setChallenge(page, 'otter');
  const hash = link.replace('#', '%23');
  for (const escaped of [
    hash,
    link.replace('#', '%2523'),
    link.replace('=', '%3D'),
    `${hash.replace('=', '%3d')}%26flower`,
  ]) {
    const friend = await browser.newPage();
    await friend.goto(escaped);
    await ui.shows(friend, '#game-title', 'Challenge');
    assert.equal(await friend.locator('#flower').isVisible(), escaped.endsWith('flower'));
    await friend.close();
  }
}

/** The game's name in each language, and messages whose replies have it. */
const names = {
  en: [/hangman/i, 'rules', 'who are you', 'guess my word', 'help answers', 'hangman otter'],
  de: [/galgen/i, 'hilfe', 'wer bist du', 'galgen', 'hilfe antworten', 'galgen Katze'],
  fr: [/pendu/i, 'aide', 'qui es-tu', 'pendu', 'pendu chat'],
  es: [/ahorcado/i, 'ayuda', 'quién eres', 'ahorcado', 'ahorcado gato'],
};

const flower =
  ([name, ...asks]) =>
  async (page, { url }) => {
    // A link's preview, and the page while it loads, cannot know of the flower.
    assert.doesNotMatch(await (await page.request.get(url)).text(), name);
    await ui.say(page, asks[0]);
    assert.match(await ui.textOf(page, '#log'), name);
    await page.locator('#flower-choice').check();
    for (const text of asks) await ui.say(page, text);
    for (const sent of await page.locator('#log .from-player').all())
      await sent.evaluate((message) => message.replaceChildren());
    assert.doesNotMatch(await page.content(), name);
  };

async function inGerman(page) {
  assert.equal(await ui.textOf(page, '#opponent :checked'), 'klassisch');
  await ui.shows(page, '#figures', /klassisch/i);
  await ui.press(page, '5 Buchstaben');
  await ui.shows(page, '#game-title', 'klassisch');
  const deny = await ui.textOf(page, '#deny');
  await ui.press(page, deny);
  await ui.press(page, 'Zurück');
  await ui.buttonNamed(page, 'Neues Spiel').click();
  await ui.buttonNamed(page, /^mittel/).click();
  await ui.andWait(page, () => page.locator('#agree').click());
  await ui.submit(page, '#solution', 'Hund');
  assert.deepEqual(
    await page.locator('#log .from-player').allTextContents(),
    ['5 Buchstaben', deny, 'Zurück', 'Mittel', 'Hund'].map((label) => `Du: ${label}`),
  );
}

async function refusals(page, { errors }) {
  await page.locator('#list').fill('Hund\nHund\nKatze');
  await ui.shows(page, '#set-aside', /Zeile 2.*Wort/);
  await page.locator('#list-file').setInputFiles(newFile('long.txt', 'Hund\n'.repeat(20000)));
  await ui.shows(page, '#challenge-status', 'Das ist zu lang.');
  assert.match(errors.pop(), /413/);

  const routes = readFileSync(join(root, 'server/http/routes.c'), 'utf8');
  const [database, overloaded, stopping] = routes.match(/(?<=refuse_for_now\(exchange, ")[^"]+/g);
  for (const [status, body, expected, contentType = 'text/plain'] of [
    [503, database, 'Datenbank'],
    [503, overloaded, 'überlastet'],
    [503, stopping, 'fährt herunter'],
    [429, '', 'Zu viele Anfragen'],
    [403, '', 'HANGBOT_PUBLIC_URL'],
    [400, '', 'Fehler 400'],
    [413, '<h1>Request Entity Too Large</h1>', 'zu lang', 'text/html'],
    [502, '<h1>Bad Gateway</h1>', 'nicht erreichbar. Prüf', 'text/html'],
  ]) {
    await ui.fakeReply(page, { status, body, contentType });
    await ui.buttonNamed(page, '5 Buchstaben').press('Enter');
    await ui.shows(page, '#failure', expected);
    assert.match(errors.pop(), new RegExp(status));
  }
}

ui.testScenarios('words', serverOptions, [
  ['the length field takes what the chat does', ui.sizes.desktop, lengths],
  [
    'and in German',
    german,
    (page) =>
      checkLengths(page, { 'fünf und vier': '_____ ____', 'ein Wort mit 3 Buchstaben': '___' }),
  ],
  ['a link plays though its marks are escaped', ui.sizes.desktop, escapedLinks],
  ...Object.entries(names).map(([locale, each]) => [
    `with the flower on, no text names the game: ${locale}`,
    { locale },
    flower(each),
  ]),
  ['taps show their labels, and opponents their German names', german, inGerman],
  ['refusals and notes are in German', german, refusals],
]);
