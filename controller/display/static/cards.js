import { h } from "./dom.js";
import { TABLE } from "./words.js";

// Drawn, not typed: a kiosk's fonts may lack the suits, or turn them into emoji.
const SUITS = {
  s: ["spades", "M10 0C6 5 1 8 1 12a4.3 4.3 0 0 0 7.8 2.5C8.5 17 7.7 19 6.5 20h7c-1.2-1-2-3-2.3-5.5A4.3 4.3 0 0 0 19 12C19 8 14 5 10 0z"],
  h: ["hearts", "M10 19.5C6 14.5.5 11 .5 6A4.9 4.9 0 0 1 10 4.3 4.9 4.9 0 0 1 19.5 6c0 5-5.5 8.5-9.5 13.5z"],
  d: ["diamonds", "M10 0l8 10-8 10-8-10z"],
  c: ["clubs", "M10 0a4.5 4.5 0 0 0-3.4 7.5 4.5 4.5 0 1 0 2.3 6.2C8.7 16.5 8 18.7 6.5 20h7c-1.5-1.3-2.2-3.5-2.4-6.3a4.5 4.5 0 1 0 2.3-6.2A4.5 4.5 0 0 0 10 0z"],
};
export const DECK = [..."shdc"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));

export function face(card, is = {}) {
  if (card === "??") return h("span.card.unread", { role: "img", "aria-label": TABLE.unreadCard, is }, "?");
  const rank = card[0] === "T" ? "10" : card[0];
  const [suit, path] = SUITS[card[1]];
  return h(
    `span.card.face.${suit}`,
    { role: "img", "aria-label": TABLE.card(rank, suit), is },
    h("b", rank),
    h("svg", { viewBox: "0 0 20 20" }, h("path", { d: path })),
  );
}

export const back = () => h("span.card.back", { role: "img", "aria-label": TABLE.faceDown });

export const slot = (isNext) => h("span.card.slot", { is: { next: isNext } }, isNext && "▼");
