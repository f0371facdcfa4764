// Signing in and out, and telling the console that a person is still here.

import { api } from "/display/api.js";
import { h } from "/display/dom.js";

const ANSWER_MS = 4000;
const TELL_EVERY_MS = 30_000;
const WHY_OUT = "signed-out-because";

/** As `api`, but a console that has hung counts as one that is away. */
export function ask(path, options) {
  const late = new Promise((_, reject) => setTimeout(reject, ANSWER_MS, new Error("No answer")));
  return Promise.race([api(path, options), late]);
}

/** Starting again leaves nothing of the old pages on the screen. */
export function leave(why = "") {
  sessionStorage.setItem(WHY_OUT, why);
  location.reload();
}

/** Gives a function that says whether the idle limit has passed on this page. */
export function trackActivity({ idle_seconds, wall }) {
  let touched = performance.now();
  let telling = null;
  const tell = () => {
    telling = null;
    api("session", { body: {} }).catch(() => {});
  };
  const touch = () => {
    touched = performance.now();
    telling ??= setTimeout(tell, Math.min(TELL_EVERY_MS, idle_seconds * 100));
  };
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) if (!wall) addEventListener(type, touch, { capture: true, passive: true });
  return () => !wall && performance.now() - touched > idle_seconds * 1000;
}

export function signInPage(said = sessionStorage.getItem(WHY_OUT)) {
  sessionStorage.removeItem(WHY_OUT);
  const why = h("p.problem", { hidden: !said }, said);
  const onsubmit = async (event) => {
    event.preventDefault();
    await api("sign-in", { body: Object.fromEntries(new FormData(event.target)) }).then(
      () => location.reload(),
      (error) => Object.assign(why, { hidden: false, textContent: error.message }),
    );
  };
  return h(
    "form.sign-in",
    { onsubmit },
    h("h1", "Surveillance"),
    h("label", "User", h("input", { name: "id", autofocus: true, autocomplete: "username" })),
    h("label", "Password", h("input", { name: "password", type: "password", autocomplete: "current-password" })),
    h("button.primary", "Sign in"),
    why,
  );
}
