// Replays the conversations in tests/e2e/transcripts. Their README gives the format.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, newFile, root, Server } from './hangbot.mjs';

const folder = join(root, 'tests/e2e/transcripts');

export const transcripts = readdirSync(folder).filter((name) => name.endsWith('.txt'));

function parse(name) {
  const steps = [];
  readFileSync(join(folder, name), 'utf8')
    .split('\n')
    .forEach((line, index) => {
      const where = `${name}:${index + 1}`;
      const message = /^(\w*)(?:@(\w+))?>(?: (.*))?$/.exec(line);
      const last = steps.at(-1);
      if (message) {
        const [, player, room, text = ''] = message;
        steps.push({ where, player: player || 'player', room, text, expected: [], absent: [] });
      } else if (line.startsWith('<')) last.expected.push(line.slice(2));
      else if (line.startsWith('! ')) last.absent.push(line.slice(2));
      else if (line === '= unchanged') last.unchanged = true;
      else if (line.startsWith('@ ')) steps.push({ where, directive: line.slice(2) });
      else assert.match(line, /^(#.*)?$/, `${where} is not a transcript's line`);
    });
  return steps;
}

function patternOf(expected) {
  const literal = expected.join('\n').replace(/[.*+?^$()|[\]\\]/g, '\\$&');
  const wild = literal.replaceAll('\\.\\.\\.', '[^]*').replace(/\{(\w+)\}/g, '(?<$1>[\\w-]+)');
  return new RegExp(`^${wild}$`);
}

function optionsIn(steps) {
  return steps.flatMap(({ directive }) => {
    if (directive?.startsWith('options: ')) return directive.split(' ').slice(1);
    const list = /^(dictionary|secrets): (.*)$/.exec(directive ?? '');
    return list ? [`--${list[1]}`, newFile('list.txt', list[2].split(' | ').join('\n'))] : [];
  });
}

/** What every reply promises, whatever it says. */
function checkFixedPhrases({ reply, game }, where) {
  if (game && game.language !== 'en') return assert.doesNotMatch(reply, /How about|win!/, where);
  const questions = reply.match(/How about .\?/g) ?? [];
  const isPaused = reply.startsWith('Cheerio');
  if (game?.question && reply && !isPaused) {
    assert.deepEqual(questions, [`How about ${game.question}?`], where);
    assert.ok(reply.endsWith(questions[0]), `${where}: the question must come last`);
  } else assert.deepEqual(questions, [], where);
  if (/(I|You) win!/.test(reply)) assert.notEqual(game.state, 'playing', where);
}

async function obey(server, { directive, where }) {
  if (directive === 'restart') await server.crashAndRestart();
  else if (directive.startsWith('odds ready for ')) {
    await server.say('waiting for odds', directive.split(' ').at(-1));
    await eventually(async () => /%/.test((await server.say('waiting for odds', 'odds')).reply));
  } else assert.match(directive, /^(dictionary|secrets|options): /, `${where}: unknown directive`);
}

export async function replay(name, { db } = {}) {
  const steps = parse(name);
  const server = await new Server({ db, args: optionsIn(steps) }).start();
  const captured = {};
  const games = {};
  try {
    for (const step of steps) {
      if (step.directive) {
        await obey(server, step);
        continue;
      }
      const { where, player, room, expected } = step;
      const text = step.text
        .replaceAll('\\n', '\n')
        .replace(/\{(\w+)\}/g, (_, key) => captured[key]);
      const answer = await server.say(
        player,
        text,
        room ? { room, name: player.toUpperCase() } : {},
      );
      assert.ok(expected.length > 0, `${where} expects nothing`);
      const match = patternOf(expected).exec(answer.reply);
      assert.ok(
        match,
        `${where}: > ${text}\nexpected:\n${expected.join('\n')}\ngot:\n${answer.reply}`,
      );
      Object.assign(captured, match.groups);
      for (const absent of step.absent.flatMap((text) => [text, [...text].join(' ')]))
        assert.ok(!JSON.stringify(answer).includes(absent), `${where} shows ${absent}`);
      const conversation = room ? `@${room}` : player;
      if (step.unchanged) assert.deepEqual(answer.game, games[conversation] ?? null, where);
      games[conversation] = answer.game;
      checkFixedPhrases(answer, where);
    }
  } finally {
    await server.stop();
  }
}
