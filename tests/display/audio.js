// After its first alarm, the page mixes silence for as long as it is open. Large buffers make that cheap.

window.AudioContext = class extends AudioContext {
  constructor() {
    super({ latencyHint: 1 });
  }
};
