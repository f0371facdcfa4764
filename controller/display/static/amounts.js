// Amounts stay strings all the way from the daemon, so no float ever touches money.

import { figure, notation } from "./notation.js";

/** "1250.00" reads "1,250"; "7.50" keeps its cents. */
export function money(amount) {
  return figure(amount.replace(/\.0*$/, "")).replace("-", "−");
}

export const isPositive = (amount) => /^[\d.]*[1-9]/.test(amount ?? "");

export const signed = (amount) => (isPositive(amount) ? "+" : "") + money(amount);

export const minor = (amount) => BigInt(amount.replace(".", ""));

/** With as many decimal places as `like` has. */
export function written(units, like) {
  if (units < 0) return `-${written(-units, like)}`;
  const places = like.split(".")[1]?.length ?? 0;
  const digits = String(units).padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

export const multiplied = (amount, by) => written(minor(amount) * BigInt(by), amount);

export const sum = ([first = "0", ...others]) => written(others.reduce((all, each) => all + minor(each), minor(first)), first);

export const descending = (a, b) => Number(minor(b) - minor(a));

export const less = (amount, ...others) => written(others.reduce((left, each) => left - minor(each), minor(amount)), amount);

const IN_THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

/**
 * As keyed on a pad: ".5" is "0.50". A real keyboard can type more, such as "7,50". That gives null,
 * since the page and the daemon might read it differently. Too many decimal places are left for the
 * daemon to refuse, except in a locale, where they may be meant as thousands.
 */
export function typedAmount(typed, places) {
  const plain = !notation.locale && IN_THOUSANDS.test(typed) ? typed.replaceAll(",", "") : typed;
  const [, whole, fraction = ""] = plain.match(`^0*(\\d*)(?:[${notation.decimal}](\\d*))?$`) ?? [];
  if (whole === undefined || typed === notation.decimal || (notation.locale && fraction.length > places)) return null;
  return [whole || "0", fraction.padEnd(places, "0")].filter(Boolean).join(".");
}
