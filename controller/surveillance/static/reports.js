// Totals by period, dealer or table, as plots and as tables.

import { api } from "/display/api.js";
import { h } from "/display/dom.js";
import { figure } from "/display/notation.js";
import { sentence } from "/display/words.js";
import { difference, nothing, orAbout, percent, periodFields, periodNote, priced } from "./figures.js";
import { count, csvButton, field, filters, grid, menu, problem, tag } from "./parts.js";
import { barPlot } from "./plots.js";

const POLL_MS = 1500;

export async function reportsPage(state, query) {
  const groupings = ["day", "shift", "month", "year", "dealer", "dealer-and-player", ...(state.floor ? ["table"] : [])];
  const form = filters(
    "reports",
    "Report",
    menu(query, "by", "By", groupings),
    periodFields(query, state),
    field(query, "dealer", "Dealer", "id or name"),
    field(query, "seat", "Seat"),
    csvButton("report"),
  );
  const load = () => api(`report?${query}`).then((groups) => (groups.length ? report(groups, reload) : nothing("rounds", state, query)), problem);
  const reload = async () => results.replaceChildren(h("", await load()));
  const results = h(".report", await load());
  return [form, periodNote(query), results];
}

/** Unusual rules take minutes to solve. The report is shown meanwhile, and again when they are done. */
function solving(reload) {
  const line = h("p.problem", { role: "status" }, "Working out the odds of these rules, for the theoretical win.");
  const bar = line.appendChild(h("progress", { value: 0 }));
  const look = async () => {
    if (!line.isConnected) return;
    const { progress } = await api("report/solving").catch(() => ({ progress: null }));
    if (progress == null) return reload();
    bar.value = progress;
    setTimeout(look, POLL_MS);
  };
  setTimeout(look, POLL_MS);
  return line;
}

const named = (g) => [h("b", g.group), g.partial && tag("Part only", "warn"), g.test && tag("Test")];

function section(title, headings, rows) {
  return rows.length > 0 && h("section.wide", h("h2", title), grid(headings, rows));
}

/** Rows under their group's name. */
const within = (groups, rowsOf) => groups.flatMap((g) => rowsOf(g).map((row, i) => [i ? "" : h("b", g.group), ...row]));

function report(groups, reload) {
  const dealt = groups.filter((g) => g.rounds);
  const currencies = new Set(dealt.map((g) => g.currency));
  return [
    groups.some((g) => g.solving) && solving(reload),
    h(".plots", [...currencies].map((currency) => plots(dealt.filter((g) => g.currency === currency)))),
    section(
      "The trays",
      ["", ">Openings", ">Buy-ins", ">Drop", ">Win", ">Hold", ">Difference from the hands"],
      groups
        .filter((g) => g.openings || g.buy_ins)
        .map((g) => [named(g), g.openings, priced(g.buy_ins, g), priced(g.drop, g), h("b", priced(g.win, g)), percent(g.hold), difference(g)]),
    ),
    section(
      "The hands",
      ["", ">Rounds", ">An hour", ">Voids", ">Wagered", ">Unknown stakes", ">House win", ">Theoretical", ">Chance allows, 95 times in 100"],
      groups.map((g) => [
        named(g), count(g.rounds), g.rounds_an_hour == null ? "–" : count(g.rounds_an_hour), count(g.voids), priced(g.wagered, g), count(g.unknown_stakes),
        h("b", orAbout(g.house_win, g.estimated_house_win, g)), orAbout(g.theoretical_win, g.estimated_theoretical_win, g), allowed(g),
      ]),
    ),
    h(".notes", section("Notes", ["", ""], within(groups, (g) => g.notes.map((note) => [note])))),
    section("Wrong payouts", ["", "Dealer", "Player", ">Count", ">Too much", ">Too little", ">Not put right"], within(groups, wrongPayouts)),
    section("Rulings and incidents", ["", "Amendments", "Rulings, by supervisor", "Incidents"], within(groups, exceptions)),
    section(
      "By wager",
      ["", "Wager", ">Bets", ">Unknown stakes", ">Wagered", ">Paid", ">House win", ">Hits", ">Expected"],
      within(groups, (g) =>
        g.wagers.map((w) => [
          w.label, count(w.bets), count(w.unknown_stakes), priced(w.wagered, g), priced(w.paid, g),
          orAbout(w.house_win, w.estimated_house_win, g), count(w.hits), w.expected_hits == null ? null : figure(w.expected_hits.toFixed(1)),
        ]),
      ),
    ),
    section("Awards and jackpots", ["", "", ">Hits", ">Paid"], within(groups, prizes)),
    section(
      "Tokes, which are in no house win above",
      ["", ">Bets", ">Wagered", ">House win"],
      groups.filter((g) => g.tokes).map((g) => [h("b", g.group), g.tokes, priced(g.tokes_wagered, g), priced(g.tokes_house_win, g)]),
    ),
  ];
}

