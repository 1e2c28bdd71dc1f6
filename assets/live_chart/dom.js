// Making and updating elements.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, className = "", attributes = {}, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

export const button = (className = "") => element("button", className, { type: "button" });

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/**
 * A string is text. Only {html}, which Python builds with escaping, is markup.
 * @param {HTMLElement} node @param {Words | null | undefined} words
 */
export function show(node, words) {
  const isMarkup = typeof words === "object" && words !== null;
  const content = isMarkup ? words.html : (words ?? "");
  if (shown.get(node) === content) return;
  shown.set(node, content);
  node[isMarkup ? "innerHTML" : "textContent"] = content;
  node.hidden = content === "";
}

/**
 * Gives `parent` exactly `count` children, keeping those that it has.
 * @template {HTMLElement} Child
 * @param {HTMLElement} parent @param {number} count @param {() => Child} make
 */
export function children(parent, count, make) {
  while (parent.children.length > count) parent.lastChild?.remove();
  while (parent.children.length < count) parent.append(make());
  parent.hidden = count === 0;
  return /** @type {Child[]} */ ([...parent.children]);
}

/** @param {HTMLElement} node */
export const partsOf = (node) => /** @type {HTMLElement[]} */ ([...node.children]);

const ICONS = {
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  back: "M7 6v12M18 6l-8 6 8 6z",
  forward: "M17 6v12M6 6l8 6-8 6z",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  link: "M10 8H7a4 4 0 000 8h3M14 8h3a4 4 0 010 8h-3M8 12h8",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  ask: "M8 9a4 4 0 116 3.4c-1.3.8-2 1.4-2 2.6M12 19v.1",
  present: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  leave: "M6 6l12 12M18 6L6 18",
};

/** @param {() => void} onClick */
export function iconButton(onClick, className = "") {
  const node = button(`lx-icon ${className}`);
  node.innerHTML = '<svg viewBox="0 0 24 24" aria-hidden="true"><path/></svg>';
  node.onclick = onClick;
  return node;
}

/** @param {HTMLElement} node @param {keyof typeof ICONS} icon @param {string} label */
export function setIcon(node, icon, label) {
  if (node.title === label) return;
  node.querySelector("path")?.setAttribute("d", ICONS[icon]);
  node.title = node.ariaLabel = label;
}

/**
 * Opens a popover under `anchor`, or above it if there is no room.
 * @param {HTMLElement} popover @param {Element} anchor
 */
export function openBeside(popover, anchor) {
  popover.togglePopover(true);
  const { left, top, bottom, width } = anchor.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = popover;
  const below = bottom + offsetHeight + 12 < innerHeight;
  popover.style.left = `${clamp(left + (width - offsetWidth) / 2, 8, innerWidth - offsetWidth - 8)}px`;
  popover.style.top = `${Math.max(8, below ? bottom + 6 : top - offsetHeight - 6)}px`;
}

/** Scrolls so that `node` stands at `top` in the window again. @param {Element} node @param {number} top */
export function scrollBackTo(node, top) {
  for (let parent = node.parentElement; parent; parent = parent.parentElement) {
    const shift = node.getBoundingClientRect().top - top;
    if (Math.abs(shift) < 1) return;
    if (getComputedStyle(parent).overflowY === "auto") parent.scrollTop += shift;
  }
}

/**
 * Whether `text` reached the clipboard. navigator.clipboard is missing on a classroom's plain HTTP.
 * @param {string} text
 */
export function copy(text) {
  const focused = document.activeElement;
  // WebKit copies only a selection.
  const source = element("textarea", "lx-offscreen", { readonly: "" }, text);
  (focused?.closest("[popover], .lx-frame") ?? document.body).append(source);
  source.focus({ preventScroll: true });
  source.select();
  const copied = document.execCommand("copy");
  source.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  element("a", "", { download: name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
