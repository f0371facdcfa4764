import { api } from "/display/api.js";
import { h } from "/display/dom.js";
import { sentence, signed } from "/display/words.js";
import { dealerAndSeat, field, filters, grid, menu, onePage, pager, problem, roundLink, tag, timeFields } from "./parts.js";

export async function searchPage(state, query) {
  const choices = await api("choices");
  return [
    filters(
      "search",
      "Search",
      state.floor && field(query, "table", "Table"),
      (state.shared_logs?.length > 0 || query.has("log")) && field(query, "log", "Log"),
      field(query, "at", "About", "21:40"),
      timeFields(query),
      field(query, "round", "Round", "120-125"),
      dealerAndSeat(query),
      menu(query, "hand", "Hand", ["", ...choices.hands]),
      field(query, "min_win", "Win from"),
      menu(query, "incident", "Incident", ["", "any", ...choices.incidents]),
    ),
    await api(`rounds?${onePage(query)}`).then((found) => [found.lacking.map((what) => h("p.problem", `The floor lacks ${what}: see Logs`)), results(found, query)], problem),
  ];
}

function results({ rounds, older }, query) {
  if (!rounds.length && !older) return h("p.quiet", "No round matches");
  const wanted = Number(query.get("seat"));
  const seat = ({ seat: number, hand, net, folded }) =>
    h("span.seat-note", { is: { wanted: number === wanted } }, h("b", number), ` ${folded ? "Fold" : hand ? sentence(hand) : ""} `, net && signed(net));
  const notes = (round) => [
    round.test && tag("Test"),
    round.outcome === "void" && tag("Void", "bad"),
    round.amendments.length > 0 && tag("Amended", "warn"),
    [...new Set(round.incidents.map(({ kind }) => kind))].map((kind) => tag(sentence(kind), "warn")),
  ];
  const rows = rounds.map((round) => [
    round.when,
    round.table,
    roundLink(round),
    round.dealt_by?.name ?? tag("No dealer", "bad"),
    round.seats.map(seat),
    notes(round),
  ]);
  return [
    grid(["Closed", "Table", "Round", "Dealer", "Seats, with each player's net", ""], rows),
    pager("search", query, older),
  ];
}
