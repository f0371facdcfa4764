// Closed rounds, step by step. Its striped frame must never be mistaken for the live table.

import { h } from "./dom.js";
import { choose } from "./pads.js";
import { asDealer } from "./session.js";
import { ask, dismiss } from "./sheet.js";
import { drawTable } from "./table.js";
import { warn } from "./toast.js";
import { clock, RECALL, SCREEN, TABLE } from "./words.js";

export async function recall() {
  const rounds = await asDealer("recall");
  if (!rounds.length) return warn(RECALL.none);
  for (;;) {
    const number = await choose(RECALL.which, rounds.map(listing), "rounds");
    await stepThrough(await asDealer(`recall/${number}`));
  }
}

function listing({ round, closed, outcome, incidents }) {
  const note = outcome === "void" ? ` · ${RECALL.void}` : incidents.length ? " · ⚠" : "";
  return [round, [h("b", TABLE.round(round)), h("small", clock(closed) + note)]];
}

async function stepThrough({ summary, frames }) {
  const last = frames.length - 1;
  let at = Math.max(last, 0);
  while (at !== null) {
    const frame = frames[at];
    const go = (answer, to, label) => h("button", { onclick: () => answer(to), disabled: to === at || to < 0 || to > last }, label);
    at = await ask(
      SCREEN.recall,
      (answer) => [
        frame ? h(".recalled", { inert: true }, drawTable(frame.view)) : h("p.veil", RECALL.noFrames),
        h(
          "footer.recall-bar",
          h("b.not-live", RECALL.notLive, h("small", TABLE.round(summary.round), summary.outcome === "void" && `, ${RECALL.void}`)),
          h("span.what.fit", frame && [h("small", `${RECALL.position(at + 1, frames.length)} · ${clock(frame.time)}`), frame.what.join("; ")]),
          go(answer, 0, RECALL.first),
          go(answer, at - 1, RECALL.back),
          go(answer, at + 1, RECALL.on),
          go(answer, last, RECALL.last),
          h("button", { onclick: () => answer(null) }, RECALL.rounds),
          h("button.primary", { onclick: () => dismiss() }, RECALL.live),
        ),
      ],
      { style: "recall" },
    );
  }
}
