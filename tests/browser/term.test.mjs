// A teacher's term with one list, and the mishaps of setting it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { utimesSync, writeFileSync } from 'node:fs';
import { newFile } from '../e2e/support/hangbot.mjs';
import { smallLists } from '../e2e/support/word-lists.mjs';
import * as ui from './support.mjs';

const SIX_WEEKS = 6 * 7 * 24 * 60 * 60;

/** The first cells of each pupil's row, in order of name. */
const rowsOf = async (page) =>
  (
    await page
      .locator('#standings tbody tr:not(:last-child)')
      .evaluateAll((rows) =>
        rows.map((row) => [...row.cells].slice(0, 3).map((cell) => cell.textContent)),
      )
  ).sort();

async function pressAndConfirm(page, name) {
  await ui.buttonNamed(page, name).click();
  await page.locator('#agree').click();
}

/** Types a name, with no Enter, and solves some words. */
async function playAs(page, name, words) {
  await ui.shows(page, '#game-title', '1 of 2');
  await page.locator('#name').fill(name);
  await page.locator('#solution').click();
  await ui.shows(page, '#player', `Playing as ${name}.`);
  for (const [index, word] of words.entries()) {
    if (index > 0) await ui.press(page, 'Next word');
    await ui.submit(page, '#solution', word);
  }
}

