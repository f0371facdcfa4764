// Waiting while new rounds are judged, which can take minutes.

import { api } from "/display/api.js";
import { h } from "/display/dom.js";
import { problem, whileOpen } from "./parts.js";

const QUIET_MS = 400;
const ASK_EVERY_MS = 700;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Gives `draw`'s content if it is soon ready, or else a progress bar that turns into it. */
export async function onceJudged(route, query, draw) {
  const [signal, ticket] = [whileOpen(), String(Math.random()).slice(2)];
  const answer = api(`${route}?${new URLSearchParams([...query, ["ticket", ticket]])}`, { signal }).then(draw).catch(problem);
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
