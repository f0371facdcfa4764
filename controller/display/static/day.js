// What a supervisor books in the table's day. Each entry has the `view` and the `day` from which it
// was chosen, and the `supervisor` with their `call`. It gives its words once it is booked.

import { DAY } from "./day-words.js";
import { h } from "./dom.js";
import { draftOf } from "./kept.js";
import { askCode, askNumber, askReason, button, choose } from "./pads.js";
import { inSteps } from "./sheet.js";
import { book, bookWithDealer } from "./signing.js";
import { askTally, counted, tallySheet, totalOf } from "./tally.js";
import { priced, REASONS } from "./words.js";

const MOST_IN_A_SLIP_NUMBER = 20;

export const ENTRIES = {
  open_table: (desk) => countChips("open_table", desk),
  close_table: (desk) => countChips("close_table", desk),
  recount: (desk) => countChips("recount", desk, { reason: () => askReason(DAY.why, REASONS.recount) }),
  fill: (desk) => countChips("fill", desk, { slip: askSlip }),
  credit: (desk) => countChips("credit", desk, { slip: askSlip }),

  async count_drop(desk) {
    const { view, day } = desk;
    const closed = day.number - day.open;
    let amount;
    await inSteps(
      async () => (amount = await askNumber(DAY.count_drop.title(closed), { currency: view.currency })),
      () => book(desk, DAY.count_drop.review(closed), () => statement(priced(view, amount), DAY.count_drop.note), { do: "count_drop", amount }),
    );
    return DAY.count_drop.says(closed, priced(view, amount));
  },

  async strike(desk) {
    const { view, day } = desk;
    let line, reason;
    await inSteps(
      async () => (line = await choose(DAY.strike.which, day.lines.map((each) => [each, DAY.line(view, each), {}, DAY.lineNote(each)]))),
      async () => (reason = await askReason(DAY.why, REASONS.strike)),
      () => bookWithDealer(desk, DAY.strike.review, () => statement(DAY.line(view, line), DAY.lineNote(line), reason), { do: "strike", entry: line.entry, reason }),
    );
    return DAY.strike.says(DAY.line(view, line));
  },
};

/** Each keeps its place, whether or not it can be booked now. */
export function dayMenu(day, answer) {
  const possible = {
    [day.open ? "close_table" : "open_table"]: true,
    fill: day.open,
    credit: day.open,
    count_drop: day.can_count_drop,
    recount: day.number > 0,
    strike: day.lines.length > 0,
  };
  const entry = ([name, may]) => button(DAY[name].label, () => answer(name), { disabled: !may, is: { primary: name === "open_table" && day.number } });
  return h(".choices.day", Object.entries(possible).map(entry));
}

const askSlip = (value) => askCode(DAY.slip, { value, most: MOST_IN_A_SLIP_NUMBER });

const statement = (what, ...notes) => h(".statement.fit", h("b", what), notes.map((note) => h("span", note)));

/** `more` has a question for each of the command's other fields. */
async function countChips(name, desk, more = {}) {
  const { view, day } = desk;
  const { draft, keep, forget } = await draftOf(name, desk);
  const { tally } = draft;
  const [words, isSlip] = [DAY[name], "slip" in more];
  const answers = () => Object.fromEntries(Object.keys(more).map((field) => [field, draft[field]]));
  const question = ([field, askFor]) => async () => {
    draft[field] = await askFor(draft[field]);
    keep();
  };
  await inSteps(
    () => askTally(view, words.title(day), tally, { anyChip: day.any_chip, mayBeEmpty: !isSlip, changed: keep }),
    ...Object.entries(more).map(question),
    () => bookWithDealer(desk, words.review(draft, day), () => tallySheet(view, tally), { do: name, [isSlip ? "chips" : "tray"]: counted(tally), ...answers() }),
  );
  forget();
  return words.says(priced(view, totalOf(tally)), draft);
}
