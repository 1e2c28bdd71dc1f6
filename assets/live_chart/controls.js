// Sliders, choices, toggles and buttons. Each maker returns its element and how to refresh it.

import { children, element, show } from "./dom.js";

const SIDE_BY_SIDE = { options: 4, letters: 36 }; // past either, a choice becomes a list

export function rangeInput(chart, onMove, onRelease) {
  const input = element("input", "", { type: "range", min: 0, step: 1 });
  input.oninput = () => onMove(input.valueAsNumber);
  input.onchange = onRelease;
  input.onpointerdown = () => chart.hold(input);
  input.onpointerup = input.onpointercancel = () => chart.hold(false);
  return input;
}

export function setRange(input, position, count, words) {
  input.max = count - 1;
  input.value = position;
  input.style.setProperty("--filled", `${(100 * position) / Math.max(1, count - 1)}%`);
  input.setAttribute("aria-valuetext", words);
}

const MAKERS = {
  Slider(chart, spec) {
    const [label, value] = [element("span"), element("span", "lx-value")];
    const report = () => chart.channel.set({ [spec.name]: spec.options[chart.positions[spec.name]] });
    const onMove = (position) => {
      chart.move(spec.name, position);
      refresh(spec);
      if (!chart.isLocal(spec.name)) report();
    };
    const input = rangeInput(chart, onMove, () => chart.isLocal(spec.name) && report());
    const root = element("label", "lx-slider", {}, label, value, input);
    const refresh = (next) => {
      spec = next;
      const position = chart.positions[spec.name];
      const words = (position === spec.position && spec.shown) || spec.labels[position];
      show(label, spec.label);
      show(value, words);
      setRange(input, position, spec.options.length, words);
      input.setAttribute("aria-label", spec.label);
      root.style.setProperty("--accent", `var(--lx-${spec.color})`);
    };
    return { root, refresh };
  },

  Choice(chart, spec) {
    const label = element("span");
    const listed = isListed(spec);
    const options = listed ? element("select") : element("div", "lx-segments", { role: "group" });
    const choose = (position) => {
      chart.move(spec.name, position);
      chart.channel.set({ [spec.name]: spec.options[position] });
      refresh(spec);
    };
    options.onchange = () => choose(options.selectedIndex);
    const refresh = (next) => {
      spec = next;
      show(label, spec.label);
      options.setAttribute("aria-label", spec.label);
      const make = () => (listed ? element("option") : element("button", "", { type: "button" }));
      children(options, spec.labels.length, make).forEach((option, i) => {
        const chosen = i === chart.positions[spec.name];
        show(option, spec.labels[i]);
        if (listed) return (option.selected = chosen);
        option.setAttribute("aria-pressed", chosen);
        option.onclick = () => choose(i);
      });
    };
    return { root: element("div", listed ? "lx-list" : "lx-choice", {}, label, options), refresh };
  },

  Toggle(chart, { name }) {
    const [input, label] = [element("input", "", { type: "checkbox", role: "switch" }), element("span")];
    input.onchange = () => {
      chart.move(name, Number(input.checked));
      chart.channel.set({ [name]: input.checked ? "1" : "0" });
    };
    const refresh = (spec) => {
      show(label, spec.label);
      input.checked = Boolean(chart.positions[name]);
    };
    return { root: element("label", "lx-toggle", {}, input, label), refresh };
  },

  Button(chart) {
    const root = element("button", "lx-button", { type: "button" });
    const refresh = (spec) => {
      show(root, spec.label);
      root.classList.toggle("lx-primary", spec.primary);
      root.onclick = () => {
        if (Object.keys(spec.settings).length) chart.channel.set(spec.settings);
        if (spec.gesture) chart.channel.gesture({ name: spec.gesture });
      };
    };
    return { root, refresh };
  },
};

function isListed({ labels }) {
  return labels?.length > SIDE_BY_SIDE.options || labels?.join("").length > SIDE_BY_SIDE.letters;
}

// Keeps each control's element across updates, so that a drag or the focus is never cut off.
export class Controls {
  constructor(chart) {
    this.chart = chart;
    this.root = element("div", "lx-controls");
    this.made = new Map();
  }

  update(specs) {
    const made = new Map();
    let buttons = 0;
    for (const spec of specs) {
      const key = [spec.kind, spec.name ?? buttons++, spec.kind === "Choice" && isListed(spec)].join();
      made.set(key, this.made.get(key) ?? MAKERS[spec.kind](this.chart, spec));
      made.get(key).refresh(spec);
      if (spec.name) made.get(key).root.dataset.control = spec.name;
    }
    for (const [key, { root }] of this.made) if (!made.has(key)) root.remove();
    [...made.values()].forEach(({ root }, i) => {
      if (this.root.children[i] !== root) this.root.insertBefore(root, this.root.children[i] ?? null);
    });
    this.root.hidden = !specs.length;
    this.made = made;
  }
}
