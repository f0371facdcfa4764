// What to pay a seat at the showdown, wager by wager.

import { h } from "./dom.js";
import { money, odds, SEAT, signed } from "./words.js";

/** Money that rests on an assumed stake never looks like money that is known. */
export const assumed = (text) => h("i.assumed", SEAT.assumed(text));

export function result(view, seat) {
  const { wagers, awards = {}, over_cap, paid } = seat.result;
  const listed = view.wagers.filter(({ name }) => name in wagers);
  const isCapped = ({ name }) => over_cap && wagers[name].result === "win";
  return [
    h(
      ".rows.fit",
      over_cap && h(".verdict.win", h("b.line", SEAT.actions.win, money(paid)), h("span.terms.line", SEAT.capped), listed.filter(isCapped).map((wager) => toke(wagers[wager.name], wager))),
      listed.map((wager) => !isCapped(wager) && verdict(wager, wagers[wager.name])),
      !over_cap && view.awards.map((award) => award.name in awards && verdict(award, { result: "win", ...awards[award.name] })),
    ),
    total(seat),
  ];
}

function verdict({ short }, wager) {
  const { result, stake, odds: ratio, net, assumed: guess } = wager;
  const label = h("span", short, stake && ` ${money(stake)}`, guess?.stake && [" ", assumed(money(guess.stake))]);
  if (result !== "win") return h(`.verdict.${result}`, h("span.terms.line", label), h("b.line", SEAT.actions[result]), toke(wager));
  const pay = net ? money(net) : guess?.net ? ratio : odds(ratio);
  return h(
    ".verdict.win",
    h("span.terms.line", label, net && h("span", ratio)),
    h("b.line", SEAT.actions.win, pay),
    guess?.net && h("span.guess.line", assumed(money(guess.net))),
    toke(wager),
  );
}

/** It goes the way of its wager. Away from that wager's row, it says `whose` it is. */
function toke({ result, toke }, whose) {
  if (!toke) return null;
  return h("span.toke", h("span.line", SEAT.toke(money(toke.stake), whose?.short)), result === "win" && toke.net && h("b.line", SEAT.actions.win, money(toke.net)));
}

function total({ order, needs_stake, result: { net, assumed: guess, corrected, call_supervisor, folded } }) {
  const flag = needs_stake ? SEAT.keyStake : call_supervisor ? SEAT.callSupervisor : corrected && SEAT.corrected;
  const sum = net ? h("b.line", { "data-net": net }, signed(net)) : guess?.net && h("b.line", assumed(signed(guess.net)));
  return h(
    ".total",
    { is: { flagged: flag, tap: needs_stake } },
    h("span.line", [SEAT.order[order - 1], flag || (folded && SEAT.states.folded)].filter(Boolean).join(" ")),
    !(needs_stake || call_supervisor) && sum,
  );
}
