// Play, pause, step, scrub and speed, for one control.

import { rangeInput, setRange } from "./controls.js";
import { clamp, element, iconButton, setIcon, show } from "./dom.js";

const SPEEDS = ["0.25", "0.5", "1", "2", "4"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  constructor(chart) {
    this.chart = chart;
    this.toggle = iconButton(() => this.playOrPause(), "lx-primary");
    this.back = iconButton(() => this.step(-1));
    this.forward = iconButton(() => this.step(1));
    const scrub = (position) => {
      this.stop();
      this.go(position);
    };
    this.scrubber = rangeInput(chart, scrub, () => this.report());
    this.label = element("span", "lx-value");
    this.speed = element("select", "", {}, ...SPEEDS.map((speed) => element("option", "", { value: speed }, `${speed}×`)));
    this.speed.onchange = () => chart.channel.set({ speed: this.speed.value });
    this.root = element("div", "lx-player", {}, this.toggle, this.back, this.forward, this.scrubber, this.label, this.speed);
  }

  get position() {
    return this.chart.positions[this.spec.name];
  }

  get last() {
    return this.spec.labels.length - 1;
  }

  update(spec, speed) {
    if (spec?.name !== this.spec?.name) this.stop();
    this.spec = spec;
    this.root.hidden = !spec;
    if (!spec) return delete this.chart.root.dataset.step;
    const { words, channel } = this.chart;
    if (!channel.owes("speed")) this.speed.value = SPEEDS.includes(speed) ? speed : "1";
    setIcon(this.back, "back", words.step_back);
    setIcon(this.forward, "forward", words.step_forward);
    this.scrubber.setAttribute("aria-label", words.step);
    this.speed.setAttribute("aria-label", words.speed);
    this.refresh();
  }

  refresh() {
    const { words, root } = this.chart;
    const step = Math.floor(this.position);
    setIcon(this.toggle, ...(this.frame ? ["pause", words.pause] : ["play", words.play]));
    setRange(this.scrubber, step, this.last + 1, this.spec.labels[step]);
    show(this.label, this.spec.labels[step]);
    root.dataset.step = step;
  }

  go(position) {
    this.chart.move(this.spec.name, clamp(position, 0, this.last));
    this.refresh();
  }

  step(by) {
    this.stop();
    this.go(Math.floor(this.position) + by);
    this.report();
  }

  playOrPause() {
    if (this.frame) return this.step(0);
    let time = this.position < this.last ? this.position : 0;
    let before = null;
    const advance = (now) => {
      time += (Math.min(now - (before ?? now), 100) / 1000) * this.spec.per_second * this.speed.value;
      before = now;
      this.frame = requestAnimationFrame(advance);
      this.go(calm.matches ? Math.floor(time) : time);
      if (time >= this.last) this.step(0);
    };
    this.frame = requestAnimationFrame(advance);
    this.go(time);
  }

  stop() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
  }

  report() {
    this.chart.channel.set({ [this.spec.name]: this.position < this.last ? String(this.position) : null });
  }

  // Space and the arrows drive the player, unless the focused element uses that key itself.
  onKey(event) {
    if (!this.spec || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const owner = event.target.closest?.("input, select, textarea, button, a, summary, [role=tab], [role=option], [role=menuitem]");
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const ours = owner && this.chart.root.contains(owner);
    if (event.key === " " && (!owner || (ours && owner.type === "range"))) this.playOrPause();
    else if (by && (!owner || (ours && owner.matches("button")))) this.step(by);
    else return;
    event.preventDefault();
  }
}
