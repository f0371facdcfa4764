// The sign is drawn at full HD and scaled to its screen, so a small frame shows the same picture.
// Each part then gets the largest type that fits it, and the paytables the arrangement that does.

import { h, range } from "/static/dom.js";

const [LONG_SIDE, SHORT_SIDE] = [1920, 1080];
const HALVINGS = 7;
// Which paytables run in two columns: none, the long ones, or those with a tier to themselves.
const SPLITS = [() => false, (lines) => lines > 8, (lines, tier) => lines > 3 && tier.length === 1];
const WORTH_IT = 1.08; // a plainer arrangement stays, unless another's type is this much larger

export function layOut(screen) {
  const portrait = innerHeight > innerWidth;
  const [across, down] = portrait ? [SHORT_SIDE, LONG_SIDE] : [LONG_SIDE, SHORT_SIDE];
  const scale = Math.min(innerWidth / across, innerHeight / down) || 1; // a hidden frame has no size
  screen.dataset.shape = portrait ? "portrait" : "landscape";
  Object.assign(screen.style, { width: `${innerWidth / scale}px`, height: `${innerHeight / scale}px`, scale });
  screen.querySelectorAll(".box").forEach(fitBox);
  arrange(screen.querySelector(".tables"));
}

const overflows = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;

function fits(box, property, size) {
  box.style.setProperty(property, size);
  return ![box, ...box.querySelectorAll(".placard, .heading, .row")].some(overflows);
}

/** Sets a property, which the stylesheet sizes something by, as near to 1 as will fit. */
function grow(box, property) {
  if (fits(box, property, 1)) return 1;
  let [good, bad] = [0, 1];
  for (let i = 0; i < HALVINGS; i++) {
    const size = (good + bad) / 2;
    [good, bad] = fits(box, property, size) ? [size, bad] : [good, size];
  }
  box.style.setProperty(property, good);
  return good;
}

export const fitBox = (box) => grow(box, "--fit");

function arrange(tables) {
  const placards = [...tables.querySelectorAll(".placard")];
  let best = null;
  tables.style.setProperty("--air", 0);
  for (const splits of SPLITS) {
    for (const abreast of range(placards.length).reverse()) {
      place(tables, placards, { abreast, splits });
      const toBeat = best ? best.size * WORTH_IT : 0;
      if (!best || (toBeat <= 1 && fits(tables, "--fit", toBeat))) best = { abreast, splits, size: fitBox(tables) };
    }
  }
  place(tables, placards, best);
  tables.style.setProperty("--fit", best.size);
  grow(tables, "--air"); // what height is left goes between the lines
}

/** In tiers of `abreast`, with the odd ones on top. */
function place(tables, placards, { abreast, splits }) {
  const tiers = [];
  for (let end = placards.length; end > 0; end -= abreast) tiers.unshift(placards.slice(Math.max(0, end - abreast), end));
  for (const tier of tiers) {
    for (const placard of tier) placard.classList.toggle("split", splits(placard.querySelector(".lines").childElementCount, tier));
  }
  tables.replaceChildren(...tiers.map((tier) => h(".tier", tier)));
}
