// Each opening of a table, with links to its printed sheets.

import { api } from "/display/api.js";
import { h } from "/display/dom.js";
import { difference, nothing, orAbout, percent, periodFields, periodNote, priced } from "./figures.js";
import { csvButton, filters, grid, problem, tag } from "./parts.js";

const HEADINGS = ["Table", "Gaming day", "Open", ">Opener", ">Fills", ">Credits", ">Drop", ">Closer", ">Win", ">Hold", ">By the hands", ">Difference"];

export async function daysPage(state, query) {
  return [
    filters("days", "Show", periodFields(query, state), csvButton("days")),
    periodNote(query),
    await api(`days?${query}`).then((days) => (days.length ? list(days.reverse()) : nothing("table was open", state, query)), problem),
  ];
}

function list(days) {
  const table = grid(HEADINGS, days.map(figures));
  [...table.querySelectorAll("tbody tr")].forEach((row, i) => row.after(papers(days[i])));
  return h(".days.wide", table);
}

const figures = (day) => [
  [h("b", day.table), day.test && tag("Test")],
  day.gaming_day,
  [day.when.join(" to "), !day.closed && tag("Still open")],
  ...["opener", "fills", "credits", "drop", "closer"].map((name) => priced(day[name], day)),
  h("b", priced(day.win, day)),
  percent(day.hold),
  orAbout(day.computed_win, day.estimated_win, day),
  difference(day),
];

function papers(day) {
  const link = (path, title) => h("a", { href: `/api/days/${day.log}/${day.day}/${path}`, target: "_blank" }, title);
  return h(
    "tr.papers",
    h(
      "td",
      { colspan: HEADINGS.length },
      day.notes.map((note) => h("p.note", note)),
      "Print:",
      link("sheet", "Day's sheet"),
      day.papers.map(({ entry, log, title }) => link(`entry/${entry}${log === day.log ? "" : `?log=${log}`}`, title)),
    ),
  );
}
