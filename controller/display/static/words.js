// All that the dealer's page says for itself. What the daemon says is in controller/words.py.

import { isPositive, money, signed } from "./amounts.js";
import { wagerOf } from "./felt.js";
import { withSymbol } from "./notation.js";

export { money, signed };

export const priced = (view, amount) => withSymbol(view.currency.symbol, money(amount));

const limitsText = (view, [low, high] = []) =>
  [low && `from ${priced(view, low)}`, high && `up to ${priced(view, high)}`].filter(Boolean).join(" ") || "no limits";

export const limitsOf = (view, { stake, closed }, limits) => (closed ? "closed" : stake ? `${priced(view, stake)} only` : limitsText(view, limits));

export const clock = (time) => new Date(time).toLocaleTimeString([], { hourCycle: "h23" });

export const odds = (ratio) => ratio.replace(":", " to ");

/** With the stake in it, as a progressive is posted: "499:1" is "500 for 1". */
export function forOne(ratio) {
  const [won, staked] = ratio.split(":").map(BigInt);
  return `${won + staked} for ${staked}`;
}

export const sentence = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const handName = (hand) => (/\d/.test(hand) ? `Seat ${hand}` : sentence(hand));

/** "3.2" is seat 3's second card; "burn" and "extra" have no place. */
export function placeName(place) {
  const [hand, index] = place.split(".");
  return index ? `${handName(hand)}, card ${index}` : sentence(hand);
}

const wagerName = (view, spot) => wagerOf(view, spot)?.label;

export const TABLE = {
  round: (number) => `Round ${number}`,
  nextCard: "Next card",
  hold: "HOLD",
  whichHold: (holds, mendable) => (holds > 1 ? `1 of ${holds}` : mendable ? "Put it right" : "Call supervisor"),
  putRight: (seat) => `Put seat ${seat} right, and this clears by itself. If you can't, call a supervisor`,
  closed: "TABLE CLOSED",
  buyIn: "Buy-in",
  seatPlayer: "Player's card",
  wait: "Wait",
  clearsItself: "No ruling is needed: this clears by itself",
  noLink: "no link",
  keyStreets: "Key the bets",
  qualifies: "✓ Qualifies",
  doesNotQualify: "✕ Does not qualify",
  unreadCard: "unread card",
  faceDown: "card, face down",
  card: (rank, suit) => `${rank} of ${suit}`,
};

export const SEAT = {
  states: { closed: "Closed", deciding: "To act", exchanging: "Exchange", folded: "Folded", returned: "Return" },
  marks: { moved: "⚠ moved", problem: "⚠ fix", unknown: "⚠ sensor", ignored: "⚠ no fee", stays: "stays in", locked: "locked", keyed: "keyed", by_hand: "by hand" },
  actions: { win: "PAY", lose: "TAKE", push: "PUSH", returned: "RETURN" },
  order: ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"],
  assumed: (amount) => `${amount}?`,
  toke: (amount, wager) => (wager ? `${wager} toke ${amount}` : `Toke ${amount}`),
  keyIt: "key it",
  alone: "No Ante",
  collect: "collect",
  collected: "collected",
  closed: "closed",
  gone: "lost",
  noAmount: "Amount to come",
  notFromTray: "Not from the tray",
  net: "net",
  wait: "Wait",
  keyStake: "Key the stake",
  discardRead: "✓ Discard read",
  drew: "Drew",
  tapDiscard: "Tap the discard",
  held: "Held: don't pay",
  callSupervisor: "Call supervisor",
  corrected: "Corrected",
  capped: "table maximum",
  card: (number) => `…${number.slice(-4)}`,
  right: "✓",
  wrong: "✕",
  due: (amount) => `due ${amount}`,
  found: (amount) => `found ${amount}`,
  putRight: "Put it right",
};

