// Nothing moves under a finger, and nothing that matters is out of sight.
import assert from 'node:assert/strict';
import * as ui from './support.mjs';

const isOff = async (page, id) => (await page.locator(id).getAttribute('aria-disabled')) === 'true';

/** Presses a button, which must then be where it was on the screen. */
async function checkStaysPut(page, selector, isDone) {
  const control = page.locator(selector);
  await control.scrollIntoViewIfNeeded();
  const before = await control.boundingBox();
  await control.click();
  await page.locator(isDone).waitFor();
  assert.ok(Math.abs((await control.boundingBox()).y - before.y) <= 1);
}

const plays = {
  async 'Hint stays put when it brings a clue, which the reply gives too'(page) {
    await page.setViewportSize({ width: 390, height: 900 });
    // Most phrases have a clue, which the first hint gives.
    do await ui.say(page, '/play easy phrase');
    while ((await ui.textOf(page, '#hint')) !== 'Hint, free');
    await page.evaluate(() => scrollTo(0, 0));
    await checkStaysPut(page, '#hint', '#clue');
    const clue = (await ui.textOf(page, '#clue')).replace('Clue ', '');
    await ui.shows(page, '#status', clue);
  },

  async "Mend's tools stay put when the board takes another row"(page) {
    await page.setViewportSize({ width: 390, height: 900 });
    await ui.press(page, '8 letters');
    await ui.press(page, /^No /);
    await ui.buttonNamed(page, 'Mend').click();
    await checkStaysPut(page, '[aria-label="Add a blank"]', '#board.adding');
  },

  async 'the fields for a challenge do not touch'(page) {
    const gap = async (upper, lower) => {
      const { y, height } = await page.locator(upper).boundingBox();
      return (await page.locator(lower).boundingBox()).y - y - height;
    };
    await page.locator('#list').fill('ox\nemu');
    await page.locator('#list-title').waitFor();
    assert.ok((await gap('#list-title', '#pick-file')) >= 4);
    await ui.setChallenge(page, 'ox');
    assert.ok((await gap('#new-link > :first-child', '#new-link > :last-child')) >= 4);
  },

  async 'the results are opened in view'(page) {
    await page.setViewportSize(ui.sizes.desktop.viewport);
    await ui.press(page, 'Daily word');
    await ui.pressAndAgree(page, 'Give up');
    const [[, foot]] = await ui.placesOf(page, '#challenge-title');
    await page.setViewportSize({ width: 1280, height: foot + 60 });
    await ui.buttonNamed(page, 'Results').click();
    await page.locator('#standings').waitFor();
    assert.ok(await ui.isInView(page, '#standings'));
  },

  async 'the keys stay put at a failure and at the end'(page, { errors }) {
    await ui.press(page, /^Hard/i);
    const before = await ui.placesOf(page, '#keys button');
    await ui.loseMessage(page);
    await ui.buttonNamed(page, 'E').click();
    await page.locator('#failure').waitFor();
    assert.deepEqual(await ui.placesOf(page, '#keys button'), before);
    await page.locator('#retry').click();
    await page.locator('#keys .hit, #keys .miss').waitFor();
    await ui.pressAndAgree(page, 'Give up');
    assert.deepEqual(await ui.placesOf(page, '#keys button'), before);
    assert.ok((await ui.placesOf(page, '#again'))[0][1] > before.at(-1)[1]);
    errors.length = 0;
  },

  async 'Lives loses no press, and Again keeps the level and the phrase'(page) {
    await ui.say(page, 'play easy phrase');
    await ui.pressAndAgree(page, 'Give up');
    const release = await ui.holdMessages(page);
    await page.locator('#lives-choice').press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await page.locator('#flower-choice').click();
    await page.locator('#lives-choice').press('ArrowDown');
    release();
    await ui.press(page, 'Again');
    await ui.shows(page, '#lives', '3 of 3');
    assert.match(await ui.textOf(page, '#status'), /easy phrase/);
    await ui.pressAndAgree(page, 'Give up');
    await ui.say(page, 'set lives 5');
    await ui.say(page, 'again');
    assert.match(await ui.textOf(page, '#status'), /easy phrase/);
    await ui.shows(page, '#lives', '5 of 5');
  },

  async 'a refusal is seen, and what can do nothing is off'(page) {
    await ui.say(page, 'play evil with 1 life');
    assert.ok(await isOff(page, '#hint'));
    await page.evaluate(() => scrollTo(0, 0));
    await ui.submit(page, '#solution', 'x'.repeat(20));
    assert.ok(await ui.isInView(page, '#status'));
    await ui.say(page, '/new 5');
    await ui.press(page, /^No /);
    await ui.pressAndAgree(page, 'Give up');
    assert.ok(await isOff(page, '#undo'));
    assert.ok(await page.locator('#define').isHidden());
  },

  async 'Hint is off when one letter is left, in however many places'(page, { server }) {
    await ui.openChallenge(page, server, 'otter');
    for (const letter of 'OE') await ui.press(page, letter);
    assert.ok(!(await isOff(page, '#hint')));
    await ui.press(page, 'R');
    assert.ok(await isOff(page, '#hint'));
  },

  async 'a game that has ended offers no hint'(page) {
    await ui.press(page, 'Daily word');
    assert.equal(await ui.textOf(page, '#fact'), 'ask for a hint');
    await ui.pressAndAgree(page, 'Give up');
    assert.doesNotMatch(await ui.textOf(page, '#game'), /\bhint\b/i);
  },

  async 'Enter presses the button that was tabbed to, after a typed letter'(page) {
    await ui.press(page, /^Hard/i);
    await page.keyboard.press('Tab');
    await ui.andWait(page, () => page.keyboard.press('e'));
    await page.keyboard.press('Enter');
    await page.locator('#start').waitFor();
  },

  async 'digits pick places, and Mend loses nothing'(page) {
    await ui.submit(page, '#shape', '5 7');
    await page.locator('#game-title').focus();
    await page.keyboard.type('211');
    await ui.andWait(page, () => page.keyboard.press('Enter'));
    const answered = await ui.board(page);
    assert.match(answered, /^_(\w)_{8}\1_$/);
    for (let turn = 0; turn < 2; turn++) await ui.press(page, /^No /);
    const last = (await ui.textOf(page, '#deny')).at(-1);
    await ui.press(page, /^No /);
    await ui.buttonNamed(page, 'Mend').click();
    assert.equal(await ui.textOf(page, '#mend-title'), `Mend ${last}`);
    await ui.pick(page, 2, 2);
    assert.equal(await ui.board(page), answered);
    await ui.buttonNamed(page, 'Add a blank').click();
    await ui.pick(page, 6, 15);
    await ui.press(page, 'Save');
    await ui.shows(page, '#status', /6.*8 letters/);
  },

  async 'a named word is shown whole, and can be denied'(page) {
    await ui.submit(page, '#shape', '8 8');
    while (await page.locator('#named').isHidden()) {
      const asked = (await ui.textOf(page, '#deny')).at(-1);
      const places = [...'ELEPHANTMOUNTAIN'].flatMap((letter, at) =>
        letter === asked ? at + 1 : [],
      );
      await ui.say(page, places.join(' ') || 'no');
    }
    assert.ok(await page.locator('#named').evaluate((it) => it.scrollWidth <= it.clientWidth));
    await ui.press(page, /^Yes, it's/);
    assert.ok(await page.locator('#wrong-words').isHidden());
    await ui.press(page, 'Undo');
    await ui.press(page, 'Not that');
    await ui.shows(page, '#status', /Not .*, then/);
  },
};

ui.testScenarios('fingers', {}, ui.onAPhone(plays));
