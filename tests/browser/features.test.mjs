// The daily word, races, topics, and a teacher's path.
import assert from 'node:assert/strict';
import * as ui from './support.mjs';

const plays = {
  async 'the daily word is one tap away, and its line can be shared afterwards'(page) {
    await ui.press(page, 'Daily word');
    await ui.press(page, 'E');
    await ui.pressAndAgree(page, 'Give up');
    await page.reload();
    const line = await page.getByLabel('The line to share').inputValue();
    assert.match(line, /^Hangbot [\d-]+ (🟥|🟩)🥀$/u);
    await ui.checkQuality(page);
    await ui.buttonNamed(page, 'Again').click();
    await ui.press(page, 'Daily word');
    await ui.shows(page, '#start-note', "You've had today's word");
  },

  async 'a race has a topic, lives and a link'(page, { browser, options }) {
    await page.locator('#lives-choice').selectOption('4');
    await page.getByLabel('Topic').selectOption('animals');
    await page.getByLabel('Race a friend').check();
    await ui.press(page, /^Easy\s*4 lives/i);
    await ui.checkQuality(page);
    const friend = await browser.newContext(options);
    const { page: friends } = await ui.openPage(
      friend,
      await page.getByLabel('Send this link').inputValue(),
    );
    await ui.shows(friends, '#clue', 'animal');
    assert.equal(await ui.lives(friends), 4);
    for (const each of [page, friends]) await ui.pressAndAgree(each, 'Give up');
    assert.equal(await ui.textOf(friends, '#board'), await ui.textOf(page, '#board'));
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
    await ui.buttonNamed(page, 'Read as UTF-16LE').click();
    await ui.shows(page, '#preview', 'CAFÉ Français');
    await ui.checkQuality(page);
    await ui.buttonNamed(page, 'Get link').click();
    const link = await page.getByLabel('Challenge link').inputValue();
    await page.reload();
    await ui.shows(page, '#own-challenges', /2 words \w{12}, until \d+ \w+/);
    await ui.buttonNamed(page, /^Results/).click();
    await ui.shows(page, '#results-status', 'Nobody');

    const pupil = await browser.newContext(options);
    const { page: pupils, errors } = await ui.openPage(pupil, link);
    await ui.shows(pupils, '#game-title', '1 of 2');
    await ui.shows(pupils, '#clue', 'It "swims"');
    assert.ok(await pupils.locator('#flower').isVisible());
    await ui.checkQuality(pupils);
    await ui.submit(pupils, '#name', '=1+1, "Zoë"');
    await ui.press(pupils, 'Z');
    await ui.submit(pupils, '#solution', 'otter');
    await ui.press(pupils, 'Next word');
    await ui.shows(pupils, '#game-title', '2 of 2');
    await ui.pressAndAgree(pupils, 'Give up');
    assert.deepEqual(errors, []);
    await pupil.close();

    await ui.shows(page, '#standings tbody tr', /Zoë.*2 of 2/);
    await ui.checkQuality(page);
    const lines = await ui.savedLines(page);
    assert.deepEqual(
      lines.slice(0, 2).map((line) => line.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/, 'TIME')),
      [
        '\ufeff"Name","Done","Solved","Misses","When","OTTER","CAFÉ"',
        `"'=1+1, ""Zoë""","2 of 2","1","10","TIME","1","lost"`,
      ],
    );
    await ui.buttonNamed(page, /^Remove:/).click();
    await page.locator('#agree').click();
    await page.locator('#own-challenges').waitFor({ state: 'hidden' });
  },
};

ui.testScenarios('features', {}, ui.atBothSizes(plays));
