// The console's own log of its users, newest first.

import { api } from "/display/api.js";
import { h } from "/display/dom.js";
import { local } from "/display/notation.js";
import { sentence } from "/display/words.js";
import { field, filters, grid, onePage, pager, problem, tag, timeFields } from "./parts.js";

const TONES = { sign_in_failed: "bad", damaged: "bad", took_away: "warn" };

export async function accessPage(state, query) {
  return [
    filters("access", "Show", field(query, "user", "User", "id or name"), timeFields(query)),
    // What a user searched for is shown as it was typed.
    await api(`access?${onePage(query)}`, { asSent: true }).then((found) => list(found, query), problem),
  ];
}

function list({ entries, older }, query) {
  if (!entries.length) return h("p.quiet", "No entry matches");
  const who = ({ user, name }) => (user ? (name ? `${name} (${user})` : user) : "Unknown");
  const row = (each) => [local(each.when), who(each), each.address, tag(sentence(each.did), TONES[each.did]), h("span.typed", each.what)];
  return [grid(["Time", "User", "From", "Did", "What"], entries.map(row)), pager("access", query, older)];
}
