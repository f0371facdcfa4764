// A public view, drawn. The live screen, recall and surveillance's console all use this, and each
// then has it `fit`.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { noteBox } from "./notes.js";
import { hand, seatColumn } from "./seat.js";
import { handName, RULINGS, sentence, TABLE } from "./words.js";

export function drawTable(view) {
  const showdown = view.step === "showdown";
  return h(
    ".table",
    { "data-step": view.step, is: { held: view.held } },
    view.held && holdBanner(view),
    !(view.held && showdown) && promptBar(view),
    h(".house", view.dealer.size > 0 && dealer(view), view.board.size > 0 && board(view), noteBox(view)),
    h(".seats", view.seats.map((seat) => seatColumn(view, seat))),
  );
}

function holdBanner({ holds }) {
  const [first] = holds;
  return h(
    ".hold",
    { role: "alert", "data-action": "supervisor", "data-means": "supervisor" },
    h(".hold-word", TABLE.hold, h("small", TABLE.whichHold(holds.length))),
    h(".hold-text.fit", h("b", first.text), h("span", first.rulings.map((name) => RULINGS[name]).join("  ·  "))),
  );
}

function promptBar(view) {
  return h(
    ".prompt-bar",
    h(".round", h("small", TABLE.round(view.round)), h("b", sentence(view.step))),
    h("h1.prompt.fit", view.prompt),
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
        ".dealer-call.fit",
        h("b.qualifies.line", { is: { no: !qualifies } }, qualifies ? TABLE.qualifies : TABLE.doesNotQualify),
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
