// Turns the colour roles of chart.css into values that a canvas and Plotly accept.

import { element } from "./dom.js";

export class Theme {
  constructor(root, onChange) {
    this.root = root;
    this.probe = element("span", "lx-probe");
    this.known = new Map();
    this.version = 0;
    // The sentinel's colour has a transition, which runs whenever the page changes theme.
    const sentinel = element("span", "lx-sentinel");
    sentinel.addEventListener("transitionend", () => {
      this.known.clear();
      this.version += 1;
      onChange();
    });
    root.append(this.probe, sentinel);
  }

  color(role, opacity = 1) {
    if (!this.known.has(role)) {
      this.probe.style.color = `var(--lx-${role})`;
      this.known.set(role, (getComputedStyle(this.probe).color.match(/[\d.]+/g) ?? [0, 0, 0]).slice(0, 3).join(","));
    }
    return `rgba(${this.known.get(role)},${opacity})`;
  }

  font() {
    const style = getComputedStyle(this.root);
    return { family: style.fontFamily, size: Math.round(parseFloat(style.fontSize) * 0.87) };
  }

  // A copy of a figure with "@role" and "@role/opacity" filled in under its colour keys.
  paint(value, key = "") {
    if (typeof value === "string" && value[0] === "@" && /color/.test(key)) {
      return this.color(...value.slice(1).split("/"));
    }
    if (Array.isArray(value)) return value.map((entry) => this.paint(entry, key));
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([name, entry]) => [name, this.paint(entry, name)]));
  }
}
