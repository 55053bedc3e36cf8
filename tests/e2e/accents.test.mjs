import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withServer } from './support/hangbot.mjs';
import { smallLists } from './support/word-lists.mjs';

const lists = {
  french: 'élevé\nélève\ncôté\ncôte\nmarché\nmarche\nfenêtre\nbibliothèque',
  ngerman: 'Café\nFüße',
  spanish: 'pingüino\nañejó\ngato',
};
const options = { env: smallLists(lists), args: ['--languages', 'fr,de,es'] };

/** Answers the bot truly for `plain`, and returns all its replies. */
async function play(server, language, plain) {
  const say = async (msg) => {
    const response = await fetch(`${server.url}/webhook`, {
      method: 'POST',
      headers: { accept: 'application/json' },
      body: new URLSearchParams({ userkey: plain, language, msg }),
    });
    return response.json();
  };
  const replies = [await say(`hangman: ${plain.replace(/\S/g, '_')}`)];
  for (let game; (game = replies.at(-1).game).state === 'playing' && replies.length < 40;) {
    const letters = [...plain.replaceAll(' ', '')];
    const places = letters.flatMap((letter, i) => (letter === game.question ? [i + 1] : []));
    replies.push(await say(places.join(' ') || 'no'));
  }
  return replies;
}

test(
  'the finished board has the accents that the dictionary is sure of',
  withServer(options, async (server) => {
    for (const [language, plain, spelt] of [
      ['fr', 'FENETRE', 'FENÊTRE'],
      ['fr', 'ELEVE', 'ÉLÈVE'], // a secret settles it
      ['fr', 'COTE', 'COTE'], // nothing does
      ['fr', 'MARCHE', 'MARCHE'], // it is a word as it stands
      ['fr', 'MARCHE FENETRE', 'MARCHE FENÊTRE'],
      ['de', 'CAFE', 'CAFÉ'],
      ['es', 'AÑEJO', 'AÑEJÓ'],
    ]) {
      const { game, reply } = (await play(server, language, plain)).at(-1);
      assert.equal(game.board, spelt);
      assert.ok(reply.includes([...spelt.replace(' ', '/')].join(' ')), reply);
    }
  }),
);

test(
  'a named word has its accents, which the unfinished board does not take',
  withServer(options, async (server) => {
    const replies = await play(server, 'fr', 'BIBLIOTHEQUE');
    const naming = replies.filter(({ game }) => game.named);
    assert.match(naming[0].reply, /BIBLIOTHÈQUE/);
    for (const { game } of naming) {
      assert.equal(game.named, 'BIBLIOTHÈQUE');
      assert.doesNotMatch(game.board, /È/);
    }
  }),
);
