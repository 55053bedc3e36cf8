// Drives the page in the system's Chromium.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { newFile, Server } from '../e2e/support/hangbot.mjs';

const axeSource = readFileSync(createRequire(import.meta.url).resolve('axe-core'), 'utf8');

export const sizes = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true },
};

export function findProgram(name) {
  const path = process.env.PATH.split(':')
    .map((folder) => join(folder, name))
    .find(existsSync);
  assert.ok(path, `${name} is not on the PATH`);
  return path;
}

export const openBrowser = () => chromium.launch({ executablePath: findProgram('chromium') });

/** The options of a server whose only secret is SEA OTTER. */
export const seaOtterOnly = {
  args: ['--secrets', newFile('secrets.csv', 'word,category\nsea otter,animal')],
};

/** Tests each [name, the context's options, play] on a page of its own, with no console error. */
export const testScenarios = (title, serverOptions, scenarios) =>
  test(title, async (suite) => {
    const server = await new Server(serverOptions).start();
    const browser = await openBrowser();
    try {
      for (const [name, options, play] of scenarios)
        await suite.test(name, async () => {
          const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
          context.setDefaultTimeout(60000);
          const { page, errors } = await openPage(context, server.url);
          await play(page, { browser, context, errors, server, options, url: server.url });
          assert.deepEqual(errors, []);
          await context.close();
        });
    } finally {
      await browser.close();
      await server.stop();
    }
  });

/** A scenario for each of an object's methods. */
export const onAPhone = (plays) =>
  Object.entries(plays).map(([name, play]) => [name, sizes.phone, play]);

/** The same, on a phone and on a desktop. */
export const atBothSizes = (plays) =>
  Object.entries(plays).flatMap(([name, play]) =>
    Object.entries(sizes).map(([size, options]) => [`${name}: ${size}`, options, play]),
  );

export const textOf = (page, selector) => page.locator(selector).innerText();
export const shows = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).waitFor();
export const lives = async (page) => Number(await textOf(page, '#lives strong'));
export const board = (page) =>
  page
    .locator('#board .cell')
    .evaluateAll((all) =>
      all.map((cell) => /[A-Z]/.exec(cell.dataset.face ?? cell.textContent)?.[0] ?? '_').join(''),
    );

/** Where some controls are on the page, however far it is scrolled. */
export const placesOf = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .map((each) => each.getBoundingClientRect())
        .map(({ x, y }) => [x, Math.round(y + scrollY)]),
    );

export async function isInView(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  return y >= 0 && Math.floor(y + height) <= page.viewportSize().height;
}

/** Holds back the page's messages, until the function that this gives is called. */
export async function holdMessages(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/api/message', (route) => released.then(() => route.continue()));
  return release;
}

const answerNext = (page, handle) => page.route('**/api/message', handle, { times: 1 });

/** The next message does not reach the server. */
export const loseMessage = (page) => answerNext(page, (route) => route.abort());

/** The next message reaches the server, but its reply is lost. */
export const loseReply = (page) =>
  answerNext(page, (route) => route.fetch().then(() => route.abort()));

/** The next message gets this response, and not the server's. */
export const fakeReply = (page, response) => answerNext(page, (route) => route.fulfill(response));

/** A page whose first requests have been answered, and the errors in its console. */
export async function openPage(context, url) {
  const page = await context.newPage();
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(url);
  await page.locator('body:not(.waiting) #log p').first().waitFor();
  return { page, errors };
}

/** Does something that sends one message, and waits until the reply is shown. */
export async function andWait(page, action) {
  const messages = await page.locator('#log p').count();
  await action();
  await page
    .locator('#log p')
    .nth(messages + 1)
    .waitFor({ state: 'attached' });
}

export const buttonNamed = (page, name) =>
  page.getByRole('button', { name, exact: typeof name === 'string' });

export const press = (page, name) => andWait(page, () => buttonNamed(page, name).click());

/** Presses a button that asks first, and agrees. */
export async function pressAndAgree(page, name) {
  await buttonNamed(page, name).click();
  await andWait(page, () => page.locator('#agree').click());
}

export async function pick(page, ...places) {
  for (const place of places) await buttonNamed(page, `Place ${place}`).click();
}

/** Sets a challenge, and gives its link. */
export async function setChallenge(page, text) {
  await page.locator('#list').fill(text);
  await buttonNamed(page, 'Get link').click();
  await shows(page, '#challenge-status', 'Send this link');
  return page.getByLabel('Challenge link').inputValue();
}

export async function submit(page, field, text) {
  await page.locator(field).fill(text);
  await andWait(page, () => page.locator(field).press('Enter'));
}

export const say = (page, text) => submit(page, '#message', text);

/** Opens a challenge that someone else has set. */
export async function openChallenge(page, server, list) {
  const { code } = await server.say('setter', `challenge ${list}`);
  await page.goto(`${server.url}/#play=${code}`);
}

/** The lines of the results, as they are saved. */
export async function savedLines(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.locator('#save-csv').click(),
  ]);
  return readFileSync(await download.path(), 'utf8').split('\r\n');
}

/** Answers the bot's questions about a word by clicking, until the end or for some `turns`. */
export async function answerByClicking(page, word, turns = Infinity) {
  const letters = word.toUpperCase().match(/[A-Z]/g);
  for (; turns > 0 && (await page.locator('#deny').isVisible()); turns--) {
    const asked = (await page.locator('#deny').innerText()).at(-1);
    for (const [index, letter] of letters.entries())
      if (letter === asked) await buttonNamed(page, `Place ${index + 1}`).click();
    await press(page, letters.includes(asked) ? 'Confirm' : `No ${asked}`);
  }
}

/** No violation by axe-core, and nothing wider than the screen. */
export async function checkQuality(page) {
  await page.evaluate(axeSource);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ rules: { 'target-size': { enabled: true } } }),
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
    [],
  );
  const { width } = page.viewportSize();
  const [needed, tooWide] = await page.evaluate(
    (edge) => [
      document.documentElement.scrollWidth,
      [...document.querySelectorAll('[id]')]
        .filter((each) => each.getBoundingClientRect().left + each.scrollWidth > edge)
        .map(({ id }) => id),
    ],
    width,
  );
  assert.ok(needed <= width, `${needed} px on a screen of ${width}: ${tooWide}`);
}
