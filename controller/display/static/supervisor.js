// A supervisor's rulings. Each asks for what it needs, and gives the command and its words.

import { api, Refused } from "./api.js";
import { face } from "./cards.js";
import { askDiscard } from "./dealer.js";
import { h } from "./dom.js";
import { askCard, askNumber, askReason, buttons, choose } from "./pads.js";
import { inFeltOrder, stakeText } from "./seat.js";
import { signIn } from "./session.js";
import { ask, toast } from "./sheet.js";
import { placeName, RULINGS } from "./words.js";

const IN_ROUND = ["resume", "set_stake", "missed_card", "burn_card", "set_seats", "dead_hand"];
const BETWEEN_ROUNDS = ["close_seat", "key_by_hand", "set_limits", "amend"];

const REASONS = {
  resume: ["Felt matches the screen", "Payout checked", "Stakes stand"],
  set_stake: ["Excess returned", "Bet accepted", "Sensor misread"],
  enter_card: ["Read from the felt", "Shoe misread"],
  set_discard: ["Wrong card touched"],
  missed_card: ["Card passed unseen"],
  burn_card: ["Card exposed", "Card misdrawn", "Read twice"],
  set_seats: ["Late bet accepted", "Seat was skipped", "Dealt to an empty seat"],
  dead_hand: ["Cards left the table", "Wrong number of cards", "Player left"],
  void: ["Misdeal", "Foul deck", "Dealer's card exposed"],
  close_seat: ["Seat reserved", "Seat faulty", "Back in use"],
  key_by_hand: ["Sensor faulty", "Sensor repaired"],
  set_limits: ["Pit manager's order"],
  amend: ["Underpaid", "Overpaid", "Dispute noted"],
};

export async function supervise() {
  const token = await signIn("supervisor");
  try {
    for (;;) {
      const view = await api("view");
      const name = await ask("Supervisor", (answer) => menu(view, answer));
      const [fields, words] = (await QUESTIONS[name]?.(view)) ?? [{}, RULINGS[name]];
      const reason = await askReason(words, REASONS[name]);
      try {
        await api("command", { token, body: { do: name, ...fields, reason } });
        const { held, holds } = await api("view");
        if (name === "amend") toast(`Recorded. ${words}`);
        if (!held) return;
        toast(`Recorded. Still held: ${holds[0].rulings.map((ruling) => RULINGS[ruling]).join(", or ")}`);
      } catch (error) {
        if (!(error instanceof Refused) || error.status === 401) throw error;
        toast(error.message);
      }
    }
  } finally {
    await api("sign-out", { token, body: {} }).catch(() => {});
  }
}

function menu(view, answer) {
  if (!view.seats) return buttons([["void", RULINGS.void, { danger: true }]], answer, "rulings"); // the round can't be drawn
  const atShowdown = ["enter_card", ...(view.seats.some((seat) => seat.draw) ? ["set_discard"] : [])];
  const names = view.step === "betting" ? BETWEEN_ROUNDS : [...IN_ROUND, ...(view.step === "showdown" ? atShowdown : [])];
  const mends = new Set(view.holds.flatMap((hold) => hold.rulings));
  const style = (name) => ({ danger: name === "void", suggested: name !== "void" && mends.has(name) });
  return [
    view.held && h("ul.notice-list.holding", view.holds.map((hold) => h("li", hold.text))),
    buttons([...names, "void"].map((name) => [name, RULINGS[name], style(name)]), answer, "rulings"),
  ];
}

const askSeat = (title, seats) => choose(title, seats.map((seat) => [seat, `Seat ${seat.seat}`]), "seat-row");
const dealtIn = (view) => view.seats.filter((seat) => seat.dealt || seat.state === "in");
const askAmount = (view, title, optional) => askNumber(title, { decimal: view.currency.places > 0, optional });

function askWager(view, title, note = () => "", more = []) {
  const options = inFeltOrder(view.wagers).map((wager) => [wager, [wager.label, h("small", note(wager))]]);
  return choose(title, [...options, ...more]);
}

function askCardNumber(view, title, last = []) {
  const cards = view.reads.map((place, i) => [i + 1, [h("b", i + 1), h("small", placeName(place))]]);
  return choose(title, [...last, ...cards.reverse()], "reads");
}

