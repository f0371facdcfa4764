// What needs a shift manager, above the live view.

import { h } from "/display/dom.js";
import { tag } from "./parts.js";

const KINDS = {
  held: ["Held", "bad"],
  silent: ["Silent", "bad"],
  trouble: ["Fault", "bad"],
  suspect: ["Suspect", "warn"],
  tray: ["Tray differs", "warn"],
  cash: ["Reportable cash", "warn"],
  unchecked: ["Not checked", ""],
};
const listed = new Intl.ListFormat("en-GB");

export function attention({ attention: { concerns, checking, since }, alarms }) {
  const count = concerns.filter(({ kind }) => kind !== "unchecked").length;
  const isSure = !concerns.length && !checking.length && !alarms.length;
  const heading = count ? `${count} ${count === 1 ? "thing needs" : "things need"} attention` : isSure ? "✓ Nothing needs attention" : "Nothing found so far";
  const row = ({ kind, text, link }) => h("li", tag(...KINDS[kind]), link ? h("a", { href: link }, text) : h("span", text));
  return h(
    "section.attention",
    { is: { calm: isSure, pressing: count > 0 }, "aria-label": "Attention" },
    h("h2", heading, since && h("small", `Trays, cash and players since ${since}`), checking.length > 0 && h("small", `Still checking ${listed.format(checking)}…`)),
    concerns.length > 0 && h("ul", concerns.map(row)),
  );
}
