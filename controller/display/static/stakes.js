// What a touch on a seat leads to: its stakes and tokes, a fold, or its discard.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { buttons, choose, numberPad } from "./pads.js";
import { inFeltOrder, stakeText } from "./seat.js";
import { command } from "./session.js";
import { ask, frame, insist, live, request } from "./sheet.js";
import { money, multiplied, SCREEN, STAKES } from "./words.js";

export async function touchSeat(view, number) {
  frame({ objection: (now) => now.round !== view.round && SCREEN.roundClosed(view.round) });
  const seat = view.seats[number - 1];
  if (seat.needs_discard) {
    const index = await askDiscard(seat, STAKES.whichDiscard(number));
    return command({ do: "discard", seat: number, index });
  }
  let pad = { spot: firstSpot(view, seat) };
  while (pad) pad = await insist(() => usePad(view, number, pad));
}

export const askDiscard = (seat, title) =>
  choose(title, seat.as_dealt.slice(0, -1).map((card, i) => [i + 1, face(card)]), "big-cards");

/** One touch on the pad. Gives the pad to show next, if any. */
async function usePad(view, seat, { spot, toke }) {
  const { label } = wagerOf(view, spot);
  const title = (toke ? STAKES.tokeTitle : STAKES.title)(seat, label);
  const touched = await ask(title, (answer) => panel(live.view, live.view.seats[seat - 1], { spot, toke }, answer));
  if (touched.pad) return touched.pad;
  if (touched.fold) {
    await choose(STAKES.reallyFold(seat), [[true, STAKES.fold, { danger: true }]]);
    await command({ do: "fold", seat });
    return null;
  }
  await command(touched.confirm ? { do: "same_stakes", seat } : { do: toke ? "toke" : "stake", seat, spot, amount: touched.amount });
  const now = await request("view");
  const next = now.round === view.round && wanted(now, now.seats[seat - 1]);
  return next && { spot: next };
}

const wagerOf = (view, spot) => view.wagers.find(({ name }) => name === spot);
const findSpot = (view, seat, test) => inFeltOrder(view.wagers).find((wager) => test(seat.spots[wager.name], wager))?.name;

/** A spot that can't do without an amount. An assumed one will do, unless much hangs on it. */
const wanted = (view, seat) => findSpot(view, seat, ({ stake, assumed }) => stake === "?" && (!assumed || seat.needs_stake));

/** The Ante, for as long as it can be keyed and nothing else is more pressing. */
function firstSpot(view, seat) {
  const { stake, locked } = seat.spots.ante;
  if (stake === "?") return "ante";
  const due = (spot, { role }) => !spot.locked && role === "stay";
  const later = locked ? (findSpot(view, seat, (spot) => spot.stake === "?") ?? findSpot(view, seat, due)) : null;
  return wanted(view, seat) ?? later ?? "ante";
}

function panel(view, seat, pad, answer) {
  const mayFold = view.step !== "showdown" && ["in", "deciding", "exchanging"].includes(seat.state);
  const tab = ({ name, label }) => [
    { pad: { spot: name } },
    [h("span", label), h("b", stakeText(seat.spots[name]), seat.spots[name].toke && h("small", STAKES.withToke(money(seat.spots[name].toke))))],
    { chosen: name === pad.spot },
  ];
  const mayToke = !seat.spots[pad.spot].locked && view.step !== "showdown" && wagerOf(view, pad.spot).role !== "fee";
  const others = [
    [{ amount: "0" }, pad.toke ? STAKES.noToke : STAKES.noBet],
    mayToke && [{ pad: { spot: pad.spot, toke: !pad.toke } }, STAKES.toke, { chosen: pad.toke }],
  ];
  const assumes = !pad.toke && findSpot(view, seat, (spot) => spot.assumed);
  return h(
    ".stake-panel",
    buttons([...inFeltOrder(view.wagers).map(tab), mayFold && [{ fold: true }, STAKES.foldSeat, { danger: true }]], answer, "tabs"),
    h(
      ".amounts",
      buttons(quickAmounts(view, seat, pad).map(([amount, note]) => [{ amount }, money(amount), {}, note]), answer, "quick"),
      buttons(others, answer, "others"),
      buttons([assumes && [{ confirm: true }, STAKES.confirm, { primary: true }]], answer, "confirming"),
    ),
    numberPad((amount) => answer({ amount }), { currency: view.currency }),
  );
}

/** [amount, note]. A Play or a Bet is offered only in the sizes that are legal. */
function quickAmounts(view, seat, { spot, toke }) {
  if (toke || wagerOf(view, spot).role !== "stay") return view.quick_amounts.map((amount) => [amount]);
  const { stake, assumed } = seat.spots.ante;
  const ante = stake === "?" ? assumed : stake;
  return ante ? (seat.multiples?.[spot] ?? []).map((by) => [multiplied(ante, by), STAKES.times(by)]) : [];
}
