const SILENCE_MS = 3000;
const RETRY_MS = 500;

/** Call `show` with each message, and with null whenever it can't be trusted to be current. */
export function follow(url, show) {
  let source, timer;
  const lost = () => {
    source.close();
    show(null);
    clearTimeout(timer);
    timer = setTimeout(connect, RETRY_MS);
  };
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  };
  function connect() {
    source = new EventSource(url);
    source.onerror = lost;
    source.onmessage = (event) => {
      heard();
      show(JSON.parse(event.data));
    };
    source.addEventListener("alive", heard);
    heard();
  }
  connect();
}
