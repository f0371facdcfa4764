// Where a seat bets street after street, light sensors leave many sizes to key. One sheet has them
// all, at a touch each.

import { money, multiplied } from "./amounts.js";
import { h } from "./dom.js";
import { anteOf, likelyStake, streets, unsized } from "./felt.js";
import { button } from "./pads.js";
import { stakeText } from "./seat.js";
import { command } from "./session.js";
import { ask, frame, insist, live, request } from "./sheet.js";
import { keyStakes } from "./stakes.js";
import { handName, SCREEN, STAKES } from "./words.js";

export async function keyStreets(view) {
  frame({ objection: (now) => now.round !== view.round && SCREEN.roundClosed(view.round) });
  do {
    await insist(async () => {
      const { seat, spot, amount } = await ask(STAKES.streets, (answer) => grid(live.view, answer));
      await (amount ? command({ do: "stake", seat, spot, amount }) : keyStakes(live.view, seat, spot));
    });
  } while (unsized(await request("view")) > 0);
}

function grid(view, answer) {
  const [ante, bets] = [anteOf(view), streets(view.wagers)];
  const row = (seat) =>
    h(
      ".street-row",
      { "data-seat": seat.seat },
      button([handName(seat.seat), h("small", `${ante.short} `, stakeText(seat.spots[ante.name]))], () => answer({ seat: seat.seat, spot: ante.name }), {
        is: { suggested: seat.spots[ante.name].stake === "?" && !seat.spots[ante.name].assumed },
      }),
      bets.map(({ name }) => h(".sizes", { "data-spot": name }, sizes(seat, name, likelyStake(seat.spots[ante.name]), answer))),
    );
  return h(".streets", h(".street-row", h("span"), bets.map(({ label }) => h("b", label))), view.seats.filter((seat) => seat.multiples).map(row));
}

function sizes({ seat, spots, multiples }, spot, ante, answer) {
  const { stake, assumed, locked } = spots[spot];
  if (!stake) return null;
  return multiples[spot].map((by) => {
    const amount = ante && multiplied(ante, by);
    return button([STAKES.by(by), amount && h("small", money(amount))], () => answer({ seat, spot, amount }), {
      "aria-label": STAKES.by(by),
      disabled: !amount || (locked && stake !== "?"),
      is: { chosen: amount && amount === stake, likely: amount && amount === assumed },
    });
  });
}
