// @ts-nocheck: the scripts import this, but tests have no types.
// An honest player, who has thought of a word.

export const showing = (word, letters) =>
  word.replace(/[a-z]/g, (letter) => (letters.includes(letter) ? letter : '_'));

export const questionIn = (reply) => /How about ([A-Z])\?\s*$/.exec(reply)?.[1].toLowerCase();

/** `send` takes a message and gives the reply's text. */
export async function answerHonestly(send, word, { beforeAnswer = async () => {} } = {}) {
  let reply = await send(`hangman: ${showing(word, '')}`);
  let asked = '';
  for (let letter; (letter = questionIn(reply));) {
    await beforeAnswer(asked, letter);
    asked += letter;
    reply = await send(showing(word, asked).toUpperCase());
  }
  return { asked, reply };
}

export const asPlayer = (server, player) => async (text) => (await server.say(player, text)).reply;
