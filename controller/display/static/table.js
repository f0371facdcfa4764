// A public view, drawn. The live screen, recall and surveillance's console all use this, and each
// then has it `fit`.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { tagsOf, unsized } from "./felt.js";
import { clearsItself, isWrongPayout, needingRulings, remedies } from "./holds.js";
import { noteBox } from "./notes.js";
import { hand, isCrowded, seatColumn } from "./seat.js";
import { handName, priced, RULINGS, sentence, TABLE } from "./words.js";

/** With `keys`, it has what only the dealer can use. */
export function drawTable(view, { keys = false } = {}) {
  const showdown = view.step === "showdown";
  return h(
    ".table",
    { "data-step": view.step, is: { held: view.held, crowded: isCrowded(view) } },
    view.held && holdBanner(view),
    !(view.held && showdown) && promptBar(view),
    house(view, keys),
    h(".seats", { is: { packs: isCrowded(view) } }, view.seats.map((seat) => seatColumn(view, seat))),
  );
}

function holdBanner({ holds, void_only }) {
  const [first = holds[0]] = needingRulings(holds);
  const [waits, mendable] = void_only ? [false, false] : [clearsItself(first), isWrongPayout(first)];
  const advice = waits ? TABLE.clearsItself : mendable ? TABLE.putRight(first.seat) : (void_only ? ["void"] : remedies(first)).map((name) => RULINGS[name]).join("  ·  ");
  return h(
    ".hold",
    { role: "alert", "data-action": !waits && "supervisor", "data-means": "supervisor", is: { waits } },
    h(".hold-word", TABLE.hold, h("small", waits ? TABLE.wait : TABLE.whichHold(holds.length, mendable))),
    h(".hold-text.fit", h("b", first.text), h("span", advice)),
  );
}

/** Beside the dealer's call there is room for a notice or for the meters, but not for both. */
function house(view, keys) {
  const note = noteBox(view);
  const showsMeters = view.meters?.length > 0 && !(note && view.dealer.call);
  return h(
    ".house",
    (view.step === "betting" && betweenRounds(view, keys)) || [view.dealer.size > 0 && dealer(view), view.board.size > 0 && board(view)],
    keys && unsized(view) > 0 && h("button.key-streets.fit", { "data-action": "streets" }, TABLE.keyStreets),
    note ?? (!showsMeters && h(".game-title.fit", view.title)),
    showsMeters && meters(view),
  );
}

/** In the room that the house's cards will take. */
function betweenRounds(view, keys) {
  if (view.day === "closed") return h("b.closed-sign.line", TABLE.closed);
  return keys && ["buyIn", "seatPlayer"].map((action) => h("button.for-players.fit", { "data-action": action }, TABLE[action]));
}

function meters(view) {
  const tags = tagsOf(view);
  const meter = ({ wager, amount }) => [h("span", tags[wager]), h("b", { "data-meter": wager, is: { down: !amount } }, amount ? priced(view, amount) : TABLE.noLink)];
  return h(".meters.fit", { is: { several: view.meters.length > 1 } }, view.meters.map(meter));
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
