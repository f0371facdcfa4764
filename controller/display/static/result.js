// What to pay a seat at the showdown, wager by wager.

import { isPositive, less, money, signed } from "./amounts.js";
import { h } from "./dom.js";
import { isCollected, tagsOf } from "./felt.js";
import { isWrongPayout, needingRulings } from "./holds.js";
import { forOne, odds, reckoned, SEAT } from "./words.js";

/** Money that rests on an assumed stake never looks like money that is known. */
export const assumed = (text) => h("i.assumed", SEAT.assumed(text));

/** A seat's wagers in paying order, and then its awards. */
export function payments(view, { wagers, awards = {}, hand_over = {} }) {
  const tags = tagsOf(view);
  const all = { ...wagers, ...Object.fromEntries(Object.entries(awards).map(([name, award]) => [name, { result: "win", ...award }])) };
  return [...view.wagers, ...(view.awards ?? [])]
    .filter(({ name }) => name in all)
    .map(({ name }) => ({ ...all[name], name, tag: tags[name], collected: isCollected(view, name), handOver: hand_over[name] }));
}

export function result(view, seat) {
  const all = payments(view, seat.result);
  const wins = all.filter((each) => each.result === "win");
  // In an older view, a cap takes in every win.
  const { over_cap, paid, at_cap = over_cap && { wagers: wins.map(({ name }) => name), paid } } = seat.result;
  const capped = wins.filter(({ name }) => at_cap?.wagers.includes(name));
  return [
    h(".rows.fit", at_cap && maximum(at_cap.paid, capped, capped.length < wins.length), all.map((each) => !capped.includes(each) && verdict(each, checked(view, seat, each.name)))),
    total(view, seat),
  ];
}

const wrongPayouts = (view, seat) => view.holds.filter((hold) => isWrongPayout(hold) && hold.seat === seat);

/** What the payout check has made of a spot. An award has none. */
const checked = (view, { seat, spots }, name) => ({ right: spots[name]?.paid, wrong: wrongPayouts(view, seat).find(({ spot }) => spot === name) });

/** Beside other wins, it says which ones it pays. */
function maximum(paid, capped, saysWhich) {
  return h(
    ".verdict.win.capped",
    action("win", money(paid)),
    h("span.terms.line", SEAT.capped),
    saysWhich && h("span.which", capped.map(({ tag }) => tag).join(", ")),
    capped.map((each) => toke(each, each.tag)),
  );
}

const action = (result, amount, mark) => h("b.line", mark, h("span.verb", SEAT.actions[result]), amount && ` ${amount}`);

/** How a win is posted: its odds, or its share of a meter. */
export const terms = ({ share, odds: ratio, collected }) => share ?? (ratio && collected ? forOne(ratio) : ratio);

function verdict(wager, { right, wrong }) {
  const { name, tag, result, stake, odds: ratio, net, assumed: guess, share, collected, handOver } = wager;
  const found = wrong && h("span.found.detail", h("span.line", SEAT.due(money(wrong.due))), " ", h("span.line", SEAT.found(money(wrong.found))));
  const row = (style, ...parts) => h(`.verdict.${style}`, { "data-wager": name, is: { right, wrong } }, parts, toke(wager), found);
  const mark = (right || wrong) && h("span.mark", right ? SEAT.right : SEAT.wrong);
  // A collected stake is always the same, and isn't there to be compared.
  const staked = !collected && (stake ? money(stake) : guess?.stake && assumed(money(guess.stake)));
  const label = (...more) => h("span.terms.line", h("span", tag, staked && h("span.detail", " ", staked)), more);
  if (share) return row("share", label(h("span", share)), h("b.line", handOver ? money(handOver) : SEAT.noAmount), h("span.note.line", SEAT.notFromTray));
  if (collected && result === "lose") return row("gone", label(), h("b.line", mark, SEAT.gone));
  if (collected && result !== "win") return row("returned.due", label(), action("returned", money(handOver ?? stake)));
  if (result !== "win") return row(result, label(), action(result, null, mark));
  return row(
    "win",
    label(net && h("span.detail", terms(wager))),
    action("win", net ? money(handOver ?? net) : guess?.net ? ratio : odds(ratio), mark),
    guess?.net && h("span.guess.line", assumed(money(guess.net))),
  );
}

/** It goes the way of its wager. Away from that wager's row, it says `whose` it is. */
function toke({ result, toke }, whose) {
  if (!toke) return null;
  return h("span.toke", h("span.line", SEAT.toke(money(toke.stake), whose)), result === "win" && toke.net && h("b.line", `${SEAT.actions.win} ${money(toke.net)}`));
}

function total(view, { seat, order, needs_stake, result: { net, paid, assumed: guess, corrected, call_supervisor, folded } }) {
  const call = needingRulings(view.holds).some((hold) => hold.seat === seat) || !view.held ? SEAT.callSupervisor : SEAT.wait;
  const flag = needs_stake ? SEAT.keyStake : call_supervisor ? call : wrongPayouts(view, seat).length ? SEAT.putRight : corrected && SEAT.corrected;
  const sum = net ? h("b.line", { "data-net": net }, signed(net)) : guess?.net && h("b.line", assumed(signed(guess.net)));
  return h(
    ".total",
    { is: { flagged: flag, tap: needs_stake } },
    h("span.line", [SEAT.order[order - 1], flag || (folded && SEAT.states.folded)].filter(Boolean).join(" ")),
    !(needs_stake || call_supervisor || flag === SEAT.putRight) && sum && h("span.sum", isPositive(guess?.paid ?? paid) && h("small", SEAT.net), sum),
  );
}

/** From the win that a supervisor is asked to confirm, to the net that the seat will show. */
export function reckoning(view, { seat, result }) {
  const { paid, net } = result.assumed ?? result;
  if (!net) return null;
  const all = payments(view, result);
  const shares = all.filter(({ share }) => share);
  const handedBack = all.filter((each) => each.collected && each.result === "win" && !each.share);
  const parts = {
    wins: less(paid, ...shares.map((each) => each.net)),
    shares: shares.map(({ handOver }) => handOver),
    losses: less(paid, net, ...shares.map(({ stake }) => `-${stake}`)),
    handedBack: handedBack.map(({ stake }) => stake),
  };
  return h("p.reckoning", reckoned(view, { seat, net, isAssumed: !result.net, ...parts }));
}
