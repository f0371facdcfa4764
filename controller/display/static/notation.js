// How the table's locale writes amounts and dates. The server chooses it, in view/notation.py, and
// only ever sends "$1,250.50" and "2026-11-03". The browser's own language plays no part.

const NO_BREAK = "\u00a0";
// The keys under which the servers send sentences, alone or in lists.
const WORDED = new Set([
  ...["prompt", "problem", "text", "notices", "notes", "note", "warnings", "what", "before", "after"],
  ...["share", "lines", "limits", "amounts"],
  ...["when", "closed", "since", "judged_since", "gaming_day", "group", "rulings", "amendments", "reasons"],
]);

export let notation = { locale: null, decimal: ".", group: ",", grouping: [3, 3], price: "¤#" };

/** With no answer, it stays as it was. */
export async function learnNotation() {
  const response = await fetch("/api/notation").catch(() => null);
  if (response?.ok) notation = await response.json().catch(() => notation);
}

/** A number in plain digits, such as "-1250.50". */
export function figure(plain) {
  const [whole, ...fraction] = plain.replaceAll(",", "").split(".");
  const [last, others] = notation.grouping;
  return [whole.replace(new RegExp(`\\B(?=(\\d{${others}})*\\d{${last}}$)`, "g"), notation.group), ...fraction].join(notation.decimal);
}

/** A figure that is already written, with its currency's symbol. A sign stays in front. */
export function withSymbol(symbol, written) {
  const [, sign, digits] = written.match(/^([+−]?)(.*)$/);
  const mark = notation.locale ? symbol.trim() : symbol;
  const gap = notation.locale && notation.price === "¤#" && /\p{L}$/u.test(mark) ? NO_BREAK : "";
  return sign + (mark ? notation.price.replace(/[¤#]/g, (part) => (part === "¤" ? mark + gap : digits)) : digits);
}

/** One of the server's sentences. */
export const local = (text) => (notation.locale ? text.replace(new RegExp(notation.mentions, "g"), mention) : text);

function mention(found, year, month, day, money, bare) {
  if (year) return notation.date.replace(/y|M+|d+/g, (field) => ({ y: year, MM: month, M: Number(month), dd: day, d: Number(day) })[field]);
  return money ? withSymbol(found.slice(0, -money.length), figure(money)) : figure(bare);
}

/** A server's JSON, with its sentences ready to show. Its amounts stay plain, for sums. */
export function reworded(value, key) {
  if (!notation.locale || !value) return value;
  if (Array.isArray(value)) return value.map((each) => reworded(each, key));
  if (typeof value === "object") return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, reworded(each, name)]));
  return typeof value === "string" && WORDED.has(key) ? local(value) : value;
}
