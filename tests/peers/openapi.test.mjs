import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Validator } from '@seriousme/openapi-schema-validator';
import Ajv from 'ajv/dist/2020.js';
import { eventually, root, withServer } from '../e2e/support/hangbot.mjs';

const description = JSON.parse(readFileSync(join(root, 'docs/openapi.json'), 'utf8'));
const ajv = new Ajv({ strict: false }).addSchema(description, 'api');

function check(method, path, { status, headers, text }) {
  const type = headers['content-type'].split(';')[0];
  const response =
    status === 200
      ? ['paths', path, method, 'responses', '200']
      : ['components', 'responses', 'Refusal'];
  const pointer = [...response, 'content', type, 'schema']
    .map((part) => part.replaceAll('/', '~1'))
    .join('/');
  const body = type === 'application/json' ? JSON.parse(text) : text;
  assert.ok(ajv.validate(`api#/${pointer}`, body), `${path}: ${ajv.errorsText()} in ${text}`);
  return body;
}

test('the description is valid OpenAPI', async () => {
  const { valid, errors } = await new Validator().validate(description);
  assert.ok(valid, JSON.stringify(errors));
});

test(
  'every kind of reply is as described',
  withServer({}, async (server) => {
    check('post', '/api/leave', await server.post('/api/leave', ''));
    const Cookie = (await server.get('/api/game')).headers['set-cookie'][0].split(';')[0];
    for (const [path, item] of Object.entries(description.paths))
      check(
        item.get ? 'get' : 'post',
        path,
        await (item.get ? server.get(path) : server.post(path, '')),
      );
    await eventually(
      async () => check('get', '/api/winrate', await server.get('/api/winrate')).ready,
    );

    for (const list of ['otter: swims\nox', '1234'])
      check('post', '/api/list', await server.post('/api/list?format=txt', list));

    const messages = [
      'hello',
      'hangman 3 4',
      '1',
      'why',
      'hangman 40',
      ...Array(13).fill('no'),
      'play easy',
      'e',
      'hint',
      'give up',
      'play evil',
      'challenge otter clue: swims\nheron',
      'set lives 3',
      'name Ann',
      'topics',
      'play animals',
      'give up',
      'race',
      'give up',
      'results',
      'challenges',
      'daily',
      'give up',
      'forget me',
    ];
    for (const text of messages) {
      check('post', '/api/message', await server.postJson('/api/message', { text }, { Cookie }));
      for (const Accept of ['text/plain', 'application/json'])
        check(
          'post',
          '/webhook',
          await server.postJson('/webhook', { user: Accept, text }, { Accept }),
        );
    }
  }),
);
