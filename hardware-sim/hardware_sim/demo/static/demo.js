import { api } from "/display/api.js";
import { back, face, slot } from "/display/cards.js";
import { h, onAction, patch, range } from "/display/dom.js";
import { fit } from "/display/fit.js";
import { follow } from "/display/live.js";
import { money, sentence } from "/display/words.js";

const CHIPS = ["1", "5", "25", "100", "0"];
const byId = (id) => document.getElementById(id);
let state = null;
let chip = "5";
let failure = null; // why the last click came to nothing
let sent = Promise.resolve();

function draw() {
  if (!state?.games) return patch(byId("felt"), [h("p.hint", "The demo isn't running. Start it again with: tablectl demo")]);
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.dataset.src !== state[frame.id]) frame.src = frame.dataset.src = state[frame.id];
  }
  byId("sign-link").href = state.sign;
  patch(byId("top"), header());
  patch(byId("training"), training());
  patch(byId("tray"), tray());
  patch(byId("felt"), [felt(state.felt)]);
  fit(byId("felt"));
}

const button = (action, data, label, is = {}) =>
  h("button", { "data-action": action, is, ...Object.fromEntries(Object.entries(data).map(([key, value]) => [`data-${key}`, value])) }, label);

function header() {
  const toggle = (key, options) =>
    h(".toggle", Object.entries(options).map(([value, label]) => button("layout", { [key]: value }, label, { on: state[key] === value })));
  return [
    h("h1", "tablectl"),
    toggle("game", state.games),
    toggle("sensors", { amounts: "Amount sensors", presence: "Light sensors" }),
    button("fresh", {}, "Fresh round"),
    state.auto ? button("take_over", {}, "Take over", { auto: true }) : button("play", {}, "Let it play", { auto: true }),
  ];
}

const checksPayouts = () => state.wrong_payouts.length > 0;

function training() {
  const isOut = (name) => state.unplugged.includes({ "Shoe cable": "shoe", "Sensor cable": "spots" }[name]);
  const login = ({ role, id, pin }) => h("span", `${sentence(role)}: id `, h("b", id), ", PIN ", h("b", pin));
  const { address, id, password } = state.console;
  const link = h("a", { href: address, target: "_blank" }, "Surveillance console");
  return [
    h(".prize", state.jackpot && button("jackpot", {}, "Hit the jackpot"), button("day", {}, "Table's day")),
    h("h2", "Mishaps ", h("small", "make one, then mend it")),
    h(".mishaps", [...state.mishaps, ...state.wrong_payouts].map((name) => button("mishap", { name }, name, { on: isOut(name) })), checksPayouts() && button("pay", {}, "Put it right", { mend: true })),
    h("p.logins", state.staff.map(login), h("span", link, ": user ", h("b", id), ", password ", h("b", password))),
    h(".hints", hints()),
  ];
}

/** A card, over its number in the order drawn. */
function lying({ card, number, why, unread, discarded, offered }) {
  const title = [unread && "The controller didn't read it", discarded && "Discarded", offered && "Click to pass it over the reader as the discard"];
  const shown = offered ? button("discard", { card }, face(card)) : card ? face(card) : back();
  const attributes = { is: { unseen: unread, discarded }, title: title.filter(Boolean).join(". ") || null };
  return h(".lying", attributes, shown, h("small.nth", number), why && h("small.why", why));
}

function felt({ seats, wagers, chips, collected, hands, aside, due }) {
  const cards = (hand) => h(".cards", (hands[hand] ?? []).map(lying), due === String(hand) && h(".lying", slot(true)));
  const circle = (seat, { name, short, label }) => {
    const spot = `${seat}.${name}`;
    const amount = chips[spot];
    const stack = amount && h("b.line", amount === "cards" ? "Cards" : money(amount));
    const is = { circle: true, stacked: amount, resting: amount === "cards", collected: collected.includes(spot) };
    const drawn = button("chips", { spot }, [stack, h("span.line", short)], is);
    if (is.collected) drawn.title = "In action: the dealer has collected its stake";
    drawn.setAttribute("aria-label", `Seat ${seat} ${label}`);
    return drawn;
  };
  const place = (seat) => h(".place", h("span.seat-number", seat), cards(seat), h(".circles", wagers.map((wager) => circle(seat, wager))));
  const area = (name, held = cards(name)) => h(`.area.${name}-area`, held, h("span", sentence(name)));
  return h(
    ".cloth",
    h(".places", range(seats).map(place)),
    h(".middle", aside.length > 0 && area("aside", h(".cards", aside.map(lying))), ["board", "dealer"].map((name) => name in hands && area(name))),
  );
}

const hints = () => [...(failure ? [h("p.hint.failure", { role: "alert" }, failure)] : []), h("p.hint", { role: "status" }, state.hint)];

function tray() {
  const pick = (value) => button("pick", { value }, value === "0" ? "Take" : value, { chip: true, [`chip-${value}`]: true, on: value === chip });
  return [
    ...CHIPS.map(pick),
    button("clear", {}, "Sweep"),
    h("span.lamp", { is: { on: state.lamp }, title: "Alarm lamp" }),
    button("draw", {}, "Draw a card"),
    button("deal", {}, state.counting ? "Count them all" : "Deal the step"),
    checksPayouts() && button("pay", {}, "Pay"),
    button("next", {}, "NEXT", { key: true }),
  ].filter(Boolean);
}

// Clicks go one after another, so that quick ones keep their order.
function send(body) {
  sent = sent.then(async () => {
    failure = await api("click", { body }).then(() => null, (error) => error.message);
    draw();
  });
}
const pass = ({ action, ...data }) => send({ do: action, ...data });

onAction(document.body, {
  ...Object.fromEntries(["play", "take_over", "fresh", "layout", "mishap", "jackpot", "day", "discard", "clear", "draw", "deal", "pay", "next"].map((name) => [name, pass])),
  chips: ({ spot }) => send({ do: "chips", spot, amount: chip }),
  pick({ value }) {
    chip = value;
    draw();
  },
});
addEventListener("resize", draw);
follow("/api/events", (message) => {
  state = message;
  draw();
});
