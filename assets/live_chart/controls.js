// Sliders, typed numbers, choices, toggles and buttons. Each maker returns its element and how to refresh it.

import { button, children, element, show } from "./dom.js";
import { numberBox, spell, takeNumber } from "./typing.js";

/** @import { LiveChart } from "./chart.js" */
/** @typedef {Exclude<Control, PlayerSpec>} SideControl */
/** @template Spec @typedef {{root: HTMLElement, refresh(spec: Spec): void}} Made */

const SIDE_BY_SIDE = { options: 4, letters: 36 }; // past either, a choice becomes a list

/** @param {Choice} choice */
const isListed = ({ labels }) => labels.length > SIDE_BY_SIDE.options || labels.join("").length > SIDE_BY_SIDE.letters;

/** @param {LiveChart} chart @param {(position: number) => void} onMove @param {() => void} onRelease */
export function rangeInput(chart, onMove, onRelease) {
  const input = element("input", "", { type: "range", min: 0, step: 1 });
  input.oninput = () => onMove(input.valueAsNumber);
  input.onchange = onRelease;
  input.onpointerdown = () => chart.hold(input);
  input.onpointerup = input.onpointercancel = () => chart.hold(null);
  return input;
}

/** @param {HTMLInputElement} input @param {number} position @param {number} count @param {string} words */
export function setRange(input, position, count, words) {
  input.max = String(count - 1);
  input.valueAsNumber = position;
  input.style.setProperty("--filled", `${(100 * position) / Math.max(1, count - 1)}%`);
  input.setAttribute("aria-valuetext", words);
}

/**
 * Puts a box in the place of a slider's value until Enter, Escape or a click elsewhere.
 * @param {LiveChart} chart @param {Slider} spec @param {HTMLElement} value
 */
function typeInto(chart, spec, value) {
  const { entry, name } = spec;
  const position = chart.positions[name];
  const between = spec.shown !== null && position === spec.position ? spec.value : null;
  const isStored = between === null && entry.scale === 1 && !entry.setting;
  const before = isStored ? spec.options[position] : spell((between ?? spec.values[position]) * entry.scale, 6);
  const box = Object.assign(numberBox(spec.label), { value: before });
  const close = () => {
    box.onblur = null;
    box.replaceWith(value);
  };
  const send = () => {
    if (box.value === before) return true;
    const typed = takeNumber(box, entry, chart.words);
    if (typed === null) return false;
    chart.channel.set({ ...entry.along, [entry.setting ?? name]: spell(entry.setting ? typed : typed / entry.scale) });
    return true;
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Enter" && !send()) return;
    close();
    value.focus();
  };
  box.onblur = () => (box.validity.customError || send()) && close();
  value.replaceWith(box);
  box.focus();
  box.select();
}

