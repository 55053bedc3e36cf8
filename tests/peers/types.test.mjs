// Every request and response of the games by taps, compiled against the vendors' own types.
import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { appOn } from '../e2e/support/apps.mjs';
import { env } from '../e2e/support/gateways.mjs';
import { launch, newFile, newFolder, root, withServer } from '../e2e/support/hangbot.mjs';
import { discordScenes, scenes } from '../e2e/support/tapping.mjs';

const modules = join(root, 'tests/node_modules');

/** Each defines Request and Response. `mistake` must fail to compile, or the check proves nothing. */
const vendors = {
  discord: {
    types: `import { Locale, type APIInteraction as Request, type APIInteractionResponse as Response } from 'discord-api-types/v10';`,
    mistake: {
      type: 7,
      data: { components: [{ type: 1, components: [{ type: 2, label: 'A' }] }] },
    },
  },
  telegram: {
    types: `import type { ApiMethods, Update as Request } from '@grammyjs/types';
      type Call<M extends keyof ApiMethods<never>> = { method: M } & Parameters<ApiMethods<never>[M]>[0];
      type Response = Call<'sendMessage'> | Call<'editMessageText'> | Call<'answerCallbackQuery'>;`,
    mistake: { method: 'editMessageText', chat_id: '1', message_id: '77', text: '' },
  },
  slack: {
    types: `import type { InteractiveMessage, SlashCommand } from '@slack/bolt';
      import type { MessageAttachment } from '@slack/types';
      type Request = SlashCommand | InteractiveMessage;
      type Response = { response_type: 'in_channel' | 'ephemeral'; replace_original?: boolean; text: string; attachments?: MessageAttachment[] };`,
    mistake: {
      response_type: 'ephemeral',
      text: '',
      attachments: [{ actions: [{ type: 'key' }] }],
    },
  },
};

test(
  "the requests and responses have the vendors' types",
  withServer({ env, args: ['--secrets', newFile('secrets.txt', 'maze')] }, async (server) => {
    const folder = newFolder();
    symlinkSync(modules, join(folder, 'node_modules'));
    for (const [name, { types, mistake }] of Object.entries(vendors)) {
      const lines = [
        types,
        '// @ts-expect-error',
        `(${JSON.stringify(mistake)}) satisfies Response;`,
      ];
      const app = appOn(server, name, (request, response) =>
        lines.push(
          `(${JSON.stringify(request).replace('"en-GB"', 'Locale.EnglishGB').replace('"en-US"', 'Locale.EnglishUS')}) satisfies Request;`,
          `(${JSON.stringify(response)}) satisfies Response;`,
        ),
      );
      for (const scene of Object.values({ ...scenes, ...(name === 'discord' && discordScenes) }))
        await scene(app);
      writeFileSync(join(folder, `${name}.ts`), lines.join('\n'));
    }
    const flags = '--noEmit --strict --skipLibCheck --module nodenext --lib es2022'.split(' ');
    const files = Object.keys(vendors).map((name) => `${name}.ts`);
    const { status, stdout } = await launch(join(modules, '.bin/tsc'), [...flags, ...files], {
      cwd: folder,
    }).ended;
    assert.equal(status, 0, stdout.slice(0, 3000));
  }),
);
