// The players' ratings, with suspects first.

import { h } from "/display/dom.js";
import { onceJudged } from "./judging.js";
import { checkbox, csvButton, dealerAndSeat, field, filters, tableFields, tag, timeFields } from "./parts.js";
import { ratingsGrid } from "./ratings.js";

const AT_FIRST = 200;

export async function playersPage(state, query) {
  if (!location.hash.includes("?")) query.set("day", "today");
  return [
    filters(
      "players",
      "Show",
      tableFields(query, state),
      field(query, "day", "Gaming day", "any"),
      timeFields(query),
      dealerAndSeat(query),
      field(query, "card", "Card"),
      checkbox(query, "suspects", "Suspects only"),
      csvButton("players"),
    ),
    await onceJudged("players", query, (ratings) => list(ratings, query)),
  ];
}

function list(ratings, query) {
  if (!ratings.length) return h("p.quiet", query.has("suspects") ? "No suspect matches" : "No player matches");
  const sorted = ratings.toReversed().sort((a, b) => Boolean(b.suspect) - Boolean(a.suspect));
  const linked = ({ id, name, test }) => [h("a", { href: `#player/${encodeURIComponent(id)}?${query}` }, name), test && tag("Test")];
  const place = h(".players");
  const show = (count) =>
    place.replaceChildren(
      h("p.quiet", "Money is for the rounds searched for. Best play and the evidence are for all of a card's play, or a whole stay."),
      ratingsGrid(sorted.slice(0, count), linked),
      count < sorted.length ? h("p", h("button.button", { onclick: () => show(2 * count) }, `Show more: these are ${count} of ${sorted.length}`)) : "",
    );
  show(AT_FIRST);
  return place;
}
