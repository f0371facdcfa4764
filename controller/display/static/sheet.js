// The one dialog. A task is an async function that asks one question after another;
// closing the dialog ends it.

import { Refused } from "./api.js";
import { h } from "./dom.js";
import { PADS } from "./words.js";

const dialog = document.getElementById("sheet");
const toastBox = document.getElementById("toast");
const TOAST_MS = 4000;

class Cancelled extends Error {}
let cancel = () => {};
let toastTimer;

dialog.addEventListener("cancel", () => cancel());

export async function task(run) {
  try {
    await run();
  } catch (error) {
    if (error instanceof Refused) toast(error.message);
    else if (!(error instanceof Cancelled)) throw error;
  } finally {
    dialog.close();
    dialog.replaceChildren();
  }
}

export const dismiss = () => cancel();

/** Show `body(answer)` under a title, until it calls `answer`. */
export function ask(title, body, style = "") {
  return new Promise((answer, reject) => {
    cancel = () => reject(new Cancelled());
    dialog.className = style;
    dialog.replaceChildren(
      h("header", h("h2", title), h("button.close", { onclick: dismiss }, PADS.close)),
      h(".sheet-body", body(answer)),
    );
    if (!dialog.open) dialog.showModal();
  });
}

export function toast(text) {
  toastBox.textContent = text;
  toastBox.togglePopover(false); // shown afresh, it goes above a dialog that has opened since
  toastBox.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastBox.togglePopover(false), TOAST_MS);
}
