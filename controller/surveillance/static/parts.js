// What the console's pages are built from.

import { h } from "/display/dom.js";
import { figure } from "/display/notation.js";
import { sentence } from "/display/words.js";

/** A heading that starts with ">" sets its column to the right. */
export function grid(headings, rows) {
  const is = (i) => ({ is: { right: headings[i].startsWith(">") } });
  return h(
    "table.grid",
    h("thead", h("tr", headings.map((heading, i) => h("th", is(i), heading.replace(">", ""))))),
    h("tbody", rows.map((row) => h("tr", row.map((cell, i) => h("td", is(i), cell))))),
  );
}

/** The logs of tables that have had several, where a round's number isn't enough. */
export const shared = { logs: [] };

export const roundLink = ({ log, round_log: own = log, round }) =>
  h("a", { href: `#round/${own}/${round}` }, `Round ${round}`, shared.logs.includes(own) && `, log ${own}`);

/** `digits` are options of Intl.NumberFormat. The marks between them are the table's. */
export const count = (number, digits) => number.toLocaleString("en", digits).replace(/\d[\d,.]*/, figure);

export const toTheMinute = (when) => when.replace(/:\d\d$/, "");

export const tag = (text, kind = "") => h(`span.tag.${kind}`, text);

export const field = (query, name, label, placeholder = "") =>
  h("label", label, h("input", { name, placeholder, value: query.get(name) }));

export const checkbox = (query, name, label) =>
  h("label.check", h("input", { type: "checkbox", name, value: "true", checked: query.has(name) }), label);

export const menu = (query, name, label, options) =>
  h("label", label, h("select", { name }, options.map((value) => h("option", { value, selected: query.get(name) === value }, value && sentence(value.replaceAll("-", " "))))));

export const timeFields = (query) => [field(query, "since", "From", "yesterday 9pm"), field(query, "until", "To")];

export const dealerAndSeat = (query) => [field(query, "dealer", "Dealer", "id or name"), menu(query, "seat", "Seat", ["", ..."1234567"])];

export const tableFields = (query, state) =>
  state.floor && [field(query, "table", "Table"), checkbox(query, "tests", "Test tables")];

const typedIn = (form) => [...new FormData(form)].filter(([, value]) => value.trim());

/** A form whose answers go into the address, so that every search can be bookmarked. */
export function filters(page, action, ...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    const hash = `#${page}?${new URLSearchParams(typedIn(event.target))}`;
    if (location.hash === hash) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = hash;
  };
  return h("form.filters", { onsubmit }, fields, h("button.primary", action));
}

/** Downloads what the form says now, whether or not that has been shown. */
export function csvButton(route) {
  const onclick = ({ target }) => {
    location.href = `/api/${route}?${new URLSearchParams([...typedIn(target.form), ["format", "csv"]])}`;
  };
  return h("button", { type: "button", onclick }, "CSV");
}

/** The address keeps a `before` for each page that was turned, and the console wants the last. */
export const onePage = (query) => new URLSearchParams(Object.fromEntries(query));

/** `older` is the next page's `before`, if there is one. */
export function pager(page, query, older) {
  const turned = query.getAll("before");
  const link = (label, befores) => {
    const asked = [...[...query].filter(([name]) => name !== "before"), ...befores.map((each) => ["before", each])];
    return h("a.button", { href: `#${page}?${new URLSearchParams(asked)}`, onclick: () => scrollTo(0, 0) }, label);
  };
  if (!older && !turned.length) return null;
  return h("p.pager", turned.length > 0 && link("Newer", turned.slice(0, -1)), h("span", `Page ${turned.length + 1}`), older && link("Older", [...turned, older]));
}

export const problem = ({ status, message }) =>
  h("p.problem", status === 0 ? "No connection to the console. Try again when it is back." : message);

/** A signal that aborts when the address changes, so that a page's listeners end with it. */
export function whileOpen() {
  const page = new AbortController();
  // Capturing runs it before the next page is opened.
  addEventListener("hashchange", () => page.abort(), { once: true, capture: true });
  return page.signal;
}
