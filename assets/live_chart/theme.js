// Turns the colour roles of chart.css into values that a canvas accepts.

import { element } from "./dom.js";

export class Theme {
  /** @type {Map<string, number[]>} */
  known = new Map();
  probe = element("span", "lx-probe");

  /** @param {HTMLElement} root @param {() => void} onChange */
  constructor(root, onChange) {
    this.root = root;
    // The sentinel's colour has a transition, which runs whenever the page changes theme.
    const sentinel = element("span", "lx-sentinel");
    sentinel.addEventListener("transitionend", () => {
      this.known.clear();
      onChange();
    });
    root.append(this.probe, sentinel);
  }

  /** Red, green and blue. @param {string} role */
  channels(role) {
    let channels = this.known.get(role);
    if (!channels) {
      this.probe.style.color = `var(--lx-${role})`;
      channels = (getComputedStyle(this.probe).color.match(/[\d.]+/g) ?? [0, 0, 0]).slice(0, 3).map(Number);
      this.known.set(role, channels);
    }
    return channels;
  }

  /** @param {string} role */
  color(role, opacity = 1) {
    return `rgba(${this.channels(role)},${opacity})`;
  }

  /** @returns {Font} */
  font() {
    const style = getComputedStyle(this.root);
    return { family: style.fontFamily, size: Math.round(parseFloat(style.fontSize) * 0.87) };
  }
}
