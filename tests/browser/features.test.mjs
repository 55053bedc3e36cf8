// The daily word, races, topics, and a teacher's path.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  atBothSizes,
  buttonNamed,
  checkQuality,
  lives,
  openPage,
  playScenarios,
  press,
  pressAndAgree,
  shows,
  submit,
  textOf,
} from './support.mjs';

const plays = {
  async 'the daily word is one tap away, and its line can be shared afterwards'(page) {
    await press(page, 'Daily word');
    await press(page, 'E');
    await pressAndAgree(page, 'Give up');
    await page.reload();
    const line = await page.getByLabel('The line to share').inputValue();
    assert.match(line, /^Hangbot [\d-]+ (🟥|🟩)🥀$/u);
    await checkQuality(page);
    await buttonNamed(page, 'Again').click();
    await press(page, 'Daily word');
    await shows(page, '#start-note', "You've had today's word");
  },

  async 'a race has a topic, lives and a link'(page, { browser, options }) {
    await page.locator('#lives-choice').selectOption('4');
    await page.getByLabel('Topic').selectOption('animals');
    await page.getByLabel('Race a friend').check();
    await press(page, /^Easy\s*4 lives/i);
    await checkQuality(page);
    const friend = await browser.newContext(options);
    const { page: friends } = await openPage(
      friend,
      await page.getByLabel('Send this link').inputValue(),
    );
    await shows(friends, '#clue', 'animal');
    assert.equal(await lives(friends), 4);
    for (const each of [page, friends]) await pressAndAgree(each, 'Give up');
    assert.equal(await textOf(friends, '#board'), await textOf(page, '#board'));
    await friend.close();
  },

  async 'a teacher uploads a list, and saves the results'(page, { browser, options }) {
    await page.getByLabel('A flower').check();
    const buffer = Buffer.from(
      '\ufeffClue;Word\r\n"It ""swims""";otter\r\nFrançais;café\r\n',
      'utf16le',
    );
    await page
      .locator('#list-file')
      .setInputFiles({ name: 'Week 3.CSV', mimeType: 'text/csv', buffer });
    await buttonNamed(page, 'Read as UTF-16LE').click();
    await shows(page, '#preview', 'CAFÉ Français');
    await checkQuality(page);
    await buttonNamed(page, 'Get link').click();
    const link = await page.getByLabel('Challenge link').inputValue();
    await page.reload();
    await shows(page, '#own-challenges', /2 words \w{12}, until \d+ \w+/);
    await buttonNamed(page, /^Results/).click();
    await shows(page, '#results-status', 'Nobody');

    const pupil = await browser.newContext(options);
    const { page: pupils, errors } = await openPage(pupil, link);
    await shows(pupils, '#game-title', '1 of 2');
    await shows(pupils, '#clue', 'It "swims"');
    assert.ok(await pupils.locator('#flower').isVisible());
    await checkQuality(pupils);
    await submit(pupils, '#name', '=1+1, "Zoë"');
    await press(pupils, 'Z');
    await submit(pupils, '#solution', 'otter');
    await press(pupils, 'Next word');
    await shows(pupils, '#game-title', '2 of 2');
    await pressAndAgree(pupils, 'Give up');
    assert.deepEqual(errors, []);
    await pupil.close();

    await shows(page, '#standings tbody tr', /Zoë.*2 of 2/);
    await checkQuality(page);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      buttonNamed(page, 'Save as CSV').click(),
    ]);
    assert.deepEqual(
      readFileSync(await download.path(), 'utf8')
        .replace(/\d{4}-\d\d-\d\d \d\d:\d\d/, 'TIME')
        .split('\r\n')
        .slice(0, 2),
      [
        '\ufeff"Name","Done","Solved","Misses","When","OTTER","CAFÉ"',
        `"'=1+1, ""Zoë""","2 of 2","1","10","TIME","1","lost"`,
      ],
    );
    await buttonNamed(page, /^Remove:/).click();
    await page.locator('#agree').click();
    await page.locator('#own-challenges').waitFor({ state: 'hidden' });
  },
};

test('features', (suite) => playScenarios(suite, {}, atBothSizes(plays)));
