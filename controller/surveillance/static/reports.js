import { api } from "/display/api.js";
import { h } from "/display/dom.js";
import { money, sentence } from "/display/words.js";
import { field, filters, grid, menu, problem, tableFields } from "./parts.js";
import { barPlot } from "./plots.js";

export async function reportsPage(state, query) {
  if (!query.size) query.set("since", state.floor ? "24 hours ago" : "7 days ago");
  const groupings = ["day", "shift", "dealer", ...(state.floor ? ["table"] : [])];
  return [
    filters(
      "reports",
      "Report",
      menu(query, "by", "By", groupings),
      tableFields(query, state),
      field(query, "day", "Gaming day", "yesterday"),
      field(query, "since", "From"),
      field(query, "until", "To"),
      field(query, "dealer", "Dealer", "id or name"),
      h("a.button", { href: `/api/report?${query}&format=csv` }, "CSV"),
    ),
    await api(`report?${query}`).then((groups) => (groups.length ? report(groups) : nothing(state, query)), problem),
  ];
}

const nothing = (state, query) =>
  h("p.quiet", "No rounds in that period", state.floor && !query.has("tests") && ". Test tables count only if you tick them");

function report(groups) {
  const series = (point) => groups.map((group) => ({ label: group.group, ...point(group) }));
  const sides = new Set(groups.flatMap((group) => group.wagers.filter((w) => w.side_bet).map((w) => w.label)));
  const hits = (label) => (group) => {
    const wager = group.wagers.find((each) => each.label === label);
    return { value: wager?.hits ?? 0, expected: wager?.expected_hits, spread: 2 * (wager?.hits_deviation ?? 0) };
  };
  const counts = (counted, name) => Object.entries(counted).map(([key, count]) => `${name(key)} ${count}`).join(", ");
  const known = (amount) => (amount == null ? "–" : money(amount));
  const apart = groups
    .flatMap((g) => [
      [h("b", g.group), "Assumed stakes", g.assumed_stakes, money(g.assumed_wagered), money(g.assumed_house_win)],
      [h("b", g.group), "Tokes", g.tokes, money(g.tokes_wagered), money(g.tokes_house_win)],
    ])
    .filter(([, , bets]) => bets > 0);
  const prizes = groups
    .flatMap((g) => [
      ...g.awards.map((award) => [h("b", g.group), award.label, award.hits, money(award.paid)]),
      [h("b", g.group), "Shares of a meter (also in their wager's row)", g.shares, money(g.shares_paid)],
    ])
    .filter(([, , hits]) => hits > 0);
  return [
    h(
      ".plots",
      barPlot("House win", "line: theoretical", series((g) => ({ value: Number(g.house_win), expected: g.theoretical_win && Number(g.theoretical_win) }))),
      barPlot("Rounds an hour", "", series((g) => ({ value: g.rounds_an_hour ?? 0 }))),
      [...sides].map((label) => barPlot(`${label} hits`, "cross: expected, ± 2 deviations", series(hits(label)))),
    ),
    grid(
      ["", ">Rounds", ">An hour", ">Voids", ">Wagered", ">House win", ">Theoretical", ">Unknown stakes", ">Amended", "Rulings, by supervisor", "Incidents"],
      groups.map((g) => [
        h("b", g.group), g.rounds, g.rounds_an_hour, g.voids, g.currency + money(g.wagered), money(g.house_win), known(g.theoretical_win),
        g.unknown_stakes, g.amendments ? `${g.amendments} (${money(g.adjustments)})` : 0, counts(g.rulings, (id) => `#${id}:`), counts(g.incidents, sentence),
      ]),
    ),
    apart.length > 0 && [h("h2", "In none of those totals"), grid(["", "", ">Bets", ">Wagered", ">House win"], apart)],
    h("h2", "By wager"),
    grid(
      ["", "Wager", ">Bets", ">Unknown stakes", ">Wagered", ">Paid", ">House win", ">Hits", ">Expected"],
      groups.flatMap((g) =>
        g.wagers.map((w, i) => [i ? "" : h("b", g.group), w.label, w.bets, w.unknown_stakes, money(w.wagered), money(w.paid), money(w.house_win), w.hits, w.expected_hits?.toFixed(1)]),
      ),
    ),
    prizes.length > 0 && [h("h2", "Awards and jackpots"), grid(["", "", ">Hits", ">Paid"], prizes)],
  ];
}
