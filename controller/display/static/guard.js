// A hurried hand taps twice, and the second tap must do nothing, whatever it lands on.
//
// So a control rests for a moment when it has just been touched, and when it is new. It is known
// by what it means and where it lies, not by its element: one that has appeared, moved, changed its
// meaning or been uncovered is new, and one that is only drawn again is not. It means its
// data-means, or else its words under the sheet's title. A `.key` needs no rest after a touch,
// and it ends the rest of what was touched before it: "Next, 5, Next" is no double tap.

const REST_MS = 400;
const CONTROLS = "button, [data-action]";

let wakes = new Map(); // for each control within reach, when it starts to take touches
let touched = null; // the last control to be put to rest by a touch
let pressed = 0;
let timer;

/** Call this after drawing. While the page is aria-busy, no control takes a touch. */
export function guard() {
  const now = performance.now();
  const controls = [...document.querySelectorAll(CONTROLS)].map((control) => [control, identity(control)]);
  wakes = new Map(controls.filter(([, id]) => id).map(([, id]) => [id, wakes.get(id) ?? now + REST_MS]));
  for (const [control, id] of controls) control.ariaDisabled = isAwake(id, now) ? null : "true";

  const soonest = Math.min(...[...wakes.values()].filter((time) => time > now));
  clearTimeout(timer);
  if (soonest < Infinity) timer = setTimeout(guard, Math.ceil(soonest - now));
}

const isAwake = (id, time) => !document.body.ariaBusy && wakes.get(id) <= time;

function identity(control) {
  const sheet = document.querySelector("dialog[open]");
  if ((sheet && !sheet.contains(control)) || control.closest("[inert]")) return null;
  const meaning = control.dataset.means ?? [sheet?.querySelector("h2").textContent, control.textContent, control.disabled];
  const { x, y, width, height } = control.getBoundingClientRect();
  return JSON.stringify([meaning, [x, y, width, height].map(Math.round)]);
}

/** A touch is judged by when the finger came down, however late the page gets to hear of it. */
function judge(click) {
  const control = click.target.closest(CONTROLS);
  if (!control) return;
  const id = identity(control);
  if (!isAwake(id, click.detail ? pressed : click.timeStamp)) {
    click.preventDefault();
    click.stopImmediatePropagation();
    return;
  }
  const isKey = control.matches(".key");
  if (isKey && wakes.has(touched)) wakes.set(touched, 0);
  if (!isKey) wakes.set(id, performance.now() + REST_MS);
  touched = isKey ? null : id;
  guard();
}

addEventListener("pointerdown", (event) => (pressed = event.timeStamp), { capture: true });
addEventListener("click", judge, { capture: true });
