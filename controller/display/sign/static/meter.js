// A meter rolls up to its amount from below, and drops at once, so it never promises too much.

import { minor, written } from "/static/amounts.js";
import { figure, withSymbol } from "/static/notation.js";
import { fitBox } from "./layout.js";

const ROLL_MS = 1800;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const dials = new WeakMap(); // for each meter: its `target`, what it is `at`, and its next `frame`

/** `amount` is as the feed gives it, "10000.40", or nothing if it isn't known. */
export function showMeter(meter, amount, { currency, words }) {
  const target = amount == null ? null : minor(amount);
  const before = dials.get(meter);
  if (before?.target === target) return;
  cancelAnimationFrame(before?.frame);
  const dial = { target, at: target };
  dials.set(meter, dial);

  const figures = meter.querySelector(".amount");
  const excuse = meter.matches(".closed") ? words.meter_closed : words.no_meter;
  const draw = () => (figures.textContent = target === null ? excuse : withSymbol(currency.symbol, figure(written(dial.at, amount))));
  meter.classList.toggle("unknown", target === null);
  draw();
  fitBox(figures.parentElement); // to the amount that it will reach, which is the widest

  const [from, start] = [before?.at ?? null, performance.now()];
  if (target === null || from === null || from >= target || stillness.matches) return;
  (function roll() {
    const left = Math.max(0, 1 - (performance.now() - start) / ROLL_MS);
    dial.at = target - BigInt(Math.floor(Number(target - from) * left ** 2));
    draw();
    if (dial.at < target) dial.frame = requestAnimationFrame(roll);
  })();
}
