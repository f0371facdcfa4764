import { h } from "/display/dom.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [480, 190, 58, 10, 22];
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** A bar for each point, and a mark where it was expected: {label, value, expected, spread}. */
export function barPlot(title, legend, points) {
  const reach = points.flatMap(({ value, expected, spread = 0 }) => [value, ...(expected == null ? [] : [expected + spread])]);
  const [low, high] = [Math.min(0, ...reach), Math.max(0, ...reach)];
  const y = (value) => TOP + ((high - value) / (high - low || 1)) * (HEIGHT - TOP - BOTTOM);
  const slot = (WIDTH - LEFT) / points.length;
  const labelEvery = Math.ceil(points.length / 4);
  const rule = (value) => [
    h("line.rule", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
    (value === 0 || Math.abs(y(value) - y(0)) > 12) && h("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, short.format(value)),
  ];
  const bar = ({ label, value, expected, spread }, i) => {
    const [middle, half] = [LEFT + slot * (i + 0.5), Math.min(slot * 0.35, 24)];
    return [
      h("rect", { is: { negative: value < 0 }, x: middle - half, width: 2 * half, y: y(Math.max(value, 0)), height: Math.abs(y(value) - y(0)) }),
      expected != null && h("line.expected", { x1: middle - half * 1.3, x2: middle + half * 1.3, y1: y(expected), y2: y(expected) }),
      spread > 0 && h("line.expected", { x1: middle, x2: middle, y1: y(Math.max(expected - spread, 0)), y2: y(expected + spread) }),
      i % labelEvery === 0 && h("text", { x: middle, y: HEIGHT - 5, "text-anchor": "middle" }, label.slice(0, 16)),
    ];
  };
  return h(
    "figure",
    h("figcaption", title, h("small", legend)),
    h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title }, [...new Set([low, 0, high])].map(rule), points.map(bar)),
  );
}
