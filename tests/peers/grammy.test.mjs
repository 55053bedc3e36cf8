// A well-known client plays against the Telegram stand-in, so that it is not only our own reading.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bot, InlineKeyboard } from 'grammy';
import { eventually } from '../e2e/support/hangbot.mjs';
import { TelegramStandIn, TOKEN, tooFast, USERNAME } from '../e2e/support/telegram-stand-in.mjs';

async function setUp(t) {
  const telegram = await new TelegramStandIn().start();
  t.after(() => telegram.stop());
  const newBot = (token = TOKEN) => new Bot(token, { client: { apiRoot: telegram.url } });
  return { telegram, newBot };
}

test('grammy logs in to the stand-in, polls, posts, and redraws on a tap', async (t) => {
  const { telegram, newBot } = await setUp(t);
  const bot = newBot();
  bot.command('play', (context) =>
    context.reply('<pre>_ &lt; _</pre>', {
      parse_mode: 'HTML',
      reply_markup: new InlineKeyboard().text('E', '1/e'),
    }),
  );
  bot.callbackQuery('1/e', async (context) => {
    await context.answerCallbackQuery();
    await context.editMessageText(`${context.from.first_name} tried E`);
  });
  const running = bot.start();
  const ann = { user: 7, room: -100 };
  const board = await telegram.say(`/play@${USERNAME}`, ann);
  assert.equal(board.text, '_ < _');
  assert.equal((await telegram.tap(board, 'E', ann)).text, 'Ann tried E');
  const menu = [{ command: 'play', description: 'Jouer' }];
  await bot.api.setMyCommands(menu, { language_code: 'fr' });
  assert.deepEqual(telegram.menus, { fr: menu });
  await bot.stop();
  await running;
  assert.deepEqual(telegram.pending, []);
});

test("grammy understands the stand-in's refusals", async (t) => {
  const { telegram, newBot } = await setUp(t);
  await assert.rejects(newBot('1:wrong').api.getMe(), { error_code: 401 });
  const { api } = newBot();
  const evicted = assert.rejects(api.getUpdates({ timeout: 50 }), { error_code: 409 });
  await eventually(() => telegram.callsOf('getUpdates').length);
  await api.getUpdates();
  await evicted;
  telegram.webhook = 'https://bot.example/telegram';
  await assert.rejects(api.getUpdates(), { error_code: 409, description: /webhook is active/ });
  telegram.intercept = () => tooFast(3);
  await assert.rejects(api.sendMessage(7, 'hi'), { parameters: { retry_after: 3 } });
});
