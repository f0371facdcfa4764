// Players' lines. An estimate is always marked as one.

import { h } from "/display/dom.js";
import { withSymbol } from "/display/notation.js";
import { money, signed } from "/display/words.js";
import { count, grid, tag, toTheMinute } from "./parts.js";

const HEADINGS = ["Player", "Tables", ">Seat", "From", ">Rounds", ">Time", ">Buy-ins", ">Average bet", ">Net", ">Theoretical", ">Best play", "Hidden cards"];

const about = (text) => h("span.estimate", `≈ ${text}`);

export function ratingsGrid(ratings, named) {
  const rows = ratings.map((rating) => row(rating, named));
  const anyEstimate = rows.flat().some((cell) => cell?.className === "estimate");
  return h(".ratings.wide", grid(HEADINGS, rows), anyEstimate && h("p.quiet", "≈ marks an estimate. Money that is so marked takes assumed stakes for unknown ones."));
}

function row(rating, named) {
  const priced = (text) => withSymbol(rating.currency, text);
  const amount = (name, form = money) => {
    const [exact, estimate] = [rating[name], rating[`estimated_${name}`]];
    return exact ? priced(form(exact)) : estimate ? about(priced(form(estimate))) : rating.rounds > 0 && h("span.soft", "unknown");
  };
  const [minutes, best] = [Math.round(rating.seconds / 60), `${Math.round(100 * rating.best_play)}%`];
  return [
    named(rating),
    rating.tables.join(", "),
    rating.seat,
    toTheMinute(rating.when),
    count(rating.rounds),
    `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`,
    amount("buy_ins"),
    amount("average_bet"),
    amount("net", signed),
    amount("theoretical"),
    rating.best_play !== null && (rating.best_play_is_estimate ? about(best) : best),
    judged(rating),
  ];
}

function judged({ suspect, rounds_judged: rounds, judged_since: since }) {
  if (suspect === null) return h("span.soft", "Not judged");
  const period = h("span.soft", `${count(rounds)} round${rounds === 1 ? "" : "s"} since ${since}`);
  return suspect ? [tag("Review the video", "bad"), " ", period] : [h("span.soft", "Nothing found in "), period];
}
