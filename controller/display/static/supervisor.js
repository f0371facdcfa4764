// A supervisor's rulings. Each asks for what it needs, and gives the command and its words.

import { api, Refused } from "./api.js";
import { face } from "./cards.js";
import { askDiscard } from "./dealer.js";
import { h } from "./dom.js";
import { askCard, askNumber, askReason, buttons, choose } from "./pads.js";
import { inFeltOrder, stakeText } from "./seat.js";
import { signIn } from "./session.js";
import { ask, toast } from "./sheet.js";
import { handName, placeName, REASONS, RULINGS, SCREEN, SUPERVISOR, TABLE } from "./words.js";

const IN_ROUND = ["resume", "set_stake", "missed_card", "burn_card", "set_seats", "dead_hand"];
const BETWEEN_ROUNDS = ["close_seat", "key_by_hand", "set_limits", "amend"];

export async function supervise() {
  const token = await signIn("supervisor");
  try {
    for (;;) {
      const view = await api("view");
      const name = await ask(SCREEN.supervisor, (answer) => menu(view, answer));
      const [fields, words] = (await QUESTIONS[name]?.(view, SUPERVISOR[name])) ?? [{}, RULINGS[name]];
      const reason = await askReason(words, REASONS[name]);
      try {
        await api("command", { token, body: { do: name, ...fields, reason } });
        const { held, holds } = await api("view");
        if (name === "amend") toast(SUPERVISOR.recorded(words));
        if (!held) return;
        toast(SUPERVISOR.recorded(SUPERVISOR.stillHeld(holds[0].rulings)));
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

const askSeat = (title, seats) => choose(title, seats.map((seat) => [seat, handName(seat.seat)]), "seat-row");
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
  async set_stake(view, words) {
    const seat = await askSeat(words.seat, dealtIn(view));
    const wager = await askWager(view, words.wager, ({ name }) => stakeText(seat.spots[name]));
    const amount = await askAmount(view, words.amount(seat.seat, wager.label));
    return [{ seat: seat.seat, spot: wager.name, amount }, words.says(seat.seat, wager.label, amount)];
  },

  async enter_card(view, words) {
    const hands = [["dealer", view.dealer.cards], ["board", view.board.cards], ...dealtIn(view).map((s) => [s.seat, s.as_dealt])];
    const row = (answer, [hand, cards]) =>
      h(".hand", h("span", handName(hand)), buttons(cards.map((card, i) => [`${hand}.${i + 1}`, face(card)]), answer));
    const place = await ask(words.place, (answer) => h(".hands", hands.filter(([, cards]) => cards.length).map((hand) => row(answer, hand))));
    const card = await askCard(words.card(place));
    const [hand, index] = place.split(".");
    return [{ [/\d/.test(hand) ? "seat" : "hand"]: hand, index, card }, [words.says(place), face(card)]];
  },

  async set_discard(view, words) {
    const seat = await askSeat(words.seat, view.seats.filter((each) => each.draw));
    const index = await askDiscard(seat, words.card);
    return [{ seat: seat.seat, index }, [words.says(seat.seat), face(seat.as_dealt[index - 1])]];
  },

  async missed_card(view, words) {
    const afterAll = [view.reads.length + 1, words.last, { suggested: true }];
    const at = await askCardNumber(view, words.at, [afterAll]);
    return [{ at }, words.says(at)];
  },

  async burn_card(view, words) {
    const at = await askCardNumber(view, words.at);
    return [{ at }, words.says(at, view.reads[at - 1])];
  },

  async set_seats(view, words) {
    const chosen = new Set(dealtIn(view).map((seat) => seat.seat));
    for (;;) {
      const options = view.seats.map(({ seat }) => [seat, (chosen.has(seat) ? "✓ " : "") + handName(seat), { chosen: chosen.has(seat) }]);
      const touched = await choose(words.seats, [...options, [null, words.done, { primary: true }]], "seat-row");
      if (touched === null) break;
      if (!chosen.delete(touched)) chosen.add(touched);
    }
    const seats = [...chosen].sort();
    return [{ seats }, words.says(seats)];
  },

  async dead_hand(view, words) {
    const { seat } = await askSeat(words.seat, dealtIn(view));
    return [{ seat }, words.says(seat)];
  },

  async close_seat(view, words) {
    const { seat, state } = await askSeat(words.seat, view.seats);
    const closed = state !== "closed";
    return [{ seat, closed }, words.says(seat, closed)];
  },

  async key_by_hand(view, words) {
    const seat = await askSeat(SUPERVISOR.whichSeat, view.seats);
    const isByHand = ({ name }) => seat.spots[name].by_hand;
    const wager = await askWager(view, words.spot, (w) => words.now(isByHand(w)), [[{}, words.every]]);
    const by_hand = !(wager.name ? isByHand(wager) : view.wagers.every(isByHand));
    return [{ seat: seat.seat, spot: wager.name, by_hand }, words.says(seat.seat, wager.label, by_hand)];
  },

  async set_limits(view, words) {
    const wager = await askWager(view, words.wager);
    const min = await askAmount(view, words.min(wager.label), true);
    const max = await askAmount(view, words.max(wager.label), true);
    return [{ spot: wager.name, min, max }, words.says(wager.label, min, max)];
  },

  async amend(view, words) {
    const round = await askNumber(words.round(view.round - 1));
    const kind = await choose(TABLE.round(round), words.kinds);
    if (!kind) return [{ round }, words.note(round)];
    const { seat } = await askSeat(SUPERVISOR.whichSeat, view.seats);
    const amount = await askAmount(view, words.amount);
    return [{ round, seat, [kind]: amount }, words.says(round, seat, kind, amount)];
  },
};
