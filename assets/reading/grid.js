// Draws a file's cells and reports what the visitor points at. Python decides what that means.

/** @typedef {{ number: number, letters: string, name: string | null }} FileColumn */
/** @typedef {{ number: number, role: string, cells: string[] }} FileRow */
/** @typedef {{ columns: FileColumn[], rows: FileRow[], words: Record<string, string> }} Sheet */
/** @typedef {(gesture: object) => void} Report */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {{ number: number }[]} items @param {number} at */
const followsGap = (items, at) => items[at].number > (items[at - 1]?.number ?? 0) + 1;

/** @param {Sheet} sheet @param {Report} report */
function head({ columns, words }, report) {
  const cells = columns.map(({ letters, name }, at) => {
    const cell = make("th", { scope: "col" }, letters);
    cell.classList.toggle("lx-grid-after-gap", followsGap(columns, at));
    if (name === null) return cell;
    const input = make("input", { id: `lx-grid-name-${letters}`, value: name, size: 8, maxLength: 200, ariaLabel: `${words.name} ${letters}` });
    input.onchange = () => report({ rename: name, to: input.value });
    cell.append(input);
    return cell;
  });
  return make("thead", {}, make("tr", {}, make("th", { scope: "col" }, words.row), ...cells));
}

/** @param {Sheet} sheet @param {Report} report */
function body({ columns, rows, words }, report) {
  const lines = rows.flatMap(({ number, role, cells }, at) => {
    const keep = make("input", { type: "checkbox", id: `lx-grid-keep-${number}`, checked: role === "data", ariaLabel: `${words.keep} ${number}` });
    keep.disabled = role === "names" || !cells.some(Boolean);
    keep.onchange = () => report({ row: number, keep: keep.checked });
    const line = make("tr", {}, make("th", { scope: "row" }, make("label", {}, keep, String(number))));
    cells.forEach((text, place) => {
      const column = columns[place];
      const cell = make("td", { className: text || role !== "out" ? `lx-grid-${column.name === null ? "out" : role}` : "", title: text }, text);
      cell.classList.toggle("lx-grid-after-gap", followsGap(columns, place));
      Object.assign(cell.dataset, { row: number, column: column.number });
      line.append(cell);
    });
    const gap = make("tr", {}, make("td", { colSpan: columns.length + 1, className: "lx-grid-gap" }, words.more_rows));
    return followsGap(rows, at) ? [gap, line] : [line];
  });
  return make("tbody", {}, ...lines);
}

/** @param {EventTarget | null} target @returns {[number, number] | null} */
function placeOf(target) {
  const data = target instanceof HTMLElement ? target.dataset : {};
  return data.row ? [Number(data.row), Number(data.column)] : null;
}

/** A click names the header row, and a drag the range. @param {HTMLElement} box @param {Report} report */
function listen(box, report) {
  box.onpointerdown = (down) => {
    const start = placeOf(down.target);
    if (!start || down.button) return;
    let area = [...start, ...start];
    const paint = (/** @type {boolean} */ on) => {
      for (const cell of box.querySelectorAll("td")) {
        const [row, column] = placeOf(cell) ?? [0, 0];
        cell.classList.toggle("lx-grid-chosen", on && row >= area[0] && column >= area[1] && row <= area[2] && column <= area[3]);
      }
    };
    const drag = new AbortController(), { signal } = drag;
    box.addEventListener("pointerover", (over) => {
      const end = placeOf(over.target);
      if (!end) return;
      area = [Math.min(start[0], end[0]), Math.min(start[1], end[1]), Math.max(start[0], end[0]), Math.max(start[1], end[1])];
      paint(true);
    }, { signal });
    // Near the lower or right edge the cells scroll, so that a drag can reach the last ones.
    let speed = [0, 0];
    const scroll = setInterval(() => box.scrollBy(speed[0], speed[1]), 16);
    addEventListener("pointermove", ({ clientX, clientY }) => {
      const { right, bottom } = box.getBoundingClientRect();
      speed = [clientX - Math.min(right, innerWidth), clientY - Math.min(bottom, innerHeight)].map((past) => Math.max(0, past + 24));
    }, { signal });
    const end = () => {
      drag.abort();
      clearInterval(scroll);
      paint(false);
    };
    addEventListener("pointercancel", end, { signal });
    addEventListener("pointerup", () => {
      end();
      if (area[0] < area[2]) report({ area });
      else if (area[1] === area[3]) report({ header: area[0] });
    }, { signal });
  };
}

/** @param {{ parentElement: HTMLElement, data: Sheet, setTriggerValue: (name: string, value: object) => void }} component */
export default function ({ parentElement, data, setTriggerValue }) {
  /** @type {Report} */
  const report = (gesture) => setTriggerValue("gesture", gesture);
  // The box is kept, and with it how far it is scrolled.
  const box = /** @type {HTMLElement} */ (parentElement.querySelector(".lx-grid") ?? parentElement.appendChild(make("div", { className: "lx-grid", tabIndex: 0, role: "region" })));
  const focused = box.contains(document.activeElement) && document.activeElement?.id;
  box.ariaLabel = data.words.label;
  box.replaceChildren(make("table", {}, head(data, report), body(data, report)));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  listen(box, report);
}
