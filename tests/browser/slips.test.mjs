// No tap costs what it did not say.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newFile } from '../e2e/support/hangbot.mjs';
import {
  answerByClicking,
  atBothSizes,
  board,
  buttonNamed,
  checkQuality,
  holdMessages,
  lives,
  openPage,
  pick,
  placesOf,
  playScenarios,
  press,
  pressAndAgree,
  setChallenge,
  shows,
  submit,
  textOf,
} from './support.mjs';

const plays = {
  async 'a proposal is taken or declined by a tap'(page) {
    await press(page, '5 letters');
    await press(page, /^No /);
    await submit(page, '#message', 'oops');
    await checkQuality(page);
    await press(page, 'carry on');
    assert.deepEqual([await lives(page), await page.locator('#proposal').isHidden()], [12, true]);
    await submit(page, '#message', 'oops');
    await press(page, /^Yes$/);
    assert.deepEqual([await lives(page), await page.locator('#proposal').isHidden()], [13, true]);
  },

  async 'typing a phrase after a click on Hint guesses its letters, and no more'(page) {
    await press(page, /^Easy/i);
    await press(page, 'Hint, for a life');
    await page.keyboard.type(' sea otter   and more ');
    await shows(page, '#verdict', 'You win!');
    await submit(page, '#message', 'stats');
    assert.deepEqual([await board(page), await lives(page)], ['SEAOTTER', 11]);
    assert.match(await textOf(page, '#status'), /my words: played 1, won 1/);
  },

  async 'controls keep their places, and whatever loses a game asks first'(page) {
    await press(page, '5 letters');
    const before = await placesOf(page, '#deny, #undo, #give-up');
    for (const name of [/^No /, /^No /, 'Undo', 'Undo']) {
      await press(page, name);
      assert.deepEqual(await placesOf(page, '#deny, #undo, #give-up'), before);
    }
    assert.equal(await buttonNamed(page, 'Undo').getAttribute('aria-disabled'), 'true');
    await buttonNamed(page, 'Give up').click();
    await checkQuality(page);
    await buttonNamed(page, 'Not now').click();
    await buttonNamed(page, 'New game').click();
    await buttonNamed(page, /^Hard/i).click();
    await page.keyboard.press('Escape');
    await page.reload();
    await shows(page, '#verdict', 'How about');

    await buttonNamed(page, 'New game').click();
    await pressAndAgree(page, /^Hard/i);
    const keys = await placesOf(page, '#keys button, #hint, #give-up');
    for (const name of ['Z', 'Hint, free', 'E', 'Hint, for a life']) {
      await press(page, name);
      assert.deepEqual(await placesOf(page, '#keys button, #hint, #give-up'), keys);
    }
    await pressAndAgree(page, 'Give up');
    assert.equal(await textOf(page, '#lives'), 'Given up');
  },

  async 'after a failure it plays what was chosen last, and takes quick taps'(page, { errors }) {
    await press(page, '5 letters');
    const signIn = (route) => route.fulfill({ contentType: 'text/html', body: '<p>Sign in</p>' });
    await page.route('**/api/message', signIn, { times: 1 });
    await buttonNamed(page, /^No /).click();
    await shows(page, '#failure', "can't be reached");
    await buttonNamed(page, 'Place 2').click();
    await buttonNamed(page, 'Place 3').dispatchEvent('click', { detail: 2 });
    await press(page, 'Confirm');
    assert.deepEqual([await board(page), await lives(page), errors], ['_EE__', 13, []]);
  },

  async 'a slow request shows that it waits, and messages do not run together'(page) {
    await press(page, '5 letters');
    const release = await holdMessages(page);
    for (const text of ['no', 'why']) {
      await page.locator('#message').pressSequentially(text);
      await page.locator('#message').press('Enter');
    }
    await page.locator('body.waiting').waitFor();
    release();
    await shows(page, '#status', 'had moved on');
    assert.equal(await lives(page), 12);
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
    await shows(page, '#game-title', 'Challenge');
    await press(page, 'Z');
    await open(`${code}%20&utm_source=x`);
    await shows(page, '#lives', '8 of 9');
    await submit(page, '#solution', 'heron');
    await open(code);
    await shows(page, '#standings', 'You');
    assert.match(await textOf(page, '#record'), /You guess\s+1\s+1/);
    for (const broken of [code.slice(0, -2), '0'.repeat(12)]) {
      await open(broken);
      await shows(page, '#start-note', 'expired');
      assert.ok(await page.locator('#game').isHidden());
    }
    await checkQuality(page);
  },

  async "a link's code outlasts a failure, and it asks before it ends a game"(
    page,
    { url, server, errors },
  ) {
    const { code } = await server.say('setter', 'challenge heron');
    await press(page, '5 letters');
    await page.route('**/api/message', (route) => route.abort(), { times: 1 });
    await page.goto(`${url}/#play=${code}`);
    await shows(page, '#failure', "can't be reached");
    assert.match(errors.pop(), /ERR_FAILED/);
    await page.reload();
    await buttonNamed(page, 'End it').click();
    await shows(page, '#game-title', 'Challenge');
  },

  async "a setter's own link hides the secret, and a bad secret gets a reason"(page) {
    for (const [text, reason] of [
      ['£5 note', /£/],
      ['1234', /letter/],
    ]) {
      await page.locator('#list').fill(text);
      await shows(page, '#set-aside', reason);
    }
    const link = await setChallenge(page, 'stop');
    await buttonNamed(page, /^Results/).click();
    await shows(page, '#standings', 'STOP');
    await page.goto(link);
    await shows(page, '#game-title', 'Challenge');
    assert.doesNotMatch(await textOf(page, 'body'), /\bstop\b|moderate/i);
  },

  async 'the word and the rematch outlast a slip and a reload'(page) {
    await submit(page, '#shape', 'hangman: ____');
    await answerByClicking(page, 'jazz');
    await page.locator('#word:focus').waitFor();
    await submit(page, '#word', 'jaz');
    assert.equal(await page.locator('#word').inputValue(), 'jaz');
    await submit(page, '#word', 'jazz');
    await page.reload();
    await press(page, 'Meaning');
    await shows(page, '#status', 'JAZZ: ');
    await press(page, 'Rematch with the psychic');
    assert.match(await textOf(page, '#game-title'), /psychic/);
  },

  async 'an idle tab catches up'(page, { context, url }) {
    await press(page, '5 letters');
    const { page: other } = await openPage(context, url);
    await press(other, /^No /);
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await shows(page, '#lives', '12 of');
    await press(page, /^No /);
    assert.equal(await lives(page), 11);
  },

  async 'an answer and a miscount are mended by tapping'(page) {
    await press(page, '7 letters');
    await pick(page, 1);
    await press(page, 'Confirm');
    await press(page, /^No /);
    await buttonNamed(page, 'Mend').click();
    await buttonNamed(page, 'Mend E').click();
    await pick(page, 3);
    await buttonNamed(page, 'Add a blank').click();
    await pick(page, 8, 2);
    await buttonNamed(page, 'Remove a place').click();
    await pick(page, 2);
    await checkQuality(page);
    await press(page, 'Save');
    assert.equal(await board(page), 'E_E_____');
    while (await page.locator('#named').isHidden()) await answerByClicking(page, 'elephant', 1);
    await checkQuality(page);
    await press(page, "Yes, it's ELEPHANT");
    await shows(page, '#verdict', 'I win!');
  },

  async 'a long word has large places in even rows'(page) {
    await press(page, '12 letters');
    const cells = await page
      .locator('#board .cell')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    assert.ok(cells.every(({ width }) => width >= 32));
    assert.ok([6, 12].includes(cells.filter(({ y }) => y === cells[0].y).length));
  },
};

test('slips', (suite) =>
  playScenarios(
    suite,
    { args: ['--secrets', newFile('s.csv', 'word,category\nsea otter,animal')] },
    atBothSizes(plays),
  ));