/** "Seat 1: wins $1,200, less $10 of stakes lost: net +1,190." */
export function reckoned(view, { seat, wins, shares, losses, net, isAssumed, handedBack }) {
  const won = [isPositive(wins) && `wins ${priced(view, wins)}`, ...shares.map((amount) => `${priced(view, amount)} from the meter`)];
  const lost = isPositive(losses) ? `, less ${priced(view, losses)} of stakes lost` : "";
  const back = handedBack.map((stake) => ` The dealer's PAY also hands back a collected ${priced(view, stake)}.`);
  return `Seat ${seat}${isAssumed ? ", as assumed" : ""}: ${won.filter(Boolean).join(" and ")}${lost}: net ${signed(net)}.${back.join("")}`;
}

export const NOTES = {
  mended: "Dealt with: ",
  signs: { good: "✓", warning: "⚠", bad: "✕" },
  missing: ". Missing ",
  advice: { count_wrong: "Count again, or call a supervisor" },
};

export const SCREEN = {
  noConnection: "No connection",
  noAnswer: "The answer couldn't be read",
  offline: ["No connection to the table", "Don't pay from this screen. It reconnects by itself."],
  stopped: "The table has stopped",
  roundClosed: (round) => `Round ${round} has closed, so the sheet was put away`,
  roundBegun: (round) => `Round ${round} has begun, so the sheet was put away`,
  test: "TEST",
  signIn: "Sign in",
  paytables: "Paytables",
  recall: "Recall",
  count: "Count",
  cancelCount: "Cancel count",
  supervisor: "Supervisor",
  repeat: "Same as last round",
  next: "NEXT",
};

export const PADS = {
  notAnAmount: (typed, point, places) => `“${typed}” is not an amount: key only digits${places ? `, and at most ${places} after “${point}”` : ""}`,
  close: "Close",
  back: "Back",
  ok: "OK",
  keyboard: "Keyboard",
  confirm: "Confirm",
  space: "space",
  letters: "ABC",
  digits: "123",
  number: "Number",
  reason: "Reason",
  reasonHint: "Touch a reason, or type one",
  id: (role) => `${sentence(role)}: your id`,
  pin: (role) => `${sentence(role)}: your PIN`,
};

export const PINS = {
  change: "Change PIN",
  id: "Your id",
  present: "Your present PIN",
  fresh: "Your new PIN",
  first: "That was a one-time PIN. Choose your own",
  again: "Your new PIN, once more",
  hint: "4 to 12 digits",
  length: "A PIN is 4 to 12 digits",
  same: "The new PIN must differ from the old one",
  differ: "Those two PINs differ. Choose it again",
  chosen: "Your PIN is set at this table",
  changed: "Your PIN is changed at this table",
};

export const STAKES = {
  title: (seat, label) => `Seat ${seat}: ${label}`,
  tokeTitle: (seat, label) => `Seat ${seat}: the dealer's toke on the ${label}`,
  confirm: "Confirm these stakes",
  times: (by) => `${by} × Ante`,
  by: (by) => `${by}×`,
  streets: "Each bet, in Antes. Blue is assumed",
  on: (amount) => `On: ${amount}`,
  toke: "Toke",
  noToke: "No toke",
  withToke: (amount) => `toke ${amount}`,
  whichDiscard: (seat) => `Seat ${seat}: touch the discarded card. This is final`,
  foldSeat: "Fold this seat",
  reallyFold: (seat) => `Fold seat ${seat}?`,
  fold: "Fold",
  noBet: "No bet",
};

export const DEALER = {
  handOverLater: "Dealers hand over between rounds",
  handOver: "Hand over to another dealer",
  signOut: "Sign out",
  countWhat: "Count through the shoe",
  counts: { stub: "The stub", deck: "A whole deck" },
  qualifier: (hand) => `Dealer qualifies with ${hand}`,
  maxPayout: (amount) => `Maximum payout ${amount} a seat`,
  maxTablePayout: (amount) => `Maximum payout ${amount} for the whole table`,
  envy: "Envy, to each other seat",
  notices: "Notices and this round's incidents",
};

