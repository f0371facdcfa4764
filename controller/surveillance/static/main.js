// The console's frame: the header, the alarms, and whichever page the address names.

import { api } from "/display/api.js";
import { h, onAction, patch } from "/display/dom.js";
import { fit } from "/display/fit.js";
import { follow } from "/display/live.js";
import { accessPage } from "./access.js";
import { daysPage } from "./days.js";
import { eventsPage } from "./events.js";
import { livePage } from "./live.js";
import { logsPage } from "./logs.js";
import { problem, shared } from "./parts.js";
import { playerPage } from "./player.js";
import { playersPage } from "./players.js";
import { reportsPage } from "./reports.js";
import { roundPage } from "./round.js";
import { searchPage } from "./search.js";
import { ask, leave, signInPage, trackActivity } from "./session.js";

const [top, alarms, page] = ["top", "alarms", "page"].map((id) => document.getElementById(id));
// By the address's first word. `open` gives the page's content, and `tab` its name in the header.
const PAGES = {
  search: { tab: "Search", open: searchPage },
  round: { open: (state, query, path) => roundPage(path) },
  events: { tab: "Exceptions", open: eventsPage },
  players: { tab: "Players", open: playersPage },
  player: { open: playerPage },
  days: { tab: "Days", open: daysPage },
  reports: { tab: "Reports", open: reportsPage },
  logs: { tab: "Logs", floor: true, open: logsPage },
  access: { tab: "Access log", open: accessPage },
};
const NO_CONNECTION = "No connection to the console. It reconnects by itself.";
const ENDED = "Your session has ended. It does so when nothing is done for a while, and when the console restarts.";
let session = null;
let state = null;
let failure = null; // of the last button in the header
let visits = 0;

function address() {
  const [path, query] = session.wall ? [] : location.hash.slice(1).split("?");
  return [path || "live", new URLSearchParams(query)];
}

async function visit() {
  const [[path, query], mine] = [address(), ++visits];
  drawLive();
  if (path === "live" || !state) return;
  page.classList.add("busy");
  const content = await (PAGES[path.split("/")[0]] ?? PAGES.search).open(state, query, path).catch(problem);
  if (mine !== visits) return;
  page.replaceChildren(h("", content));
  page.classList.remove("busy");
}

function header(path) {
  const tab = (name, label) => h("a", { href: `#${name}`, is: { on: path === name } }, label);
  const tabs = [tab("live", state?.floor ? "Pit" : "Live"), Object.entries(PAGES).map(([name, page]) => page.tab && (!page.floor || state?.floor) && tab(name, page.tab))];
  const hint = "Keeps this browser on the live view with no idle limit. It can't then search.";
  return [
    h("h1", "Surveillance ", h("small", state?.name)),
    h("nav", session.wall ? h("span", "Wall monitor") : tabs),
    !session.wall && path === "live" && h("button", { "data-action": "wall", title: hint }, "Use as wall monitor"),
    h("button", { "data-action": "leave", title: session.name }, "Sign out"),
  ].filter(Boolean);
}

function drawLive() {
  if (!session) return;
  const [path] = address();
  patch(top, header(path));
  patch(alarms, [failure, ...(state?.alarms ?? [NO_CONNECTION])].filter(Boolean).map((text) => h("p", "⚠ ", text)));
  if (path !== "live") return;
  page.classList.remove("busy");
  patch(page, state ? livePage(state) : []);
  fit(page);
}

function press(route, notDone) {
  const failed = ({ status, message }) => {
    if (status === 401) return leave();
    failure = `${notDone}: ${status ? message : "the console didn't answer. Try again when it is back"}.`;
    drawLive();
  };
  ask(route, { body: {} }).then(() => leave(), failed);
}

/** With no console to end the session, the page takes down what it shows by itself. */
function blank() {
  session = null;
  for (const part of [top, alarms]) part.replaceChildren();
  page.replaceChildren(signInPage(ENDED));
}

function begin() {
  let opened = false;
  let wasReading = false; // a page that was made from part of the log is made again from all of it
  const isIdle = trackActivity(session);
  page.inert = session.wall;
  addEventListener("hashchange", () => session && visit());
  onAction(top, { leave: () => press("sign-out", "You are still signed in"), wall: () => press("wall", "This is not a wall monitor") });
  follow("/api/events", async (message) => {
    if (!session) return;
    state = message?.name ? message : null;
    shared.logs = state?.shared_logs ?? shared.logs;
    if (state && (!opened || (wasReading && !state.reading))) opened = visit();
    else drawLive();
    if (state) wasReading = state.reading;
    if (message) return;
    const answer = await ask("session").catch((error) => error);
    if (answer.status === 401) leave(ENDED);
    else if (answer instanceof Error && session && isIdle()) blank();
  });
}

session = await api("session").catch(() => null);
if (session) begin();
else page.append(signInPage());
