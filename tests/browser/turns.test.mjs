// An action belongs to the question that was on show.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newFile } from '../e2e/support/hangbot.mjs';
import {
  buttonNamed,
  checkQuality,
  holdMessages,
  lives,
  openPage,
  playScenarios,
  press,
  pressAndAgree,
  setChallenge,
  shows,
  sizes,
  submit,
  textOf,
} from './support.mjs';

const plays = {
  async 'the chat catches up with the board'(page, { context, url }) {
    await press(page, '6 letters');
    const { page: other } = await openPage(context, url);
    for (const [left, prompt] of [
      [12, () => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')))],
      [11, () => setChallenge(page, 'ox')],
    ]) {
      await press(other, /^No /);
      await prompt();
      await shows(page, '#lives', `${left} of`);
      const question = await textOf(page, '#verdict');
      assert.ok((await textOf(page, '#log p:last-child')).endsWith(question));
    }
  },

  async 'one question takes one answer, which shows at once'(page) {
    await press(page, '6 letters');
    const release = await holdMessages(page);
    for (const text of ['no', 'no', 'nope']) {
      await page.locator('#message').fill(text);
      await page.locator('#message').press('Enter');
    }
    await shows(page, '#log', 'nope');
    release();
    await shows(page, '#status', 'had moved on');
    assert.equal(await lives(page), 12);

    await page.locator('#deny').focus();
    await page.keyboard.down('Enter');
    await shows(page, '#lives', '11 of');
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await submit(page, '#message', 'challenge otter');
    await shows(page, '#log', '(a challenge)');
    assert.equal(await lives(page), 11);
    assert.doesNotMatch(await textOf(page, '#log'), /challenge otter/);
  },

  async 'a move whose reply was lost is explained'(page, { errors }) {
    await press(page, /^Easy/i);
    const loseReply = async (route) => (await route.fetch(), route.abort());
    await page.route('**/api/message', loseReply, { times: 1 });
    await buttonNamed(page, 'Z').click();
    await shows(page, '#failure', "can't be reached");
    assert.match(errors.pop(), /ERR_FAILED/);
    await press(page, 'Q');
    await shows(page, '#status', 'earlier move did arrive');
    assert.deepEqual(await page.locator('#keys .miss').allInnerTexts(), ['Z']);
  },

  async 'Not now makes no race and keeps a link, which later resumes'(page, { url, server }) {
    const { code } = await server.say('setter', 'challenge heron');
    await press(page, '5 letters');
    await buttonNamed(page, 'New game').click();
    await page.locator('#race').check();
    await buttonNamed(page, /^Easy/i).click();
    await buttonNamed(page, 'Not now').click();
    await page.goto(`${url}/#play=${code}`);
    await buttonNamed(page, 'Not now').click();
    await shows(page, '#start-note', 'The link is kept');
    await page.reload();
    await buttonNamed(page, 'End it').click();
    await press(page, 'Z');
    assert.ok(await page.locator('#own-challenges').isHidden());
    await page.goto('about:blank');
    await page.goto(`${url}/#play=${code}`);
    await shows(page, '#status', 'resumes');
  },

  async "an earlier day's word keeps its results, and offers today's"(page) {
    let zone = '-12:00';
    await page.route('**/api/*', (route) =>
      route.continue({ headers: { ...route.request().headers(), 'x-timezone': zone } }),
    );
    await press(page, 'Daily word');
    await pressAndAgree(page, 'Give up');
    zone = '+14:00';
    await page.reload();
    await shows(page, '#game-title', 'An earlier daily word');
    await buttonNamed(page, 'Results').click();
    await shows(page, '#standings', 'lost');
    await checkQuality(page);
    await press(page, "Today's word");
    await shows(page, '#game-title', 'the same for everyone');
    assert.ok(await page.locator('#results').isHidden());
  },
};

test('turns', (suite) =>
  playScenarios(
    suite,
    { args: ['--secrets', newFile('s.csv', 'word,category\nsea otter,animal')] },
    Object.entries(plays).map(([name, play]) => [name, sizes.phone, play]),
  ));