function allowed(g) {
  if (g.range_low == null) return "–";
  const [won, low, high] = [g.estimated_house_win, g.range_low, g.range_high].map(Number);
  return [won < low && tag("Below", "warn"), won > high && tag("Above", "warn"), ` ${priced(g.range_low, g)} to ${priced(g.range_high, g)}`];
}

function wrongPayouts(g) {
  const figures = (w) => [w.wrong_payouts, priced(w.overpaid, g), priced(w.underpaid, g), w.left_wrong];
  return g.wrong_payouts_by_dealer.flatMap((all) => [
    [all.dealer, "All", ...figures(all)].map((cell) => h("b", cell)),
    ...g.wrong_payouts_by_dealer_and_player.filter((w) => w.dealer === all.dealer).map((w) => ["", sentence(w.player), ...figures(w)]),
  ]);
}

function exceptions(g) {
  const counts = (counted, name) => Object.entries(counted).map(([key, many]) => `${name(key)} ${many}`).join(", ");
  const [moved, amount] = [Number(g.adjustments), priced(g.adjustments.replace("-", ""), g)];
  const money = moved > 0 ? `, paying players ${amount} more` : moved < 0 ? `, collecting ${amount} from players` : "";
  const row = [g.amendments ? g.amendments + money : "", counts(g.rulings, (id) => `#${id}:`), counts(g.incidents, sentence)];
  return row.some(Boolean) ? [row] : [];
}

const prizes = (g) => [
  ...g.awards.map((award) => [award.label, award.hits, priced(award.paid, g)]),
  ...(g.shares ? [["Shares of a meter (also in their wager's row)", g.shares, priced(g.shares_paid, g)]] : []),
];

/** Of groups in one currency. */
function plots(groups) {
  const number = (amount) => (amount == null ? null : Number(amount));
  const series = (point) => groups.map((g) => ({ label: g.group, faint: g.partial, ...point(g) }));
  const won = (g) => ({
    value: number(g.estimated_house_win),
    expected: number(g.estimated_theoretical_win),
    range: g.range_low && [g.range_low, g.range_high].map(Number),
    faint: g.partial || g.house_win == null,
  });
  const sides = new Set(groups.flatMap((g) => g.wagers.filter((w) => w.side_bet).map((w) => w.label)));
  const hits = (label) => (g) => {
    const { hits, expected_hits: expected, hits_deviation: deviation } = g.wagers.find((w) => w.label === label) ?? {};
    return { value: hits, expected, range: deviation && [Math.max(expected - 2 * deviation, 0), expected + 2 * deviation] };
  };
  return [
    barPlot(`House win, ${groups[0].currency}`, "cross: theoretical, and chance's range; faint: part or estimate", series(won)),
    groups.some((g) => g.rounds_an_hour) && barPlot("Rounds an hour", "", series((g) => ({ value: g.rounds_an_hour }))),
    [...sides].map((label) => barPlot(`${label} hits`, "cross: expected, ± 2 deviations", series(hits(label)))),
  ];
}
