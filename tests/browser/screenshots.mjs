// Takes the README's screenshot or, given a folder, every state in both themes and sizes.
import { join } from 'node:path';
import { newFile, root, Server } from '../e2e/support/hangbot.mjs';
import {
  answerByClicking,
  buttonNamed,
  openBrowser,
  openPage,
  press,
  sizes,
  submit,
} from './support.mjs';

async function askAbout(page, word, turns) {
  await submit(page, '#shape', word.replace(/[a-z]/g, '_'));
  await answerByClicking(page, word, turns);
}

async function guess(page, letters, level = /^Hard/i) {
  await press(page, level);
  for (const letter of letters) await press(page, letter);
}

const states = {
  start: async () => {},
  async asking(page) {
    await askAbout(page, 'computing', 6);
    await buttonNamed(page, 'Place 6').click();
  },
  'long-word': (page) => askAbout(page, 'pneumonoultramicroscopicsilicovolcanoconiosis', 3),
  'bot-won': (page) => askAbout(page, 'ice cream'),
  async 'bot-lost'(page) {
    await askAbout(page, 'jazz');
  },
  guessing: (page) => guess(page, 'EAZOQ', /^Easy/i),
  'player-lost': (page) => guess(page, 'EZQXJVW'),
  async 'flower-and-challenge'(page) {
    await page.locator('#gentle').check();
    await guess(page, 'EZQ');
    await submit(page, '#secret', 'otter');
  },
  async failure(page) {
    await page.route('**/api/message', (route) => route.abort());
    await buttonNamed(page, '5 letters').click();
    await page.locator('#failure').waitFor();
  },
};

const secrets = newFile('secrets.txt', "Don't count your chickens");
const server = await new Server({ args: ['--secrets', secrets] }).start();
const browser = await openBrowser();

async function shoot(state, options, shot) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
  const { page } = await openPage(context, server.url);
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
  for (const state of Object.keys(states))
    for (const [size, options] of Object.entries(sizes))
      for (const colorScheme of ['light', 'dark'])
        await shoot(
          state,
          { ...options, colorScheme },
          { path: join(folder, `${state}-${size}-${colorScheme}.png`), fullPage: true },
        );
await browser.close();
await server.stop();
