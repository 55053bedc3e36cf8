// What is typed in haste, or in the wrong field, does only what the field says.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newFile } from '../e2e/support/hangbot.mjs';
import {
  answerByClicking,
  board,
  buttonNamed,
  checkQuality,
  holdMessages,
  isInView,
  lives,
  pick,
  placesOf,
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
  async 'some lines of a list may have a clue, and others none'(page) {
    await page.locator('#list').fill('otter: it swims\nhippo\ncat clue: it purrs');
    await shows(page, '#challenge-status', 'I read 3 words');
    assert.deepEqual(await page.locator('#preview strong').allInnerTexts(), [
      'OTTER',
      'HIPPO',
      'CAT',
    ]);
    await page.locator('#list').fill('1234');
    await shows(page, '#set-aside', /“1234”.*no letter/);
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      buttonNamed(page, 'Or a file').click(),
    ]);
    await chooser.setFiles({
      name: 'week 3.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from('ox - it pulls\nemu\ngnu'),
    });
    await shows(page, '#preview', 'OX it pulls');
    assert.equal(await textOf(page, '#file-name'), 'week 3.txt');
  },

  async 'a warning is seen before the link is made, and stays'(page) {
    await page.evaluate(() => {
      document.getElementById('list').value = 'cat\ndog\n£5 note';
    });
    await buttonNamed(page, 'Get link').click();
    await shows(page, '#challenge-status', 'press the button again');
    await shows(page, '#set-aside', '£5 note');
    assert.ok(await page.locator('#own-challenges').isHidden());
    await buttonNamed(page, 'Get link').click();
    await shows(page, '#challenge-status', /£5 note.*Send this link/);
  },

  async 'the whole answer is only ever a guess'(page, { server }) {
    const { code } = await server.say('setter', 'challenge heron');
    await press(page, /^Easy/i);
    await shows(page, '#solve-form', 'costs a life');
    for (const text of ['give up', 'hint', 'i give up', 'play hard', 'a b c', '5', '?', code])
      await submit(page, '#solution', text);
    assert.deepEqual([await board(page), await lives(page)], ['________', 12]);
    await submit(page, '#solution', 'new games');
    assert.equal(await lives(page), 11);
    await submit(page, '#solution', 'seaotter');
    await shows(page, '#verdict', 'You win!');
  },

  async 'Enter after typed letters presses no button'(page) {
    await press(page, /^Hard/i);
    await press(page, 'Hint, free');
    await page.keyboard.type('z');
    await page.keyboard.press('Enter');
    await submit(page, '#message', 'stats');
    await shows(page, '#status', 'played');
    assert.deepEqual([await board(page), await lives(page)], ['________', 5]);
  },

  async 'moves wait their turn behind a slow one, and none is made twice'(page) {
    await press(page, /^Hard/i);
    const release = await holdMessages(page);
    for (const name of ['Z', 'Hint, free', 'Q', 'Hint, free'])
      await buttonNamed(page, name).click();
    await page.locator('#solution').fill('sea otter');
    await page.locator('#solution').press('Enter');
    release();
    await shows(page, '#verdict', 'You win!');
    assert.deepEqual([await textOf(page, '#fact'), await lives(page)], ['animal', 4]);
  },

  async 'a bad length gets advice that is seen, and its button stays put'(page) {
    const before = await placesOf(page, '#shape-form button');
    await page.locator('#shape').fill('999');
    await buttonNamed(page, 'Start').click();
    await shows(page, '#shape-advice', "The bot can't play that");
    assert.ok(await isInView(page, '#shape-advice'));
    assert.deepEqual(await placesOf(page, '#shape-form button'), before);
    await submit(page, '#shape', '5 letters');
    await buttonNamed(page, 'New game').click();
    assert.ok(await page.locator('#shape-advice').isHidden());
  },

  async 'a daily word that has been played threatens no game'(page) {
    await press(page, 'Daily word');
    await pressAndAgree(page, 'Give up');
    await buttonNamed(page, 'New game').click();
    await press(page, '5 letters');
    await buttonNamed(page, 'New game').click();
    await press(page, 'Daily word');
    await shows(page, '#start-note', "You've had today's word");
  },

  async 'a pasted link shows its board, whose keys stay put'(page) {
    await page.goto(await setChallenge(page, 'ox\nemu'));
    await shows(page, '#game-title', '1 of 2');
    assert.ok((await page.locator('#game-title').boundingBox()).y >= 0);
    const keys = await placesOf(page, '#keys button');
    await submit(page, '#name', 'A give up');
    assert.deepEqual(await placesOf(page, '#keys button'), keys);
    await page.keyboard.type('ox');
    await shows(page, '#status', 'The word was OX');
    assert.doesNotMatch(await textOf(page, '#status'), /Send/);
    await press(page, 'Next word');
    assert.ok(await page.locator('#name-form').isHidden());
  },

  async 'a race is listed, and keeps its link'(page) {
    await press(page, '5 letters');
    await buttonNamed(page, 'New game').click();
    await page.getByLabel('Race a friend').check();
    await pressAndAgree(page, /^Easy/i);
    const link = await page.getByLabel('Send this link').inputValue();
    await shows(page, '#own-challenges', 'A race');
    await page.reload();
    assert.equal(await page.getByLabel('Send this link').inputValue(), link);
  },

  async 'Mend stays put, says what a tap does, and works once the bot has lost'(page) {
    const mend = async () => {
      const before = await placesOf(page, '#moves button');
      await buttonNamed(page, 'Mend').click();
      assert.deepEqual(await placesOf(page, '#moves button'), before);
      await buttonNamed(page, 'Add a blank').click();
      assert.deepEqual(await page.locator('.verdict:visible').allInnerTexts(), ['Add a blank']);
    };
    await press(page, '4 letters');
    await press(page, /^No /);
    await mend();
    await buttonNamed(page, 'Cancel').click();
    await answerByClicking(page, 'jazz');
    for (const text of ['play hard', 'jazzy']) await submit(page, '#word', text);
    await shows(page, '#status', 'miscount');
    await mend();
    await pick(page, 5);
    await checkQuality(page);
    await buttonNamed(page, 'Save').click();
    await shows(page, '#status', 'Fixed: 5 letters');
    assert.equal(await board(page), '_A___');
  },
};

test('haste', (suite) =>
  playScenarios(
    suite,
    { args: ['--secrets', newFile('s.csv', 'word,category\nsea otter,animal')] },
    Object.entries(plays).map(([name, play]) => [name, sizes.phone, play]),
  ));
