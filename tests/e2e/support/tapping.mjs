// What players do with buttons alone. The server's only secret must be "maze".
import assert from 'node:assert/strict';

const questionIn = ({ text }) => /How about ([A-Z])\?$/.exec(text)?.[1].toLowerCase();
const has = (shown, label) => shown.keys.some((key) => key.label === label);
const playersIn = (room, first) =>
  ['Ann', 'Bob', 'Cy'].map((name, index) => ({ room, name, user: `${first + index}` }));

/** A message that a player taps, and that must be redrawn each time. */
function screenOf(app, who, shown) {
  return {
    shown,
    async tap(labels, by = who) {
      this.shown = await app.tap(this.shown, labels, by);
      assert.equal(this.shown.kind, 'update', this.shown.text);
      return this.shown.text;
    },
    async refuse(label, by, expected) {
      const notice = await app.tap(this.shown, label, by);
      assert.deepEqual([notice.kind, notice.keys], ['private', []]);
      assert.match(notice.text, expected);
    },
  };
}

/** Telegram redraws an old board. Mattermost has no such button once the post has been updated. */
async function tapOldBoard(app, shown, label, who, expected, { wasUpdated = true } = {}) {
  const answer = await app.tap(shown, label, who);
  const kinds = { telegram: 'update', mattermost: wasUpdated ? 'gone' : 'private' };
  assert.equal(answer.kind, kinds[app.name] ?? 'private');
  if (answer.kind !== 'gone') assert.match(answer.text, expected);
}

async function answerByTaps(screen, word) {
  for (let letter; (letter = questionIn(screen.shown));) {
    if (screen.shown.text.includes(word.toUpperCase())) return screen.tap("that's it");
    const places = [...word].flatMap((each, index) => (each === letter ? [`${index + 1}`] : []));
    for (const place of places) await screen.tap(place);
    await screen.tap(places.length ? 'Confirm' : 'No.');
  }
  return screen.shown.text;
}

async function playBothGames(app, [ann, bob, cy]) {
  const screen = screenOf(app, ann, await app.say('rules', ann));
  await screen.tap('guess my word');
  await screen.tap('8');
  await screen.refuse('Confirm', ann, /Pick its places first/);
  assert.match(await screen.tap('2'), /_ E _ _ _ _ _ _/);
  assert.match(await screen.tap('✓ 2'), /_ _ _ _ _ _ _ _/);
  assert.match(await screen.tap('No.'), /12 lives left/);
  assert.match(await screen.tap('undo'), /13 lives left/);
  assert.match(await answerByTaps(screen, 'elephant'), /E L E P H A N T[^]*I win!/);
  await screen.tap('again');
  await screen.tap('5');
  assert.match(await screen.tap('give up'), /really/);
  assert.match(await screen.tap('carry on'), /How about E\?$/);
  await screen.tap('give up');
  assert.match(await screen.tap('Yes, give up'), /I win!/);

  await screen.tap('play hard');
  assert.match(await screen.tap('Q', bob ?? ann), /5 lives left/);
  await screen.tap('M', cy ?? ann);
  assert.match(await screen.tap('hint, for a life'), /4 lives left/);
  for (const letter of 'AZE') if (has(screen.shown, letter)) await screen.tap(letter);
  assert.match(screen.shown.text, /You win!/);
  assert.match(await screen.tap('again'), /My hard word/);
}

