// The parts of the sign. Every word comes with the feed, from view/posted_words.py.

import { face } from "/static/cards.js";
import { h, range } from "/static/dom.js";
import { local } from "/static/notation.js";

// In letters. A long line may wrap, and a long label makes the labels smaller, so the lines stay large.
const [LONG_LINE, LONG_LABEL] = [17, 14];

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
  const both = felt.dealer_size > 0 && felt.board_size > 0;
  const card = (dealt) => (dealt ? face(dealt, { aside: aside(dealt) }) : h("span.card"));
  const hand = (whose, size) =>
    size > 0 && h(".hand", range(size).map((n) => card(showdown?.[whose][n - 1])), both && h("small", felt.words[whose]));
  return [
    h(".hands", hand("dealer", felt.dealer_size), hand("board", felt.board_size)),
    h(".box", h("h2", unbroken(heading)), text && h("p", text)),
  ];
}

/** In "3 to 2" or "$5 to $100" the figures stand out, and the words step back. */
const figures = (text) => text.split(/((?<= )[a-z]+(?: [a-z]+)*(?= |$))/).map((part, i) => (i % 2 ? h("i", part) : part));

const limit = ({ heading, text }) => h("p", h("span", heading), h("b", figures(text)));

const meter = ({ wager, label, closed }) =>
  h(".meter", { "data-wager": wager, is: { closed } }, h(".label.box", h("h2", label), h("h2.cheer")), h(".window.box", h("b.amount")));

const cap = ({ amounts, applies_to }, words) =>
  h(".cap.box", h("h2", words.max_payout), h(".amounts", amounts.map((each) => h("b", figures(each)))), h("p", applies_to));

/** "K-10" or "ace-king" isn't broken at its hyphen. */
const unbroken = (line) => line.split(/(\S+-\S+)/).map((part, i) => (i % 2 ? h("span.whole", part) : part));

const row = ([line, pays]) =>
  h(".row", { "data-line": line }, h("span", { is: { long: line.length >= LONG_LINE } }, unbroken(line)), h("b", figures(pays)));

function placard({ wager, label, limits, closed, judged_on, lines, envy }, words) {
  return h(
    "section.placard",
    { "data-wager": wager, is: { closed } },
    h(".heading", h("h2", { is: { long: label.length >= LONG_LABEL } }, label), limits && h("b.stake", figures(limits))),
    h("p.terms", h("span", judged_on)),
    h(
      ".pays",
      h(".lines", { "data-paid": wager }, lines.map(row)),
      envy.length > 0 && h(".envy", { "data-paid": `${wager}_envy` }, h("h3", h("span", words.envy), " ", words.envy_is), envy.map(([line, amount]) => row([line, local(amount)]))),
    ),
  );
}
