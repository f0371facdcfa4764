// The evidence after each round, against the bound. Point at a round to name it, and click to open it.

import { h } from "/display/dom.js";
import { count, toTheMinute } from "./parts.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [860, 290, 62, 12, 14, 48];
const BASE = HEIGHT - BOTTOM;
const POWERS = [3, 0, 6, 12, 24, 48, 96, 192, 384, 768, 1, -1, -2, -3]; // those that are ruled, if there is room
const COLOURS = ["#4d84e0", "#46dd94", "#e2b4ff", "#ffb648", "#5fd4e0", "#ff8f87"];

export const dealerColour = (dealers, id) => COLOURS[dealers.findIndex((dealer) => dealer.id === id)] ?? "#66738a";

/** A factor, given as a power of ten. */
export function times(power) {
  if (Math.abs(power) < 6) return count(10 ** power, power < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
  return `10${[...String(Math.round(power))].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻").join("")}`;
}

export function trailPlot({ trail, bound, dealers, weightiest }, nameOf) {
  const levels = trail.map((point) => point.log10);
  // The top of the scale is squeezed, so that the bound stays in sight however high the evidence goes.
  const squeezed = (power) => Math.asinh(power / 3);
  const [low, high] = [levels.reduce((a, b) => Math.min(a, b), -1), levels.reduce((a, b) => Math.max(a, b), 4)].map(squeezed);
  const y = (power) => TOP + ((high - squeezed(power)) / (high - low)) * (BASE - TOP);
  const x = (rounds) => LEFT + (rounds / trail.length) * (WIDTH - LEFT - RIGHT);
  const level = (kind, power) => h(`line.${kind}`, { x1: LEFT, x2: WIDTH - RIGHT, y1: y(power), y2: y(power) });

  const ruled = [];
  for (const power of POWERS) if (y(power) >= TOP && y(power) <= BASE && ruled.every((other) => Math.abs(y(other) - y(power)) > 22)) ruled.push(power);
  const starts = trail.flatMap((point, n) => (point.dealer === trail[n - 1]?.dealer ? [] : [n]));
  const spell = (start, i) =>
    h("rect", { x: x(start), width: x(starts[i + 1] ?? trail.length) - x(start), y: BASE + 6, height: 9, style: `fill: ${dealerColour(dealers, trail[start].dealer)}` });
  const weighty = (point, n) => weightiest.some(({ log, round }) => log === point.log && round === point.round) && h("circle.weighty", { cx: x(n + 1), cy: y(point.log10), r: 4 });
  const label = (text, at, anchor) => h("text", { x: x(at), y: HEIGHT - 12, "text-anchor": anchor }, text);

  const [cursor, readout] = [h("line.cursor", { y1: TOP, y2: BASE, visibility: "hidden" }), h("p.quiet", "Point at a round to name it, and click to open it.")];
  function pointed({ currentTarget, clientX }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = (((clientX - left) / width) * WIDTH - LEFT) / (WIDTH - LEFT - RIGHT);
    const n = Math.max(1, Math.min(trail.length, Math.round(share * trail.length)));
    const point = trail[n - 1];
    for (const [name, value] of Object.entries({ x1: x(n), x2: x(n), visibility: "visible" })) cursor.setAttribute(name, value);
    readout.textContent = `${point.table}, round ${point.round} · ${point.when} · ${nameOf(point.dealer)} · evidence ${times(point.log10)}`;
    return `#round/${point.log}/${point.round}`;
  }

  const title = "The evidence, round by round";
  return h(
    "figure.trail",
    h("figcaption", title, h("small", weightiest.length ? "Dots are the decisions that weigh most. " : "", "The strip shows who was dealing.")),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title, onpointermove: pointed, onclick: (event) => (location.hash = pointed(event)) },
      ruled.map((power) => [level("rule", power), h("text", { x: LEFT - 8, y: y(power) + 5, "text-anchor": "end" }, times(power))]),
      level("bound", Math.log10(bound)),
      h("text.bound", { x: WIDTH - RIGHT, y: y(Math.log10(bound)) - 6, "text-anchor": "end" }, "The bound"),
      starts.map(spell),
      h("polyline", { points: [0, ...levels].map((power, n) => `${x(n).toFixed(1)},${y(power).toFixed(1)}`).join(" ") }),
      trail.map(weighty),
      cursor,
      label(toTheMinute(trail[0].when), 0, "start"),
      label(`${count(trail.length)} judged`, trail.length / 2, "middle"),
      label(toTheMinute(trail.at(-1).when), trail.length, "end"),
    ),
    readout,
  );
}