const QUESTIONS = {
  async set_stake(view) {
    const seat = await askSeat("Correct a stake at which seat?", dealtIn(view));
    const wager = await askWager(view, "Which wager?", ({ name }) => stakeText(seat.spots[name]));
    const amount = await askAmount(view, `Seat ${seat.seat} ${wager.label}: the right stake (0 removes it)`);
    return [{ seat: seat.seat, spot: wager.name, amount }, `Set seat ${seat.seat} ${wager.label} to ${amount}`];
  },

  async enter_card(view) {
    const hands = [["dealer", view.dealer.cards], ["board", view.board.cards], ...dealtIn(view).map((s) => [s.seat, s.as_dealt])];
    const row = (answer, [hand, cards]) =>
      h(".hand", h("span", placeName(`${hand}.1`).split(",")[0]), buttons(cards.map((card, i) => [`${hand}.${i + 1}`, face(card)]), answer));
    const place = await ask("Which card?", (answer) => h(".hands", hands.filter(([, cards]) => cards.length).map((hand) => row(answer, hand))));
    const card = await askCard(`${placeName(place)} is…`);
    const [hand, index] = place.split(".");
    return [{ [/\d/.test(hand) ? "seat" : "hand"]: hand, index, card }, [`${placeName(place)} is `, face(card)]];
  },

  async set_discard(view) {
    const seat = await askSeat("Correct the discard of which seat?", view.seats.filter((each) => each.draw));
    const index = await askDiscard(seat, "Which card was discarded?");
    return [{ seat: seat.seat, index }, [`Seat ${seat.seat} discarded `, face(seat.as_dealt[index - 1])]];
  },

  async missed_card(view) {
    const afterAll = [view.reads.length + 1, "After the last", { suggested: true }];
    const at = await askCardNumber(view, "The missed card came just before…", [afterAll]);
    return [{ at }, `A card passed unseen as card ${at}`];
  },

  async burn_card(view) {
    const at = await askCardNumber(view, "Burn which card? The newest is first");
    return [{ at }, `Burn card ${at} (${placeName(view.reads[at - 1])})`];
  },

  async set_seats(view) {
    const chosen = new Set(dealtIn(view).map((seat) => seat.seat));
    for (;;) {
      const options = view.seats.map(({ seat }) => [seat, `${chosen.has(seat) ? "✓ " : ""}Seat ${seat}`, { chosen: chosen.has(seat) }]);
      const touched = await choose("Which seats were dealt?", [...options, [null, "Done", { primary: true }]], "seat-row");
      if (touched === null) break;
      if (!chosen.delete(touched)) chosen.add(touched);
    }
    const seats = [...chosen].sort();
    return [{ seats }, `Seats dealt: ${seats.join(", ")}`];
  },

  async dead_hand(view) {
    const { seat } = await askSeat("Whose hand is dead?", dealtIn(view));
    return [{ seat }, `Return every wager of seat ${seat}`];
  },

  async close_seat(view) {
    const { seat, state } = await askSeat("Close or open which seat?", view.seats);
    const closed = state !== "closed";
    return [{ seat, closed }, `${closed ? "Close" : "Open"} seat ${seat}`];
  },

  async key_by_hand(view) {
    const seat = await askSeat("Which seat?", view.seats);
    const isByHand = ({ name }) => seat.spots[name].by_hand;
    const wager = await askWager(view, "Which spot?", (w) => (isByHand(w) ? "by hand" : "sensor"), [[{ label: "every spot" }, "Every spot"]]);
    const by_hand = !(wager.name ? isByHand(wager) : view.wagers.every(isByHand));
    return [{ seat: seat.seat, spot: wager.name, by_hand }, `Seat ${seat.seat}, ${wager.label}: ${by_hand ? "key by hand" : "use the sensor"}`];
  },

  async set_limits(view) {
    const wager = await askWager(view, "Change the limits of which wager?");
    const min = await askAmount(view, `${wager.label} minimum (empty for none)`, true);
    const max = await askAmount(view, `${wager.label} maximum (empty for none)`, true);
    return [{ spot: wager.name, min, max }, `${wager.label}: minimum ${min ?? "none"}, maximum ${max ?? "none"}`];
  },

  async amend(view) {
    const round = await askNumber(`Amend which round? The last was ${view.round - 1}`);
    const kind = await choose(`Round ${round}`, [[null, "A note only"], ["pay", "Pay a seat"], ["collect", "Collect from a seat"]]);
    if (!kind) return [{ round }, `Note on round ${round}`];
    const { seat } = await askSeat("Which seat?", view.seats);
    const amount = await askAmount(view, "How much?");
    return [{ round, seat, [kind]: amount }, `Round ${round}, seat ${seat}: ${kind} ${amount}`];
  },
};