export const scenes = {
  async 'a proposal is taken or declined by a tap'(app) {
    const [ann] = playersIn(undefined, 900);
    await app.say('hangman 5', ann);
    await app.say('no', ann);
    const declined = screenOf(app, ann, await app.say('oops', ann));
    assert.deepEqual(
      declined.shown.keys.map((key) => key.label),
      ['Yes', 'carry on'],
    );
    assert.match(await declined.tap('carry on'), /12 lives left/);
    const taken = screenOf(app, ann, await app.say('oops', ann));
    assert.match(await taken.tap('Yes'), /Taken back[^]*13 lives left/);
  },

  'both games, in private': (app) => playBothGames(app, playersIn(undefined, 100).slice(0, 1)),
  'both games, in a room of three': (app) => playBothGames(app, playersIn('1', 200)),

  async 'two taps at once both count, and one that comes again moves nothing'(app) {
    const [ann, bob, cy] = playersIn('2', 300);
    const start = await app.say('play', ann);
    const both = await Promise.all([app.tap(start, 'M', bob), app.tap(start, 'Q', cy)]);
    assert.deepEqual(
      both.map(({ kind }) => kind),
      ['update', 'update'],
    );
    const latest = await app.say('board', ann);
    assert.match(latest.text, /M _ _ _[^]*8 lives left/);
    const hint = () => app.tap(latest, 'hint, for a life', { ...bob, id: 5 });
    assert.deepEqual(await hint(), await hint());
    await tapOldBoard(app, start, 'Q', bob, /Q/);
    await app.tap(latest, 'X', cy);
    assert.equal((await hint()).kind, 'private');
    assert.match((await app.say('board', ann)).text, /6 lives left/);
  },

  async 'a letter on a board that has since been redrawn is that letter, once'(app) {
    const [ann, bob, cy] = playersIn('5', 700);
    const start = await app.say('play', ann);
    await app.tap(start, 'E', bob);
    await tapOldBoard(app, start, 'E', cy, /E/);
    assert.match((await app.tap(start, 'M', cy)).text, /M _ _ E[^]*9 lives left/);
  },

  async 'a tap that is old, forged or from the wrong player moves nothing'(app) {
    const [ann, bob] = playersIn('3', 400);
    const oldGame = screenOf(app, ann, await app.say('play', ann));
    await oldGame.refuse('give up', bob, /Ann.* started this game/);
    await app.say('play', ann);
    await tapOldBoard(app, oldGame.shown, 'Q', ann, /moved on/, { wasUpdated: false });
    const screen = screenOf(app, ann, await app.say('new 5', ann));
    for (const label of ['No.', '1', 'Confirm', 'undo'])
      await screen.refuse(label, bob, /Only .*Ann/);
    assert.equal(await app.forge(screen.shown, 'No.', ann), 401);
    const oldTurn = screen.shown;
    await screen.tap('No.');
    await tapOldBoard(app, oldTurn, 'No.', ann, /moved on/);
    assert.match((await app.say('board', ann)).text, /12 lives left/);
  },

  async 'every board fits, and the last of 80 places can be picked'(app) {
    const [ann] = playersIn(undefined, 500);
    let screen;
    for (const length of [1, 15, 20, 21, 25, 26, 51, 76, 80]) {
      screen = screenOf(app, ann, await app.say(`new ${length}`, ann));
      for (const label of ['1', `${length}`, 'Confirm', 'No.', 'give up'])
        assert.ok(has(screen.shown, label));
    }
    const letter = questionIn(screen.shown).toUpperCase();
    await screen.tap('79');
    await screen.tap('80');
    assert.match(await screen.tap('Confirm'), new RegExp(`_ ${letter} ${letter}\\b`));
  },
};

export const discordScenes = {
  async 'a word and a challenge are typed into forms, and a menu takes several places'(app) {
    const [ann, bob] = playersIn('4', 600);
    const idle = await app.say('rules', ann);
    const set = await app.submit(await app.tap(idle, 'challenge...', ann), 'sea otter', ann);
    assert.deepEqual([set.kind, /otter/i.test(set.text)], ['private', false]);
    const game = await app.say(/play \w{12}/.exec(set.text)[0], bob);
    const solved = await app.submit(await app.tap(game, 'solve...', bob), 'Sea otter', bob);
    assert.deepEqual([solved.kind, /You win!/.test(solved.text)], ['update', true]);

    const screen = screenOf(app, ann, await app.say('new 22 with 1 life', ann));
    assert.match(await screen.tap(['1', '3']), /^```\n[^`]*\n(\w) _ \1 _/);
    await app.say('new 4 with 1 life', ann);
    const lost = await app.say('no', ann);
    const told = await app.submit(await app.tap(lost, 'my word was...', ann), 'buzz', ann);
    assert.match(told.text, /BUZZ! I know that one/);
  },
};
