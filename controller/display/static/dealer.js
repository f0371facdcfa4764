// What the dealer does from the footer. Each function is a task for the sheet.

import { h } from "./dom.js";
import { noteBody, notesOf } from "./notes.js";
import { choose } from "./pads.js";
import { asDealer, changePin, command, dealer, keepsTable, signIn } from "./session.js";
import { ask, frame, live } from "./sheet.js";
import { warn } from "./toast.js";
import { DEALER, PINS } from "./words.js";

export const next = () => command({ do: "next" });

export const repeat = () => command({ do: "same_stakes" });

export async function handOver(view) {
  if (dealer.token && view.dealt_by) {
    if (keepsTable(view)) return warn(DEALER.handOverLater);
    frame({ objection: (now) => keepsTable(now) && DEALER.handOverLater });
    const options = [["in", DEALER.handOver], ["out", DEALER.signOut], ["pin", PINS.change]];
    const chosen = await choose(view.dealt_by.name, options);
    if (chosen === "pin") return changePin(view.dealt_by.id);
    if (chosen === "out") {
      await asDealer("sign-out", {});
      dealer.token = null;
      return;
    }
  }
  dealer.token = (await signIn("dealer")).token;
}

export async function count(view) {
  if (view.counting) return command({ do: "cancel_count" });
  const what = await choose(DEALER.countWhat, Object.entries(DEALER.counts));
  return command({ do: "count", what });
}

export function notices() {
  const list = () => notesOf(live.view, live.view.incidents).map((note) => h(`li.${note.tone}`, noteBody(note)));
  return ask(DEALER.notices, () => h("ul.notice-list", list()));
}
