// Turns the colour roles of chart.css into values that a canvas and Plotly accept.

import { element } from "./dom.js";

export class Theme {
  /** @type {Map<string, string>} */
  known = new Map();
  version = 0;
  probe = element("span", "lx-probe");

  /** @param {HTMLElement} root @param {() => void} onChange */
  constructor(root, onChange) {
    this.root = root;
    // The sentinel's colour has a transition, which runs whenever the page changes theme.
    const sentinel = element("span", "lx-sentinel");
    sentinel.addEventListener("transitionend", () => {
      this.known.clear();
      this.version += 1;
      onChange();
    });
    root.append(this.probe, sentinel);
  }

  /** @param {string} role */
  color(role, opacity = 1) {
    if (!this.known.has(role)) {
      this.probe.style.color = `var(--lx-${role})`;
      this.known.set(role, (getComputedStyle(this.probe).color.match(/[\d.]+/g) ?? [0, 0, 0]).slice(0, 3).join(","));
    }
    return `rgba(${this.known.get(role)},${opacity})`;
  }

  /** @returns {Font} */
  font() {
    const style = getComputedStyle(this.root);
    return { family: style.fontFamily, size: Math.round(parseFloat(style.fontSize) * 0.87) };
  }

  /**
   * A copy of a figure with "@role" and "@role/opacity" filled in under its colour keys.
   * @template T @param {T} figure
   */
  paint(figure) {
    /** @type {(value: unknown, key: string) => unknown} */
    const painted = (value, key) => {
      if (typeof value === "string" && value[0] === "@" && /color/.test(key)) {
        const [role, opacity = 1] = value.slice(1).split("/");
        return this.color(role, Number(opacity));
      }
      if (Array.isArray(value)) return value.map((entry) => painted(entry, key));
      if (value?.constructor !== Object) return value;
      return Object.fromEntries(Object.entries(value).map(([name, entry]) => [name, painted(entry, name)]));
    };
    return /** @type {T} */ (painted(figure, ""));
  }
}
