// The page in Firefox, and behind the documented proxy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { newFile, withServer } from '../e2e/support/hangbot.mjs';
import { startProxy } from '../peers/nginx.mjs';
import * as ui from './support.mjs';

const args = ['--secrets', newFile('secrets.txt', 'maze')];

// Playwright drives only its own build of Firefox.
test(
  'a game of each kind in Firefox',
  withServer({ args }, async (server) => {
    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath: ui.findProgram('firefox-esr'),
      timeout: 120000,
    });
    try {
      const page = await browser.newPage();
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.message));
      const click = async (selector) =>
        (await page.waitForSelector(selector, { visible: true })).click();
      const waitFor = (text) => page.waitForSelector(`#verdict::-p-text(${text})`);
      await page.goto(server.url);
      await click('#levels button');
      await waitFor('Pick a letter');
      await page.keyboard.type('mazqe');
      await waitFor('You win!');

      await click('#new-game');
      await click('[aria-label="8 letters"]');
      for (const [letter, ...places] of [
        ['E', 1, 3],
        ['T', 8],
        ['H', 5],
      ]) {
        await waitFor(`How about ${letter}?`);
        for (const place of places) await click(`[aria-label="Place ${place}"]`);
        await click('#confirm');
      }
      await click('#named');
      await waitFor('I win!');
      assert.deepEqual(errors, []);
    } finally {
      await browser.close();
    }
  }),
);

test(
  'both games over HTTPS, with the cookie and Copy',
  withServer({ args }, async (server) => {
    const proxy = await startProxy([server]);
    const browser = await ui.openBrowser();
    try {
      const permissions = ['clipboard-read', 'clipboard-write'];
      const context = await browser.newContext({ ignoreHTTPSErrors: true, permissions });
      const { page, errors } = await ui.openPage(context, proxy.url);
      await ui.press(page, '5 letters');
      await page.reload();
      await ui.shows(page, '#verdict', 'How about');
      await ui.answerByClicking(page, 'azure');
      await ui.shows(page, '#verdict', 'I win!');

      const link = await ui.setChallenge(page, 'ox');
      await ui.buttonNamed(page, 'Copy').first().click();
      await ui.buttonNamed(page, 'Copied').waitFor();
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);
      await page.goto(link);
      for (const letter of 'OX') await ui.press(page, letter);
      await ui.shows(page, '#verdict', 'You win!');
      assert.deepEqual(errors, []);
    } finally {
      await browser.close();
      await proxy.stop();
    }
  }),
);

test(
  "an escaped private link works, and its key reaches neither the bot's log nor the proxy's",
  withServer({ args: ['--log-level', 'debug'] }, async (server) => {
    const proxy = await startProxy([server]);
    const browser = await ui.openBrowser();
    const visit = async (url) =>
      (await ui.openPage(await browser.newContext({ ignoreHTTPSErrors: true }), url)).page;
    try {
      const setter = await visit(proxy.url);
      await ui.setChallenge(setter, 'ox');
      const [, key] = (await setter.getByLabel('Private link, to').inputValue()).split('=');
      for (const mark of ['%23', '%2523']) {
        const page = await visit(`${proxy.url}/${mark}manage=${key}`);
        await ui.shows(page, '#standings', 'OX');
        assert.equal(page.url(), `${proxy.url}/`);
      }
    } finally {
      await browser.close();
      await proxy.stop();
    }
    assert.match(proxy.readAccessLog(), /GET \/page\/main\.js/);
    for (const log of [server.log, proxy.log, proxy.readAccessLog()])
      assert.doesNotMatch(log, /manage/);
  }),
);
