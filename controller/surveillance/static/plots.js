import { h } from "/display/dom.js";
import { count } from "./parts.js";

const [WIDTH, HEIGHT, LEFT, TOP] = [480, 160, 58, 10];
const [FONT, LINE, GAP] = [13, 15, 10];
const SHORT = { notation: "compact", maximumSignificantDigits: 3 };
const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text) {
  ruler.font = `${FONT}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width * 1.1; // the page's figures are wider than a canvas's
}

/** Lines that fit, broken at spaces, and within a word only if it is too long by itself. */
function wrapped(label, room) {
  const pieces = label.split(/(?<= )/).flatMap((word) => (widthOf(word.trim()) > room ? [...word] : [word]));
  const lines = [""];
  for (const piece of pieces) {
    if (widthOf((lines.at(-1) + piece).trim()) > room) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim());
}

/** As many whole labels as fit side by side, each under its bar, or as near as the edge allows. */
function labels(points, middleOf, slot) {
  const longestWord = Math.max(...points.flatMap(({ label }) => label.split(" ").map(widthOf)));
  const room = Math.max(slot - GAP, Math.min(longestWord, WIDTH / 3));
  let free = 0;
  return points.flatMap(({ label }, i) => {
    const lines = wrapped(label, room);
    const half = Math.max(...lines.map(widthOf)) / 2;
    const x = Math.min(middleOf(i), WIDTH - half);
    if (x - half < free) return [];
    free = x + half + GAP;
    return [{ x, tick: middleOf(i), lines }];
  });
}

/** A bar for each point, and a cross where it was expected: {label, value, expected, range, faint}. */
export function barPlot(title, legend, points) {
  const reach = points.flatMap(({ value, expected, range }) => [value ?? 0, expected ?? 0, ...(range || [])]);
  const [low, high] = [Math.min(0, ...reach), Math.max(0, ...reach)];
  const y = (value) => TOP + ((high - value) / (high - low || 1)) * (HEIGHT - 2 * TOP);
  const slot = (WIDTH - LEFT) / points.length;
  const middleOf = (i) => LEFT + slot * (i + 0.5);
  const rule = (value) => [
    h("line.rule", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
    (value === 0 || Math.abs(y(value) - y(0)) > LINE + 2) && h("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, count(value, SHORT)),
  ];
  const bar = ({ value, expected, range, faint }, i) => {
    const [middle, half] = [middleOf(i), Math.min(slot * 0.35, 24)];
    return [
      value != null && h("rect", { is: { negative: value < 0, faint }, x: middle - half, width: 2 * half, y: y(Math.max(value, 0)), height: Math.abs(y(value) - y(0)) }),
      expected != null && h("line.expected", { x1: middle - half * 1.3, x2: middle + half * 1.3, y1: y(expected), y2: y(expected) }),
      Array.isArray(range) && h("line.expected", { x1: middle, x2: middle, y1: y(range[0]), y2: y(range[1]) }),
    ];
  };
  const named = labels(points, middleOf, slot);
  const name = ({ x, tick, lines }) => [
    h("line.tick", { x1: tick, x2: tick, y1: HEIGHT - 7, y2: HEIGHT - 1 }),
    lines.map((line, n) => h("text", { x, y: HEIGHT + FONT + n * LINE, "text-anchor": "middle" }, line)),
  ];
  const height = HEIGHT + 4 + LINE * Math.max(...named.map(({ lines }) => lines.length));
  return h(
    "figure.bars",
    h("figcaption", title, h("small", legend)),
    h("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": title }, [...new Set([low, 0, high])].map(rule), points.map(bar), named.map(name)),
  );
}
