// The exception list, newest first.

import { api } from "/display/api.js";
import { h } from "/display/dom.js";
import { sentence } from "/display/words.js";
import { csvButton, dealerAndSeat, field, filters, grid, onePage, pager, problem, roundLink, tableFields, tag, timeFields } from "./parts.js";

const GRAVE = new Set(["void", "wrong_payout", "tray_differs", "drop_differs", "slip_twice", "table_closed", "journal_set_aside", "sealed_damaged", "loss_accepted", "fault"]);

export async function eventsPage(state, query) {
  const groups = await api("exceptions/kinds");
  return [
    filters(
      "events",
      "Show",
      tableFields(query, state),
      field(query, "day", "Gaming day", "yesterday"),
      timeFields(query),
      field(query, "round", "Round", "120-125"),
      dealerAndSeat(query),
      kindMenu(groups, query.get("kind")),
      csvButton("exceptions"),
    ),
    await api(`exceptions?${onePage(query)}`).then((found) => list(found, groups, query), problem),
  ];
}

/** An address may name several kinds, and the menu then offers just that. */
function kindMenu(groups, chosen) {
  const option = (value, label = sentence(value)) => h("option", { value, selected: value === chosen }, label);
  const isListed = !chosen || Object.entries(groups).flat(2).includes(chosen);
  const group = ([name, kinds]) => h("optgroup", { label: sentence(name) }, option(name, `${sentence(name)}: all`), kinds.map((kind) => option(kind)));
  return h("label", "Kind", h("select", { name: "kind" }, option("", ""), !isListed && option(chosen), Object.entries(groups).map(group)));
}

function list({ lines, older }, groups, query) {
  const tone = (kind) => (GRAVE.has(kind) ? "bad" : groups.incident.includes(kind) ? "warn" : "");
  const row = (line) => [line.when, [line.table, line.test && tag("Test")], line.round && roundLink(line), tag(sentence(line.kind), tone(line.kind)), line.by, h("span.typed", line.text)];
  return h(
    ".exceptions",
    lines.length ? grid(["Time", "Table", "Round", "Kind", "By", "What happened"], lines.map(row)) : h("p.quiet", "No exception matches"),
    pager("events", query, older),
  );
}
