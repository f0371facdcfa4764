// What the dealer's page says of the table's day and its players. The rest is in words.js.

import { clock, priced } from "./words.js";

const at = (seat) => (seat ? ` at seat ${seat}` : "");
const latest = ({ open }) => (open ? "opener" : "closer");

export const PLAYERS = {
  buyIn: "Buy-in: touch the seat, and then the amount",
  noSeat: "No seat",
  last: (amount, seat) => `The last buy-in was ${amount}${at(seat)}`,
  reallyBuyIn: (amount, seat) => `Book a buy-in of ${amount}${at(seat) || " with no seat"}?`,
  book: (amount) => `Book ${amount}`,
  booked: (amount, seat) => `Booked ${amount}${at(seat)}`,
  notBooked: "No buy-in was booked",
  perhapsBooked: "The buy-in may have been booked: Buy-in shows the last one",
  whichSeat: "A player's card, at which seat?",
  whichCard: (seat) => `Seat ${seat}: the card's number`,
  free: "Free the seat",
  seated: (seat, card) => `Seat ${seat} has card ${card}`,
  freed: (seat) => `Seat ${seat} is free`,
};

export const TALLY = {
  times: (count) => (count ? `× ${count}` : "–"),
  howMany: (value) => `How many ${value}s?`,
  total: "Total",
  next: "Next",
  done: "Done",
  another: "Another value",
  whichValue: "What is the chip worth?",
  noSuchValue: (value) => `No chip is worth ${value}`,
  kept: "What you counted is kept",
  unfinished: (dealt) => (dealt ? `You began this count ${dealt} round${dealt > 1 ? "s" : ""} ago: the chips may have changed` : "You began this count earlier"),
  soFar: (total, time) => `${total}, at ${clock(time)}`,
  goOn: "Go on with it",
  startAgain: "Start again",
};

export const SIGNING = {
  id: "The dealer signs: your id",
  pin: (name, id) => `${name ?? `Dealer ${id}`} signs: your PIN`,
  another: "Another dealer",
  twoPeople: "Two people sign this: the dealer must be someone else",
  signed: (name) => `✓ ${name}`,
  signAgain: (name) => `${name} is no longer signed in: the dealer must sign again`,
};

const slip = (label, title) => ({
  label,
  title: () => title,
  review: (draft) => `${label} on slip ${draft.slip}: check it, and sign`,
  says: (total, draft) => `${label} of ${total} on slip ${draft.slip}`,
});

/** Each entry's button, the titles of its pad and its review, and what it `says` once it is booked. */
export const DAY = {
  open_table: {
    label: "Open the table",
    title: () => "Opening: count the tray",
    review: () => "Opener: check it, and sign",
    says: (total) => `The table is open, with ${total}`,
  },
  close_table: {
    label: "Close the table",
    title: () => "Closing: count the tray",
    review: () => "Closer: check it, and sign",
    says: (total) => `The table is closed, with ${total}`,
  },
  recount: {
    label: "Recount",
    title: (day) => (day.open ? "Recount: the tray as it opened" : "Recount: the tray as it closed"),
    review: (_, day) => `In place of the ${latest(day)}: check it, and sign`,
    says: (total) => `The tray is recounted as ${total}`,
  },
  fill: slip("Fill", "Fill: count the chips from the cage"),
  credit: slip("Credit", "Credit: count the chips for the cage"),
  count_drop: {
    label: "Key the drop",
    title: (day) => `The drop for opening ${day}, which closed last`,
    review: (day) => `The drop for opening ${day}: check it`,
    note: "This takes the place of that opening's buy-ins, and of any drop keyed before",
    says: (day, amount) => `The drop for opening ${day} is ${amount}`,
  },
  strike: {
    label: "Strike an entry",
    which: "Strike which entry? The newest is first",
    review: "Strike this entry: check it, and sign",
    says: (line) => `Struck: ${line}`,
  },
  slip: "The slip's number",
  why: "For what reason?",
  line: (view, line) => `${{ buy_in: "Buy-in", fill: "Fill", credit: "Credit" }[line.do]} ${priced(view, line.amount)}`,
  lineNote: ({ entry, seat, slip }) => `Entry ${entry}${at(seat)}${slip ? `, slip ${slip}` : ""}`,
};
