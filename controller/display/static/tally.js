// The pad of chip values. A tally is {value: count}, with every value that the pad lists.

import { descending, isPositive, money, multiplied, sum } from "./amounts.js";
import { TALLY } from "./day-words.js";
import { h } from "./dom.js";
import { askNumber, button, numberPad } from "./pads.js";
import { ask, redraw, WentBack } from "./sheet.js";
import { warn } from "./toast.js";
import { priced } from "./words.js";

const MOST_VALUES = 16;
const MOST_DIGITS = 5;
const IN_ONE_COLUMN = 6;

export const emptyTally = (values) => Object.fromEntries(values.map((value) => [value, 0]));

export const totalOf = (tally) => sum(Object.entries(tally).map(([value, count]) => multiplied(value, count)));

/** Without the values of which there are none. */
export const counted = (tally) => Object.fromEntries(Object.entries(tally).filter(([, count]) => count > 0));

const valuesOf = (tally) => Object.keys(tally).sort(descending);

/** Key into `tally`, which is `changed` at every digit. What is keyed takes the place of a line's count. */
export async function askTally(view, title, tally, { anyChip, mayBeEmpty, changed }) {
  let [value] = valuesOf(tally);
  const count = (typed) => {
    const digits = typed.replace(/\D/g, "").slice(0, MOST_DIGITS);
    tally[value] = Number(digits);
    changed();
    return digits;
  };
  const oninput = ({ target }) => {
    target.value = count(target.value);
    redraw();
  };
  const pad = (answer) =>
    h(
      ".two-panes",
      { oninput },
      h(
        ".pane",
        lines(tally, (each, parts) => button(parts, () => answer({ value: each }), { "data-value": each, "data-means": `chip ${each}`, is: { chosen: each === value } })),
        h(
          ".tally-foot",
          anyChip && button(TALLY.another, () => answer({ another: true }), { disabled: valuesOf(tally).length >= MOST_VALUES }),
          total(view, tally),
          button(TALLY.done, () => answer({ done: true }), { is: { primary: true }, disabled: !mayBeEmpty && !isPositive(totalOf(tally)) }),
        ),
      ),
      numberPad((typed) => answer({ typed }), { optional: true, ok: TALLY.next, hint: TALLY.howMany(money(value)) }),
    );

  for (;;) {
    const touched = await ask(title, pad);
    if (touched.done) return;
    if (touched.typed) count(touched.typed);
    const values = valuesOf(tally);
    value = touched.another ? ((await askValue(view)) ?? value) : (touched.value ?? values[(values.indexOf(value) + 1) % values.length]);
    tally[value] ??= 0;
  }
}

/** Null if the supervisor goes back. */
async function askValue({ currency }) {
  const written = new RegExp(currency.places ? `^\\d+\\.\\d{${currency.places}}$` : "^\\d+$");
  try {
    for (;;) {
      const value = await askNumber(TALLY.whichValue, { currency });
      if (written.test(value) && isPositive(value)) return value;
      warn(TALLY.noSuchValue(value));
    }
  } catch (error) {
    if (error instanceof WentBack) return null;
    throw error;
  }
}

/** A tally as it is read back, for signing. */
export const tallySheet = (view, tally) => [lines(counted(tally), (value, parts) => h(".fit", { "data-value": value }, parts)), h(".tally-foot", total(view, tally))];

function lines(tally, line) {
  const values = valuesOf(tally);
  const parts = (value) => [h("b.chip.line", money(value)), h("span.line", TALLY.times(tally[value])), h("b.line", tally[value] ? money(multiplied(value, tally[value])) : "")];
  const rows = values.length > IN_ONE_COLUMN ? Math.ceil(values.length / 2) : IN_ONE_COLUMN;
  return h(`.tally.rows-${rows}`, values.map((value) => line(value, parts(value))));
}

const total = (view, tally) => h("p.tally-total.line", h("small", TALLY.total), h("b", priced(view, totalOf(tally))));
