// The one message. The next takes its place, and the next thing that anybody does takes it away.

import { h } from "./dom.js";
import { fit } from "./fit.js";

const SHOWN_MS = { refused: 5000, done: 5000, closed: 15000 };
const box = document.getElementById("toast");
let timer;

/** Something was refused, or went wrong. */
export const warn = (...words) => show("refused", words);

/** Something has been done. */
export const tell = (...words) => show("done", words);

/** Why a sheet has closed by itself. Its user may have been looking elsewhere. */
export const explain = (...words) => show("closed", words);

/** Given a kind, it takes away only a message of that kind. */
export function hush(kind = box.dataset.kind) {
  if (kind === box.dataset.kind) box.hidden = true;
}

function show(kind, words) {
  box.replaceChildren(h("span", words));
  box.dataset.kind = kind;
  box.hidden = false;
  fit(document.body);
  fadeLater();
}

/** Beside a sheet it covers nothing, and may say why a question is asked again, so there it stays. */
function fadeLater() {
  clearTimeout(timer);
  timer = setTimeout(() => (document.querySelector("dialog[open]") ? fadeLater() : hush()), SHOWN_MS[box.dataset.kind]);
}
