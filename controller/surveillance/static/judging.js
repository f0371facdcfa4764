// Waiting while new rounds are judged, which can take minutes.

import { h } from "/display/dom.js";
import { api } from "/display/api.js";
import { reworded } from "/display/notation.js";
import { problem, whileOpen } from "./parts.js";

const QUIET_MS = 400;
const ASK_EVERY_MS = 700;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Gives `draw`'s content if it is soon ready, or else a progress bar that turns into it. */
export async function onceJudged(route, query, draw) {
  const [signal, ticket] = [whileOpen(), String(Math.random()).slice(2)];
  const answer = fetch(`/api/${route}?${new URLSearchParams([...query, ["ticket", ticket]])}`, { signal }).then(read, lost).then(draw).catch(problem);
  const soon = await Promise.race([answer, pause(QUIET_MS)]);
  if (soon) return soon;

  const [bar, share] = [h("progress", { max: 1, "aria-label": "Judging" }), h("span")];
  const place = h("", h("p.judging", "Judging decisions", bar, share, h("small", "Each round is judged only once, so this is quicker next time.")));
  let waiting = true;
  answer.then((content) => {
    waiting = false;
    place.replaceChildren(h("", content));
  });
  (async () => {
    while (waiting) {
      const done = await api(`players/progress?ticket=${ticket}`).catch(() => null);
      if (done) [bar.value, share.textContent] = [done, `${Math.floor(100 * done)}%`];
      await pause(ASK_EVERY_MS);
    }
  })();
  return place;
}

async function read(response) {
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return reworded(body);
}

function lost() {
  throw new Error("No connection to the console. Try again when it is back.");
}
