// Nothing moves under a finger, and nothing that matters is out of sight.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  andWait,
  board,
  buttonNamed,
  holdMessages,
  isInView,
  pick,
  placesOf,
  playScenarios,
  press,
  pressAndAgree,
  shows,
  sizes,
  submit,
  textOf,
} from './support.mjs';

const say = (page, text) => submit(page, '#message', text);
const isOff = async (page, id) => (await page.locator(id).getAttribute('aria-disabled')) === 'true';

const plays = {
  async 'the keys stay put at a failure and at the end'(page, { errors }) {
    await press(page, /^Hard/i);
    const before = await placesOf(page, '#keys button');
    await page.route('**/api/message', (route) => route.abort(), { times: 1 });
    await buttonNamed(page, 'E').click();
    await page.locator('#failure').waitFor();
    assert.deepEqual(await placesOf(page, '#keys button'), before);
    await page.locator('#retry').click();
    await page.locator('#keys .hit, #keys .miss').waitFor();
    await pressAndAgree(page, 'Give up');
    assert.deepEqual(await placesOf(page, '#keys button'), before);
    assert.ok((await placesOf(page, '#again'))[0][1] > before.at(-1)[1]);
    errors.length = 0;
  },

  async 'Lives loses no press, and Again keeps the level and the phrase'(page) {
    await say(page, 'play easy phrase');
    await pressAndAgree(page, 'Give up');
    const release = await holdMessages(page);
    await page.locator('#lives-choice').press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await page.locator('#flower-choice').click();
    await page.locator('#lives-choice').press('ArrowDown');
    release();
    await press(page, 'Again');
    await shows(page, '#lives', '3 of 3');
    assert.match(await textOf(page, '#status'), /easy phrase/);
    await pressAndAgree(page, 'Give up');
    await say(page, 'set lives 5');
    await say(page, 'again');
    assert.match(await textOf(page, '#status'), /easy phrase/);
    await shows(page, '#lives', '5 of 5');
  },

  async 'a refusal is seen, and what can do nothing is off'(page) {
    await say(page, 'play evil with 1 life');
    assert.ok(await isOff(page, '#hint'));
    await page.evaluate(() => scrollTo(0, 0));
    await submit(page, '#solution', 'x'.repeat(20));
    assert.ok(await isInView(page, '#status'));
    await say(page, '/new 5');
    await press(page, /^No /);
    await pressAndAgree(page, 'Give up');
    assert.ok(await isOff(page, '#undo'));
    assert.ok(await page.locator('#define').isHidden());
  },

  async 'Hint is off when one letter is left, in however many places'(page, { server, url }) {
    const { code } = await server.say('setter', 'challenge otter');
    await page.goto(`${url}/#play=${code}`);
    for (const letter of 'OE') await press(page, letter);
    assert.ok(!(await isOff(page, '#hint')));
    await press(page, 'R');
    assert.ok(await isOff(page, '#hint'));
  },

  async 'a game that has ended offers no hint'(page) {
    await press(page, 'Daily word');
    assert.equal(await textOf(page, '#fact'), 'ask for a hint');
    await pressAndAgree(page, 'Give up');
    assert.doesNotMatch(await textOf(page, '#game'), /\bhint\b/i);
  },

  async 'Enter presses the button that was tabbed to, after a typed letter'(page) {
    await press(page, /^Hard/i);
    await page.keyboard.press('Tab');
    await andWait(page, () => page.keyboard.press('e'));
    await page.keyboard.press('Enter');
    await page.locator('#start').waitFor();
  },

  async 'digits pick places, and Mend loses nothing'(page) {
    await submit(page, '#shape', '5 7');
    await page.locator('#game-title').focus();
    await page.keyboard.type('211');
    await andWait(page, () => page.keyboard.press('Enter'));
    const answered = await board(page);
    assert.match(answered, /^_(\w)_{8}\1_$/);
    for (let turn = 0; turn < 2; turn++) await press(page, /^No /);
    const last = (await textOf(page, '#deny')).at(-1);
    await press(page, /^No /);
    await buttonNamed(page, 'Mend').click();
    assert.equal(await textOf(page, '#mend-title'), `Mend ${last}`);
    await pick(page, 2, 2);
    assert.equal(await board(page), answered);
    await buttonNamed(page, 'Add a blank').click();
    await pick(page, 6, 15);
    await press(page, 'Save');
    await shows(page, '#status', /6.*8 letters/);
  },

  async 'a named word is shown whole, and can be denied'(page) {
    await submit(page, '#shape', '8 8');
    while (await page.locator('#named').isHidden()) {
      const asked = (await textOf(page, '#deny')).at(-1);
      const places = [...'ELEPHANTMOUNTAIN'].flatMap((letter, at) =>
        letter === asked ? at + 1 : [],
      );
      await say(page, places.join(' ') || 'no');
    }
    assert.ok(await page.locator('#named').evaluate((it) => it.scrollWidth <= it.clientWidth));
    await press(page, /^Yes, it's/);
    assert.ok(await page.locator('#wrong-words').isHidden());
    await press(page, 'Undo');
    await press(page, 'Not that');
    await shows(page, '#status', /Not .*, then/);
  },
};

test('fingers', (suite) =>
  playScenarios(
    suite,
    {},
    Object.entries(plays).map(([name, play]) => [name, sizes.phone, play]),
  ));
