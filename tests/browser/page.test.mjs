import assert from 'node:assert/strict';
import { newFile } from '../e2e/support/hangbot.mjs';
import * as ui from './support.mjs';

const status = async (page) =>
  `${await ui.textOf(page, '#verdict')} ${await ui.textOf(page, '#status')}`;

async function playBothGames(page) {
  await page.locator('#figures').waitFor();
  assert.match(await page.locator('#figures').innerText(), /classic\s+99\.49%\s+514 lost/i);
  await ui.checkQuality(page);

  await ui.press(page, /^Hard/i);
  for (const letter of 'AQZM') await ui.press(page, letter);
  assert.deepEqual([await ui.board(page), await ui.lives(page)], ['MAZ_', 5]);
  await ui.checkQuality(page);
  await ui.press(page, 'E');
  assert.match(await status(page), /^You win![^]*The word was MAZE/);

  await ui.press(page, 'Again');
  await ui.press(page, 'Hint, for a life');
  for (const letter of 'BCDFG') await ui.press(page, letter);
  assert.match(await status(page), /^I win![^]*The word was MAZE/);
  assert.equal(await page.locator('#gallows :not(.outline, .drawn)').count(), 0);
  await ui.checkQuality(page);

  await ui.buttonNamed(page, 'New game').click();
  await ui.press(page, '5 letters');
  assert.match(await page.locator('#thinking').innerText(), /[\d,]+ words still fit[^]*Its odds/);
  await ui.press(page, /^No /);
  await ui.press(page, 'Undo');
  await ui.checkQuality(page);
  await ui.answerByClicking(page, 'azure');
  assert.match(await status(page), /I win!/);

  await ui.buttonNamed(page, 'Again').click();
  await ui.press(page, '4 letters');
  await ui.answerByClicking(page, 'jazz');
  assert.match(await status(page), /You win!/);
  await ui.checkQuality(page);
  await ui.submit(page, '#word', 'jazz');
  assert.match(await status(page), /JAZZ! I know that one/);
  await page.locator('#rematch').waitFor();
  assert.match(
    await page.locator('#record').innerText(),
    /You guess\s+2\s+1\s+0\s+1\s+Bot guesses\s+2\s+1\s+1\s+1/,
  );

  await ui.say(page, 'hangman 45');
  await ui.checkQuality(page);
}

async function playByKeyboard(page) {
  const tabTo = async (name) => {
    for (
      let presses = 0;
      !(await ui.buttonNamed(page, name).evaluate((button) => button === document.activeElement));
      presses++
    ) {
      assert.ok(presses < 80, `${name} cannot be reached`);
      await page.keyboard.press('Tab');
    }
  };
  await tabTo(/^Easy/i);
  await ui.andWait(page, () => page.keyboard.press('Enter'));
  await page.keyboard.type('mazqe');
  await ui.shows(page, '#verdict', 'You win!');
  assert.deepEqual([await ui.board(page), await ui.lives(page)], ['MAZE', 11]);

  await tabTo('New game');
  await page.keyboard.press('Enter');
  await tabTo('5 letters');
  await ui.andWait(page, () => page.keyboard.press('Enter'));
  await tabTo('Place 5');
  await page.keyboard.press('Space');
  await tabTo('Confirm');
  await ui.andWait(page, () => page.keyboard.press('Enter'));
  assert.equal(await ui.board(page), '____E');
}

async function neverMoveTwice(page, { context, url, errors }) {
  await ui.press(page, '5 letters');
  await ui.andWait(page, () => ui.buttonNamed(page, /^No /).dblclick({ delay: 80 }));
  await page.reload();
  await ui.shows(page, '#lives', '12 of');

  const { page: otherTab } = await ui.openPage(context, url);
  await ui.press(page, /^No /);
  await ui.buttonNamed(otherTab, 'Place 1').click();
  await ui.press(otherTab, 'Confirm');
  assert.match(await status(otherTab), /moved on/);
  assert.deepEqual([await ui.board(otherTab), await ui.lives(otherTab)], ['_____', 11]);

  await ui.loseReply(page);
  await ui.buttonNamed(page, /^No /).click();
  assert.match(await page.getByRole('alert').innerText(), /can't be reached/);
  await ui.checkQuality(page);
  await ui.press(page, 'Try again');
  assert.equal(await ui.lives(page), 10);
  assert.match(errors.pop(), /ERR_FAILED/);
}

async function challengeAFriend(page, { browser }) {
  const markup = 'a <img src> & <b>co</b>';
  const link = await ui.setChallenge(page, markup);
  const friend = await browser.newContext();
  const { page: friends } = await ui.openPage(friend, link);
  await friends.locator('#keys').waitFor();
  assert.doesNotMatch(await friends.content(), /&lt;img/i);
  await ui.pressAndAgree(friends, 'Give up');
  assert.match(await status(friends), /A & CO/);
  await ui.say(friends, markup);
  assert.ok((await ui.textOf(friends, '#log')).includes(markup));
  for (const each of [page, friends])
    assert.equal(await each.locator('main img, main b').count(), 0);
  await friend.close();
}

async function keepSettings(page) {
  await page.getByLabel('A flower').check();
  await page.getByLabel('Theme').selectOption('dark');
  await page.getByLabel('Opponent').selectOption('psychic');
  await ui.submit(page, '#shape', '3 5');
  await page.reload();
  await page.getByRole('img', { name: 'A flower with 13 of its 13 petals left' }).waitFor();
  assert.ok(await page.locator('#gallows').isHidden());
  assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');
  assert.doesNotMatch(await ui.textOf(page, 'body'), /\b(hangman|gallows|hanged)/i);
  assert.match(await page.locator('#game-title').innerText(), /psychic/);
  assert.equal(await page.locator('#board .word').count(), 2);
}

ui.testScenarios('the page', { args: ['--secrets', newFile('secrets.txt', 'maze')] }, [
  ...Object.entries(ui.sizes).flatMap(([size, options]) =>
    ['light', 'dark'].map((colorScheme) => [
      `both games are won and lost by clicking: ${size}, ${colorScheme}`,
      { ...options, colorScheme },
      playBothGames,
    ]),
  ),
  ['both games are played by keyboard alone', {}, playByKeyboard],
  ['a double click, a second tab and a retry never move twice', {}, neverMoveTwice],
  ["a challenge link works, and a player's text is never HTML", {}, challengeAFriend],
  ['a reload keeps the game and the settings', {}, keepSettings],
]);
