// What the dealer keys for a player between rounds: a buy-in, and a loyalty card at a seat.

import { typedAmount } from "./amounts.js";
import { PLAYERS } from "./day-words.js";
import { h } from "./dom.js";
import { askCode, buttons, choose, numberPad } from "./pads.js";
import { asDealer, command } from "./session.js";
import { ask, frame, giveUp, insist, inSteps, live, redraw } from "./sheet.js";
import { tell } from "./toast.js";
import { handName, priced, SCREEN, SEAT } from "./words.js";

const USUAL_BUY_INS = ["20", "50", "100", "200", "300", "500", "1000", "2000"];
const MOST_IN_A_CARD_NUMBER = 24;

const roundBegun = (now) => now.step !== "betting" && SCREEN.roundBegun(now.round);
const openSeats = (view) => view.seats.filter(({ state }) => state !== "closed");
const cardNote = ({ player }) => player && SEAT.card(player);

export async function buyIn(view) {
  const last = (await asDealer("day")).lines.find((line) => line.do === "buy_in");
  frame({ objection: roundBegun, parting: PLAYERS.notBooked, caption: last && PLAYERS.last(priced(view, last.amount), last.seat) });
  const cash = { seat: null, amount: null };
  await inSteps(
    async () => {
      frame({ back: false });
      cash.amount = await ask(PLAYERS.buyIn, (answer) => cashPanel(live.view, cash, answer));
      frame({ back: true });
    },
    () => insist(() => bookCash(priced(view, cash.amount), cash)),
  );
  tell(PLAYERS.booked(priced(view, cash.amount), cash.seat));
}

/** Nothing tells a second buy-in from the first sent again, so one that gets no answer isn't offered again. */
async function bookCash(spoken, cash) {
  frame({ parting: PLAYERS.notBooked });
  await choose(PLAYERS.reallyBuyIn(spoken, cash.seat), [[true, PLAYERS.book(spoken), { primary: true }]], "only");
  frame({ parting: PLAYERS.perhapsBooked });
  await command({ do: "buy_in", ...cash }).catch((error) => {
    if (error.status === 0) giveUp(error.message);
    throw error;
  });
}

/** The seat can be touched before the amount, or in the middle of keying it. */
function cashPanel(view, cash, answer) {
  const sit = (seat) => {
    cash.seat = seat;
    redraw();
  };
  const option = (seat, label, note) => [seat, label, { chosen: seat === cash.seat }, note];
  const seats = openSeats(view).map((each) => option(each.seat, handName(each.seat), cardNote(each)));
  return h(
    ".stake-panel",
    buttons([option(null, PLAYERS.noSeat), ...seats], sit, "pairs"),
    buttons(USUAL_BUY_INS.map((amount) => [typedAmount(amount, view.currency.places), priced(view, amount)]), answer, "pairs.usual"),
    numberPad(answer, { currency: view.currency }),
  );
}

export async function seatPlayer(view) {
  await asDealer("session");
  frame({ objection: roundBegun });
  let seat, player;
  await inSteps(
    async () => {
      frame({ back: false });
      seat = await choose(PLAYERS.whichSeat, openSeats(view).map((each) => [each.seat, handName(each.seat), {}, cardNote(each)]), "seat-row");
      frame({ back: true });
    },
    () =>
      insist(async () => {
        player = await askCode(PLAYERS.whichCard(seat), { value: player, most: MOST_IN_A_CARD_NUMBER, instead: PLAYERS.free });
        await command({ do: "seat_player", seat, player: player ?? "none" });
      }),
  );
  tell(player ? PLAYERS.seated(seat, SEAT.card(player)) : PLAYERS.freed(seat));
}
