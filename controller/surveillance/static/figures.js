// What the pages of days and reports share.

import { h } from "/display/dom.js";
import { figure, withSymbol } from "/display/notation.js";
import { field, tableFields } from "./parts.js";

/** With its cents, so that a column lines up. */
export function priced(amount, { currency }) {
  return amount == null ? "–" : withSymbol(currency, figure(amount).replace("-", "−"));
}

/** The amount, or else its estimate, marked as one. */
export const orAbout = (amount, estimate, row) =>
  amount == null && estimate != null ? h("i", `about ${priced(estimate, row)}`) : priced(amount, row);

export const percent = (part) => (part == null ? "–" : `${figure((100 * part).toFixed(1))}%`.replace("-", "−"));

export function difference(row) {
  const over = Number(row.difference);
  return over ? h("span.differs", `${priced(row.difference.replace("-", ""), row)} ${over > 0 ? "over" : "short"}`) : priced(row.difference, row);
}

/** With no period typed, the server takes the last few whole gaming days. So no default can cut a typed one. */
export function periodFields(query, state) {
  query.set("recent", state.floor ? 2 : 7);
  return [
    tableFields(query, state),
    field(query, "day", "Gaming day"),
    field(query, "since", "From"),
    field(query, "until", "To"),
    h("input", { type: "hidden", name: "recent", value: query.get("recent") }),
  ];
}

export function periodNote(query) {
  if (["day", "since", "until"].some((name) => query.has(name))) return null;
  const period = { month: "the latest months", year: "the latest year" }[query.get("by")] ?? `the last ${query.get("recent")} gaming days`;
  return h("p.quiet", `This is ${period}. For another period, type a day or a time, such as yesterday or 2026-03-01.`);
}

export const nothing = (what, state, query) =>
  h("p.quiet", `No ${what} in that period`, state.floor && !query.has("tests") && ". Test tables count only if you tick them");
