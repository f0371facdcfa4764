// The players' sign. The felt is laid out once, and a round only fills it in, so nothing jumps.

import { follow } from "/static/live.js";
import { local, notation } from "/static/notation.js";
import { dealerBand, drawFelt } from "./felt.js";
import { fitBox, layOut } from "./layout.js";
import { showMeter } from "./meter.js";

const screen = document.querySelector("#screen");
let shown = null;
let locale = null; // that it is shown in

const differs = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

function show(message) {
  // With no feed the paytables still stand, but no meter or hand can be vouched for.
  const now = message ?? (shown && { felt: shown.felt, meters: {}, showdown: null });
  if (!now) return;
  const newFelt = differs(now.felt, shown?.felt) || notation.locale !== locale;
  if (newFelt) {
    document.documentElement.dataset.game = now.felt.posted.game;
    screen.replaceChildren(...drawFelt(now.felt));
    layOut(screen);
  }
  if (newFelt || differs(now.showdown, shown.showdown)) showHand(now);
  for (const meter of screen.querySelectorAll(".meter")) showMeter(meter, now.meters[meter.dataset.wager], now.felt);
  [shown, locale] = [now, notation.locale];
}

function showHand({ felt, showdown }) {
  const band = screen.querySelector(".dealer");
  band.replaceChildren(...dealerBand(felt, showdown));
  band.classList.toggle("showdown", Boolean(showdown));
  fitBox(band.querySelector(".box"));
  const won = new Map(Object.entries(showdown?.won ?? {}));
  for (const row of screen.querySelectorAll(".row")) {
    const lines = won.get(row.parentElement.dataset.paid) ?? [];
    row.classList.toggle("lit", lines.includes(row.dataset.line));
  }
  const jackpots = new Map(Object.entries(showdown?.jackpots ?? {}));
  for (const meter of screen.querySelectorAll(".meter")) {
    meter.classList.toggle("hit", jackpots.has(meter.dataset.wager));
    meter.querySelector(".cheer").textContent = local(jackpots.get(meter.dataset.wager) ?? "");
    fitBox(meter.querySelector(".label"));
  }
}

addEventListener("resize", () => shown && layOut(screen));
follow("/sign/events", show);
