// Drives the page in the system's Chromium.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

const axeSource = readFileSync(createRequire(import.meta.url).resolve('axe-core'), 'utf8');

export const sizes = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true },
};

export function openBrowser() {
  const executablePath = process.env.PATH.split(':')
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  assert.ok(executablePath, 'chromium is not on the PATH');
  return chromium.launch({ executablePath });
}

/** A page, and the errors in its console. */
export async function openPage(context, url) {
  const page = await context.newPage();
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(url);
  await page.locator('#log p').first().waitFor();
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

export async function submit(page, field, text) {
  await page.locator(field).fill(text);
  await andWait(page, () => page.locator(field).press('Enter'));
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
  assert.ok(
    (await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width,
  );
}
