// A floor's logs: one for each key that a table has had.

import { api } from "/display/api.js";
import { h } from "/display/dom.js";
import { field, filters, grid, problem, tag } from "./parts.js";

export async function logsPage(state, query) {
  return [filters("logs", "Show", field(query, "table", "Table")), await api(`logs?${query}`).then(list, problem)];
}

function list(logs) {
  if (!logs.length) return h("p.quiet", "No such table is enrolled");
  const row = (log) => [
    h("b", log.table),
    `Log ${log.log}`,
    log.last_round ? h("a", { href: `#search?${new URLSearchParams({ table: log.table, log: log.log })}` }, `${log.first_round} to ${log.last_round}`) : "None yet",
    h("span", { title: log.key }, `${log.key.slice(0, 16)}…`),
    [tag(log.retired ? "Retired" : "In use"), log.holes.length > 0 && tag("Incomplete", "warn"), log.follows === "differs" && tag("Differs", "bad")],
    [log.retired && `Retired: ${log.retired}`, ...log.notes].filter(Boolean).map((note) => h("", `${note}.`)),
  ];
  return grid(["Table", "Log", "Rounds", "Key", "", ""], logs.map(row));
}
