// The wagers of a view's felt: their order, their kinds, and what a narrow column calls them.

const LONGEST_SHORT = 12; // as a house may give one
const LONGEST_TAG = 8; // as one is made from a label

const withRole = (wagers, wanted) => wagers.filter(({ role }) => role === wanted);

/** As they are bet. The view has them as they are paid, which takes the last bet first. */
export const inFeltOrder = (wagers) => [
  ...withRole(wagers, "opening"),
  ...streets(wagers),
  ...withRole(wagers, "fee"),
  ...withRole(wagers, "side"),
];

/** The bets that keep a seat in, the first one first. */
export const streets = (wagers) => withRole(wagers, "stay").reverse();

/** The wager that the others are multiples of. */
export const anteOf = (view) => withRole(view.wagers, "opening")[0];

export const wagerOf = (view, spot) => view.wagers.find(({ name }) => name === spot);

/** A progressive's. An older view has no meters. */
export const meterOf = (view, name) => view.meters?.find(({ wager }) => wager === name);

/** Whether the dealer takes its stake at the lock. One on a closed wager is left for its player. */
export const isCollected = (view, name) => Boolean(meterOf(view, name)) && !wagerOf(view, name).closed;

/** What is on a spot, or is assumed to be. */
export const likelyStake = ({ stake, assumed }) => (stake === "?" ? assumed : stake);

/** How many bets are down with no known size, on a felt with more than one street. */
export function unsized({ wagers, seats }) {
  const bets = streets(wagers);
  return bets.length > 1 ? seats.filter((seat) => seat.multiples).flatMap(({ spots }) => bets.filter(({ name }) => spots[name].stake === "?")).length : 0;
}

/** By wager or award, a name of a few letters that no other on the felt has. */
export function tagsOf({ wagers, awards = [] }) {
  const tags = {};
  const others = (one, all) => all.filter((each) => each !== one);
  const isOwn = (one, all) => !others(one, all).some(({ short }) => same(short, one.short));
  for (const wager of wagers) {
    const keeps = wager.role !== "side" || (wager.short.length <= (wager.short === wager.label ? LONGEST_TAG : LONGEST_SHORT) && isOwn(wager, wagers));
    tags[wager.name] = keeps ? wager.short : shortened(wager.label, others(wager, wagers));
  }
  // Where shortening has left two alike, each goes by its place among the side bets.
  const sides = withRole(wagers, "side");
  const alike = sides.filter((side) => others(side, wagers).some(({ name }) => same(tags[name], tags[side.name])));
  for (const side of alike) tags[side.name] = `${sides.indexOf(side) + 1}·${tags[side.name]}`;
  for (const award of awards) {
    const clashes = !isOwn(award, awards) || wagers.some(({ name }) => same(tags[name], award.short));
    const on = wagers.findLast(({ name }) => award.name.slice(0, award.name.lastIndexOf("_")) === name);
    tags[award.name] = !clashes ? award.short : on ? `${tags[on.name]} ${award.short}` : award.label;
  }
  return tags;
}

const same = (a, b) => a.toLowerCase() === b.toLowerCase();
const wordsOf = (label) => label.trim().split(/\s+/);
const clipped = (word, most) => ([...word].length > most ? `${[...word].slice(0, most - 2).join("")}.` : word);

/** The first telling word of a label that no other wager has. A mere letter or number gets the first word too. */
function shortened(label, others) {
  const [words, taken] = [wordsOf(label), others.flatMap((each) => [...wordsOf(each.label), each.short])];
  const own = words.filter((word) => !taken.some((other) => same(word, other)));
  const telling = own.find((word) => word.length > 3);
  if (telling) return clipped(telling, LONGEST_TAG);
  const mark = own.find((word) => word !== words[0]);
  return mark ? `${clipped(words[0], LONGEST_TAG - 2)} ${mark}` : clipped(words[0], LONGEST_TAG);
}
