// One seat's column: its spots while the round is played, and what to pay at the showdown.

import { back, face, slot } from "./cards.js";
import { h, range } from "./dom.js";
import { anteOf, inFeltOrder, isCollected, streets, tagsOf } from "./felt.js";
import { assumed, payments, result } from "./result.js";
import { money, SEAT } from "./words.js";

const MARKS = ["moved", "problem", "unknown", "ignored", "stays", "locked", "keyed", "by_hand"]; // most urgent first
const PLAIN = [SEAT.marks.locked, SEAT.marks.keyed, SEAT.collected]; // they ask nothing of the dealer
const ROOMY_ROWS = 5;

/** Whether a column has so many rows that its cards must give up some of their room. */
export function isCrowded(view) {
  if (view.step !== "showdown") return view.wagers.length > ROOMY_ROWS;
  return view.seats.some((seat) => seat.result && payments(view, seat.result).length > ROOMY_ROWS);
}

export function seatColumn(view, seat) {
  const showing = "order" in seat;
  const idle = view.step === "showdown" && !showing;
  return h(
    `button.seat.${seat.state}`,
    {
      "data-action": "seat",
      "data-seat": seat.seat,
      "data-means": [seat.seat, view.round, seat.needs_discard].join(),
      is: { showing, idle, next: view.next_card?.hand === seat.seat },
    },
    h(".seat-head.line", h("b.number", seat.seat), showing ? ownCards(view, seat) : h("span.state", stateOf(view, seat))),
    showing ? showdown(view, seat) : !idle && [dealt(view, seat), seat.discard_known && h(".discarded.line", SEAT.discardRead), spots(view, seat)],
  );
}

/** A seat that plays a side bet alone has no decision to wait for. With nothing to say, it names its player. */
function stateOf(view, { state, spots, player }) {
  if (state === "in" && !spots[anteOf(view).name].stake) return SEAT.alone;
  return SEAT.states[state] ?? (player && view.step !== "showdown" ? h("span.player", SEAT.card(player)) : null);
}

/** Backs for the cards that are out, and outlines for those to come. */
export function hand(view, name, size, count) {
  const next = view.next_card?.hand === name ? view.next_card.index : 0;
  const shown = Math.min(count, size);
  const cards = range(size).map((n) => (n <= shown ? back() : slot(n === next)));
  return next > size ? [...cards.slice(1), slot(true)] : cards;
}

function dealt(view, seat) {
  const out = seat.state === "closed" || (view.step !== "betting" && !seat.dealt && seat.state !== "in");
  return h(".cards", !out && hand(view, seat.seat, view.hand_size, seat.dealt));
}

function spots(view, seat) {
  const tags = tagsOf(view);
  const due = seat.state === "deciding" && streets(view.wagers).find(({ name }) => !seat.spots[name].locked);
  const row = (wager) => {
    const spot = seat.spots[wager.name];
    const alarm = spot.problem || spot.moved || spot.unknown;
    const note = spotNote(view, seat, wager, wager === due);
    return h(
      ".spot",
      { "data-spot": wager.name, is: { down: spot.stake, locked: spot.locked, due: wager === due, alarm, back: spot.give_back } },
      h("span.label", tags[wager.name], h("small", { is: { plain: PLAIN.includes(note) } }, note)),
      h("b.line", spot.give_back ? [h("span.verb", SEAT.actions.returned), " ", stakeText({ stake: spot.give_back })] : stakeText(spot)),
      spot.toke && h("span.toke", h("span.line", SEAT.toke(money(spot.toke)))),
    );
  };
  return h(".rows.fit", inFeltOrder(view.wagers).map(row));
}

export function stakeText(spot) {
  if (spot.unknown && !spot.locked) return "?";
  if (spot.stake === "?") return spot.assumed ? assumed(money(spot.assumed)) : "●";
  return spot.stake ? money(spot.stake) : "–";
}

function spotNote(view, seat, wager, due) {
  const spot = seat.spots[wager.name];
  if (spot.give_back) return null;
  if (due && spot.by_hand && !spot.keyed) return SEAT.keyIt;
  const mark = MARKS.find((name) => spot[name]);
  const inOrder = [undefined, "stays", "locked"].includes(mark);
  if (inOrder && wager.closed) return SEAT.closed;
  if (inOrder && spot.locked && spot.stake && isCollected(view, wager.name) && seat.state !== "returned") return spot.sensed ? SEAT.collect : SEAT.collected;
  return (mark !== "locked" || spot.stake) && SEAT.marks[mark];
}

function ownCards(view, seat) {
  if (view.board.size) return h("span.hole", seat.cards.map((card) => face(card, { inline: true })));
  return h("span.state", seat.draw && !seat.folded ? [SEAT.drew, h("span.hole", face(seat.draw, { inline: true }))] : "");
}

function showdown(view, seat) {
  const [name, detail] = seat.call_lines ?? [];
  const five = seat.best_five ?? (view.board.size ? [] : seat.cards);
  const own = (card) => view.board.size > 0 && seat.cards.includes(card);
  // In a crowd, cards that the board and the seat's head have already give way to the call, and
  // the call keeps its kicker only where that can decide the hand and no cards show it.
  const hidesCards = isCrowded(view) && view.board.size > 0;
  const brief = isCrowded(view) && !(hidesCards && view.dealer.size > 0);
  return [
    !hidesCards && h(".cards", five.map((card) => face(card, { own: own(card) }))),
    brief ? h(".call.brief.fit", h("b.line", name || detail)) : h(".call.fit", h("b.line", name), h("span", detail)),
    seat.result ? result(view, seat) : waiting(view, seat),
  ];
}

function waiting(view, seat) {
  const tap = seat.needs_discard && !view.held;
  return h(".waiting.fit", { is: { tap } }, tap ? SEAT.tapDiscard : SEAT.held);
}
