// A public view, drawn. The live screen, recall and surveillance's console all use this.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { hand, seatColumn } from "./seat.js";
import { handName, RULINGS, sentence, TABLE } from "./words.js";

export function drawTable(view) {
  const showdown = view.step === "showdown";
  return h(
    ".table",
    { "data-step": view.step, is: { held: view.held } },
    view.held && holdBanner(view),
    !(view.held && showdown) && promptBar(view),
    h(".house", view.dealer.size > 0 && dealer(view), view.board.size > 0 && board(view), notices(view)),
    h(".seats", view.seats.map((seat) => seatColumn(view, seat))),
  );
}

function holdBanner({ holds }) {
  const [first] = holds;
  return h(
    ".hold",
    { role: "alert", "data-action": "supervisor" },
    h(".hold-word", TABLE.hold, h("small", TABLE.whichHold(holds.length))),
    h(".hold-text", h("b", first.text), h("span", first.rulings.map((name) => RULINGS[name]).join("  ·  "))),
  );
}

function promptBar(view) {
  return h(
    ".prompt-bar",
    h(".round", h("small", TABLE.round(view.round)), h("b", sentence(view.step))),
    h("h1.prompt", { is: { long: view.prompt.length > 40 } }, view.prompt),
    view.next_card && h(".next-card", h("small", TABLE.nextCard), h("b", view.next_card.words)),
  );
}

function dealer(view) {
  const { cards, best_five, call, qualifies, size, dealt } = view.dealer;
  return h(
    ".dealer",
    h("span.caption", handName("dealer")),
    h(".cards", cards ? (view.board.size ? faces(cards, best_five) : faces(best_five ?? cards)) : hand(view, "dealer", size, dealt)),
    call &&
      h(
        ".dealer-call",
        h("b.qualifies", { is: { no: !qualifies } }, qualifies ? TABLE.qualifies : TABLE.doesNotQualify),
        h("span", call),
      ),
  );
}

function board(view) {
  const { cards, size, dealt } = view.board;
  return h(
    ".board",
    h("span.caption", handName("board")),
    h(".cards", cards ? faces(cards, view.dealer.best_five) : hand(view, "board", size, dealt)),
  );
}

const faces = (cards, best) => cards.map((card) => face(card, { own: best?.includes(card) }));

function notices(view) {
  const incidents = view.incidents.filter((each) => !each.held).map((each) => each.text);
  const all = [...(view.alerts ?? []), ...view.notices, ...incidents.reverse()];
  if (!all.length) return h(".game-title", view.title);
  return h(
    "button.notices",
    { "data-action": "notices" },
    h("b", "⚠", all.length > 1 && h("small", all.length)),
    h("span", all[0]),
  );
}
