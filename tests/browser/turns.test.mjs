// An action belongs to the question that was on show.
import assert from 'node:assert/strict';
import * as ui from './support.mjs';

const plays = {
  async 'the chat catches up with the board'(page, { context, url }) {
    await ui.press(page, '6 letters');
    const { page: other } = await ui.openPage(context, url);
    for (const [left, prompt] of [
      [12, () => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')))],
      [11, () => ui.setChallenge(page, 'ox')],
    ]) {
      await ui.press(other, /^No /);
      await prompt();
      await ui.shows(page, '#lives', `${left} of`);
      const question = await ui.textOf(page, '#verdict');
      assert.ok((await ui.textOf(page, '#log p:last-child')).endsWith(question));
    }
  },

  async 'one question takes one answer, which shows at once'(page) {
    await ui.press(page, '6 letters');
    const release = await ui.holdMessages(page);
    for (const text of ['no', 'no', 'nope']) {
      await page.locator('#message').fill(text);
      await page.locator('#message').press('Enter');
    }
    await ui.shows(page, '#log', 'nope');
    release();
    await ui.shows(page, '#status', 'had moved on');
    assert.equal(await ui.lives(page), 12);

    await page.locator('#deny').focus();
    await page.keyboard.down('Enter');
    await ui.shows(page, '#lives', '11 of');
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await ui.say(page, 'challenge otter');
    await ui.shows(page, '#log', '(a challenge)');
    assert.equal(await ui.lives(page), 11);
    assert.doesNotMatch(await ui.textOf(page, '#log'), /challenge otter/);
  },

  async 'a move whose reply was lost is explained'(page, { errors }) {
    await ui.press(page, /^Easy/i);
    await ui.loseReply(page);
    await ui.buttonNamed(page, 'Z').click();
    await ui.shows(page, '#failure', "can't be reached");
    assert.match(errors.pop(), /ERR_FAILED/);
    await ui.press(page, 'Q');
    await ui.shows(page, '#status', 'earlier move did arrive');
    assert.deepEqual(await page.locator('#keys .miss').allInnerTexts(), ['Z']);
  },

  async 'Not now makes no race and keeps a link, which later resumes'(page, { url, server }) {
    const { code } = await server.say('setter', 'challenge heron');
    await ui.press(page, '5 letters');
    await ui.buttonNamed(page, 'New game').click();
    await page.locator('#race').check();
    await ui.buttonNamed(page, /^Easy/i).click();
    await ui.buttonNamed(page, 'Not now').click();
    await page.goto(`${url}/#play=${code}`);
    await ui.buttonNamed(page, 'Not now').click();
    await ui.shows(page, '#start-note', 'The link is kept');
    await page.reload();
    await ui.buttonNamed(page, 'End it').click();
    await ui.press(page, 'Z');
    assert.ok(await page.locator('#own-challenges').isHidden());
    await page.goto('about:blank');
    await page.goto(`${url}/#play=${code}`);
    await ui.shows(page, '#status', 'resumes');
  },

  async "an earlier day's word keeps its results, and offers today's"(page) {
    let zone = '-12:00';
    await page.route('**/api/*', (route) =>
      route.continue({ headers: { ...route.request().headers(), 'x-timezone': zone } }),
    );
    await ui.press(page, 'Daily word');
    await ui.pressAndAgree(page, 'Give up');
    zone = '+14:00';
    await page.reload();
    await ui.shows(page, '#game-title', 'An earlier daily word');
    await ui.buttonNamed(page, 'Results').click();
    await ui.shows(page, '#standings', 'lost');
    await ui.checkQuality(page);
    await ui.press(page, "Today's word");
    await ui.shows(page, '#game-title', 'the same for everyone');
    assert.ok(await page.locator('#results').isHidden());
  },
};

ui.testScenarios('turns', ui.seaOtterOnly, ui.onAPhone(plays));
