// Shows that the stand-in is a fair likeness of Discord: the best-known client library can use it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Client } from 'discord.js';
import { apps } from '../e2e/support/apps.mjs';
import { APPLICATION, DiscordStandIn, TOKEN } from '../e2e/support/discord-stand-in.mjs';
import { eventually } from '../e2e/support/hangbot.mjs';

test(
  'discord.js logs in to the stand-in, answers, and resumes',
  { timeout: 60_000 },
  async (context) => {
    const discord = await Object.assign(new DiscordStandIn(), { heartbeatMs: 1000 }).start();
    const client = new Client({ intents: [], rest: { api: discord.api } });
    context.after(() => client.destroy().finally(() => discord.stop()));
    const allowedMentions = { parse: [] };
    const components = [
      { type: 1, components: [{ type: 2, style: 2, label: 'Go', custom_id: 'go' }] },
    ];
    client.on('interactionCreate', (each) => {
      if (each.isChatInputCommand())
        return each.reply({
          content: each.options.getString('message'),
          components,
          allowedMentions,
        });
      const content = each.isButton() ? each.customId : each.fields.getTextInputValue('text');
      return each.reply({ content, allowedMentions });
    });
    await Promise.all([once(client, 'clientReady'), client.login(TOKEN)]);
    assert.equal((await client.application.fetch()).id, APPLICATION);
    await client.application.commands.create({ name: 'hangman', description: 'Play' });
    assert.equal(discord.commands[0].name, 'hangman');

    const ann = { user: '1', name: 'Ann', id: 1 };
    const shown = await discord.say('hello', ann);
    assert.equal(shown.text, 'hello');
    assert.equal((await discord.tap(shown, 'Go', { ...ann, room: '1' })).text, 'go');
    const form = { custom_id: 'form', components: [{ component: { custom_id: 'text' } }] };
    assert.equal(
      (await discord.interact(apps.discord.submit(form, 'otter', ann))).data.content,
      'otter',
    );

    await eventually(() => discord.sent(1).length >= 2);
    discord.drop();
    assert.equal((await discord.say('missed', ann)).text, 'missed');
    assert.deepEqual([discord.sent(2).length, discord.sent(6).length], [1, 1]);
  },
);
