// Closed rounds, step by step. Its striped frame must never be mistaken for the live table.

import { h } from "./dom.js";
import { choose } from "./pads.js";
import { asDealer } from "./session.js";
import { ask, dismiss, toast } from "./sheet.js";
import { drawTable } from "./table.js";

const clock = (time) => new Date(time).toLocaleTimeString([], { hourCycle: "h23" });

export async function recall() {
  const rounds = await asDealer("recall");
  if (!rounds.length) return toast("No round has closed yet");
  for (;;) {
    const number = await choose("Recall a round", rounds.map(listing), "rounds");
    await stepThrough(await asDealer(`recall/${number}`));
  }
}

function listing({ round, closed, outcome, incidents }) {
  const note = outcome === "void" ? " · void" : incidents.length ? " · ⚠" : "";
  return [round, [h("b", `Round ${round}`), h("small", clock(closed) + note)]];
}

async function stepThrough({ summary, frames }) {
  const last = frames.length - 1;
  let at = Math.max(last, 0);
  while (at !== null) {
    const frame = frames[at];
    const go = (answer, to, label) => h("button", { onclick: () => answer(to), disabled: to === at || to < 0 || to > last }, label);
    at = await ask(
      "Recall",
      (answer) => [
        frame ? drawTable(frame.view) : h("p.veil", "This round was voided as it opened"),
        h(
          "footer.recall-bar",
          h("b.not-live", "NOT LIVE", h("small", `Round ${summary.round}${summary.outcome === "void" ? ", void" : ""}`)),
          h("span.what", frame && [h("small", `${at + 1} of ${frames.length} · ${clock(frame.time)}`), frame.what.join("; ")]),
          go(answer, 0, "First"),
          go(answer, at - 1, "Back"),
          go(answer, at + 1, "On"),
          go(answer, last, "Last"),
          h("button", { onclick: () => answer(null) }, "Rounds"),
          h("button.primary", { onclick: dismiss }, "Live"),
        ),
      ],
      "recall",
    );
  }
}