/** @type {{[Kind in SideControl["kind"]]: (chart: LiveChart, spec: Extract<SideControl, {kind: Kind}>) => Made<typeof spec>}} */
const MAKERS = {
  Slider(chart, spec) {
    const [label, value] = [element("span"), button("lx-value")];
    const report = () => {
      const { name, options, entry } = spec;
      chart.channel.set({ [name]: options[chart.positions[name]], ...(entry.setting && { [entry.setting]: null }) });
    };
    const onMove = (/** @type {number} */ position) => {
      chart.move(spec.name, position);
      refresh(spec);
      if (!chart.isLocal(spec.name)) report();
    };
    const input = rangeInput(chart, onMove, () => chart.isLocal(spec.name) && report());
    const root = element("div", "lx-slider", {}, label, value, input);
    value.onclick = () => typeInto(chart, spec, value);
    const refresh = (/** @type {Slider} */ next) => {
      spec = next;
      const position = chart.positions[spec.name];
      const words = (position === spec.position && spec.shown) || spec.labels[position];
      show(label, spec.label);
      show(value, words);
      setRange(input, position, spec.options.length, words);
      input.ariaLabel = spec.label;
      input.disabled = spec.locked || chart.isFixed(spec.name);
      value.disabled = spec.locked || chart.offline;
      value.title = value.disabled ? "" : chart.words.type_value;
      root.style.setProperty("--accent", `var(--lx-${spec.color})`);
    };
    return { root, refresh };
  },

  Fields(chart, spec) {
    const label = element("span");
    const boxes = spec.labels.map(() => numberBox(""));
    const names = boxes.map(() => element("span"));
    const parts = boxes.map((box, i) => element("label", "", {}, names[i], box));
    const root = element("div", "lx-fields", { role: "group" }, label, element("div", "", { style: `--boxes: ${boxes.length}` }, ...parts));
    /** What Python last put in each box. @type {string[]} */
    let given = [];
    root.onchange = () => {
      const range = { low: -spec.limit, high: spec.limit };
      const typed = boxes.map((box) => takeNumber(box, range, chart.words));
      if (!typed.every((value) => value !== null)) return;
      chart.channel.set({ ...spec.along, [spec.name]: typed.map((value) => spell(value)).join("_") });
      given = boxes.map((box) => box.value);
    };
    const refresh = (/** @type {Fields} */ next) => {
      spec = next;
      show(label, (root.ariaLabel = spec.label));
      boxes.forEach((box, i) => {
        show(names[i], (box.ariaLabel = spec.labels[i]));
        box.disabled = chart.offline;
        const halfTyped = box === document.activeElement && box.value !== given[i];
        // A number that was typed keeps all its digits; one that was worked out gets five.
        const exact = spell(spec.values[i]);
        const text = exact.length <= 12 ? exact : spell(spec.values[i], 5);
        if (halfTyped || chart.channel.owes(spec.name) || Number(box.value || NaN) === spec.values[i]) return;
        box.value = given[i] = text;
        box.setCustomValidity("");
      });
    };
    return { root, refresh };
  },

  Choice(chart, spec) {
    const label = element("span");
    const list = isListed(spec) ? element("select") : null;
    const options = list ?? element("div", "lx-segments", { role: "group" });
    const choose = (/** @type {number} */ position) => {
      chart.move(spec.name, position);
      chart.channel.set({ [spec.name]: spec.options[position] });
      refresh(spec);
    };
    if (list) list.onchange = () => choose(list.selectedIndex);
    const refresh = (/** @type {Choice} */ next) => {
      spec = next;
      show(label, (options.ariaLabel = spec.label));
      const fixed = chart.isFixed(spec.name);
      if (list) list.disabled = fixed;
      children(options, spec.labels.length, () => (list ? element("option") : button())).forEach((option, i) => {
        const chosen = i === chart.positions[spec.name];
        show(option, spec.labels[i]);
        if (option instanceof HTMLOptionElement) option.selected = chosen;
        else Object.assign(option, { ariaPressed: String(chosen), disabled: fixed, onclick: () => choose(i) });
      });
    };
    return { root: element("div", list ? "lx-list" : "lx-choice", {}, label, options), refresh };
  },

  Toggle(chart, { name }) {
    const [input, label] = [element("input", "", { type: "checkbox", role: "switch" }), element("span")];
    input.onchange = () => {
      chart.move(name, Number(input.checked));
      chart.channel.set({ [name]: input.checked ? "1" : "0" });
    };
    const refresh = (/** @type {Toggle} */ spec) => {
      show(label, spec.label);
      input.checked = Boolean(chart.positions[name]);
      input.disabled = chart.isFixed(name);
    };
    return { root: element("label", "lx-toggle", {}, input, label), refresh };
  },

  Button(chart) {
    const root = button("lx-button");
    /** @type {string | null} */
    let pressed = null;
    const refresh = (/** @type {Button} */ spec) => {
      show(root, spec.label);
      root.classList.toggle("lx-primary", spec.primary);
      root.onclick = (event) => {
        // A double click's second half must not press the button that has taken this one's place.
        if (event.detail > 1 && (pressed !== spec.label || spec.primary)) return;
        pressed = spec.label;
        if (Object.keys(spec.settings).length) chart.channel.set(spec.settings);
        if (spec.gesture) chart.channel.gesture({ name: spec.gesture });
      };
    };
    return { root, refresh };
  },
};

// Keeps each control's element across updates, so that a drag or the focus is never cut off.
export class Controls {
  root = element("div", "lx-controls");
  /** @type {Map<string, Made<SideControl>>} */
  made = new Map();

  /** @param {LiveChart} chart */
  constructor(chart) {
    this.chart = chart;
  }

  /** @param {SideControl[]} specs @param {boolean} addsNone */
  update(specs, addsNone) {
    /** @type {typeof this.made} */
    const made = new Map();
    let buttons = 0;
    for (const spec of specs) {
      const shape = spec.kind === "Choice" ? isListed(spec) : spec.kind === "Fields" && spec.labels.length;
      const key = [spec.kind, spec.kind === "Button" ? buttons++ : spec.name, shape].join();
      if (addsNone && !this.made.has(key)) continue;
      const make = /** @type {(chart: LiveChart, spec: SideControl) => Made<SideControl>} */ (MAKERS[spec.kind]);
      const control = this.made.get(key) ?? make(this.chart, spec);
      control.refresh(spec);
      if (spec.kind !== "Button") control.root.dataset.control = spec.name;
      made.set(key, control);
    }
    for (const [key, { root }] of this.made) if (!made.has(key)) root.remove();
    [...made.values()].forEach(({ root }, i) => {
      if (this.root.children[i] !== root) this.root.insertBefore(root, this.root.children[i] ?? null);
    });
    this.root.hidden = !made.size;
    this.made = made;
  }
}