export const RECALL = {
  none: "No round has closed yet",
  which: "Recall a round",
  void: "void",
  noFrames: "This round was voided as it opened",
  notLive: "NOT LIVE",
  position: (at, frames) => `${at} of ${frames}`,
  first: "First",
  back: "Back",
  on: "On",
  last: "Last",
  rounds: "Rounds",
  live: "Live",
};

export const RULINGS = {
  resume: "Resume",
  set_stake: "Correct a stake",
  enter_card: "Enter a card",
  set_discard: "Correct a discard",
  missed_card: "Missed card",
  burn_card: "Burn a card",
  set_seats: "Seats dealt",
  dead_hand: "Dead hand",
  void: "Void the round",
  key_share: "Key a share",
  deck_changed: "Deck changed",
  tray_checked: "Tray checked",
  cash_reported: "Cash reported",
  clear_strays: "Clear stray cards",
  close_seat: "Close or open a seat",
  key_by_hand: "Key a spot by hand",
  set_limits: "Change limits",
  set_meter: "Correct a meter",
  amend: "Amend a round",
};

export const REASONS = {
  resume: ["Felt matches the screen", "Payout checked", "Stakes stand"],
  resuming: {
    wrong_payout: ["Put right by hand", "Sensor misread", "Could not be put right"],
    reportable_win: ["Win reported", "Form filled in", "Not reportable"],
  },
  set_stake: ["Excess returned", "Bet accepted", "Sensor misread"],
  enter_card: ["Read from the felt", "Shoe misread"],
  set_discard: ["Wrong card touched"],
  missed_card: ["Card passed unseen"],
  burn_card: ["Card exposed", "Card misdrawn", "Read twice"],
  set_seats: ["Late bet accepted", "Seat was skipped", "Dealt to an empty seat"],
  dead_hand: ["Cards left the table", "Wrong number of cards", "Player left", "Ruled in error"],
  void: ["Misdeal", "Foul deck", "Dealer's card exposed"],
  key_share: ["Read from the floor's meter", "Pit manager's figure"],
  deck_changed: ["New deck in play", "Deck checked"],
  tray_checked: ["Counted again: it stands", "Reported to the pit manager"],
  cash_reported: ["Report filed", "Pit manager told", "Buy-in was struck"],
  recount: ["Miscounted", "Keyed wrongly"],
  strike: ["Wrong amount", "Wrong seat or slip", "Keyed twice"],
  clear_strays: ["Cards put back"],
  close_seat: ["Seat reserved", "Seat faulty", "Back in use"],
  key_by_hand: ["Sensor faulty", "Sensor repaired"],
  set_limits: ["Pit manager's order"],
  set_meter: ["Carried over", "Meter was wrong", "Pit manager's order"],
  amend: ["Underpaid", "Overpaid", "Dispute noted"],
};

export const PREVIEW = {
  becomes: " → ",
  nothing: "Nothing would change. The ruling would only go on record.",
  many: (changes) => `${changes} changes`,
  changed: "The table has changed: read this again",
  needsReason: "Touch a reason first",
  cards: "Cards in a row",
  more: "More",
  howMany: "How many cards in a row?",
  orders: { chips: "Chips first", card: "Card first" },
};

