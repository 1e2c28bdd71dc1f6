// Play, pause, step, scrub and speed, for one control.

import { rangeInput, setRange } from "./controls.js";
import { clamp, closest, element, iconButton, setIcon, show } from "./dom.js";

const SPEEDS = ["0.25", "0.5", "1", "2", "4"];
const KEY_USERS = "input, select, textarea, button, a, summary, [role=tab], [role=option], [role=menuitem]";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  toggle = iconButton(() => this.playOrPause(), "lx-primary");
  back = iconButton(() => this.step(-1));
  forward = iconButton(() => this.step(1));
  label = element("span", "lx-value");
  speed = element("select", "", {}, ...SPEEDS.map((speed) => element("option", "", { value: speed }, `${speed}×`)));
  frame = 0; // the animation frame asked for, while playing

  /** @param {import("./chart.js").LiveChart} chart @param {PlayerSpec} spec */
  constructor(chart, spec) {
    this.chart = chart;
    this.spec = spec;
    const scrub = (/** @type {number} */ position) => {
      this.stop();
      this.go(position);
    };
    this.scrubber = rangeInput(chart, scrub, () => this.report());
    this.speed.onchange = () => chart.channel.set({ speed: this.speed.value });
    this.root = element("div", "lx-player", {}, this.toggle, this.back, this.forward, this.scrubber, this.label, this.speed);
  }

  get position() {
    return this.chart.positions[this.spec.name];
  }

  get last() {
    return this.spec.labels.length - 1;
  }

  /** @param {PlayerSpec} spec */
  update(spec, speed = "1") {
    this.spec = spec;
    const { words, channel } = this.chart;
    if (!channel.owes("speed")) this.speed.value = speed;
    setIcon(this.back, "back", words.step_back);
    setIcon(this.forward, "forward", words.step_forward);
    this.scrubber.ariaLabel = words.step;
    this.speed.ariaLabel = words.speed;
    this.refresh();
  }

  refresh() {
    const { words, root } = this.chart;
    const step = Math.floor(this.position);
    if (this.frame) setIcon(this.toggle, "pause", words.pause);
    else setIcon(this.toggle, "play", words.play);
    setRange(this.scrubber, step, this.last + 1, this.spec.labels[step]);
    show(this.label, this.spec.labels[step]);
    root.dataset.step = String(step);
  }

  /** @param {number} position */
  go(position) {
    this.chart.move(this.spec.name, clamp(position, 0, this.last));
    this.refresh();
  }

  /** @param {number} by */
  step(by) {
    this.stop();
    this.go(Math.floor(this.position) + by);
    this.report();
  }

  playOrPause() {
    if (this.frame) return this.step(0);
    let time = this.position < this.last ? this.position : 0;
    /** @type {number | null} */
    let before = null;
    const advance = (/** @type {number} */ now) => {
      time += (Math.min(now - (before ?? now), 100) / 1000) * this.spec.per_second * Number(this.speed.value);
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
    this.frame = 0;
  }

  /** The player's position as a setting. */
  get setting() {
    return { [this.spec.name]: this.position < this.last ? String(Math.floor(this.position)) : this.spec.end };
  }

  report() {
    this.chart.channel.set(this.setting);
  }

  /** Space and the arrows drive the player, unless the focused element uses that key itself. @param {KeyboardEvent} event */
  onKey(event) {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const owner = closest(event, KEY_USERS);
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const ours = owner && this.chart.root.contains(owner);
    if (event.key === " " && (!owner || (ours && owner.matches("[type=range]")))) this.playOrPause();
    else if (by && (!owner || (ours && owner.matches("button")))) this.step(by);
    else return;
    event.preventDefault();
  }

  destroy() {
    this.stop();
    this.root.remove();
    delete this.chart.root.dataset.step;
  }
}
