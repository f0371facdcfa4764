// The one dialog. A task is an async function that asks one question after another, of the person
// (`ask`) or of the daemon (`request`). Only one runs at a time, and ending it fails either wait.

import { api, Refused } from "./api.js";
import { h, patch } from "./dom.js";
import { fit } from "./fit.js";
import { guard } from "./guard.js";
import { explain, hush, warn } from "./toast.js";
import { PADS } from "./words.js";

const dialog = document.getElementById("sheet");

/** The table as it is now, for a sheet that follows it. */
export const live = { view: null };

class Ended extends Error {}
export class WentBack extends Error {}

let running = null; // the task: its `end`, and what `frame` has said of it
let question = null; // what the sheet is waiting to be told

export async function task(run) {
  running = { end: Promise.withResolvers() };
  running.end.promise.catch(() => {});
  hush();
  redraw();
  try {
    await run();
  } catch (error) {
    if (!(error instanceof Refused || error instanceof Ended)) throw error;
    const words = [error.message, running.parting].filter(Boolean).join(". ");
    if (words) (error instanceof Refused ? warn : explain)(words);
  } finally {
    running = question = null;
    dialog.open = false;
    dialog.replaceChildren();
    redraw();
  }
}

/** End the task, if there is one, and perhaps say why. */
export const dismiss = (why = "") => running?.end.reject(new Ended(why));

/** The same, from inside the task: nothing after it runs. */
export function giveUp(why) {
  dismiss(why);
  throw new Ended(why);
}

/**
 * Set what holds for the task's questions from now on. `caption` goes above each title. With
 * `back`, a button fails the question with WentBack. `objection(view)` gives the reason, if there
 * is one, why the task makes no sense any more, and then ends it. If the task ends before its
 * time, `parting` says what has become of its work.
 */
export const frame = (settings) => Object.assign(running, settings);

/** Show `body(answer)` under a title, until it calls `answer`. It is drawn again with each view. */
export async function ask(title, body, { style = "", onView } = {}) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const draw = () => [header(title, () => reject(new WentBack())), h(".sheet-body", body(resolve))];
  question = { draw, onView };
  dialog.className = style;
  dialog.replaceChildren();
  dialog.open = true;
  redraw();
  const field = dialog.querySelector("input[autofocus]");
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
  try {
    return await Promise.race([running.end.promise, promise]);
  } finally {
    question = null;
    hush();
    redraw();
  }
}

export const request = (path, options) => Promise.race([running.end.promise, api(path, options)]);

/** Try until the daemon takes it. A refusal is shown beside the question, which is asked again. */
export async function insist(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      warn(error.message);
    }
  }
}

/** One step after another. Back goes to the step before, and from the first it leaves them. */
export async function inSteps(...steps) {
  for (let at = 0; at < steps.length; ) {
    try {
      await steps[at]();
      at++;
    } catch (error) {
      if (!(error instanceof WentBack) || at-- === 0) throw error;
    }
  }
}

export function showView(view) {
  live.view = view;
  if (view) question?.onView?.();
}

/** Bring the sheet up to date, and make all that has been drawn fit to be read and touched. */
export function redraw() {
  const objection = question && live.view && running.objection?.(live.view);
  if (objection) dismiss(objection);
  else if (question && live.view) patch(dialog, question.draw());
  document.body.ariaBusy = running && !question ? "true" : null;
  fit(document.body);
  guard();
}

function header(title, goBack) {
  return h(
    "header",
    h("h2.fit", running.caption && h("small", running.caption), h("span", title)),
    running.back && h("button.close", { onclick: goBack }, PADS.back),
    h("button.close", { onclick: () => dismiss() }, PADS.close),
  );
}

addEventListener("keydown", ({ key }) => key === "Escape" && question && dismiss());
addEventListener("resize", redraw);