/** What each ruling asks, and then, as `says`, its command in words. */
export const SUPERVISOR = {
  caption: (round) => (round ? TABLE.round(round) : "Between rounds"),
  recorded: "Recorded. ",
  stillHeld: ([best]) => `. Still held: ${RULINGS[best]}`,
  floorAnswers: ". The floor is giving the amount",
  timedOut: "The supervisor's session timed out. Sign in again",
  signedOut: "The supervisor's session has ended. Sign in again",
  whichSeat: "Which seat?",
  resume: { says: () => RULINGS.resume },
  deck_changed: { says: () => RULINGS.deck_changed },
  tray_checked: { says: () => RULINGS.tray_checked },
  cash_reported: { says: () => RULINGS.cash_reported },
  clear_strays: { says: () => RULINGS.clear_strays },
  void: { says: ({ round }) => (round ? `Void round ${round}` : RULINGS.void) },
  set_stake: {
    seat: "Correct a stake at which seat?",
    wager: "Which wager?",
    amount: (seat, label) => `Seat ${seat} ${label}: the right stake (0 removes it)`,
    fixed: (seat, label) => `Seat ${seat} ${label}: was it bet?`,
    toke: (seat, label, now) => `Seat ${seat} ${label}: the right toke, now ${money(now)} (0 removes it)`,
    says: ({ seat, spot, amount, toke }, view) =>
      `Set seat ${seat} ${wagerName(view, spot)} to ${money(amount)}${toke ? `, toke ${money(toke)}` : ""}`,
  },
  enter_card: {
    place: "Which card?",
    card: (place) => `${placeName(place)} is…`,
    says: ({ seat, hand, index }) => `${placeName(`${seat ?? hand}.${index}`)} is `,
  },
  set_discard: {
    seat: "Correct the discard of which seat?",
    card: "Which card was discarded?",
    says: ({ seat }) => `Seat ${seat} discarded `,
  },
  missed_card: {
    at: "The missed card came just before…",
    last: "After the last",
    says: ({ at, cards }) => (cards > 1 ? `${cards} cards passed unseen, from card ${at}` : `A card passed unseen as card ${at}`),
  },
  burn_card: {
    at: "Burn which card? The newest is first",
    says: ({ at }, view) => `Burn card ${at} (${placeName(view.reads[at - 1])})`,
  },
  set_seats: {
    seats: "Which seats were dealt?",
    done: "Done",
    says: ({ seats }) => `Seats dealt: ${seats.join(", ") || "none"}`,
  },
  dead_hand: {
    seat: "Whose hand is dead?",
    undo: "Dead: touch to undo",
    says: ({ seat, dead }) => (dead ? `Return every wager of seat ${seat}` : `Seat ${seat} plays after all`),
  },
  key_share: {
    which: "Key which share?",
    amount: (seat, share, label) => `Seat ${seat}: what does ${share} of the ${label} come to?`,
    says: ({ seat, wager, amount }, view) => `Seat ${seat}'s share of the ${wagerName(view, wager)} is ${priced(view, amount)}`,
  },
  close_seat: {
    seat: "Close or open which seat?",
    closed: "Closed: touch to open",
    says: ({ seat, closed }) => `${closed ? "Close" : "Open"} seat ${seat}`,
  },
  key_by_hand: {
    spot: "Which spot?",
    some: (tags) => tags.length > 0 && `By hand: ${tags.join(", ")}`,
    now: (byHand) => (byHand ? "by hand" : "sensor"),
    every: "Every spot",
    says: ({ seat, spot, by_hand }, view) =>
      `Seat ${seat}, ${wagerName(view, spot) ?? "every spot"}: ${by_hand ? "key by hand" : "use the sensor"}`,
  },
  set_limits: {
    wager: "Change the limits of which wager?",
    min: (label, now) => `${label} minimum (empty for none). Now: ${now}`,
    max: (label, now) => `${label} maximum (empty for none). Now: ${now}`,
    fixed: (label, now) => `${label} has one stake. Now: ${now}`,
    open: "Open it",
    close: "Close it",
    says: ({ spot, min, max }, view) =>
      wagerOf(view, spot).stake ? `${max ? "Close" : "Open"} the ${wagerName(view, spot)}` : `${wagerName(view, spot)}: ${limitsText(view, [min, max])}`,
  },
  set_meter: {
    which: "Correct which meter?",
    amount: (label, now) => `${label}: the right amount. Now: ${now}`,
    says: ({ wager, amount }, view) => `Set the ${wagerName(view, wager)} meter to ${priced(view, amount)}`,
  },
  amend: {
    round: (last) => `Amend which round? The last was ${last}`,
    kinds: [[null, "A note only"], ["pay", "Pay a seat"], ["collect", "Collect from a seat"]],
    amount: "How much?",
    says: ({ round, seat, pay, collect }) =>
      seat ? `Round ${round}, seat ${seat}: ${pay ? "pay" : "collect"} ${money(pay ?? collect)}` : `Note on round ${round}`,
  },
};
