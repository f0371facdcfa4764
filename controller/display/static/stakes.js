// What a touch on a seat leads to: its stakes and tokes, a fold, or its discard.

import { money, multiplied } from "./amounts.js";
import { face } from "./cards.js";
import { h } from "./dom.js";
import { anteOf, inFeltOrder, likelyStake, wagerOf } from "./felt.js";
import { buttons, choose, numberPad } from "./pads.js";
import { payments, terms } from "./result.js";
import { stakeText } from "./seat.js";
import { command } from "./session.js";
import { ask, frame, insist, live, request } from "./sheet.js";
import { SCREEN, STAKES } from "./words.js";

const TABS_IN_A_COLUMN = 5;

export async function touchSeat(view, number) {
  frame({ objection: (now) => now.round !== view.round && SCREEN.roundClosed(view.round) });
  const seat = view.seats[number - 1];
  if (seat.needs_discard) {
    const index = await askDiscard(seat, STAKES.whichDiscard(number));
    return command({ do: "discard", seat: number, index });
  }
  return keyStakes(view, number, firstSpot(view, seat));
}

export async function keyStakes(view, seat, spot) {
  let pad = { spot };
  while (pad) pad = await insist(() => usePad(view, seat, pad));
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

const findSpot = (view, seat, test) => inFeltOrder(view.wagers).find((wager) => test(seat.spots[wager.name], wager))?.name;

/** A spot that can't do without an amount. An assumed one will do, unless much hangs on it. */
const wanted = (view, seat) => findSpot(view, seat, ({ stake, assumed }) => stake === "?" && (!assumed || seat.needs_stake));

/** The Ante, for as long as it can be keyed and nothing else is more pressing. */
function firstSpot(view, seat) {
  const ante = anteOf(view).name;
  const { stake, locked } = seat.spots[ante];
  if (stake === "?") return ante;
  const unknown = (locked || !stake) && findSpot(view, seat, (spot) => spot.stake === "?");
  const due = locked && stake && findSpot(view, seat, (spot, { role }) => !spot.locked && role === "stay");
  return wanted(view, seat) || unknown || due || ante;
}

/** At the showdown a win says what it won on, which a seat's column has no room for. */
function tabs(view, seat, pad, answer) {
  const paid = seat.result ? payments(view, seat.result) : [];
  const tab = ({ name, label, role }) => {
    const [spot, won] = [seat.spots[name], paid.find((each) => each.name === name && each.result === "win")];
    const note = won && h("small", [seat.result.lines?.[name], terms(won)].filter(Boolean).join(" "));
    const stake = h("b", stakeText(spot), spot.toke && h("small", STAKES.withToke(money(spot.toke))));
    return [{ pad: { spot: name } }, [h("span", label, note), stake], { chosen: name === pad.spot, side: role === "side" }];
  };
  const mayFold = view.step !== "showdown" && ["in", "deciding", "exchanging"].includes(seat.state) && seat.spots[anteOf(view).name].stake;
  return buttons([...inFeltOrder(view.wagers).map(tab), mayFold && [{ fold: true }, STAKES.foldSeat, { danger: true }]], answer, "tabs");
}

/** A wager with one fixed stake is only on or off. */
function panel(view, seat, pad, answer) {
  const { role, stake: fixed } = wagerOf(view, pad.spot);
  const mayToke = !seat.spots[pad.spot].locked && view.step !== "showdown" && role !== "fee" && !fixed;
  const others = [
    [{ amount: "0" }, pad.toke ? STAKES.noToke : STAKES.noBet],
    mayToke && [{ pad: { spot: pad.spot, toke: !pad.toke } }, STAKES.toke, { chosen: pad.toke }],
  ];
  const assumes = !pad.toke && findSpot(view, seat, (spot) => spot.assumed);
  return h(
    ".stake-panel",
    { is: { wide: view.wagers.length > TABS_IN_A_COLUMN } },
    tabs(view, seat, pad, answer),
    h(
      ".amounts",
      fixed
        ? buttons([[{ amount: fixed }, STAKES.on(money(fixed))]], answer, "quick.fixed")
        : buttons(quickAmounts(view, seat, pad).map(([amount, note]) => [{ amount }, money(amount), {}, note]), answer, "quick"),
      buttons(others, answer, "others"),
      buttons([assumes && [{ confirm: true }, STAKES.confirm, { primary: true }]], answer, "confirming"),
    ),
    !fixed && numberPad((amount) => answer({ amount }), { currency: view.currency }),
  );
}

/** [amount, note]. A Play or a Bet is offered only in the sizes that are legal. */
function quickAmounts(view, seat, { spot, toke }) {
  if (toke || wagerOf(view, spot).role !== "stay") return view.quick_amounts.map((amount) => [amount]);
  const ante = likelyStake(seat.spots[anteOf(view).name]);
  return ante ? (seat.multiples?.[spot] ?? []).map((by) => [multiplied(ante, by), STAKES.times(by)]) : [];
}
