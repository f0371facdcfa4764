// Lets a test stop the page's clock, and move it on. Timers keep to real time, so the page still
// hears the daemon's heartbeat as often as it expects to.

(() => {
  const real = performance.now.bind(performance);
  let [skipped, stopped] = [0, null];
  performance.now = () => (stopped ?? real()) + skipped;
  Object.defineProperty(Event.prototype, "timeStamp", { get: performance.now });
  window.clock = {
    stop: () => (stopped = real()),
    jump: (ms) => (skipped += ms),
    skip(ms) {
      this.jump(ms);
      dispatchEvent(new Event("resize")); // the page draws itself again, and so looks at the time
    },
    /** Ends every control's rest, without the cost of drawing. */
    async wake() {
      this.jump(1000);
      (await import("/static/guard.js")).guard();
    },
  };
})();
