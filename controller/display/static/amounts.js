// Amounts stay strings all the way from the daemon, so no float ever touches money.

import { figure, notation } from "./notation.js";

/** "1250.00" reads "1,250"; "7.50" keeps its cents. */
export function money(amount) {
  return figure(amount.replace(/\.0*$/, "")).replace("-", "−");
}

export const isPositive = (amount) => /^[\d.]*[1-9]/.test(amount ?? "");

export const signed = (amount) => (isPositive(amount) ? "+" : "") + money(amount);

const minor = (amount) => BigInt(amount.replace(".", ""));

/** With as many decimal places as `like` has. */
function written(units, like) {
  if (units < 0) return `-${written(-units, like)}`;
  const places = like.split(".")[1]?.length ?? 0;
  const digits = String(units).padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

export const multiplied = (amount, by) => written(minor(amount) * BigInt(by), amount);

export const sum = ([first = "0", ...others]) => written(others.reduce((all, each) => all + minor(each), minor(first)), first);

export const descending = (a, b) => Number(minor(b) - minor(a));

export const less = (amount, ...others) => written(others.reduce((left, each) => left - minor(each), minor(amount)), amount);

/**
 * As keyed on a pad: ".5" is "0.50". What can't be mended is left for the daemon to refuse. But the
 * daemon reads "1,000" as a thousand in every locale, so with one, all else gives null.
 */
export function typedAmount(typed, places) {
  const [, whole, fraction = ""] = typed.match(`^0*(\\d*)(?:[${notation.decimal}](\\d*))?$`) ?? [];
  const isOdd = whole === undefined || typed === notation.decimal;
  if (notation.locale && (isOdd || fraction.length > places)) return null;
  if (isOdd) return typed;
  return [whole || "0", fraction.padEnd(places, "0")].filter(Boolean).join(".");
}
