import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { appOn, apps } from './support/apps.mjs';
import { callerOf, env } from './support/gateways.mjs';
import { launch, newFile, newFolder, root, run, succeed, withServer } from './support/hangbot.mjs';
import { smallLists } from './support/word-lists.mjs';

const allOn = { env: { ...env, ...smallLists() }, args: ['--languages', 'fr,de,es'] };
const trial = { ...allOn, env: smallLists() };
const russian = ['--alphabet', 'ru', '--secrets', newFile('secrets.txt', 'Ёжик')];

for (const [language, words, lost] of [
  ['fr', 329714, 24],
  ['de', 355999, 22],
  ['es', 85838, 28],
])
  test(`greedy loses ${lost} of Debian's ${words} words in ${language}`, async () => {
    const args = ['winrate', '--language', language, '--strategy', 'greedy', '--json'];
    const figures = JSON.parse(await succeed(args));
    assert.deepEqual([figures.words, figures.results[0].lost], [words, lost]);
  });

test('a missing word list is an error that names its package', async () => {
  const args = ['serve', '--listen', '127.0.0.1:0', '--languages', 'fr,de'];
  const { status, stderr } = await run(args, { env: smallLists({ french: 'chat' }) });
  assert.equal(status, 1);
  assert.match(stderr, /install the package wngerman/);
  assert.doesNotMatch(stderr, /wfrench|wspanish/);
});

test('an unknown language or alphabet is a misuse, and an alphabet needs a list', async () => {
  for (const [args, status, message] of [
    [['serve', '--languages', 'fr,xx'], 2, /unknown language 'xx': choose from en, /],
    [['play', '--language', 'ru'], 2, /your own lists and --alphabet/],
    [['solve', '--alphabet', 'xx', '__'], 2, /unknown alphabet 'xx'/],
    [['winrate', '--alphabet', 'ru'], 1, /needs a list in that alphabet/],
  ]) {
    const result = await run(args);
    assert.equal(result.status, status);
    assert.match(result.stderr, message);
  }
});

test('words, solve and winrate write an alphabet as UTF-8', async () => {
  const list = newFile('list.csv', 'Слово;Подсказка\nЁж;колючий\nуж;\nslon;');
  const own = ['--alphabet', 'ru', '--dictionary', list];
  assert.equal(await succeed(['words', '--alphabet', 'ru', list]), 'еж\tколючий\t\tЁж\nуж\t\t\n');
  assert.equal(await succeed(['solve', ...own, '_Ж', 'е']), 'Next guess: У\n1 word fits:\nуж\n');
  const csv = await succeed(['winrate', ...own, '--strategy', 'greedy', '--csv', '-']);
  assert.match(csv, /^уж,greedy,1,1,жеу$/m);
});

test('a list that is not UTF-8 is read in the code page that is named', async () => {
  const list = newFile('list.txt', Buffer.from([0xb3, 0xf3, 0x64, 0x9f]));
  assert.equal(
    await succeed(['words', '--alphabet', 'pl', '--encoding', 'WINDOWS-1250', list]),
    'łódź\t\t\n',
  );
});

test(
  'in Turkish, I is a letter of its own, but not in English words',
  withServer(
    { args: ['--alphabet', 'tr', '--secrets', newFile('tr.txt', 'ışık')] },
    async (server) => {
      await server.say('a', 'play');
      assert.equal((await server.say('a', 'Is there a K?')).game.guessed, 'K');
      assert.equal((await server.say('a', 'I guess I')).game.board, 'I_IK');
      assert.equal((await server.say('a', 'i')).game.missed, 'İ');
      assert.equal((await server.say('a', 'Işık')).game.state, 'player_won');
    },
  ),
);

test(
  "a conversation takes its setting, else its sender's language if that is on, else the default",
  withServer(trial, async (server) => {
    const start = async (player, language) =>
      (await server.say(player, 'hangman 4', { language })).game.language;
    assert.deepEqual(
      [
        await start('a', 'fr-CA'),
        await start('b', 'pt'),
        await start('c', 'pt, es;q=0.5, DE;q=0.8'),
      ],
      ['fr', 'en', 'de'],
    );
    await server.say('d', 'set language español', { language: 'fr' });
    assert.equal(await start('d', 'fr'), 'es');
    await server.say('d', 'give up');
    await server.say('d', 'set language default');
    assert.equal(await start('d', 'fr'), 'fr');
  }),
);

test(
  'a game keeps its language, and the next need not',
  withServer(trial, async (server) => {
    await server.say('a', 'hangman 4', { language: 'de' });
    const { game } = await server.say('a', 'nein', { language: 'fr' });
    assert.deepEqual([game.language, game.lives], ['de', 12]);
    assert.equal((await server.say('a', 'hangman 5', { language: 'fr' })).game.language, 'fr');
    const changed = await server.say('a', 'set language es');
    assert.equal(changed.game.language, 'fr');
    assert.match(changed.reply, /langue español/);
    await server.say('a', 'give up');
    assert.match((await server.say('a', 'rejouer')).reply, /letras/);
    assert.equal((await server.say('a', 'play')).game.language, 'es');
  }),
);

