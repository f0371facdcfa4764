import { api } from "./api.js";
import * as tasks from "./dealer.js";
import { h, onAction, patch } from "./dom.js";
import { unsized } from "./felt.js";
import { needingRulings } from "./holds.js";
import { follow } from "./live.js";
import { paytables } from "./paytables.js";
import { buyIn, seatPlayer } from "./players.js";
import { recall } from "./recall.js";
import { dealer } from "./session.js";
import { dismiss, live, redraw, showView, task } from "./sheet.js";
import { touchSeat } from "./stakes.js";
import { keyStreets } from "./streets.js";
import { supervise } from "./supervisor.js";
import { drawTable } from "./table.js";
import { hush, warn } from "./toast.js";
import { SCREEN } from "./words.js";

const screen = document.getElementById("screen");

function show(view) {
  const before = live.view;
  showView(view);
  if (!view || (view.stopped && !before?.stopped)) dismiss();
  if (view && (!before || view.dealt_by?.id !== before.dealt_by?.id)) checkSession();
  if (needingRulings(view?.holds ?? []).some((hold) => !needingRulings(before?.holds ?? []).some(({ index }) => index === hold.index))) alarm();
  if (isRefusalStale(view, before)) hush("refused");
  if (before && view?.refusal && view.refusal.number !== before.refusal?.number) warn(view.refusal.text);
  draw();
}

/** The table has moved on from what was refused. Beside a sheet, it was the sheet's refusal. */
const isRefusalStale = (view, before) => view?.prompt !== before?.prompt && !document.querySelector("dialog[open]");

function draw() {
  patch(screen, live.view ? parts(live.view) : [veil(...SCREEN.offline)]);
  redraw();
}

const parts = (view) => [
  view.stopped || !view.seats ? veil(SCREEN.stopped, view.alerts?.join(". ")) : drawTable(view, { keys: true }),
  view.seats ? footer(view) : h("footer.bar", button("supervisor", SCREEN.supervisor)),
];

const veil = (title, text) => h(".veil", { role: "alert" }, h("h1", title), h("p", text));
const button = (action, label, attributes = {}) => h("button.fit", { "data-action": action, ...attributes }, label);

/** Each button keeps its own place, whatever the others say. */
function footer(view) {
  const signedIn = dealer.token && view.dealt_by;
  const mayCount = ["betting", "showdown"].includes(view.step);
  const mayRepeat = view.can_repeat && !unsized(view); // a street's size is no habit, and a wrong one would be final
  const nextMeans = view.next_key ? [view.round, view.step, view.next_key].join() : "nothing";
  return h(
    "footer.bar",
    h(".table-name.fit", h("b", view.table), view.test && h("span.test", SCREEN.test)),
    button("handOver", signedIn ? view.dealt_by.name : SCREEN.signIn, { is: { who: true, suggested: !signedIn } }),
    mayRepeat ? button("repeat", SCREEN.repeat, { is: { suggested: true } }) : h("span"),
    button("paytables", SCREEN.paytables),
    button("recall", SCREEN.recall),
    button("count", view.counting ? SCREEN.cancelCount : SCREEN.count, { disabled: !mayCount }),
    button("supervisor", SCREEN.supervisor, { is: { danger: view.held } }),
    button("next", [SCREEN.next, view.next_key && h("small", view.next_key)], { "data-means": nextMeans, is: { next: true, primary: view.next_key } }),
  );
}

/** A restart ends every session, and so does a long idleness. */
async function checkSession() {
  const token = dealer.token;
  const ended = token && (await api("session", { token }).then(() => false, (error) => error.status === 401));
  if (ended && dealer.token === token) dealer.token = null;
  draw();
}

/** A page that frames the display, such as the demo, hands it a session in the fragment. */
function takeSessionFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) dealer.token = token;
  history.replaceState(null, "", "/");
  draw();
}

let audio;
function alarm() {
  audio ??= new AudioContext();
  audio.resume();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  tone.frequency.setValueAtTime(660, audio.currentTime + 0.18);
  tone.connect(new GainNode(audio, { gain: 0.25 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.45);
}

const run = (work) => (data) => task(() => work(live.view, data)).then(draw);

onAction(screen, {
  seat: run((now, { seat }) => touchSeat(now, Number(seat))),
  next: run(tasks.next),
  repeat: run(tasks.repeat),
  handOver: run(tasks.handOver),
  paytables: run(paytables),
  streets: run(keyStreets),
  buyIn: run(buyIn),
  seatPlayer: run(seatPlayer),
  count: run(tasks.count),
  notices: run(tasks.notices),
  recall: run(recall),
  supervisor: run(supervise),
});
addEventListener("hashchange", takeSessionFromAddress);
takeSessionFromAddress();
follow("/api/events", show);
