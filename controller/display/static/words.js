// All that the dealer's page says for itself. What the daemon says is in controller/words.py.
// Amounts stay strings all the way from the daemon, so no float ever touches money.

/** "1250.00" reads "1,250"; "7.50" keeps its cents. */
export function money(amount) {
  const [whole, fraction = ""] = amount.split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ",").replace("-", "−");
  return /[1-9]/.test(fraction) ? `${grouped}.${fraction}` : grouped;
}

export const signed = (amount) => (/^[\d.]*[1-9]/.test(amount) ? "+" : "") + money(amount);

export function multiplied(amount, by) {
  const places = amount.split(".")[1]?.length ?? 0;
  const digits = String(BigInt(amount.replace(".", "")) * BigInt(by)).padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

export const odds = (ratio) => ratio.replace(":", " to ");

export const sentence = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const handName = (hand) => (/\d/.test(hand) ? `Seat ${hand}` : sentence(hand));

/** "3.2" is seat 3's second card; "burn" and "extra" have no place. */
export function placeName(place) {
  const [hand, index] = place.split(".");
  return index ? `${handName(hand)}, card ${index}` : sentence(hand);
}

export const TABLE = {
  round: (number) => `Round ${number}`,
  nextCard: "Next card",
  hold: "HOLD",
  whichHold: (holds) => (holds > 1 ? `1 of ${holds}` : "Call supervisor"),
  qualifies: "✓ Qualifies",
  doesNotQualify: "✕ Does not qualify",
  unreadCard: "unread card",
  faceDown: "card, face down",
  card: (rank, suit) => `${rank} of ${suit}`,
};

export const SEAT = {
  states: { closed: "Closed", deciding: "To act", exchanging: "Exchange", folded: "Folded", returned: "Return" },
  marks: { moved: "⚠ moved", problem: "⚠ fix", unknown: "⚠ sensor", ignored: "⚠ no fee", locked: "locked", keyed: "keyed", by_hand: "by hand" },
  actions: { win: "PAY ", lose: "TAKE", push: "PUSH", returned: "RETURN" },
  order: ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"],
  drew: "Drew",
  tapDiscard: "Tap the discard",
  held: "Held: don't pay",
  callSupervisor: "Call supervisor",
  corrected: "Corrected",
  capped: "table maximum",
};

export const SCREEN = {
  noConnection: "No connection",
  offline: ["No connection to the table", "Don't pay from this screen. It reconnects by itself."],
  stopped: "The table has stopped",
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
  close: "Close",
  ok: "OK",
  confirm: "Confirm",
  space: "space",
  number: "Number",
  reason: "Reason",
  reasonHint: "Touch a reason, or type one",
  id: (role) => `${sentence(role)}: your id`,
  pin: (role) => `${sentence(role)}: your PIN`,
};

export const DEALER = {
  whichDiscard: (seat) => `Seat ${seat}: touch the discarded card. This is final`,
  foldSeat: "Fold this seat",
  reallyFold: (seat) => `Fold seat ${seat}?`,
  fold: "Fold",
  noBet: "No bet",
  handOver: "Hand over to another dealer",
  signOut: "Sign out",
  countWhat: "Count through the shoe",
  counts: { stub: "The stub", deck: "A whole deck" },
  limits: (label, low, high) => [label, low && `from ${low}`, high && `up to ${high}`].filter(Boolean).join(" "),
  qualifier: (hand) => `Dealer qualifies with ${hand}`,
  maxPayout: (amount) => `Maximum payout ${amount}`,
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
  close_seat: "Close or open a seat",
  key_by_hand: "Key a spot by hand",
  set_limits: "Change limits",
  amend: "Amend a round",
};

export const REASONS = {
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

/** What each ruling asks, and then, as `says`, what the supervisor is about to confirm. */
export const SUPERVISOR = {
  recorded: (what) => `Recorded. ${what}`,
  stillHeld: (rulings) => `Still held: ${rulings.map((name) => RULINGS[name]).join(", or ")}`,
  whichSeat: "Which seat?",
  set_stake: {
    seat: "Correct a stake at which seat?",
    wager: "Which wager?",
    amount: (seat, label) => `Seat ${seat} ${label}: the right stake (0 removes it)`,
    says: (seat, label, amount) => `Set seat ${seat} ${label} to ${amount}`,
  },
  enter_card: {
    place: "Which card?",
    card: (place) => `${placeName(place)} is…`,
    says: (place) => `${placeName(place)} is `,
  },
  set_discard: {
    seat: "Correct the discard of which seat?",
    card: "Which card was discarded?",
    says: (seat) => `Seat ${seat} discarded `,
  },
  missed_card: {
    at: "The missed card came just before…",
    last: "After the last",
    says: (at) => `A card passed unseen as card ${at}`,
  },
  burn_card: {
    at: "Burn which card? The newest is first",
    says: (at, place) => `Burn card ${at} (${placeName(place)})`,
  },
  set_seats: {
    seats: "Which seats were dealt?",
    done: "Done",
    says: (seats) => `Seats dealt: ${seats.join(", ")}`,
  },
  dead_hand: {
    seat: "Whose hand is dead?",
    says: (seat) => `Return every wager of seat ${seat}`,
  },
  close_seat: {
    seat: "Close or open which seat?",
    says: (seat, closed) => `${closed ? "Close" : "Open"} seat ${seat}`,
  },
  key_by_hand: {
    spot: "Which spot?",
    now: (byHand) => (byHand ? "by hand" : "sensor"),
    every: "Every spot",
    says: (seat, label, byHand) => `Seat ${seat}, ${label ?? "every spot"}: ${byHand ? "key by hand" : "use the sensor"}`,
  },
  set_limits: {
    wager: "Change the limits of which wager?",
    min: (label) => `${label} minimum (empty for none)`,
    max: (label) => `${label} maximum (empty for none)`,
    says: (label, min, max) => `${label}: minimum ${min ?? "none"}, maximum ${max ?? "none"}`,
  },
  amend: {
    round: (last) => `Amend which round? The last was ${last}`,
    kinds: [[null, "A note only"], ["pay", "Pay a seat"], ["collect", "Collect from a seat"]],
    amount: "How much?",
    note: (round) => `Note on round ${round}`,
    says: (round, seat, kind, amount) => `Round ${round}, seat ${seat}: ${kind} ${amount}`,
  },
};
