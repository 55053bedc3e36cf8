// What is typed in haste, or in the wrong field, does only what the field says.
import assert from 'node:assert/strict';
import * as ui from './support.mjs';

const plays = {
  async 'some lines of a list may have a clue, and others none'(page) {
    // The browser takes a moment to begin watching for it, which a click could outrun.
    const opened = page.waitForEvent('filechooser');
    await page.locator('#list').fill('otter: it swims\nhippo\ncat clue: it purrs');
    await ui.shows(page, '#challenge-status', 'I read 3 words');
    assert.deepEqual(await page.locator('#preview strong').allInnerTexts(), [
      'OTTER',
      'HIPPO',
      'CAT',
    ]);
    await page.locator('#list').fill('1234');
    await ui.shows(page, '#set-aside', /“1234”.*no letter/);
    await ui.buttonNamed(page, 'Or a file').click();
    const chooser = await opened;
    await chooser.setFiles({
      name: 'week 3.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from('ox - it pulls\nemu\ngnu'),
    });
    await ui.shows(page, '#preview', 'OX it pulls');
    assert.equal(await ui.textOf(page, '#file-name'), 'week 3.txt');
  },

  async 'a warning is seen before the link is made, and stays'(page) {
    await page.evaluate(() => {
      document.getElementById('list').value = 'cat\ndog\n£5 note';
    });
    await ui.buttonNamed(page, 'Get link').click();
    await ui.shows(page, '#challenge-status', 'press the button again');
    await ui.shows(page, '#set-aside', '£5 note');
    assert.ok(await page.locator('#own-challenges').isHidden());
    await ui.buttonNamed(page, 'Get link').click();
    await ui.shows(page, '#challenge-status', /£5 note.*Send this link/);
  },

  async 'the whole answer is only ever a guess'(page, { server }) {
    const { code } = await server.say('setter', 'challenge heron');
    await ui.press(page, /^Easy/i);
    await ui.shows(page, '#solve-form', 'costs a life');
    for (const text of ['give up', 'hint', 'i give up', 'play hard', 'a b c', '5', '?', code])
      await ui.submit(page, '#solution', text);
    assert.deepEqual([await ui.board(page), await ui.lives(page)], ['________', 12]);
    await ui.submit(page, '#solution', 'new games');
    assert.equal(await ui.lives(page), 11);
    await ui.submit(page, '#solution', 'seaotter');
    await ui.shows(page, '#verdict', 'You win!');
  },

  async 'Enter after typed letters presses no button'(page) {
    await ui.press(page, /^Hard/i);
    await ui.press(page, 'Hint, free');
    await page.keyboard.type('z');
    await page.keyboard.press('Enter');
    await ui.say(page, 'stats');
    await ui.shows(page, '#status', 'played');
    assert.deepEqual([await ui.board(page), await ui.lives(page)], ['________', 5]);
  },

  async 'moves wait their turn behind a slow one, and none is made twice'(page) {
    await ui.press(page, /^Hard/i);
    const release = await ui.holdMessages(page);
    for (const name of ['Z', 'Hint, free', 'Q', 'Hint, free'])
      await ui.buttonNamed(page, name).click();
    await page.locator('#solution').fill('sea otter');
    await page.locator('#solution').press('Enter');
    release();
    await ui.shows(page, '#verdict', 'You win!');
    assert.deepEqual([await ui.textOf(page, '#fact'), await ui.lives(page)], ['animal', 4]);
  },

  async 'a bad length gets advice that is seen, and its button stays put'(page) {
    const before = await ui.placesOf(page, '#shape-form button');
    await page.locator('#shape').fill('999');
    await ui.buttonNamed(page, 'Start').click();
    await ui.shows(page, '#shape-advice', "The bot can't play that");
    assert.ok(await ui.isInView(page, '#shape-advice'));
    assert.deepEqual(await ui.placesOf(page, '#shape-form button'), before);
    await ui.submit(page, '#shape', '5 letters');
    await ui.buttonNamed(page, 'New game').click();
    assert.ok(await page.locator('#shape-advice').isHidden());
  },

  async 'a daily word that has been played threatens no game'(page) {
    await ui.press(page, 'Daily word');
    await ui.pressAndAgree(page, 'Give up');
    await ui.buttonNamed(page, 'New game').click();
    await ui.press(page, '5 letters');
    await ui.buttonNamed(page, 'New game').click();
    await ui.press(page, 'Daily word');
    await ui.shows(page, '#start-note', "You've had today's word");
  },

  async 'a pasted link shows its board, whose keys stay put'(page) {
    await page.goto(await ui.setChallenge(page, 'ox\nemu'));
    await ui.shows(page, '#game-title', '1 of 2');
    assert.ok((await page.locator('#game-title').boundingBox()).y >= 0);
    const keys = await ui.placesOf(page, '#keys button');
    await ui.submit(page, '#name', 'A give up');
    assert.deepEqual(await ui.placesOf(page, '#keys button'), keys);
    await page.keyboard.type('ox');
    await ui.shows(page, '#status', 'The word was OX');
    assert.doesNotMatch(await ui.textOf(page, '#status'), /Send/);
    await ui.press(page, 'Next word');
    assert.ok(await page.locator('#name-form').isHidden());
  },

  async 'a race is listed, and keeps its link'(page) {
    await ui.press(page, '5 letters');
    await ui.buttonNamed(page, 'New game').click();
    await page.getByLabel('Race a friend').check();
    await ui.pressAndAgree(page, /^Easy/i);
    const link = await page.getByLabel('Send this link').inputValue();
    await ui.shows(page, '#own-challenges', 'A race');
    await page.reload();
    assert.equal(await page.getByLabel('Send this link').inputValue(), link);
  },

  async 'Mend stays put, says what a tap does, and works once the bot has lost'(page) {
    const mend = async () => {
      const before = await ui.placesOf(page, '#moves button');
      await ui.buttonNamed(page, 'Mend').click();
      assert.deepEqual(await ui.placesOf(page, '#moves button'), before);
      await ui.buttonNamed(page, 'Add a blank').click();
      assert.deepEqual(await page.locator('.verdict:visible').allInnerTexts(), ['Add a blank']);
    };
    await ui.press(page, '4 letters');
    await ui.press(page, /^No /);
    await mend();
    await ui.buttonNamed(page, 'Cancel').click();
    await ui.answerByClicking(page, 'jazz');
    for (const text of ['play hard', 'jazzy']) await ui.submit(page, '#word', text);
    await ui.shows(page, '#status', 'miscount');
    await mend();
    await ui.pick(page, 5);
    await ui.checkQuality(page);
    await ui.buttonNamed(page, 'Save').click();
    await ui.shows(page, '#status', 'Fixed: 5 letters');
    assert.equal(await ui.board(page), '_A___');
  },
};

ui.testScenarios('haste', ui.seaOtterOnly, ui.onAPhone(plays));
