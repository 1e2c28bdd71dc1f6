// Streamlit's grid sends a typed cell after a pause of 150 ms, and loses it if the page changes before then.

import { closest } from "./dom.js";

const PAUSE_MS = 250;
let sentBy = 0;

/** Runs `action` once any cell that was just typed is on its way. @param {() => void} action */
export function afterGrid(action) {
  const wait = sentBy - performance.now();
  if (wait > 0) setTimeout(action, wait);
  else action();
}

export function watchGrids() {
  // A cell's editor opens in #portal.
  const note = (/** @type {Event} */ event) => closest(event, ".stDataFrame, #portal") && (sentBy = performance.now() + PAUSE_MS);
  const holdBack = (/** @type {MouseEvent} */ event) => {
    const button = closest(event, ".stButton button");
    if (!button || !event.isTrusted || performance.now() > sentBy) return;
    event.stopPropagation();
    afterGrid(() => button.click());
  };
  document.addEventListener("keydown", note, true);
  document.addEventListener("click", holdBack, true);
}
