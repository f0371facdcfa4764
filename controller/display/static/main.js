import { api } from "./api.js";
import * as tasks from "./dealer.js";
import { h, onAction, patch } from "./dom.js";
import { follow } from "./live.js";
import { recall } from "./recall.js";
import { command, dealer } from "./session.js";
import { dismiss, task, toast } from "./sheet.js";
import { supervise } from "./supervisor.js";
import { drawTable } from "./table.js";
import { SCREEN } from "./words.js";

const screen = document.getElementById("screen");
let view = null;

function show(next) {
  const before = view;
  view = next;
  if (!view || view.stopped) dismiss();
  if (view && !before) checkSession();
  if (view?.holds?.some((hold) => !before?.holds?.some(({ index }) => index === hold.index))) alarm();
  if (before && view?.refusal && view.refusal.number !== before.refusal?.number) toast(view.refusal.text);
  draw();
}

function draw() {
  if (!view) return patch(screen, [veil(...SCREEN.offline)]);
  const main = view.stopped || !view.seats ? veil(SCREEN.stopped, view.alerts?.join(". ")) : drawTable(view);
  patch(screen, [main, view.seats ? footer() : h("footer.bar", button("supervisor", SCREEN.supervisor))]);
}

const veil = (title, text) => h(".veil", { role: "alert" }, h("h1", title), h("p", text));
const button = (action, label, attributes = {}) => h("button", { "data-action": action, ...attributes }, label);

function footer() {
  const signedIn = dealer.token && view.dealt_by;
  const mayCount = ["betting", "showdown"].includes(view.step);
  return h(
    "footer.bar",
    h(".table-name", h("b", view.table), view.test && h("span.test", SCREEN.test)),
    button("handOver", signedIn ? view.dealt_by.name : SCREEN.signIn, { is: { who: true, suggested: !signedIn } }),
    button("paytables", SCREEN.paytables),
    button("recall", SCREEN.recall),
    button("count", view.counting ? SCREEN.cancelCount : SCREEN.count, { disabled: !mayCount }),
    button("supervisor", SCREEN.supervisor, { is: { danger: view.held } }),
    view.can_repeat && !view.next_key
      ? button("repeat", SCREEN.repeat, { is: { next: true, primary: true } })
      : button("next", [SCREEN.next, view.next_key && h("small", view.next_key)], { is: { next: true, primary: view.next_key } }),
  );
}

/** A restart ends every session. */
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

const run = (work) => (data) => task(() => work(view, data)).then(draw);

onAction(screen, {
  seat: run((now, { seat }) => tasks.touchSeat(now, Number(seat))),
  next: run(() => command({ do: "next" })),
  repeat: run(() => command({ do: "same_stakes" })),
  handOver: run(tasks.handOver),
  paytables: run(tasks.paytables),
  count: run(tasks.count),
  notices: run(tasks.notices),
  recall: run(recall),
  supervisor: run(supervise),
});
addEventListener("hashchange", takeSessionFromAddress);
takeSessionFromAddress();
follow("/api/events", show);