const plays = {
  async 'a term'(page, { browser, options, server }) {
    const visit = async (url) => (await ui.openPage(await browser.newContext(options), url)).page;
    await page
      .locator('#list-file')
      .setInputFiles(newFile('week.csv', 'word,clue\notter,it swims\nherron,it wades\n'));
    await ui.shows(page, '#preview', 'HERRON it wades');
    await page.getByLabel('Title').fill('Week 1');
    await ui.buttonNamed(page, 'Get link').click();
    await ui.shows(page, '#challenge-status', 'Send this link');
    const link = await page.getByLabel('Challenge link').inputValue();
    const privateLink = await page.getByLabel('Private link, to').inputValue();
    const key = /#manage=(.+)/.exec(privateLink)[1];
    assert.ok(!link.includes(key));

    await ui.buttonNamed(page, /^Edit: Week 1/).click();
    await ui.shows(page, '#preview', 'HERRON');
    const text = await page.locator('#list').inputValue();
    await page.locator('#list').fill(text.replace(/herron/i, 'heron'));
    await ui.checkQuality(page);
    await ui.buttonNamed(page, 'Save changes').click();
    await ui.shows(page, '#challenge-status', 'Saved');
    assert.equal(await page.getByLabel('Challenge link').inputValue(), link);

    const tablet = await visit(link);
    await playAs(tablet, 'Ann', ['otter', 'heron']);
    await pressAndConfirm(tablet, 'Not you?');
    await ui.shows(tablet, '#player', 'no name');
    await playAs(tablet, '=Ben', ['otter']);
    await ui.checkQuality(tablet);
    await playAs(await visit(link), 'Cy', []);

    execFileSync('sqlite3', [
      '-cmd',
      '.timeout 5000',
      server.db,
      `UPDATE challenges SET expires = expires - ${SIX_WEEKS};
       UPDATE conversations SET updated = updated - ${SIX_WEEKS};
       UPDATE results SET played_at = played_at - ${SIX_WEEKS};`,
    ]);
    await server.crashAndRestart();

    const home = await visit(`${server.url}/#manage=${key}`);
    await ui.shows(home, '#results-title', 'Week 1');
    assert.equal(new URL(home.url()).hash, '');
    assert.deepEqual(await rowsOf(home), [
      ['=Ben', '1 of 2', '1'],
      ['Ann', '2 of 2', '2'],
      ['Cy', 'begun', '0'],
    ]);
    await ui.checkQuality(home);
    const [headings, ann, ben] = await ui.savedLines(home);
    assert.equal(headings, '\ufeff"Name","Done","Solved","Misses","When","OTTER","HERON"');
    const age = (Date.now() - new Date(ann.split('","')[4])) / 1000;
    assert.equal(Math.round((age / SIX_WEEKS) * 42), 42);
    assert.match(ben, /^"'=Ben","1 of 2",/);

    await pressAndConfirm(home, 'Remove the result of Cy');
    await ui.buttonNamed(home, 'Remove the result of Cy').waitFor({ state: 'detached' });
    await pressAndConfirm(home, /^Close: Week 1/);
    await ui.shows(home, '#results-title', 'closed');
    assert.equal((await rowsOf(home)).length, 2);

    await ui.buttonNamed(home, /^Make a copy/).click();
    await ui.shows(home, '#challenge-status', 'the copy');
    const copy = await home.getByLabel('Challenge link').inputValue();
    assert.notEqual(new URL(copy).hash, new URL(link).hash);
    const next = await visit(copy);
    await playAs(next, 'Di', ['otter', 'heron']);
    await ui.buttonNamed(next, 'Results').click();
    await ui.shows(next, '#standings', 'Di');
    assert.deepEqual(await rowsOf(next), [['Di', '2 of 2', '2']]);
    assert.ok(!server.log.includes(key));
  },

  async 'one press makes one challenge'(page, { errors }) {
    const release = await ui.holdMessages(page);
    await page.locator('#list').fill('ox\nemu');
    for (let presses = 0; presses < 3; presses++) await ui.buttonNamed(page, 'Get link').click();
    release();
    await ui.shows(page, '#challenge-status', 'Send this link');
    assert.equal(await page.locator('#own-challenges li').count(), 1);

    for (const [index, again] of ['Try again', 'Get link'].entries()) {
      await ui.loseReply(page);
      await page.locator('#list').fill('cat\ndog');
      await ui.shows(page, '#challenge-status', 'I read 2');
      await ui.buttonNamed(page, 'Get link').click();
      await page.locator('#failure').waitFor();
      await ui.buttonNamed(page, again).press('Enter');
      await ui.shows(page, '#challenge-status', 'Send this link');
      assert.equal(await page.locator('#own-challenges li').count(), index + 2);
      assert.match(await page.getByLabel('Private link, to').inputValue(), /#manage=./);
      assert.match(errors.pop(), /ERR_FAILED/);
    }
  },

  async 'a file is read in its encoding, and again once corrected'(page) {
    const path = newFile('list.csv', Buffer.from('café\nottre\n', 'latin1'));
    await page.locator('#list-file').setInputFiles(path);
    await ui.buttonNamed(page, /^Read as .*1252/).click();
    await ui.shows(page, '#preview', 'CAFÉ');
    await ui.checkQuality(page);

    writeFileSync(path, 'café\notter\nheron\nemu\n£5 note\n');
    utimesSync(path, 1, 1);
    await ui.buttonNamed(page, 'Get link').click();
    await ui.shows(page, '#challenge-status', 'That file has changed');
    await page.locator('#list-file').setInputFiles(path);
    await ui.shows(page, '#preview', 'OTTER');
    assert.match(await ui.textOf(page, '#set-aside'), /^Line 5, “£5 note”/);
    assert.ok(await page.locator('#encodings').isHidden());
  },

  async 'practice keeps the table, which is saved for its language'(page) {
    const link = await ui.setChallenge(page, 'otter\nheron');
    await ui.buttonNamed(page, /^Results:/).click();
    await ui.shows(page, '#standings', 'OTTER');
    await page.getByLabel('Language').selectOption('de');
    await ui.shows(page, '#standings', 'Wann');
    assert.match((await ui.savedLines(page))[0], /^\ufeff"Name";"Fertig";.*;"HERON"$/);
    await page.getByLabel('Sprache').selectOption('en');
    await ui.shows(page, '#standings', 'When');
    await page.goto(link);
    await ui.shows(page, '#game-title', '1 of 2');
    await ui.shows(page, '#standings', 'Word 1');
    assert.doesNotMatch(await ui.textOf(page, '#results'), /OTTER|HERON/);
  },
};

ui.testScenarios(
  'term',
  {
    args: ['--languages', 'de'],
    env: smallLists(),
  },
  ui.onAPhone(plays),
);
