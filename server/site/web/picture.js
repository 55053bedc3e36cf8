// The gallows, a stroke for each life lost; or a flower, a petal for each life left.
import { byId } from './dom.js';
import { isFlowerOn } from './flower.js';
import { t } from './text.js';

const strokes = [...byId('gallows').children];

// A faint copy shows what is still to be drawn.
byId('gallows').prepend(
  ...strokes.slice(0, -1).map((stroke) => {
    const outline = /** @type {Element} */ (stroke.cloneNode());
    outline.setAttribute('class', 'outline');
    return outline;
  }),
);

/** @param {number} degrees */
function petal(degrees) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', 'ellipse');
  const shape = { cx: 80, cy: 28, rx: 9, ry: 22, transform: `rotate(${degrees} 80 60)` };
  for (const [name, value] of Object.entries(shape)) made.setAttribute(name, String(value));
  return made;
}

/** @param {Game} game */
export function showPicture({ lives, max_lives }) {
  byId('gallows').toggleAttribute('hidden', isFlowerOn());
  byId('flower').toggleAttribute('hidden', !isFlowerOn());

  const drawn =
    max_lives > strokes.length
      ? Math.floor(((max_lives - lives) * strokes.length) / max_lives)
      : strokes.length - lives;
  strokes.forEach((stroke, index) => stroke.classList.toggle('drawn', index < drawn));
  byId('gallows').setAttribute(
    'aria-label',
    t('A gallows with %s of its %s strokes drawn', drawn, strokes.length),
  );

  const petals = byId('petals');
  if (petals.childElementCount !== max_lives)
    petals.replaceChildren(
      ...Array.from({ length: max_lives }, (_, index) => petal((360 * index) / max_lives)),
    );
  [...petals.children].forEach((each, index) => each.classList.toggle('fallen', index >= lives));
  byId('flower').setAttribute(
    'aria-label',
    t('A flower with %s of its %s petals left', lives, max_lives),
  );
}
