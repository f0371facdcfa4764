// For finding every control, and getting back to it. So that the table stays as it is, commands
// are noted and not sent; and the supervisor's first sign-in serves for all.

(() => {
  const CONTROLS = "button, [data-action]";
  const send = fetch;
  const answer = (body) => ({ ok: true, json: async () => body });
  const turn = () => scheduler.postTask(() => {}, { priority: "user-blocking" });
  const waiting = new Set();
  let [sent, taken, gate, session] = [[], 0, null, null];

  async function reply(path, url, options) {
    await gate?.promise;
    if (["command", "sign-out"].includes(path)) return answer({});
    if (path === "sign-in" && JSON.parse(options.body).role === "dealer") return answer({ ...crawler.dealer, token: dealer });
    if (path === "sign-in") {
      session ??= await (await send(url, { ...options, body: JSON.stringify(crawler.badge) })).json();
      return answer(session);
    }
    const response = await send(url, options);
    return { ...answer(await response.json()), ok: response.ok, status: response.status };
  }

  window.fetch = async (url, options) => {
    const path = url.replace("/api/", "");
    if (path === "session") return answer({});
    sent.push([path, options.body]);
    const replied = reply(path, url, options).finally(() => waiting.delete(replied));
    waiting.add(replied);
    return replied;
  };
  document.addEventListener("click", (click) => (taken += click.composedPath().some((each) => each.matches?.(CONTROLS))));

  const layer = () => document.querySelector("dialog[open]") ?? document.getElementById("screen");
  const controls = () => [...layer().querySelectorAll(CONTROLS)].filter((each) => each.checkVisibility() && !each.disabled && !each.closest("[inert]"));
  const label = (control) => control.ariaLabel ?? control.querySelector("[role=img]:only-child")?.ariaLabel ?? control.textContent;
  const dealer = new URLSearchParams(location.hash.slice(1)).get("token");

  async function quiet() {
    for (await turn(); waiting.size && !gate; await turn()) await Promise.all(waiting);
  }

  /** A form is filled in before any of its buttons is touched. */
  function ready(index) {
    const control = controls()[index];
    const field = control.form?.querySelector("input");
    if (field) field.value = "1";
    field?.dispatchEvent(new Event("input", { bubbles: true }));
    return control;
  }

  /** The same question about another seat, wager or card is the same sheet. So is every preview. */
  function sheetName() {
    const title = layer().querySelector(".reason") ? "preview" : (layer().querySelector("h2 span")?.textContent ?? "main");
    return title.replace(/\d+|Dealer,|Ante|Bet|Exchange fee|Bonus|\W/g, "");
  }

  /** A digit or a letter is one control on every sheet of a kind, and so is a chip value's line. */
  function nameOf(control) {
    if (control.matches(".tally *")) return "tally: a line";
    const kind = control.matches(".key") && control.closest(".two-panes, .code, .reason")?.className;
    return `${kind || sheetName()}: ${label(control)}`;
  }

  window.crawler = {
    /** Touch these controls in turn, from the main screen. */
    async go(path) {
      dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
      await quiet();
      for (const key of Object.keys(sessionStorage)) if (key !== "token") sessionStorage.removeItem(key); // a kept count
      if (sessionStorage.getItem("token") !== dealer) {
        sessionStorage.setItem("token", dealer); // the last touch signed the dealer out
        dispatchEvent(new Event("hashchange"));
      }
      for (const index of path) {
        clock.jump(1000);
        ready(index).click();
        await quiet();
      }
    },

    /** Where to tap. From now on the daemon won't answer, until `look` lets it. */
    async aim(path, index) {
      if (path) await this.go(path);
      await clock.wake();
      const control = ready(index);
      control.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = control.getBoundingClientRect();
      [sent, taken, gate] = [[], 0, Promise.withResolvers()];
      return { x: x + width / 2, y: y + height / 2, key: control.matches(".key") };
    },

    /** All that a touch can change. Then `ms` pass. */
    async look({ answered, ms }) {
      if (answered) {
        gate?.resolve();
        gate = null;
      }
      await quiet();
      const names = controls().map(nameOf);
      const seen = { sent: [...sent], taken, names, text: document.body.innerText, typed: layer().querySelector("input")?.value };
      if (ms) clock.skip(ms);
      return seen;
    },
  };
})();
