// The one message. The next takes its place, and the next thing that anybody does takes it away.

import { fit } from "./fit.js";

const SHOWN_MS = 5000;
const box = document.getElementById("toast");
let timer;

/** Something was refused, or went wrong. */
export const warn = (...words) => show("warning", words);

/** Something has been done. */
export const tell = (...words) => show("done", words);

/** Given a tone, it takes away only a message in that tone. */
export function hush(tone = box.dataset.tone) {
  if (tone === box.dataset.tone) box.hidden = true;
}

function show(tone, words) {
  const text = document.createElement("span");
  text.append(...words);
  box.replaceChildren(text);
  box.dataset.tone = tone;
  box.hidden = false;
  fit(document.body);
  fadeLater();
}

/** Beside a sheet it covers nothing, and may say why a question is asked again, so there it stays. */
function fadeLater() {
  clearTimeout(timer);
  timer = setTimeout(() => (document.querySelector("dialog[open]") ? fadeLater() : hush()), SHOWN_MS);
}
