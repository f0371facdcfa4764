// Touch inputs. The screen has no keyboard, but a real one works too.

import { DECK, face } from "./cards.js";
import { h } from "./dom.js";
import { ask } from "./sheet.js";
import { PADS } from "./words.js";

/** `options` are [value, label, classes]. */
export const buttons = (options, answer, style = "") =>
  h(`.choices.${style}`, options.map(([value, label, is = {}]) => h("button", { is, onclick: () => answer(value) }, label)));

export const choose = (title, options, style) => ask(title, (answer) => buttons(options, answer, style));

export function numberPad(answer, { secret = false, decimal = false, optional = false } = {}) {
  const field = h("input", { type: secret ? "password" : "text", inputmode: "none", autofocus: true, maxlength: 12, "aria-label": PADS.number });
  const key = (label, action) => h("button", { type: "button", onclick: action ?? (() => (field.value += label)) }, label);
  const onsubmit = (event) => {
    event.preventDefault();
    if (field.value || optional) answer(field.value || null);
  };
  queueMicrotask(() => field.focus());
  return h(
    "form.pad",
    { onsubmit, autocomplete: "off" },
    field,
    key("⌫", () => (field.value = field.value.slice(0, -1))),
    [..."123456789"].map((digit) => key(digit)),
    decimal ? key(".") : h("span"),
    key("0"),
    h("button.primary", PADS.ok),
  );
}

export const askNumber = (title, options) => ask(title, (answer) => numberPad(answer, options));

export const askCard = (title) => choose(title, DECK.map((card) => [card, face(card)]), "deck");

export function askReason(title, presets) {
  return ask(title, (answer) => {
    const field = h("input", { inputmode: "none", maxlength: 200, placeholder: PADS.reasonHint, "aria-label": PADS.reason });
    const key = (label, edit) => h("button", { type: "button", onclick: () => (field.value = edit(field.value)) }, label);
    const letters = (row) => [...row].map((letter) => key(letter, (text) => text + letter));
    const onsubmit = (event) => {
      event.preventDefault();
      if (field.value.trim()) answer(field.value.trim());
      else field.focus();
    };
    return h(
      "form.reason",
      { onsubmit, autocomplete: "off" },
      h(".presets", presets.map((preset) => key(preset, () => preset))),
      h(".entry", field, h("button.primary", PADS.confirm)),
      h(".keys", letters("1234567890"), key("⌫", (text) => text.slice(0, -1))),
      h(".keys", letters("qwertyuiop")),
      h(".keys", letters("asdfghjkl,")),
      h(".keys", letters("zxcvbnm."), key(PADS.space, (text) => `${text} `)),
    );
  });
}
