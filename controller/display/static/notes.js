// What the dealer should notice, short of a hold.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { NOTES } from "./words.js";

const TONES = { alert: "bad", count_wrong: "bad", suspect_deck: "bad", count_right: "good" };
// The table has room for one. What has just happened goes before what has been standing,
// and what may stand for hours, such as a lost link, after every incident.
const URGENCY = ["alert", "give_back", "uncollected", "count_wrong", "count_right", "device", "next_round", "doubt", "suspect_deck"];
const STANDING = ["link_down", "reportable_cash", "tray_differs"];

const urgency = ({ code, mended }) => (URGENCY.includes(code) ? URGENCY.indexOf(code) : URGENCY.length + (mended ? 2 : STANDING.includes(code)));

/** The view's notes and these incidents, the most urgent first. An older view has only `notices`. */
export function notesOf(view, incidents) {
  const all = [
    ...(view.alerts ?? []).map((text) => ({ code: "alert", text })),
    ...(view.notes ?? view.notices.map((text) => ({ text }))),
    ...incidents.toReversed(),
  ];
  return all.toSorted((a, b) => urgency(a) - urgency(b)).map((note) => ({ ...note, tone: note.mended ? "good" : (TONES[note.code] ?? "warning") }));
}

export const noteBody = ({ code, text, cards, mended }) => [
  mended && NOTES.mended,
  text,
  cards?.length > 0 && [NOTES.missing, cards.map((card) => face(card, { inline: true }))],
  NOTES.advice[code] && h("b.advice", NOTES.advice[code]),
];

export function noteBox(view) {
  const [first, ...rest] = notesOf(view, view.incidents.filter((each) => !each.held && !each.mended));
  if (!first) return null;
  return h(
    `button.notices.fit.${first.tone}`,
    { "data-action": "notices", "data-means": "notices" },
    h("b.sign", NOTES.signs[first.tone], rest.length > 0 && h("small", rest.length + 1)),
    h("span", noteBody(first)),
  );
}
