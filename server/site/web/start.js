// Choosing a game.
import { button, byId, element, inputById, onClick, onSubmit } from './dom.js';

const LENGTHS = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** @type {Record<string, string>} */
const LEVEL_NOTES = {
  easy: 'A familiar word, with a clue',
  moderate: 'A common word',
  hard: 'One that trips up the bot',
  evil: 'It dodges, but never lies',
};

/**
 * @param {State} state
 * @param {Send} send
 * @param {() => void} resume
 */
export function setUpStart(state, send, resume) {
  byId('lengths').append(
    ...LENGTHS.map((length) =>
      button(
        { 'aria-label': `${length} letters` },
        () => send(`hangman ${length}`),
        String(length),
      ),
    ),
  );
  byId('levels').append(
    ...Object.entries(state.choices.levels).map(([level, lives]) =>
      button(
        {},
        () => send(`play ${level}${inputById('phrase').checked ? ' phrase' : ''}`),
        element('strong', {}, level),
        element('span', { class: 'level-lives' }, `${lives} lives`),
        element('span', {}, LEVEL_NOTES[level] ?? ''),
      ),
    ),
  );
  onSubmit('shape-form', (shape) => send(`hangman: ${shape}`));
  onClick(byId('resume'), resume);
}

/**
 * @param {State} state
 * @param {string} [status]
 */
export function showStart(state, status = '') {
  byId('resume-line').hidden = state.game?.state !== 'playing';
  byId('start-status').textContent = status.replace(/\s*How about .\?$/, '');
  byId('start-status').hidden = !status;
}
