// Touch inputs. The screen has no keyboard, but a real one works too.

import { typedAmount } from "./amounts.js";
import { DECK, face } from "./cards.js";
import { h } from "./dom.js";
import { fit } from "./fit.js";
import { ask } from "./sheet.js";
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
    submit(event.currentTarget.elements.typed.value.trim());
  };
  // Enter would otherwise count as a touch on the form's button, which may be resting.
  const onkeydown = (event) => event.key === "Enter" && event.target.name === "typed" && send(event);
  return h(`form.${style}`, { onsubmit: send, onkeydown, autocomplete: "off" }, parts);
}

export const field = (attributes) =>
  h("input.line", { name: "typed", inputmode: "none", oninput: ({ target }) => fit(target.form), ...attributes });

/** A handler for a button that changes what its form's field holds. */
export const editing = (edit) => (event) => {
  const { form } = event.currentTarget;
  form.elements.typed.value = edit(form.elements.typed.value);
  fit(form);
};

const key = (label, edit = (text) => text + label) => button(label, editing(edit), { is: { key: true }, "data-means": label });
const keys = (row) => [...row].map((label) => key(label));
const backspace = () => key("⌫", (text) => text.slice(0, -1));

/** With a `currency` it gives an amount. If `optional`, nothing typed gives null. */
export function numberPad(answer, { secret = false, currency = null, optional = false } = {}) {
  const submit = (typed) => {
    if (typed) answer(currency ? typedAmount(typed, currency.places) : typed);
    else if (optional) answer(null);
  };
  return form(
    "pad",
    submit,
    field({ type: secret ? "password" : "text", autofocus: true, maxlength: 16, "aria-label": PADS.number }),
    backspace(),
    keys("123456789"),
    currency?.places ? key(".", (text) => (text.includes(".") ? text : `${text}.`)) : h("span"),
    key("0"),
    h("button.primary", PADS.ok),
  );
}

export const askNumber = (title, options) => ask(title, (answer) => numberPad(answer, options));

export const keyboard = () =>
  h(
    ".keyboard",
    h(".keys", keys("1234567890"), backspace()),
    h(".keys", keys("qwertyuiop")),
    h(".keys", keys("asdfghjkl,")),
    h(".keys", keys("zxcvbnm."), key(PADS.space, (text) => `${text} `)),
  );
