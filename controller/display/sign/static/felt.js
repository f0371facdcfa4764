// The parts of the sign. Every word comes with the feed, from view/posted_words.py.

import { face } from "/static/cards.js";
import { h, range } from "/static/dom.js";

const WRAPS_FROM = 17; // letters: one longer name would make every paytable's type small

export function drawFelt({ posted, words, progressives }) {
  const meters = posted.paytables.filter(({ wager }) => progressives.includes(wager));
  return [
    posted.test && h("p.test", words.test_table),
    h(
      "header",
      { "data-meters": meters.length },
      h(".name", h(".title.box", h("h1", posted.title)), posted.limits.length > 0 && h(".limits.box", posted.limits.map(limit))),
      meters.length > 0 && h(".meters", meters.map(meter)),
    ),
    h(".tables", posted.paytables.map((table) => placard(table, words))),
    h("footer", h(".dealer"), posted.max_payout && cap(posted.max_payout, words)),
  ].filter(Boolean);
}

export function dealerBand(felt, showdown) {
  const { heading, text } = showdown ?? felt.posted.dealer;
  const aside = (card) => showdown.best_five.length > 0 && !showdown.best_five.includes(card);
  const hand = (size, cards = []) =>
    size > 0 && h(".hand", range(size).map((n) => (cards[n - 1] ? face(cards[n - 1], { aside: aside(cards[n - 1]) }) : h("span.card"))));
  return [
    h(".hands", hand(felt.dealer_size, showdown?.dealer), hand(felt.board_size, showdown?.board)),
    h(".box", h("h2", heading), text && h("p", text)),
  ];
}

/** In "3 to 2" or "$5 to $100" the figures stand out, and the words step back. */
const figures = (text) => text.split(/((?<= )[a-z]+(?: [a-z]+)*(?= |$))/).map((part, i) => (i % 2 ? h("i", part) : part));

const limit = ({ heading, text }) => h("p", h("span", heading), h("b", figures(text)));

const meter = ({ wager, label }) => h(".meter", { "data-wager": wager }, h(".label.box", h("h2", label)), h(".window.box", h("b.amount")));

const cap = ({ amounts, applies_to }, words) =>
  h(".cap.box", h("h2", words.max_payout), h(".amounts", amounts.map((each) => h("b", figures(each)))), h("p", applies_to));

const row = ([line, pays]) =>
  h(".row", { "data-line": line }, h("span", { is: { long: line.length >= WRAPS_FROM } }, line), h("b", figures(pays)));

function placard({ wager, label, limits, closed, judged_on, lines, envy }, words) {
  return h(
    "section.placard",
    { "data-wager": wager, is: { closed } },
    h(".heading", h("h2", { is: { long: label.length > WRAPS_FROM } }, label), limits && h("b.stake", figures(limits))),
    h("p.terms", h("span", judged_on)),
    h(
      ".pays",
      h(".lines", lines.map(row)),
      envy.length > 0 && h(".envy", h("h3", h("span", words.envy), " ", words.envy_is), envy.map(row)),
    ),
  );
}
