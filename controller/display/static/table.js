// A public view, drawn. The live screen, recall and surveillance's console all use this.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { hand, seatColumn } from "./seat.js";
import { RULINGS, sentence } from "./words.js";

export function drawTable(view) {
  const showdown = view.step === "showdown";
  return h(
    ".table",
    { "data-step": view.step, is: { held: view.held } },
    view.held && holdBanner(view),
    !(view.held && showdown) && promptBar(view),
    h(".house", dealer(view), view.board.size > 0 && board(view), notices(view)),
    h(".seats", view.seats.map((seat) => seatColumn(view, seat))),
  );
}

function holdBanner({ holds }) {
  const [first] = holds;
  return h(
    ".hold",
    { role: "alert", "data-action": "supervisor" },
    h(".hold-word", "HOLD", h("small", holds.length > 1 ? `1 of ${holds.length}` : "Call supervisor")),
    h(".hold-text", h("b", first.text), h("span", first.rulings.map((name) => RULINGS[name]).join("  ·  "))),
  );
}

function promptBar(view) {
  return h(
    ".prompt-bar",
    h(".round", h("small", `Round ${view.round}`), h("b", sentence(view.step))),
    h("h1.prompt", { is: { long: view.prompt.length > 40 } }, view.prompt),
    view.next_card && h(".next-card", h("small", "Next card"), h("b", view.next_card.words)),
  );
}

function dealer(view) {
  const { cards, best_five, call, qualifies, size, dealt } = view.dealer;
  return h(
    ".dealer",
    h("span.caption", "Dealer"),
    h(".cards", cards ? (view.board.size ? faces(cards, best_five) : faces(best_five ?? cards)) : hand(view, "dealer", size, dealt)),
    call &&
      h(
        ".dealer-call",
        h("b.qualifies", { is: { no: !qualifies } }, qualifies ? "✓ Qualifies" : "✕ Does not qualify"),
        h("span", call),
      ),
  );
}

function board(view) {
  const { cards, size, dealt } = view.board;
  return h(
    ".board",
    h("span.caption", "Board"),
    h(".cards", cards ? faces(cards, view.dealer.best_five) : hand(view, "board", size, dealt)),
  );
}

const faces = (cards, best) => cards.map((card) => face(card, { own: best?.includes(card) }));

function notices(view) {
  const held = new Set(view.holds.map((hold) => hold.text));
  const incidents = view.incidents.map((each) => each.text).filter((text) => !held.has(text));
  const all = [...(view.alerts ?? []), ...view.notices, ...incidents.reverse()];
  if (!all.length) return h(".game-title", view.title);
  return h(
    "button.notices",
    { "data-action": "notices" },
    h("b", "⚠", all.length > 1 && h("small", all.length)),
    h("span", all[0]),
  );
}
