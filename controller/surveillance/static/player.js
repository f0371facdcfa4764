// One player: the verdict, the evidence round by round, and where to start with the video.

import { h } from "/display/dom.js";
import { figure } from "/display/notation.js";
import { onceJudged } from "./judging.js";
import { count, grid, roundLink } from "./parts.js";
import { ratingsGrid } from "./ratings.js";
import { dealerColour, times, trailPlot } from "./trail.js";

export const playerPage = (state, query, path) => onceJudged(`player/${path.split("/")[1]}`, query, (review) => draw(review, query));

function draw({ ratings, case: found, verdict }, query) {
  const { trail, weightiest, dealers } = found;
  const nameOf = (id) => dealers.find((dealer) => dealer.id === id)?.name || "No dealer";
  const closed = ({ log, round }) => trail.find((point) => point.log === log && point.round === round)?.when;
  const weighty = (each) => [closed(each), each.table, roundLink(each), each.seat, nameOf(each.dealer), `× ${figure(each.factor.toFixed(1))}`, each.text];
  const dealt = ({ id, name, rounds, log10 }) => [
    [h("span.swatch", { style: `background: ${dealerColour(dealers, id)}` }), id ? `${name} (${id})` : "No dealer"],
    count(rounds),
    `× ${times(log10)}`,
  ];
  return h(
    ".review",
    h(".round-head", h("h2", ratings[0].name), h("a.button", { href: `#players?${query}` }, "All players")),
    h(".finding", { is: { suspect: found.suspect } }, h("h2", verdict.headline), verdict.reasons.map((reason) => h("p", reason))),
    trail.length > 0 &&
      h(".case", trailPlot(found, nameOf), h("section", h("h2", "Who was dealing"), grid(["Dealer", ">Rounds", ">Evidence"], dealers.map(dealt)))),
    weightiest.length > 0 &&
      h("section", h("h2", "The decisions that weigh most"), grid(["Closed", "Table", "Round", ">Seat", "Dealer", ">Weight", "Decision"], weightiest.map(weighty))),
    h("section", h("h2", "Rating", h("small", "of the rounds searched for")), ratingsGrid(ratings, ({ name }) => name)),
  );
}
