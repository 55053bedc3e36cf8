// The page's keys and text follow the language.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newFile, root } from '../e2e/support/hangbot.mjs';
import { smallLists } from '../e2e/support/word-lists.mjs';
import * as ui from './support.mjs';

const lists = smallLists({
  french: 'élève\nécole\nchien\nchat',
  ngerman: 'Größe\nKatze\nVogel\nHund',
  spanish: 'niñez\nperro\nárbol\ngato',
});

const click = (page, selector) => ui.andWait(page, () => page.locator(selector).first().click());
const faces = async (page) =>
  (await page.locator('#board .cell').allTextContents()).map((face) => face || '_').join('');

/** Playwright's keyboard has only English keys. */
const type = (page, key) =>
  ui.andWait(page, () => page.locator('body').dispatchEvent('keydown', { key }));

async function playOwnChallenge(page, text) {
  await page.locator('#list').fill(text);
  await page.locator('#get-link').click();
  await page.goto(await page.locator('#new-link input').first().inputValue());
  await page.locator('#keys').waitFor();
}

/** No text or label, shown or not, is one that has a translation or has an English word in it. */
async function checkNoEnglish(page, sentences) {
  const texts = await page.evaluate(() =>
    [...document.querySelectorAll('meta[name=description], body *:not(noscript)')]
      .flatMap((each) => [
        ...[...each.childNodes].map((node) => node.nodeValue),
        ...['aria-label', 'placeholder', 'title', 'content'].map((name) => each.getAttribute(name)),
      ])
      .filter(Boolean)
      .map((text) => text.replace(/\s+/g, ' ').trim()),
  );
  const translations = Object.values(sentences).flat();
  const isEnglish = (text) =>
    (text in sentences && !translations.includes(text)) ||
    /\b(the|of|you|your|is|it|and|words?|letters?|lives|life|place|blank|lost|until)\b/i.test(text);
  assert.deepEqual(texts.filter(isEnglish), []);
  await ui.checkQuality(page);
}

const tour =
  (code) =>
  async (page, { server, errors }) => {
    const { sentences } = JSON.parse((await server.get(`/api/text?language=${code}`)).text);
    const check = () => checkNoEnglish(page, sentences);
    assert.equal(await page.locator('html').getAttribute('lang'), code);
    await ui.shows(page, '#figures', /100\s%/);
    assert.doesNotMatch(await ui.textOf(page, 'body'), /psychic/i);
    await page.locator('#list').fill('chat\n£5\nperro:');
    await ui.shows(page, '#set-aside', '£5');
    await check();

    await click(page, '#lengths :nth-child(3)');
    await page.locator('#board button').first().click();
    await click(page, '#confirm');
    await click(page, '#deny');
    await page.locator('#mend').click();
    await page.locator('#board button').last().click();
    await check();
    await click(page, '#save');
    assert.equal(await page.locator('#board button').count(), 3);
    while (await page.locator('#deny').isVisible()) await click(page, '#deny');
    await check();

    await page.locator('#new-game').click();
    await page.locator('#topic').selectOption({ index: 2 });
    await page.locator('#race').check();
    await click(page, '#levels button');
    await page.locator('#race-link input').waitFor();
    await click(page, '#hint');
    await ui.submit(page, '#name', 'Zoë');
    await ui.shows(page, '#status', 'Zoë');
    await ui.submit(page, '#solution', { fr: 'abandonner', de: 'aufgeben', es: 'me rindo' }[code]);
    await check();
    await ui.pressAndAgree(page, sentences['Give up'][0]);
    await page.locator('#see-results').click();
    await ui.shows(page, '#standings', 'Zoë');
    assert.ok(await page.locator('#define').isHidden());

    await ui.fakeReply(page, {
      status: 503,
      contentType: 'text/plain',
      body: 'Try again shortly: the server is stopping.',
    });
    await page.locator('#again').click();
    await page.locator('#failure').waitFor();
    assert.match(errors.pop(), /503/);
    await check();
  };

