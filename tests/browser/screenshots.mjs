// Takes the README's screenshot or, given a folder and perhaps some states, every state in both themes and sizes.
import { join } from 'node:path';
import { newFile, root, Server } from '../e2e/support/hangbot.mjs';
import * as ui from './support.mjs';

async function askAbout(page, word, turns) {
  await ui.submit(page, '#shape', word.replace(/[a-z]/g, '_'));
  await ui.answerByClicking(page, word, turns);
}

async function guess(page, letters, level = /^Hard/i) {
  await ui.press(page, level);
  for (const letter of letters) await ui.press(page, letter);
}

const CLASS_LIST = 'otter: It swims\nheron: A tall, grey bird\nbadger: It digs a sett';

const states = {
  start: async () => {},
  async asking(page) {
    await askAbout(page, 'computing', 6);
    await ui.buttonNamed(page, 'Place 6').click();
  },
  'long-word': (page) => askAbout(page, 'pneumonoultramicroscopicsilicovolcanoconiosis', 3),
  'bot-won': (page) => askAbout(page, 'ice cream'),
  async 'bot-lost'(page) {
    await askAbout(page, 'jazz');
  },
  guessing: (page) => guess(page, 'EAZOQ', /^Easy/i),
  'player-lost': (page) => guess(page, 'EZQXJVW'),
  async 'flower-and-challenge'(page) {
    await page.locator('#flower-choice').check();
    await guess(page, 'EZQ');
    await ui.setChallenge(page, 'otter');
  },
  named: (page) => askAbout(page, 'elephant', 3),
  async mending(page) {
    await askAbout(page, "grandmother's", 4);
    await ui.buttonNamed(page, 'Mend').click();
  },
  async 'giving-up'(page) {
    await guess(page, 'E');
    await ui.buttonNamed(page, 'Give up').click();
  },
  async daily(page) {
    await guess(page, 'EZ', 'Daily word');
    await ui.pressAndAgree(page, 'Give up');
  },
  async race(page) {
    await page.locator('#race').check();
    await guess(page, 'E');
  },
  async pupil(page) {
    const { code } = await server.say('teacher', `challenge ${CLASS_LIST}`);
    await page.goto(`${server.url}/#play=${code}&flower`);
    await ui.shows(page, '#game-title', '1 of 3');
  },
  async teacher(page) {
    const [, code] = /play=(\w+)/.exec(await ui.setChallenge(page, CLASS_LIST));
    for (const [name, ...texts] of [
      ['Ann', 'z', 'otter', 'next', 'heron'],
      ['Bob', 'give up'],
    ])
      for (const text of [code, ...texts]) await server.say(name + code, text, { name });
    await page.locator('#list').fill(CLASS_LIST);
    await ui.shows(page, '#challenge-status', 'I read');
    await ui.buttonNamed(page, /^Results/).click();
    await ui.shows(page, '#standings', 'Ann');
  },
  async failure(page) {
    await ui.loseMessage(page);
    await ui.buttonNamed(page, '5 letters').click();
    await page.locator('#failure').waitFor();
  },
};

const secrets = newFile('secrets.txt', "Don't count your chickens");
const server = await new Server({ args: ['--secrets', secrets] }).start();
const browser = await ui.openBrowser();

async function shoot(state, options, shot) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
  const { page } = await ui.openPage(context, server.url);
  await page.locator('#figures').waitFor();
  await states[state](page);
  await page.evaluate(() => scrollTo(0, 0));
  await page.mouse.move(0, 0);
  await page.screenshot(shot);
  await context.close();
}

const folder = process.argv[2];
if (!folder)
  await shoot(
    'asking',
    { viewport: { width: 1120, height: 790 } },
    { path: join(root, 'docs/screenshot.png') },
  );
else
  for (const state of process.argv.length > 3 ? process.argv.slice(3) : Object.keys(states))
    for (const [size, options] of Object.entries(ui.sizes))
      for (const colorScheme of ['light', 'dark'])
        await shoot(
          state,
          { ...options, colorScheme },
          { path: join(folder, `${state}-${size}-${colorScheme}.png`), fullPage: true },
        );
await browser.close();
await server.stop();
