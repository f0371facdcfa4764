// Lets a test stop the page's clock, and move it on. Timers keep to real time, so the page still
// hears the daemon's heartbeat as often as it expects to.

(() => {
  const real = performance.now.bind(performance);
  let [skipped, stopped] = [0, null];
  performance.now = () => (stopped ?? real()) + skipped;
  Object.defineProperty(Event.prototype, "timeStamp", { get: performance.now });
  const [timers, set, clear] = [new Map(), setTimeout, clearTimeout];
  window.setTimeout = (act, ms, ...given) => {
    const id = set(() => timers.get(id).ring(), ms);
    timers.set(id, { ms, ring: () => (clearTimeout(id), act(...given)) });
    return id;
  };
  window.clearTimeout = (id) => (timers.delete(id), clear(id));
  window.clock = {
    stop: () => (stopped = real()),
    jump: (ms) => (skipped += ms),
    skip(ms) {
      this.jump(ms);
      dispatchEvent(new Event("resize")); // the page draws itself again, and so looks at the time
    },
    /** Rings each timer that was set for just so long, without the wait. */
    ring: (ms) => [...timers.values()].filter((timer) => timer.ms === ms).forEach((timer) => timer.ring()),
    /** Ends every control's rest, without the cost of drawing. */
    async wake() {
      this.jump(1000);
      (await import("/static/guard.js")).guard();
    },
  };
})();
