// One seat's column: its spots while the round is played, and what to pay at the showdown.

import { back, face, slot } from "./cards.js";
import { h, range } from "./dom.js";
import { money, odds, SEAT, signed } from "./words.js";

const MARKS = ["moved", "problem", "unknown", "ignored", "locked", "keyed", "by_hand"]; // most urgent first
const FELT_ORDER = ["opening", "stay", "fee", "side"];

export function seatColumn(view, seat) {
  const showing = "order" in seat;
  const idle = view.step === "showdown" && !showing;
  return h(
    `button.seat.${seat.state}`,
    {
      "data-action": "seat",
      "data-seat": seat.seat,
      is: { showing, idle, next: view.next_card?.hand === seat.seat },
    },
    h(".seat-head", h("b.number", seat.seat), showing ? ownCards(view, seat) : h("span.state", SEAT.states[seat.state])),
    showing ? showdown(view, seat) : !idle && [dealt(view, seat), spots(view, seat)],
  );
}

export const inFeltOrder = (wagers) =>
  wagers.toSorted((a, b) => FELT_ORDER.indexOf(a.role) - FELT_ORDER.indexOf(b.role));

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
  return h(
    ".rows",
    inFeltOrder(view.wagers).map((wager) => {
      const spot = seat.spots[wager.name];
      const due = seat.state === "deciding" && wager.role === "stay";
      const alarm = spot.problem || spot.moved || spot.unknown;
      return h(
        ".spot",
        { "data-spot": wager.name, is: { down: spot.stake, locked: spot.locked, due, alarm } },
        h("span.label", wager.short, h("small", spotNote(spot))),
        h("b", stakeText(spot)),
      );
    }),
  );
}

export function stakeText(spot) {
  if (spot.unknown && !spot.locked) return "?";
  if (spot.stake === "?") return "●";
  return spot.stake ? money(spot.stake) : "–";
}

function spotNote(spot) {
  const mark = MARKS.find((name) => spot[name]);
  return (mark !== "locked" || spot.stake) && SEAT.marks[mark];
}

function ownCards(view, seat) {
  if (view.board.size) return h("span.hole", seat.cards.map((card) => face(card)));
  return h("span.state", seat.draw && !seat.folded ? [SEAT.drew, h("span.hole", face(seat.draw))] : "");
}

function showdown(view, seat) {
  const [name, detail] = seat.call_lines ?? [];
  const five = seat.best_five ?? (view.board.size ? [] : seat.cards);
  const own = (card) => view.board.size > 0 && seat.cards.includes(card);
  return [
    h(".cards", five.map((card) => face(card, { own: own(card) }))),
    h(".call", h("b", name), h("span", detail)),
    seat.result ? result(view, seat) : waiting(view, seat),
  ];
}

function waiting(view, seat) {
  const tap = seat.needs_discard && !view.held;
  return h(".waiting", { is: { tap } }, tap ? SEAT.tapDiscard : SEAT.held);
}

function result(view, seat) {
  const { wagers, awards = {}, over_cap, paid, net, corrected, call_supervisor, folded } = seat.result;
  const listed = view.wagers.filter(({ name }) => name in wagers && !(over_cap && wagers[name].result === "win"));
  const flag = call_supervisor ? SEAT.callSupervisor : corrected ? SEAT.corrected : folded && SEAT.states.folded;
  return [
    h(
      ".rows",
      over_cap && h(".verdict.win", h("b", SEAT.actions.win, money(paid)), h("span.terms", SEAT.capped)),
      listed.map((wager) => verdict(wager, wagers[wager.name])),
      !over_cap && view.awards.map((award) => award.name in awards && verdict(award, { result: "win", ...awards[award.name] })),
    ),
    h(
      ".total",
      { is: { flagged: call_supervisor || corrected } },
      h("span", flag || SEAT.order[seat.order - 1]),
      net && !call_supervisor && h("b", { "data-net": net }, signed(net)),
    ),
  ];
}

function verdict(wager, { result, stake, odds: ratio, net }) {
  const label = h("span", wager.short, stake && ` ${money(stake)}`);
  if (result !== "win") return h(`.verdict.${result}`, h("span.terms", label), h("b", SEAT.actions[result]));
  return h(
    ".verdict.win",
    h("span.terms", label, net && h("span", ratio)),
    h("b", { is: { long: net ? money(net).length > 5 : ratio.length > 3 } }, SEAT.actions.win, net ? money(net) : odds(ratio)),
  );
}
