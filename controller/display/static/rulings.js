// What each ruling asks. Each gives the fields of its command. It has the `view` from which it was
// chosen, and the `hold` that it would mend, whose seat, spot and card are suggested. `check` is
// refused if the ruling would be, so that a wrong amount is caught while its pad is still open.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { inFeltOrder, meterOf, tagsOf } from "./felt.js";
import { askCard, askNumber, buttons, choose } from "./pads.js";
import { payments } from "./result.js";
import { stakeText } from "./seat.js";
import { ask, insist } from "./sheet.js";
import { askDiscard } from "./stakes.js";
import { handName, limitsOf, money, placeName, priced, STAKES, SUPERVISOR, TABLE } from "./words.js";

const dealtIn = (view) => view.seats.filter((seat) => seat.dealt || seat.state === "in");
const askAmount = ({ currency }, title, optional) => askNumber(title, { currency, optional });

function askSeat(title, seats, { hold = {}, note = () => null } = {}) {
  const option = (seat) => [seat, handName(seat.seat), { suggested: seat.seat === hold.seat }, note(seat)];
  return choose(title, seats.map(option), "seat-row");
}

function askWager(view, title, { suggested, note, more = [] }) {
  const option = (wager) => [wager, wager.label, { suggested: wager.name === suggested }, note(wager)];
  return choose(title, [...inFeltOrder(view.wagers).map(option), ...more]);
}

/** With only one, there is nothing to ask. */
const pick = (title, options) => (options.length === 1 ? options[0][0] : choose(title, options));

/** The meters that a supervisor may correct here: the others are the floor's. */
export const ownMeters = (view) => view.meters.filter(({ linked }) => !linked);

/** Shares of a linked meter that isn't being heard. */
export const unheardShares = (view) =>
  view.seats
    .toReversed()
    .flatMap(({ seat, result }) => (result ? payments(view, result).map((wager) => ({ ...wager, seat })) : []))
    .filter(({ name, share }) => share && !meterOf(view, name).amount);

/** The newest is first, so it is at hand however many there are. */
function askCardNumber(view, title, suggested, afterAll) {
  const option = (number, label) => [number, label, { suggested: suggested.includes(number) }];
  const cards = view.reads.map((place, i) => option(i + 1, [h("b", i + 1), h("small", placeName(place))]));
  return choose(title, [afterAll && option(cards.length + 1, afterAll), ...cards.reverse()], "reads");
}

/** Each of these is a resume, which takes down the notes with this code. */
export const CLEARS = { deck_changed: "suspect_deck", tray_checked: "tray_differs", cash_reported: "reportable_cash" };

export const notesFor = (view, name) => view.notes.filter(({ code }) => code === CLEARS[name]);

const clearing = (name) => [name, ({ view }) => ({ do: "resume", incidents: notesFor(view, name).map(({ number }) => number) })];

