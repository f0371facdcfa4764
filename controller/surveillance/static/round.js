// One round: the felt at each step, beside the timeline.

import { api } from "/display/api.js";
import { h, patch } from "/display/dom.js";
import { fit } from "/display/fit.js";
import { isCrowded } from "/display/seat.js";
import { drawTable } from "/display/table.js";
import { tag, whileOpen } from "./parts.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export async function roundPage(path) {
  const signal = whileOpen();
  const { summary, name, title, closed, frames, timeline, rulings, amendments, proof } = await api(path);
  const felt = h(".felt.recorded", { is: { tall: frames.some(({ view }) => isCrowded(view)) } });
  const position = h("output");
  const slider = h("input", { type: "range", min: 0, max: frames.length - 1, "aria-label": "Step", oninput: () => go(Number(slider.value)) });
  const frameOf = (seq) => Math.max(0, frames.findLastIndex((frame) => frame.seq <= seq));
  const entries = timeline.map(({ seq, clock, type, what }) =>
    h("li", { onclick: () => go(frameOf(seq)), is: { incident: type === "incident" } }, h("time", clock), what),
  );
  let at = 0;

  function go(to) {
    if (!frames[to]) return;
    at = slider.value = to;
    patch(felt, [drawTable(frames[at].view)]);
    fit(felt);
    position.textContent = `${frames[at].clock} · ${frames[at].what.join("; ")}`;
    timeline.forEach(({ seq }, i) => entries[i].classList.toggle("now", seq >= frames[0].seq && frameOf(seq) === at));
    reveal(entries.find((entry) => entry.classList.contains("now")));
  }
  function stepByKey({ key, target, altKey }) {
    if (key in STEPS && target !== slider && !altKey) go(at + STEPS[key]);
  }
  addEventListener("keydown", stepByKey, { signal });
  requestAnimationFrame(() => go(frames.length - 1));

  const step = (label, to) => h("button", { onclick: () => go(to()) }, label);
  const dealer = summary.dealt_by ? `${summary.dealt_by.name} (${summary.dealt_by.id})` : "No dealer signed in";
  return [
    h(
      ".round-head",
      h("h2", `Table ${name} `, h("small", `${title} · ${closed} · ${dealer}`)),
      summary.test && tag("Test"),
      summary.outcome === "void" && tag("Void: every wager returned", "bad"),
      h("a.button", { href: `/api/${path}/page`, target: "_blank" }, "Printable page"),
      h("a.button", { href: `/api/${path}/records` }, "Signed records"),
    ),
    amendments.map((words) => h("p.problem", "Amended ", words)),
    h(
      ".split.stepping",
      h(
        "section",
        felt,
        h(".stepper", step("First", () => 0), step("Back", () => at - 1), slider, step("On", () => at + 1), step("Last", () => frames.length - 1)),
        position,
        rulings.map((words) => h("p.ruling", words)),
        h("p.quiet", `✓ Records ${proof.records.join(" to ")} verify, under key ${proof.key.slice(0, 16)}…, to seal ${proof.head}`),
        proof.amendments.length > 0 && h("p.quiet", "The signed records include what amends this round, so verify them with --parts."),
        proof.replay ? h("p.problem", `Replay differs: ${proof.replay}`) : h("p.quiet", "✓ Replaying the inputs gives the same results"),
      ),
      h("section.side", h("h2", "Timeline"), h("ol.timeline", entries)),
    ),
  ];
}

/** Scrolls only the timeline, and never the page, so that the felt stays where it is. */
function reveal(entry) {
  if (!entry) return;
  const [box, own] = [entry.parentNode, entry].map((each) => each.getBoundingClientRect());
  entry.parentNode.scrollTop += Math.min(0, own.top - box.top) || Math.max(0, own.bottom - box.bottom);
}