const typing = (secret, keys, expected, letters) => async (page) => {
  await playOwnChallenge(page, secret);
  assert.equal(await page.locator('#keys').textContent(), letters);
  for (const key of keys) await type(page, key);
  assert.deepEqual([await faces(page), await ui.lives(page)], [expected, 9]);
  await ui.checkQuality(page);
  await ui.andWait(page, () => page.locator('#keys [aria-disabled=false]').last().click());
  assert.equal(await page.locator('#keys [aria-disabled=true]').count(), keys.length + 1);
};

async function chooseALanguage(page) {
  await page.getByLabel('Language').selectOption('de');
  await ui.shows(page, '#winrate-method', 'alle 4 Wörter');
  await page.reload();
  await ui.press(page, /^leicht/i);
  assert.equal(await page.locator('#keys button').count(), 30);
  assert.ok(await page.getByLabel('Sprache').isDisabled());
  await ui.pressAndAgree(page, 'Aufgeben');
  await page.getByLabel('Sprache').selectOption('en');
  await ui.buttonNamed(page, 'New game').click();
  await ui.press(page, /^Easy/i);
  assert.equal(await page.locator('#keys button').count(), 26);
  assert.equal(await page.locator('html').getAttribute('lang'), 'en-GB');
}

async function followAForeignLink(page, { server, url }) {
  const message = { user: 'setter', language: 'es', text: 'challenge ñu' };
  const { text } = await server.postJson('/webhook', message, { Accept: 'application/json' });
  await page.goto(`${url}/#play=${JSON.parse(text).code}`);
  await ui.shows(page, '#game-title', 'Reto');
  for (const letter of 'ÑU') await ui.press(page, letter);
  await ui.shows(page, '#verdict', '¡Ganaste!');
  await ui.buttonNamed(page, 'Otra partida').click();
  await ui.buttonNamed(page, 'Daily word').waitFor();
}

const LATIN = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const phone = (locale) => ({ ...ui.sizes.phone, locale });

ui.testScenarios(
  'languages',
  {
    args: ['--languages', 'fr,de,es', '--dictionary', newFile('words.txt', 'maze\notter')],
    env: lists,
  },
  [
    ...['fr', 'de', 'es'].map((code) => [`no English shows: ${code}`, phone(code), tour(code)]),
    ['French keys', phone('fr-CA'), typing('élève nue', 'éñ', 'É_È_EN_E', LATIN)],
    ['German keys', phone('de'), typing('Größe', 'ßÖé', '__ÖẞE', `${LATIN}ÄÖÜẞ`)],
    ['Spanish keys', phone('es'), typing('cañón', 'ñó', '__ÑÓ_', LATIN.replace('N', 'NÑ'))],
    ['the language is a setting', {}, chooseALanguage],
    ["a challenge keeps its setter's language to its end", {}, followAForeignLink],
  ],
);

for (const [alphabet, secret, ...expected] of [
  ['ru', 'ёжий', 'ёЙ', 'Ё__Й', 'АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ'],
  ['tr', 'ışık iki', 'ıi', 'I_I_İ_İ', 'ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ'],
  ['el', 'ήλιος', 'ςή', 'Η___Σ', 'ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ'],
]) {
  const list = newFile('words.txt', secret.split(' ')[0]);
  ui.testScenarios(
    `the alphabet ${alphabet}`,
    { args: ['--alphabet', alphabet, '--dictionary', list, '--secrets', list] },
    [
      ['its keys', ui.sizes.phone, typing(secret, ...expected)],
      [
        'no choice of language',
        {},
        async (page) => assert.ok(await page.getByLabel('Language').isHidden()),
      ],
    ],
  );
}

// xgettext's reader of JavaScript can lose its place, and would then skip sentences in silence.
test("each of the scripts' sentences is in the catalogues", () => {
  const folder = join(root, 'server/site/web');
  const catalogue = readFileSync(join(root, 'data/de/page.po'), 'utf8').replaceAll('"\n"', '');
  for (const name of readdirSync(folder))
    for (const [, , english] of readFileSync(join(folder, name), 'utf8').matchAll(
      /\btn?\(\s*(['"])(.+?)\1/g,
    ))
      assert.ok(catalogue.includes(`msgid "${english}"`), english);
});
