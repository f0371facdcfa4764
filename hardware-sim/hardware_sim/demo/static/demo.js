import { api } from "/display/api.js";
import { back, face } from "/display/cards.js";
import { h, onAction, patch } from "/display/dom.js";
import { follow } from "/display/live.js";
import { inFeltOrder } from "/display/seat.js";
import { money, sentence } from "/display/words.js";

const CHIPS = ["1", "5", "25", "100", "0"];
const byId = (id) => document.getElementById(id);
let state = null;
let chip = "5";
let sent = Promise.resolve();

function draw() {
  if (!state?.games) return patch(byId("felt"), [h("p.hint", "The demo isn't running. Start it again with: tablectl demo")]);
  const frame = byId("display");
  if (frame.dataset.src !== state.display) frame.src = frame.dataset.src = state.display;
  patch(byId("top"), header());
  patch(byId("training"), training());
  patch(byId("felt"), [felt(), tray(), h("p.hint", { role: "status" }, state.hint)]);
}

const button = (action, data, label, is = {}) =>
  h("button", { "data-action": action, is, ...Object.fromEntries(Object.entries(data).map(([key, value]) => [`data-${key}`, value])) }, label);

function header() {
  const toggle = (key, options) =>
    h(".toggle", Object.entries(options).map(([value, label]) => button("layout", { [key]: value }, label, { on: state[key] === value })));
  return [
    h("h1", "tablectl"),
    toggle("game", state.games),
    toggle("sensors", { amounts: "Chip readers", presence: "Light sensors" }),
    button("auto", { on: !state.auto }, state.auto ? "Take over" : "Let it play", { auto: true }),
  ];
}

function training() {
  const isOut = (name) => state.unplugged.includes({ "Shoe cable": "shoe", "Sensor cable": "spots" }[name]);
  const login = ({ role, id, pin }) => h("span", `${sentence(role)}: id `, h("b", id), ", PIN ", h("b", pin));
  const { address, id, password } = state.console;
  const link = h("a", { href: address, target: "_blank" }, "Surveillance console");
  return [
    h("p.logins", state.staff.map(login), h("span", link, ": user ", h("b", id), ", password ", h("b", password))),
    h("h2", "Mishaps ", h("small", "make one happen, then mend it on the display")),
    h(".mishaps", state.mishaps.map((name) => button("mishap", { name }, name, { on: isOut(name) }))),
  ];
}

function cards(hand, mayDiscard = false) {
  const drawn = (card) => (mayDiscard ? button("discard", { card }, face(card)) : card ? face(card) : back());
  return h(".cards", { title: mayDiscard && "Click a card to pass it over the reader as the discard" }, (state.hands[hand] ?? []).map(drawn));
}

function felt() {
  const seats = state.seats.map((seatState, i) => {
    const spots = inFeltOrder(state.wagers).map(({ name, short, label }) => {
      const spot = `${i + 1}.${name}`;
      const amount = state.chips[spot];
      const circle = button("chips", { spot }, amount ? [h("b", money(amount)), short] : short, { circle: true, stacked: amount });
      circle.setAttribute("aria-label", `Seat ${i + 1} ${label}`);
      return circle;
    });
    return h(".place", h("span.seat-number", i + 1), cards(i + 1, seatState === "exchanging"), spots);
  });
  const area = (name) => h(`.area.${name}-area`, cards(name), h("span", sentence(name)));
  return h(".cloth", h(".places", seats), h(".middle", state.hands.aside && area("aside"), state.hands.board.length > 0 && area("board"), area("dealer")));
}

function tray() {
  const pick = (value) => button("pick", { value }, value === "0" ? "Take" : value, { chip: true, [`chip-${value}`]: true, on: value === chip });
  return h(
    ".tray",
    CHIPS.map(pick),
    button("clear", {}, "Sweep"),
    h("span.lamp", { is: { on: state.lamp }, title: "Alarm lamp" }),
    button("draw", {}, "Draw a card"),
    button("deal", {}, state.counting ? "Count them all" : "Deal the step"),
    button("next", {}, "NEXT", { key: true }),
  );
}

// Clicks go one after another, so that quick ones keep their order.
const send = (body) => (sent = sent.then(() => api("click", { body })).catch(() => {}));
const pass = ({ action, ...data }) => send({ do: action, ...data });

onAction(document.body, {
  ...Object.fromEntries(["auto", "layout", "mishap", "discard", "clear", "draw", "deal", "next"].map((name) => [name, pass])),
  chips: ({ spot }) => send({ do: "chips", spot, amount: chip }),
  pick({ value }) {
    chip = value;
    draw();
  },
});
follow("/api/events", (message) => {
  state = message;
  draw();
});
