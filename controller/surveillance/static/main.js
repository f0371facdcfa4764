import { api } from "/display/api.js";
import { h, onAction, patch } from "/display/dom.js";
import { fit } from "/display/fit.js";
import { follow } from "/display/live.js";
import { pages as dayPages } from "./days.js";
import { pages as eventPages } from "./events.js";
import { livePage } from "./live.js";
import { problem } from "./parts.js";
import { pages as playerPages } from "./players.js";
import { reportsPage } from "./reports.js";
import { roundPage } from "./round.js";
import { searchPage } from "./search.js";

const [top, alarms, page] = ["top", "alarms", "page"].map((id) => document.getElementById(id));
// By the address's first word. `open` gives the page's content, and `tab` its name in the header.
const PAGES = {
  search: { tab: "Search", open: searchPage },
  round: { open: (state, query, path) => roundPage(path) },
  ...eventPages,
  ...playerPages,
  ...dayPages,
  reports: { tab: "Reports", open: reportsPage },
};
let state = null;
let visits = 0;

function address() {
  const [path, query] = location.hash.slice(1).split("?");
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

function drawLive() {
  const [path] = address();
  const tab = (name, label) => h("a", { href: `#${name}`, is: { on: path === name } }, label);
  const tabs = h("nav", tab("live", state?.floor ? "Pit" : "Live"), Object.entries(PAGES).map(([name, page]) => page.tab && tab(name, page.tab)));
  patch(top, [h("h1", "Surveillance ", h("small", state?.name)), tabs, h("button", { "data-action": "leave" }, "Sign out")]);
  patch(alarms, (state?.alarms ?? ["No connection to the console. It reconnects by itself."]).map((text) => h("p", "⚠ ", text)));
  if (path !== "live") return;
  page.classList.remove("busy");
  patch(page, state ? [livePage(state)] : []);
  fit(page);
}

const isSignedOut = () => api("choices").then(() => false, (error) => error.status === 401);

function begin() {
  let opened = false;
  addEventListener("hashchange", visit);
  onAction(top, { leave: () => api("sign-out", { body: {} }).then(() => location.reload()) });
  follow("/api/events", async (message) => {
    state = message?.name ? message : null;
    if (state && !opened) opened = visit();
    else drawLive();
    if (!message && (await isSignedOut())) location.reload();
  });
}

function signInPage() {
  const why = h("p.problem", { hidden: true });
  const onsubmit = async (event) => {
    event.preventDefault();
    await api("sign-in", { body: Object.fromEntries(new FormData(event.target)) }).then(
      () => location.reload(),
      (error) => Object.assign(why, { hidden: false, textContent: error.message }),
    );
  };
  return h(
    "form.sign-in",
    { onsubmit },
    h("h1", "Surveillance"),
    h("label", "User", h("input", { name: "id", autofocus: true, autocomplete: "username" })),
    h("label", "Password", h("input", { name: "password", type: "password", autocomplete: "current-password" })),
    h("button.primary", "Sign in"),
    why,
  );
}

if (await isSignedOut()) page.append(signInPage());
else begin();
