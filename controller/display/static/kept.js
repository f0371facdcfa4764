// A count takes minutes to key, and its sheet can be put away at any moment: by a card, a timeout,
// a lost connection or a slip of the hand. So it is kept until it is booked, and offered again.

import { isPositive } from "./amounts.js";
import { TALLY } from "./day-words.js";
import { choose } from "./pads.js";
import { frame } from "./sheet.js";
import { emptyTally, totalOf } from "./tally.js";
import { priced } from "./words.js";

/**
 * The `draft` of this entry, with its `tally`. Counts are blind, so a kept one is offered only to
 * the supervisor who keyed it, and only until the table is next opened or closed.
 */
export async function draftOf(name, { view, day, supervisor }) {
  const key = ["count", name, supervisor.id, day.number, day.open].join();
  const kept = JSON.parse(sessionStorage.getItem(key));
  const draft = kept && (await goesOn(view, kept)) ? kept : { tally: emptyTally(day.chips), round: view.round };
  const forget = () => {
    sessionStorage.removeItem(key);
    frame({ parting: null });
  };
  const keep = () => {
    if (!isPositive(totalOf(draft.tally))) return forget();
    sessionStorage.setItem(key, JSON.stringify({ ...draft, time: Date.now() }));
    frame({ parting: TALLY.kept });
  };
  keep();
  return { draft, keep, forget };
}

function goesOn(view, { tally, round, time }) {
  const dealt = view.round - round;
  const note = TALLY.soFar(priced(view, totalOf(tally)), time);
  return choose(TALLY.unfinished(dealt), [[true, TALLY.goOn, { primary: !dealt }, note], [false, TALLY.startAgain]]);
}
