// Touch inputs. The screen has no keyboard, but a real one works too.

import { typedAmount } from "./amounts.js";
import { DECK, face } from "./cards.js";
import { h } from "./dom.js";
import { fit } from "./fit.js";
import { notation } from "./notation.js";
import { ask } from "./sheet.js";
import { warn } from "./toast.js";
import { PADS } from "./words.js";

export const button = (label, onclick, attributes = {}) => h("button.fit", { type: "button", onclick, ...attributes }, label);

/** `options` are [value, label, classes, note]. */
export function buttons(options, answer, style = "") {
  const option = ([value, label, is = {}, note]) =>
    button([label, note && h("small", note)], () => answer(value), { is, "aria-label": note && label, "aria-description": note });
  return h(`.choices.${style}`, options.filter(Boolean).map(option));
}

export const choose = (title, options, style) => ask(title, (answer) => buttons(options, answer, style));

export const askCard = (title) => choose(title, DECK.map((card) => [card, face(card)]), "deck");

/** A form around one `field`, which its keys edit. */
export function form(style, submit, ...parts) {
  const send = (event) => {
    event.preventDefault();
    submit(event.currentTarget.elements.typed.value.trim(), event.currentTarget);
  };
  // Enter would otherwise count as a touch on the form's button, which may be resting.
  const onkeydown = (event) => event.key === "Enter" && event.target.name === "typed" && send(event);
  return h(`form.${style}`, { onsubmit: send, onkeydown, autocomplete: "off" }, parts);
}

export const field = (attributes) =>
  h("input.line", { name: "typed", inputmode: "none", oninput: ({ target }) => fit(target.form), ...attributes });

/** A handler for a button that changes what its form's field holds. */
export const editing = (edit) => (event) => {
  const { typed } = event.currentTarget.form.elements;
  typed.value = edit(typed.value);
  typed.dispatchEvent(new Event("input", { bubbles: true }));
};

const key = (label, edit = (text) => text + label) => button(label, editing(edit), { is: { key: true }, "data-means": label });
const keys = (row) => [...row].map((label) => key(label));
const backspace = () => key("⌫", (text) => text.slice(0, -1));

/**
 * With a `currency` it gives an amount. If `optional`, nothing typed gives null. `spare` is a button
 * for the free corner. Where two questions share a title, each says what its OK `means`.
 */
export function numberPad(answer, { secret = false, currency = null, optional = false, ok = PADS.ok, value, hint, most = 16, spare = h("span"), means } = {}) {
  const point = notation.decimal;
  const submit = (typed, pad) => {
    const meant = typed && currency ? typedAmount(typed, currency.places) : typed;
    if (meant) answer(meant);
    else if (typed) {
      pad.reset();
      warn(PADS.notAnAmount(typed, point, currency.places));
    } else if (optional) answer(null);
  };
  return form(
    "pad",
    submit,
    field({ type: secret ? "password" : "text", autofocus: true, value, placeholder: hint, maxlength: most, "aria-label": PADS.number }),
    backspace(),
    keys("123456789"),
    currency?.places ? key(point, (text) => (text.includes(point) ? text : text + point)) : spare,
    key("0"),
    h("button.primary.fit", { "data-means": means }, ok),
  );
}

export const askNumber = (title, options) => ask(title, (answer) => numberPad(answer, options));

/** A card's or a slip's number, which may have letters. With `instead`, a button of that name gives null. */
export async function askCode(title, { value = "", most, instead }) {
  for (let letters = false; ; letters = !letters) {
    const touched = await ask(title, (answer) => {
      const submit = (code) => code && answer({ code });
      const turn = (label) => button(label, ({ currentTarget }) => answer({ typed: currentTarget.form.elements.typed.value }));
      if (letters) return form("reason.letters", submit, keyboard(), entry({ value, maxlength: most, "aria-label": PADS.number }, turn(PADS.digits)));
      return h(".code", numberPad(submit, { value, most, spare: turn(PADS.letters) }), instead && button(instead, () => answer({ code: null })));
    });
    if ("code" in touched) return touched.code && touched.code.toUpperCase();
    value = touched.typed;
  }
}

export const askReason = (title, presets) =>
  ask(title, (answer) =>
    form(
      "reason",
      (typed) => typed && answer(typed),
      keyboard(),
      h(".presets", presets.map((preset) => button(preset, () => answer(preset)))),
      entry({ maxlength: 200, placeholder: PADS.reasonHint, "aria-label": PADS.reason }),
    ),
  );

const entry = (attributes, more) => h(".entry", field({ autofocus: true, ...attributes }), more, h("button.primary", PADS.ok));

export const keyboard = () =>
  h(
    ".keyboard",
    h(".keys", keys("1234567890"), backspace()),
    h(".keys", keys("qwertyuiop")),
    h(".keys", keys("asdfghjkl,")),
    h(".keys", keys("zxcvbnm.-"), key(PADS.space, (text) => `${text} `)),
  );
