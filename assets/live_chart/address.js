// Keeps Streamlit's writes to the address from burying Back, and from passing WebKit's limit.

// WebKit throws past 100 writes in ten seconds. After a burst, they are spaced out and only the last counts.
const BURST = 40;
const SPACING_MS = 250;

export function tameHistory() {
  const [pushState, replaceState] = [history.pushState.bind(history), history.replaceState.bind(history)];
  /** @type {number[]} */
  let recent = [];
  /** @type {(() => void) | null} */
  let pending = null;
  let timer = 0;

  const flush = () => {
    clearTimeout(timer);
    pending?.();
    [pending, timer] = [null, 0];
  };

  /** @param {typeof pushState} write @returns {typeof pushState} */
  const tamed = (write) => (state, unused, url) => {
    if (new URL(url ?? "", location.href).pathname !== location.pathname) {
      flush();
      return write(state, unused, url);
    }
    pending = () => {
      recent.push(performance.now());
      replaceState(state, unused, url);
    };
    recent = recent.filter((time) => time > performance.now() - 10_000);
    if (recent.length < BURST) flush();
    else timer ||= setTimeout(flush, SPACING_MS);
  };

  history.pushState = tamed(pushState);
  history.replaceState = tamed(replaceState);
  addEventListener("popstate", () => (pending = null)); // it was meant for the entry just left
  addEventListener("pagehide", flush);
}
