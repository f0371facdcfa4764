// The first page: one table as its dealer sees it, or the whole pit, beside the incidents.

import { h } from "/display/dom.js";
import { local } from "/display/notation.js";
import { drawTable } from "/display/table.js";
import { sentence } from "/display/words.js";
import { attention } from "./attention.js";
import { grid, roundLink, tag } from "./parts.js";

export function livePage(state) {
  const left = state.floor ? pit(state) : h(".felt", screen(state));
  if (state.blind) return [attention(state)];
  return [attention(state), h(".split", left, h("section.side", h("h2", "Incidents"), incidents(state)))];
}

function screen({ view, has_live }) {
  if (view && !view.stopped) return drawTable(view);
  const why = view ? view.alerts.join(". ") : has_live ? "The table isn't answering" : "This is a recorded log: use Search";
  return h(".veil", h("p", why));
}

function pit({ tables, meters }) {
  const status = (table) =>
    table.silent ? tag("Silent", "bad") : table.held ? tag("HOLD", "bad") : tag(table.day === "closed" && table.step === "betting" ? "Closed" : sentence(table.step ?? "waiting"));
  const rows = tables.map((table) => [
    [h("a", { href: `#search?${new URLSearchParams({ table: table.name })}` }, table.name), table.test && tag("Test", "warn")],
    status(table),
    table.title,
    table.dealer,
    table.round,
    table.pace,
    table.note,
  ]);
  return h(
    "section.pit",
    h("h2", "The pit ", h("small", census(tables))),
    grid(["Table", "Now", "Game", "Dealer", ">Round", ">Last hour", ""], rows),
    meters.length > 0 && linkedMeters(meters),
  );
}

/** Each table is counted once. Until a table has been heard from, nobody knows if it is live. */
function census(tables) {
  const kindOf = (table) => (!table.ever_heard ? "never heard from" : table.test ? "test" : table.silent ? "silent" : "live");
  const count = (kind) => tables.filter((table) => kindOf(table) === kind).length;
  const others = ["silent", "never heard from", "test"].filter(count).map((kind) => `${count(kind)} ${kind}`);
  return [`${count("live")} live ${count("live") === 1 ? "table" : "tables"}`, ...others].join(", ");
}

function linkedMeters(meters) {
  const rows = meters.map((meter) => [[meter.name, meter.test && tag("Test", "warn")], local(meter.amount), meter.tables.join(", ") || "None yet"]);
  return h(".linked", h("h2", "Linked meters"), grid(["Meter", ">Stands at", "Tables that have joined"], rows));
}

function incidents(state) {
  if (!state.incidents.length) return h("p.quiet", "None yet");
  const where = ({ log, round, open }) =>
    round ? (open ? `Round ${round}, still open` : roundLink({ log, round })) : "Between rounds";
  return h(
    "ul.feed",
    state.incidents.map((each) =>
      h("li", { is: { open: each.open } }, h("small", each.when, " · ", state.floor && `${each.table} · `, where(each)), h("b", sentence(each.kind)), " ", each.text),
    ),
  );
}