test(
  'the word that the bot lost to, and its rematch, are in the language of that game',
  withServer(trial, async (server) => {
    await server.say('a', 'hangman 4 with 1 life', { language: 'de' });
    await server.say('a', 'set language en');
    const { game } = await server.say('a', 'nein');
    assert.equal(game.state, 'player_won');
    const word = game.missed === 'U' ? 'Füße' : 'Muff';
    const { reply } = await server.say('a', word);
    assert.match(reply, new RegExp(`^${word.toUpperCase().replace('SS', 'ẞ')}.*richtig`));
    assert.equal((await server.say('a', 'rematch')).game.language, 'de');
    assert.equal((await server.say('a', 'hangman 4')).game.language, 'en');
  }),
);

test(
  'a German word may be guessed with ue for ü and ss for ß',
  withServer(trial, async (server) => {
    for (const [secret, guess] of [
      ['Mütze', 'guess Muetze'],
      ['Straße', 'guess Strasse'],
      ['Größe', 'Lösung: Groesse'],
      ['Wasser', 'guess Wasser'],
    ]) {
      const { code } = await server.say('setter', `challenge ${secret}`, { language: 'de' });
      await server.say('a', `play ${code}`);
      assert.equal((await server.say('a', guess)).game.state, 'player_won', guess);
    }
  }),
);

test(
  'each strategy has a German name',
  withServer(trial, async (server) => {
    const names = {
      klassisch: 'classic',
      gierig: 'greedy',
      experte: 'expert',
      hellseher: 'psychic',
    };
    for (const [german, name] of Object.entries(names)) {
      const { reply } = await server.say(name, german, { language: 'de' });
      assert.match(reply, new RegExp(german, 'i'));
      assert.equal((await server.say(name, 'hangman 5', { language: 'de' })).game.strategy, name);
    }
  }),
);

test(
  "another language's topic is not shown as set",
  withServer(trial, async (server) => {
    const settings = async () => (await server.say('a', 'settings', { language: 'de' })).reply;
    await server.say('a', 'set topic tiere', { language: 'de' });
    assert.match(await settings(), /tiere/);
    await server.say('a', 'set language en');
    assert.match(await settings(), /topic any/);
  }),
);

test(
  'a challenge is played in its own language, and each language has its own daily word',
  withServer(trial, async (server) => {
    const { code } = await server.say('setter', 'challenge Füße\nÖl', { language: 'de' });
    await server.say('a', `play ${code}`);
    assert.equal((await server.say('a', 'ß')).game.board, '__ẞ_');
    await server.say('a', 'hangman 3');
    assert.equal((await server.say('a', code)).game.board, '__ẞ_');
    assert.match((await server.say('setter', 'results')).reply, /FÜẞE/);
    for (const language of ['fr', 'es', 'en']) {
      const { game } = await server.say('b', 'daily', { language });
      assert.deepEqual([game.language, game.state], [language, 'playing']);
      await server.say('b', 'give up');
    }
  }),
);

