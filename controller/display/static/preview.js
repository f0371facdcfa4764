// The last sheet of every ruling: what it would change, the reason for it, and Confirm.

import { Refused } from "./api.js";
import { face } from "./cards.js";
import { h, range } from "./dom.js";
import { askNumber, button, buttons, editing, field, form, keyboard } from "./pads.js";
import { reckoning } from "./result.js";
import { ask, insist, live, redraw } from "./sheet.js";
import { hush, warn } from "./toast.js";
import { PADS, PREVIEW, REASONS, SUPERVISOR } from "./words.js";

const FEW_CARDS = 5;
const FEW_CHANGES = 5;
const CARD = /(?<!\S)([2-9TJQKA][shdc]|\?\?)(?![^\s,])/;

/** Make the ruling, once it is confirmed. Gives its words. */
export async function confirmRuling(call, view, name, ruling) {
  let [reason, typing] = ["", false];

  /** One touch. Says whether the ruling has been made. */
  async function step() {
    const sheet = { name, ruling, reason, typing, preview: await look(call, ruling) };
    let asked = 0;
    const onView = async () => {
      const mine = ++asked;
      const preview = await look(call, sheet.ruling).catch(() => null); // the task has ended
      if (mine !== asked || !preview || JSON.stringify(preview) === JSON.stringify(sheet.preview)) return;
      Object.assign(sheet, { preview, typing: false });
      warn(PREVIEW.changed);
      redraw();
    };
    const touched = await ask(words(view, name, ruling), (answer) => draw(sheet, answer), { onView }).finally(() => asked++);
    ({ reason, typing = false } = touched);
    if (touched.more) ruling = { ...ruling, cards: Number(await askNumber(PREVIEW.howMany)) };
    if (touched.change) ruling = { ...ruling, ...touched.change };
    if (touched.confirm) await call("command", { ...ruling, reason, seen: sheet.preview.seen });
    return touched.confirm;
  }

  while (!(await insist(step)));
  return words(view, name, ruling);
}

const look = (call, ruling) =>
  call("preview", ruling).catch((error) => {
    if (error instanceof Refused) return { refusal: error.message };
    throw error;
  });

function words(view, name, ruling) {
  const card = ruling.do === "set_discard" ? view.seats[ruling.seat - 1].as_dealt[ruling.index - 1] : ruling.card;
  return [SUPERVISOR[name].says(ruling, view), ...(card ? [face(card, { inline: true })] : [])];
}

function draw({ name, ruling, reason, typing, preview }, answer) {
  const leave = (touched) => answer({ ...touched, reason: document.querySelector(".reason input").value });
  const submit = (typed) => {
    if (typing) leave({});
    else if (!typed) warn(PREVIEW.needsReason);
    else if (!preview.refusal) answer({ confirm: true, reason: typed });
  };
  const use = (preset) => {
    hush(); // it may be asking for a reason
    return preset;
  };
  return form(
    "reason",
    submit,
    h(".above", typing ? keyboard() : [choices(ruling, preview, leave), outcome(preview, ruling)]),
    h(".presets", reasons(name, live.view).map((preset) => button(preset, editing(() => use(preset))))),
    h(
      ".entry",
      field({ value: reason, maxlength: 200, placeholder: PADS.reasonHint, "aria-label": PADS.reason }),
      button(PADS.keyboard, () => leave({ typing: !typing }), { is: { chosen: typing } }),
      // What Confirm means is the preview above it.
      h("button.primary", { disabled: !typing && Boolean(preview.refusal), "data-means": `${typing} ${JSON.stringify(preview)}` }, typing ? PADS.ok : PADS.confirm),
    ),
  );
}

/** A resume's depend on what it lifts, if that is all of one kind. */
function reasons(name, { holds = [] }) {
  const [kind, ...others] = new Set(holds.map((hold) => hold.kind));
  return (name === "resume" && !others.length && REASONS.resuming[kind]) || REASONS[name];
}

/** What is easier to choose with its outcome in sight. */
function choices({ cards, first = "chips" }, preview, leave) {
  if (cards === undefined) return null;
  const counts = range(FEW_CARDS).map((count) => [{ change: { cards: count } }, count, { chosen: count === cards }]);
  const orders = Object.entries(PREVIEW.orders).map(([order, label]) => [{ change: { first: order } }, label, { chosen: order === first }]);
  return h(
    ".options",
    h("span", PREVIEW.cards),
    buttons([...counts, [{ more: true }, PREVIEW.more, { chosen: cards > FEW_CARDS }]], leave, "counts"),
    (preview.order_matters || first !== "chips") && buttons(orders, leave, "orders"),
  );
}

/** The large payouts that a resume confirms. */
const confirmed = ({ incidents = [] }, { holds = [], seats = [] }) =>
  seats.filter(({ seat, result }) => result?.call_supervisor && holds.some((hold) => hold.seat === seat && incidents.includes(hold.number))).reverse();

/** With no `seen`, the daemon failed to work the changes out, and a warning says so. */
function outcome({ refusal, changes, warnings, seen }, ruling) {
  if (refusal) return h(".preview", h("p.refusal", refusal));
  const value = (text, cards) => (cards ? text.split(CARD).map((part, i) => (i % 2 ? face(part, { inline: true }) : part)) : text);
  const row = ({ what, before, after, cards }) =>
    h("li", h("span.what", what), h("span.values", h("span.before", value(before, cards)), PREVIEW.becomes, h("b", value(after, cards))));
  return h(
    ".preview",
    { is: { many: changes.length > FEW_CHANGES } },
    warnings.map((text) => h("p.warning", text)),
    seen && changes.length === 0 && h("p.how-many", PREVIEW.nothing),
    changes.length > FEW_CHANGES && h("p.how-many", PREVIEW.many(changes.length)),
    h("ul.changes", changes.map(row)),
    confirmed(ruling, live.view).map((seat) => reckoning(live.view, seat)),
  );
}
