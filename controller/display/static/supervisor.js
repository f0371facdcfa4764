// The supervisor's sheet. It belongs to the round that it was opened on, and ends with it.

import { Refused } from "./api.js";
import { dayMenu, ENTRIES } from "./day.js";
import { h } from "./dom.js";
import { needingRulings } from "./holds.js";
import { buttons } from "./pads.js";
import { confirmRuling } from "./preview.js";
import { CLEARS, notesFor, ownMeters, QUESTIONS, unheardShares } from "./rulings.js";
import { asSupervisor } from "./session.js";
import { ask, frame, insist, live, WentBack } from "./sheet.js";
import { tell, warn } from "./toast.js";
import { RULINGS, SCREEN, SUPERVISOR } from "./words.js";

const IN_ROUND = ["resume", "set_stake", "missed_card", "burn_card", "set_seats", "dead_hand"];
const BETWEEN_ROUNDS = ["close_seat", "key_by_hand", "set_limits", "amend"];
const VOID = ["void", RULINGS.void, { danger: true }];

/** When the table can't be drawn, the view has no seats, or is the last one that could be. */
const isCurrent = (view) => Boolean(view.seats) && !(view.stopped && view.void_only);

/** The number of the round that is open, if one is and the view can say. */
const openRound = (view) => (isCurrent(view) && view.step !== "betting" ? view.round : undefined);

export const supervise = () =>
  asSupervisor(async (call, supervisor) => {
    const round = openRound(live.view);
    frame({
      caption: isCurrent(live.view) && SUPERVISOR.caption(round),
      objection: (now) => openRound(now) !== round && (round ? SCREEN.roundClosed(round) : SCREEN.roundBegun(now.round)),
    });
    for (;;) {
      const said = await insist(() => rule(call, supervisor, round));
      if (!said) continue;
      const { held, holds } = await call("view");
      if (!held) return tell(SUPERVISOR.recorded, ...said);
      const [next] = needingRulings(holds);
      if (!next) return tell(SUPERVISOR.recorded, ...said, SUPERVISOR.floorAnswers);
      tell(SUPERVISOR.recorded, ...said, SUPERVISOR.stillHeld(next.rulings));
    }
  });

/** One ruling or entry, from the menu to Confirm. Gives its words, or null if the supervisor went back. */
async function rule(call, supervisor, round) {
  frame({ back: false });
  const day = isCurrent(live.view) && live.view.step === "betting" && (await call("day").catch(withoutDay));
  const name = await ask(SCREEN.supervisor, (answer) => [day && dayMenu(day, answer), menu(live.view, answer)]);
  frame({ back: true, parting: null });
  const view = live.view;
  const command = (fields) => ({ do: name, round, ...fields });
  const hold = view.holds?.find(({ rulings }) => rulings.includes(name)) ?? {};
  const check = (fields) => call("preview", command(fields)).then(() => fields);
  try {
    if (name in ENTRIES) return [await ENTRIES[name]({ view, day, call, supervisor })];
    const fields = await QUESTIONS[name]?.({ view, hold, call, check, words: SUPERVISOR[name] });
    return await confirmRuling(call, view, name, command(fields));
  } catch (error) {
    if (error instanceof WentBack) return null;
    throw error;
  }
}

/** The rulings can do without it, and the menu must come up, or `insist` would never rest. */
function withoutDay(error) {
  if (!(error instanceof Refused)) throw error;
  warn(error.message);
}

function menu(view, answer) {
  if (view.void_only || !view.seats) return [buttons([VOID], answer, "rulings"), h("ul.notice-list", view.alerts.map((text) => h("li.bad", text)))];
  const clearing = Object.keys(CLEARS).filter((name) => notesFor(view, name).length > 0);
  const standing = [...view.holds.map(({ text }) => h("li.bad", text)), ...clearing.flatMap((name) => notesFor(view, name)).map(({ text }) => h("li", text))];
  const fitting = [...view.holds.flatMap((hold) => hold.rulings), ...clearing].filter((name) => name !== "void");
  const option = (name) => [name, RULINGS[name], { primary: name === fitting[0], suggested: fitting.indexOf(name) > 0 }];
  const last = view.step === "betting" ? option("clear_strays") : VOID;
  return [
    buttons([...[...new Set([...fitting, ...offered(view)])].map(option), last], answer, "rulings"),
    standing.length > 0 && h("ul.notice-list", standing),
  ];
}

function offered(view) {
  if (view.step === "betting") return [...BETWEEN_ROUNDS, ...(ownMeters(view).length ? ["set_meter"] : [])];
  if (view.step !== "showdown") return IN_ROUND;
  return [...IN_ROUND, "enter_card", ...(view.seats.some((seat) => seat.draw) ? ["set_discard"] : []), ...(unheardShares(view).length ? ["key_share"] : [])];
}