test(
  'a game waits while its language is off',
  withServer(trial, async (server) => {
    const { game } = await server.say('a', 'play', { language: 'es' });
    server.args = [];
    await server.crashAndRestart();
    assert.match((await server.say('a', 'ñ')).reply, /a language that's turned off/);
    server.args = trial.args;
    await server.crashAndRestart();
    assert.deepEqual((await server.say('a', 'board')).game, game);
  }),
);

test(
  'Telegram and Discord give the language',
  withServer(allOn, async (server) => {
    const from = { id: 1, is_bot: false, first_name: 'Ann', language_code: 'es' };
    const { raw } = await callerOf(server, 'telegram').say('play', { extra: { from } });
    assert.match(raw, /"text":"Ñ"/);
    const request = apps.discord.command('play', { id: 1, user: '1', name: 'Ann', room: '1' });
    const { text } = await callerOf(server, 'discord').post(
      JSON.stringify({ ...request, locale: 'es-ES', guild_locale: 'de' }),
    );
    assert.match(text, /"label":"ẞ"/);
  }),
);

const wordsIn = (text) => text.toLowerCase().match(/\p{L}+/gu) ?? [];
const pairsIn = (text) =>
  wordsIn(text)
    .map((word, i, all) => `${all[i - 1]} ${word}`)
    .slice(1);
const tour = `rules|hello|stats|top|topics|settings|set level hard|set picture x|set language xx|
  |results|challenges|challenge|challenge a,b\n£|challenge word,word\nword,word|define|share|race|
  |hint|hint|hint|q|z|guess x|board|undo|stop|again|give up|results|daily|give up|daily|play evil|
  |e|give up|play phrase|hangman 4|why|odds|yes|9|fix|__|no|undo|psychic|why|classic|0|0|0|0|0|0|
  |0|0|0|0|0|0|0|abcd|zzzz|rematch|give up|name Ann|forget me`.split(/\|(?:\n +\|)?/);

test(
  'no English is said in another language, and buttons fit each app',
  withServer(allOn, async (server) => {
    const say = async (language, name, room) => {
      const who = { user: `${wordsIn(language)[0].charCodeAt(1)}${room ?? ''}`, name: '', room };
      const app = appOn(server, name);
      await app.say(`set language ${language}`, who);
      const shown = [];
      for (const text of tour) shown.push(await app.say(text, who));
      return shown.flatMap(({ text, keys }) => [text, ...keys.map(({ label }) => label)]);
    };
    const english = new Set((await say('en', 'discord')).flatMap(pairsIn));
    const isProse = (pair) =>
      /^[a-z]{3,} [a-z]{3,}$/.test(pair) &&
      !/hangman|hangbot|classic|greedy|expert|english|utc/.test(pair);
    assert.ok(english.has('how about') && english.has('lives left'));
    for (const language of ['fr', 'de', 'es'])
      for (const [name, room] of [
        ['discord'],
        ['telegram'],
        ['slack', `${language.charCodeAt(0)}`],
      ]) {
        const said = (await say(language, name, room)).flatMap(pairsIn);
        assert.deepEqual(
          said.filter((pair) => english.has(pair) && isProse(pair)),
          [],
          language,
        );
      }
  }),
);

test(
  'each app can show all 32 letters, and take a tap on one',
  withServer({ env, args: russian }, async (server) => {
    for (const name of Object.keys(apps)) {
      const { say, tap } = appOn(server, name);
      const who = { user: '1', name: 'Ann' };
      const shown = await say('play', who);
      assert.equal(shown.keys.filter(({ label }) => /^[А-Я]$/.test(label)).length, 32);
      await tap(shown, 'Ж', who);
      assert.match((await tap(shown, 'Е', who)).text, /Ё Ж _ _/, name);
    }
  }),
);

for (const [args, letter, expected, coding] of [
  [russian, 'ж', /_ Ж _ _/, '2'],
  [['--alphabet', 'pl', '--secrets', newFile('pl.txt', 'żaba')], 'ż', /Ż _ _ _/, '2'],
  [['--alphabet', 'de', '--secrets', newFile('de.txt', 'Fuß')], 'ß', /_ _ ß/, undefined],
  [['--alphabet', 'fr', '--secrets', newFile('fr.txt', 'élève')], 'e', /É _ E _ E/, undefined],
])
  test(
    `an SMS keeps the letter ${letter}, and is UCS-2 only if it must be`,
    withServer({ env, args }, async (server) => {
      const { say, deliver } = callerOf(server, 'kannel');
      await say('play');
      const { text, headers } = await deliver(letter);
      assert.match(text, expected);
      assert.equal(headers['x-kannel-coding'], coding);
    }),
  );

test('the build fails on a missing translation, or on one whose format differs', async () => {
  const folder = newFolder();
  for (const path of ['Makefile', 'core', 'server', 'data/fr', 'scripts/sentences'])
    cpSync(join(root, path), join(folder, path), { recursive: true });
  const path = join(folder, 'data/fr/sentences.po');
  const sound = readFileSync(path, 'utf8');
  const entry = /#, c-format\n(msgid "Place %d already has %s\."\n)msgstr .*\n/;
  for (const [replacement, isBuilt] of [
    ['', false],
    ['$1msgstr ""\n', false],
    ['$1msgstr "%s %d"\n', false],
    ['$1msgstr "%2$$s"\n', false],
    ['$1msgstr "%2$$s %1$$d"\n', true],
  ]) {
    writeFileSync(path, sound.replace(entry, replacement));
    const made = launch('make', ['-C', folder, 'BUILD=build', 'build/data/fr/sentences.mo'], {
      env: { MAKEFLAGS: '' },
    });
    const { status, stderr } = await made.ended;
    assert.equal(status === 0, isBuilt, `${replacement}${stderr}`);
  }
});

test(
  'after a loss in German the bot offers psychic, and the rematch is against it',
  withServer({ env: smallLists(), args: ['--language', 'de'] }, async (server) => {
    let answer = await server.say('ann', 'hangman 4');
    while (answer.game.question) answer = await server.say('ann', 'nein');
    assert.match(answer.reply, /sei schlauer/);
    assert.equal((await server.say('ann', 'revanche')).game.strategy, 'psychic');
  }),
);

test(
  'a number is one number, with or without a hyphen in it',
  withServer(trial, async (server) => {
    for (const [language, length, place, ...numbers] of [
      ['en', 'twenty-two letters', 'twenty-one', 22, 21],
      ['fr', 'vingt-trois lettres', 'vingt-deux', 23, 22],
      ['fr', 'dix-huit', 'dix-sept', 18, 17],
      ['fr', 'dix-neuf lettres', 'la dix-huitième', 19, 18],
      ['de', 'neunzehn', 'an siebzehnter Stelle', 19, 17],
      ['es', 'dieciocho', 'la decimoséptima', 18, 17],
    ]) {
      await server.say(length, length, { language });
      const { board } = (await server.say(length, place, { language })).game;
      assert.deepEqual([board.length, board.search(/[^_]/) + 1], numbers, place);
    }
  }),
);
