// What the dealer does on the screen. Each function is a task for the sheet.

import { api } from "./api.js";
import { face } from "./cards.js";
import { h } from "./dom.js";
import { buttons, choose, numberPad } from "./pads.js";
import { inFeltOrder, stakeText } from "./seat.js";
import { asDealer, command, dealer, signIn } from "./session.js";
import { ask } from "./sheet.js";
import { DEALER, handName, money, multiplied, odds } from "./words.js";

const USUAL_STAKES = ["1", "5", "10", "15", "20", "25", "50", "100"];

export async function touchSeat(view, number) {
  const seat = view.seats[number - 1];
  if (seat.needs_discard) {
    const index = await askDiscard(seat, DEALER.whichDiscard(number));
    return command({ do: "discard", seat: number, index });
  }
  // After each stake it moves to the next one that is unknown, and closes when there is none.
  let spot = unknownStake(view, seat) ?? (view.step === "betting" ? "ante" : view.wagers[0].name);
  while (spot) {
    const touched = await ask(handName(number), (answer) => stakePanel(view, view.seats[number - 1], spot, answer));
    if (touched.fold) {
      await choose(DEALER.reallyFold(number), [[true, DEALER.fold, { danger: true }]]);
      return command({ do: "fold", seat: number });
    }
    if (touched.amount) {
      await command({ do: "stake", seat: number, spot, amount: touched.amount });
      view = await api("view");
    }
    spot = touched.spot ?? unknownStake(view, view.seats[number - 1]);
  }
}

export const askDiscard = (seat, title) =>
  choose(title, seat.as_dealt.slice(0, -1).map((card, i) => [i + 1, face(card)]), "big-cards");

const unknownStake = (view, seat) => inFeltOrder(view.wagers).find(({ name }) => seat.spots[name].stake === "?")?.name;

function stakePanel(view, seat, chosen, answer) {
  const ante = seat.spots.ante.stake;
  const follows = view.wagers.find(({ name }) => name === chosen).role === "stay" && ante && ante !== "?";
  const quick = follows ? [1, 2, 3, 4].map((by) => multiplied(ante, by)) : USUAL_STAKES;
  const mayFold = view.step !== "showdown" && ["in", "deciding", "exchanging"].includes(seat.state);
  const tabs = inFeltOrder(view.wagers).map(({ name, label }) => [
    { spot: name },
    [h("span", label), h("b", stakeText(seat.spots[name]))],
    { chosen: name === chosen },
  ]);
  return h(
    ".stake-panel",
    buttons([...tabs, ...(mayFold ? [[{ fold: true }, DEALER.foldSeat, { danger: true }]] : [])], answer, "tabs"),
    buttons([...quick.map((amount) => [{ amount }, money(amount)]), [{ amount: "0" }, DEALER.noBet, { wide: true }]], answer, "quick"),
    numberPad((amount) => answer({ amount }), { decimal: view.currency.places > 0 }),
  );
}

export async function handOver(view) {
  const options = [["in", DEALER.handOver], ["out", DEALER.signOut]];
  if (dealer.token && (await choose(view.dealt_by?.name ?? handName("dealer"), options)) === "out") {
    await asDealer("sign-out", {});
    dealer.token = null;
  } else {
    dealer.token = await signIn("dealer");
  }
}

export async function count(view) {
  if (view.counting) return command({ do: "cancel_count" });
  const what = await choose(DEALER.countWhat, Object.entries(DEALER.counts));
  return command({ do: "count", what });
}

export async function paytables(view) {
  const rules = await api("rules");
  const amount = (text) => view.currency.symbol + money(text);
  const limits = view.wagers
    .filter(({ name }) => rules.limits[name]?.some(Boolean))
    .map(({ name, label }) => DEALER.limits(label, ...rules.limits[name].map((limit) => limit && amount(limit))));
  const terms = [rules.qualifier && DEALER.qualifier(rules.qualifier), ...limits, rules.max_payout && DEALER.maxPayout(amount(rules.max_payout))];
  const table = ({ label, lines }) =>
    h("table", h("caption", label), lines.map(([line, pays]) => h("tr", h("th", line), h("td", odds(pays)))));
  await ask(view.title, () => [h(".paytables", rules.paytables.map(table)), h("p.terms", terms.filter(Boolean).join("  ·  "))]);
}

export function notices(view) {
  const all = [...view.alerts, ...view.notices, ...view.incidents.map((incident) => incident.text)];
  return ask(DEALER.notices, () => h("ul.notice-list", all.map((text) => h("li", text))));
}
