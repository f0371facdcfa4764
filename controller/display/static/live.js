import { learnNotation, reworded } from "./notation.js";

const SILENCE_MS = 3000;
const RETRY_MS = 500;
const NOTATION_MS = 2000; // a busy console shows what is live without it

/** Call `show` with each message, and with null whenever it can't be trusted to be current. */
export function follow(url, show) {
  let source, timer;
  const lost = () => {
    source.close();
    source = null;
    show(null);
    clearTimeout(timer);
    timer = setTimeout(connect, RETRY_MS);
  };
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  };
  function connect() {
    const mine = (source = new EventSource(url));
    let learning;
    // The server may have restarted with another locale.
    source.onopen = () => (learning = Promise.race([learnNotation(), new Promise((late) => setTimeout(late, NOTATION_MS))]));
    source.onerror = lost;
    source.onmessage = async (event) => {
      heard();
      await learning;
      if (source === mine) show(reworded(JSON.parse(event.data)));
    };
    source.addEventListener("alive", heard);
    heard();
  }
  connect();
}