export const QUESTIONS = {
  resume: ({ view }) => ({ incidents: view.holds.map(({ number }) => number) }),

  ...Object.fromEntries(Object.keys(CLEARS).map(clearing)),

  clear_strays: () => ({ do: "void" }),

  async set_stake({ view, hold, check, words }) {
    const { seat, spots } = await askSeat(words.seat, dealtIn(view), { hold });
    const suggested = seat === hold.seat && hold.spot;
    const { name: spot, label, stake } = await askWager(view, words.wager, { suggested, note: ({ name }) => stakeText(spots[name]) });
    if (stake) return { seat, spot, amount: await choose(words.fixed(seat, label), [[stake, STAKES.on(money(stake))], ["0", STAKES.noBet]]) };
    const fields = await insist(async () => check({ seat, spot, amount: await askAmount(view, words.amount(seat, label)) }));
    if (!spots[spot].toke) return fields;
    return insist(async () => check({ ...fields, toke: await askAmount(view, words.toke(seat, label, spots[spot].toke)) }));
  },

  async enter_card({ view, hold, words }) {
    const hands = [["dealer", view.dealer.cards], ["board", view.board.cards], ...dealtIn(view).map((s) => [s.seat, s.as_dealt])];
    const option = (place, card) => [place, face(card), { suggested: place === view.reads[hold.at - 1] }];
    const row = (answer, [hand, cards]) =>
      h(".hand", h("span", handName(hand)), buttons(cards.map((card, i) => option(`${hand}.${i + 1}`, card)), answer));
    const place = await ask(words.place, (answer) => h(".hands", hands.filter(([, cards]) => cards?.length).map((hand) => row(answer, hand))));
    const card = await askCard(words.card(place));
    const [hand, index] = place.split(".");
    return { [/\d/.test(hand) ? "seat" : "hand"]: hand, index, card };
  },

  async set_discard({ view, hold, words }) {
    const seat = await askSeat(words.seat, view.seats.filter((each) => each.draw), { hold });
    return { seat: seat.seat, index: await askDiscard(seat, words.card) };
  },

  async missed_card({ view, words }) {
    const gaps = view.holds.filter(({ rulings }) => rulings.includes("missed_card")).map(({ at }) => at);
    return { at: await askCardNumber(view, words.at, gaps, words.last), cards: 1 };
  },

  async burn_card({ view, hold, words }) {
    return { at: await askCardNumber(view, words.at, [hold.kind === "duplicate_card" && hold.at]) };
  },

  async set_seats({ view, hold, words }) {
    const chosen = new Set(dealtIn(view).map((seat) => seat.seat));
    const option = ({ seat }) => [seat, (chosen.has(seat) ? "✓ " : "") + handName(seat), { chosen: chosen.has(seat), suggested: seat === hold.seat && !chosen.has(seat) }];
    for (;;) {
      const touched = await choose(words.seats, [...view.seats.map(option), [null, words.done, { primary: true }]], "seat-row");
      if (touched === null) return { seats: [...chosen].sort() };
      if (!chosen.delete(touched)) chosen.add(touched);
    }
  },

  async dead_hand({ view, hold, words }) {
    const { seat, dead } = await askSeat(words.seat, dealtIn(view), { hold, note: (each) => each.dead && words.undo });
    return { seat, dead: !dead };
  },

  async key_share({ view, hold, check, words }) {
    const label = ({ name }) => meterOf(view, name).label;
    const option = (each) => [each, handName(each.seat), { suggested: each.seat === hold.seat && each.name === hold.spot }, `${label(each)} ${each.share}`];
    const won = await pick(words.which, unheardShares(view).map(option));
    return insist(async () => check({ seat: won.seat, wager: won.name, amount: await askAmount(view, words.amount(won.seat, won.share, label(won))) }));
  },

  async close_seat({ view, words }) {
    const isClosed = ({ state }) => state === "closed";
    const seat = await askSeat(words.seat, view.seats, { note: (each) => isClosed(each) && words.closed });
    return { seat: seat.seat, closed: !isClosed(seat) };
  },

  async key_by_hand({ view, words }) {
    const byHand = ({ spots }) => view.wagers.filter(({ name }) => spots[name].by_hand);
    const seat = await askSeat(SUPERVISOR.whichSeat, view.seats, { note: (each) => words.some(byHand(each).map(({ name }) => tagsOf(view)[name])) });
    const isByHand = (wager) => byHand(seat).includes(wager);
    const wager = await askWager(view, words.spot, { note: (each) => words.now(isByHand(each)), more: [[{}, words.every]] });
    return { seat: seat.seat, spot: wager.name, by_hand: !(wager.name ? isByHand(wager) : view.wagers.every(isByHand)) };
  },

  async set_limits({ view, call, check, words }) {
    const { limits } = await call("rules");
    const now = (wager) => limitsOf(view, wager, limits[wager.name]);
    const wager = await askWager(view, words.wager, { note: now });
    if (wager.stake) return { spot: wager.name, max: await choose(words.fixed(wager.label, now(wager)), [[null, words.open], ["0", words.close]]) };
    const fields = await insist(async () => check({ spot: wager.name, min: await askAmount(view, words.min(wager.label, now(wager)), true) }));
    return insist(async () => check({ ...fields, max: await askAmount(view, words.max(wager.label, now(wager)), true) }));
  },

  async set_meter({ view, check, words }) {
    const { wager, label, amount } = await pick(words.which, ownMeters(view).map((each) => [each, each.label, {}, priced(view, each.amount)]));
    return insist(async () => check({ wager, amount: await askAmount(view, words.amount(label, priced(view, amount))) }));
  },

  async amend({ view, call, check, words }) {
    const { summary } = await insist(async () => call(`recall/${encodeURIComponent(await askNumber(words.round(view.round - 1)))}`));
    const { round, seats } = summary;
    const kind = await choose(TABLE.round(round), words.kinds);
    if (!kind) return { round };
    const { seat } = await askSeat(SUPERVISOR.whichSeat, seats);
    return insist(async () => check({ round, seat, [kind]: await askAmount(view, words.amount) }));
  },
};
