// No tap costs what it did not say.
import assert from 'node:assert/strict';
import * as ui from './support.mjs';

const plays = {
  async 'a proposal is taken or declined by a tap'(page) {
    await ui.press(page, '5 letters');
    await ui.press(page, /^No /);
    await ui.say(page, 'oops');
    await ui.checkQuality(page);
    await ui.press(page, 'carry on');
    assert.deepEqual(
      [await ui.lives(page), await page.locator('#proposal').isHidden()],
      [12, true],
    );
    await ui.say(page, 'oops');
    await ui.press(page, /^Yes$/);
    assert.deepEqual(
      [await ui.lives(page), await page.locator('#proposal').isHidden()],
      [13, true],
    );
  },

  async 'typing a phrase after a click on Hint guesses its letters, and no more'(page) {
    await ui.press(page, /^Easy/i);
    await ui.press(page, 'Hint, for a life');
    await page.keyboard.type(' sea otter   and more ');
    await ui.shows(page, '#verdict', 'You win!');
    await ui.say(page, 'stats');
    assert.deepEqual([await ui.board(page), await ui.lives(page)], ['SEAOTTER', 11]);
    assert.match(await ui.textOf(page, '#status'), /my words: played 1, won 1/);
  },

  async 'controls keep their places, and whatever loses a game asks first'(page) {
    await ui.press(page, '5 letters');
    const before = await ui.placesOf(page, '#deny, #undo, #give-up');
    for (const name of [/^No /, /^No /, 'Undo', 'Undo']) {
      await ui.press(page, name);
      assert.deepEqual(await ui.placesOf(page, '#deny, #undo, #give-up'), before);
    }
    assert.equal(await ui.buttonNamed(page, 'Undo').getAttribute('aria-disabled'), 'true');
    await ui.buttonNamed(page, 'Give up').click();
    await ui.checkQuality(page);
    await ui.buttonNamed(page, 'Not now').click();
    await ui.buttonNamed(page, 'New game').click();
    await ui.buttonNamed(page, /^Hard/i).click();
    await page.keyboard.press('Escape');
    await page.reload();
    await ui.shows(page, '#verdict', 'How about');

    await ui.buttonNamed(page, 'New game').click();
    await ui.pressAndAgree(page, /^Hard/i);
    const keys = await ui.placesOf(page, '#keys button, #hint, #give-up');
    for (const name of ['Z', 'Hint, free', 'E', 'Hint, for a life']) {
      await ui.press(page, name);
      assert.deepEqual(await ui.placesOf(page, '#keys button, #hint, #give-up'), keys);
    }
    await ui.pressAndAgree(page, 'Give up');
    assert.equal(await ui.textOf(page, '#lives'), 'Given up');
  },

  async 'after a failure it plays what was chosen last, and takes quick taps'(page, { errors }) {
    await ui.press(page, '5 letters');
    await ui.fakeReply(page, { contentType: 'text/html', body: '<p>Sign in</p>' });
    await ui.buttonNamed(page, /^No /).click();
    await ui.shows(page, '#failure', "can't be reached");
    await ui.buttonNamed(page, 'Place 2').click();
    await ui.buttonNamed(page, 'Place 3').dispatchEvent('click', { detail: 2 });
    await ui.press(page, 'Confirm');
    assert.deepEqual([await ui.board(page), await ui.lives(page), errors], ['_EE__', 13, []]);
  },

  async 'a slow request shows that it waits, and messages do not run together'(page) {
    await ui.press(page, '5 letters');
    const release = await ui.holdMessages(page);
    for (const text of ['no', 'why']) {
      await page.locator('#message').pressSequentially(text);
      await page.locator('#message').press('Enter');
    }
    await page.locator('body.waiting').waitFor();
    release();
    await ui.shows(page, '#status', 'had moved on');
    assert.equal(await ui.lives(page), 12);
  },

  async 'a link resumes its challenge, or shows the result, or says why not'(
    page,
    { url, server },
  ) {
    const { code } = await server.say('setter', 'challenge heron');
    const open = async (fragment) => (
      await page.goto('about:blank'),
      page.goto(`${url}/#play=${fragment}`)
    );
    await open(`${code.toLowerCase()}).`);
    await ui.shows(page, '#game-title', 'Challenge');
    await ui.press(page, 'Z');
    await open(`${code}%20&utm_source=x`);
    await ui.shows(page, '#lives', '8 of 9');
    await ui.submit(page, '#solution', 'heron');
    await open(code);
    await ui.shows(page, '#standings', 'You');
    assert.match(await ui.textOf(page, '#record'), /You guess\s+1\s+1/);
    for (const broken of [code.slice(0, -2), '0'.repeat(12)]) {
      await open(broken);
      await ui.shows(page, '#start-note', 'expired');
      assert.ok(await page.locator('#game').isHidden());
    }
    await ui.checkQuality(page);
  },

  async "a link's code outlasts a failure, and it asks before it ends a game"(
    page,
    { server, errors },
  ) {
    await ui.press(page, '5 letters');
    await ui.loseMessage(page);
    await ui.openChallenge(page, server, 'heron');
    await ui.shows(page, '#failure', "can't be reached");
    assert.match(errors.pop(), /ERR_FAILED/);
    await page.reload();
    await ui.buttonNamed(page, 'End it').click();
    await ui.shows(page, '#game-title', 'Challenge');
  },

  async "a setter's own link hides the secret, and a bad secret gets a reason"(page) {
    for (const [text, reason] of [
      ['£5 note', /£/],
      ['1234', /letter/],
    ]) {
      await page.locator('#list').fill(text);
      await ui.shows(page, '#set-aside', reason);
    }
    const link = await ui.setChallenge(page, 'stop');
    await ui.buttonNamed(page, /^Results/).click();
    await ui.shows(page, '#standings', 'STOP');
    await page.goto(link);
    await ui.shows(page, '#game-title', 'Challenge');
    assert.doesNotMatch(await ui.textOf(page, 'body'), /\bstop\b|moderate/i);
  },

  async 'the word and the rematch outlast a slip and a reload'(page) {
    await ui.submit(page, '#shape', 'hangman: ____');
    await ui.answerByClicking(page, 'jazz');
    await page.locator('#word:focus').waitFor();
    await ui.submit(page, '#word', 'jaz');
    assert.equal(await page.locator('#word').inputValue(), 'jaz');
    await ui.submit(page, '#word', 'jazz');
    await page.reload();
    await ui.press(page, 'Meaning');
    await ui.shows(page, '#status', 'JAZZ: ');
    await ui.press(page, 'Rematch with the psychic');
    assert.match(await ui.textOf(page, '#game-title'), /psychic/);
  },

  async 'an idle tab catches up'(page, { context, url }) {
    await ui.press(page, '5 letters');
    const { page: other } = await ui.openPage(context, url);
    await ui.press(other, /^No /);
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await ui.shows(page, '#lives', '12 of');
    await ui.press(page, /^No /);
    assert.equal(await ui.lives(page), 11);
  },

  async 'an answer and a miscount are mended by tapping'(page) {
    await ui.press(page, '7 letters');
    await ui.pick(page, 1);
    await ui.press(page, 'Confirm');
    await ui.press(page, /^No /);
    await ui.buttonNamed(page, 'Mend').click();
    await ui.buttonNamed(page, 'Mend E').click();
    await ui.pick(page, 3);
    await ui.buttonNamed(page, 'Add a blank').click();
    await ui.pick(page, 8, 2);
    await ui.buttonNamed(page, 'Remove a place').click();
    await ui.pick(page, 2);
    await ui.checkQuality(page);
    await ui.press(page, 'Save');
    assert.equal(await ui.board(page), 'E_E_____');
    while (await page.locator('#named').isHidden()) await ui.answerByClicking(page, 'elephant', 1);
    await ui.checkQuality(page);
    await ui.press(page, "Yes, it's ELEPHANT");
    await ui.shows(page, '#verdict', 'I win!');
  },

  async 'a long word has large places in even rows'(page) {
    await ui.press(page, '12 letters');
    const cells = await page
      .locator('#board .cell')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    assert.ok(cells.every(({ width }) => width >= 32));
    assert.ok([6, 12].includes(cells.filter(({ y }) => y === cells[0].y).length));
  },
};

ui.testScenarios('slips', ui.seaOtterOnly, ui.atBothSizes(plays));
