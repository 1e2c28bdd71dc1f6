// The live chart. It picks and draws what Python has computed, and knows no page.

import { Channel } from "./channel.js";
import { Controls } from "./controls.js";
import { children, clamp, closest, download, element, partsOf, scrollBackTo, show } from "./dom.js";
import { LessonView } from "./lesson.js";
import { BoardView, PanelView } from "./panel.js";
import { pick } from "./payload.js";
import { Player } from "./player.js";
import { Theme } from "./theme.js";
import { Toolbar } from "./toolbar.js";

/** @type {Pair} */
const DEFAULT_CAMERA = [-58, 30];

// The newest features that the chart needs: Chrome 123, Firefox 125 and Safari 17.5 have both.
const isTooOld = !CSS.supports("color", "light-dark(red, red)") || !("popover" in HTMLElement.prototype);
/** @param {List<number>} sizes @param {number} count */
const tracks = (sizes, count) => Array.from({ length: count }, (_, i) => `minmax(0, ${sizes[i] ?? 1}fr)`).join(" ");
/** @param {Scene} scene */
const everyControl = ({ controls, hidden }) => [...controls, ...hidden];

export class LiveChart {
  /** @type {Positions} */
  positions = {};
  /** @type {Map<string, PanelView | BoardView>} */
  panels = new Map();
  /** @type {Player | null} */
  player = null;
  /** The slider or the panel that the pointer holds. @type {HTMLElement | null} */
  held = null;
  /** What the pointer last pressed, until Python has answered. @type {HTMLElement | null} */
  pressed = null;
  camera = DEFAULT_CAMERA;
  orbiting = false;
  presenting = false;
  channel = new Channel();
  listeners = new AbortController();

  heading = element("div", "lx-heading");
  grid = element("div", "lx-grid");
  notice = element("p", "lx-notice");
  caption = element("p", "lx-caption");
  stats = element("div", "lx-stats");
  formulas = element("div", "lx-formulas");
  hint = element("p", "lx-hint");

  /** @param {Element} parent @param {Payload} data */
  constructor(parent, data) {
    this.data = data;
    this.controls = new Controls(this);
    this.lesson = new LessonView(this);
    this.toolbar = new Toolbar(this);
    const { question, above, below } = this.lesson;
    this.main = element("div", "lx-main", { tabindex: -1 }, this.heading, question, above, this.notice, this.grid, this.caption);
    this.side = element("div", "lx-side", { tabindex: 0 }, this.stats, this.controls.root, this.formulas, this.hint);
    this.root = element("div", "lx-chart", { "data-testid": "live-chart" }, this.main, this.side, this.toolbar.root);
    this.frame = element("div", "lx-frame", {}, this.root, below);
    Object.assign(this.root, { chart: this }); // for tests and benchmarks
    this.theme = new Theme(this.root, () => this.drawPanels());
    parent.append(this.frame);
    this.listen();
  }

  get words() {
    return this.data.words;
  }

  get offline() {
    return Boolean(this.data.offline);
  }

  /** While a point is dragged, new buttons and read-outs wait, so that nothing moves but the picture. */
  get isDragging() {
    return Boolean(this.held?.matches(".lx-stage"));
  }

  get plots() {
    return [...this.panels.values()].filter((panel) => panel instanceof PanelView);
  }

  listen() {
    const { signal } = this.listeners;
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Escape") this.player?.onKey(event);
      else if (this.presenting && !event.defaultPrevented && !document.querySelector(":popover-open")) this.present(false);
    };
    document.addEventListener("keydown", onKey, { signal });
    document.addEventListener("fullscreenchange", () => this.presenting && !document.fullscreenElement && this.present(false), { signal });
    document.fonts.addEventListener("loadingdone", () => this.drawPanels(), { signal });
    addEventListener("resize", () => this.fitWindow(), { signal });
    this.root.addEventListener("pointerdown", (event) => (this.pressed = closest(event, ".lx-stage, [type=range]")));
    // A clicked button would keep the focus, and with it the space bar, from the player.
    this.root.addEventListener("click", (event) => {
      const keepsFocus = !event.detail || closest(event, "[popover]") || !document.activeElement?.matches("button, [type=checkbox]");
      if (this.player && !keepsFocus) this.main.focus({ preventScroll: true });
    });
    this.root.addEventListener("change", (event) => {
      if (this.player && closest(event, "[type=checkbox]:not(:focus-visible, [popover] *)")) this.main.focus({ preventScroll: true });
    });
  }

  /** @param {Payload} data */
  update(data) {
    const before = everyControl(this.data.scene);
    const { scene } = (this.data = data);
    const { channel } = this;
    if (channel.acknowledge(data.ack) && data.file) download(data.file.name, new Blob([data.file.text]));
    for (const control of everyControl(scene)) this.adopt(control, before);
    if (!channel.owes("present")) this.presenting = Boolean(data.present);
    if (!channel.owes("camera") && !this.orbiting) this.aim(data.camera ?? DEFAULT_CAMERA);
    this.render();
    this.root.dataset.drawn = String(Number(this.root.dataset.drawn ?? 0) + 1);
  }

  render() {
    const { data, pressed } = this;
    const { scene } = data;
    const isAtRest = this.channel.idle && !this.held;
    if (isAtRest) for (const panel of this.plots) panel.dragged = null;

    const pressedTop = pressed?.getBoundingClientRect().top ?? 0;
    this.frame.lang = data.language;
    this.root.classList.toggle("lx-compact", Boolean(data.compact));
    this.root.classList.toggle("lx-presenting", this.presenting);
    this.controls.update(scene.controls.filter((control) => control.kind !== "Player"), this.isDragging);
    this.updatePlayer(scene.controls.find((control) => control.kind === "Player"));
    this.lesson.update();
    this.toolbar.update();
    show(this.heading, data.title);
    // In a saved view, the hint's words about dragging no longer hold.
    show(this.hint, this.offline && !data.bare ? `${scene.hint}\n${this.words.fixed}`.trim() : scene.hint);
    this.showReadouts();
    this.side.hidden = partsOf(this.side).every((part) => part.hidden);
    // In a phone's single column, a new button or a longer caption would push away what the finger is on.
    if (pressed?.isConnected && getComputedStyle(this.root).flexDirection === "column") scrollBackTo(pressed, pressedTop);
    else if (!this.held) this.fitWindow();
    if (isAtRest) this.pressed = null;
    this.drawPanels();
  }

  /** Takes Python's position for a control, unless the user has moved it since. @param {Control} control @param {Control[]} before */
  adopt(control, before) {
    if (control.kind === "Button" || control.kind === "Fields") return;
    const { name, kind } = control;
    const inHand = this.held?.closest(kind === "Player" ? ".lx-player" : `[data-control="${name}"]`);
    const moved = name in this.positions && (inHand || (kind === "Player" && this.player?.frame) || this.channel.owes(name));
    if (!moved) this.positions[name] = kind === "Toggle" ? Number(control.value) : control.position;
    else if (kind !== "Toggle") {
      // A typed value joins a slider's positions and leaves them again, which shifts the others.
      const old = before.find((other) => other.kind === kind && other.name === name);
      const same = kind === "Slider" && old?.kind === "Slider" ? control.options.indexOf(old.options[this.positions[name]]) : -1;
      this.positions[name] = same >= 0 ? same : Math.min(this.positions[name], control.labels.length - 1);
    }
  }

  /** @param {PlayerSpec | undefined} spec */
  updatePlayer(spec) {
    if (!spec) {
      this.player?.destroy();
      this.player = null;
      return;
    }
    if (!this.player) this.grid.after((this.player = new Player(this, spec)).root);
    this.player.update(spec, this.data.speed);
  }

  // Tells chart.css how much of the window the page above the chart takes.
  fitWindow() {
    if (this.presenting) return;
    let above = this.frame.getBoundingClientRect().top;
    for (let parent = this.frame.parentElement; parent; parent = parent.parentElement) above += parent.scrollTop;
    this.frame.style.setProperty("--lx-above", `${Math.ceil(above)}px`);
  }

  drawPanels() {
    const { scene } = this.data;
    const names = Object.keys(scene.panels);
    show(this.notice, isTooOld ? this.words.too_old : "");
    this.arrange(names, scene);

    const old = this.panels;
    this.panels = new Map();
    Object.entries(scene.panels).forEach(([name, spec], i) => {
      const kept = old.get(name);
      const view = kept?.spec.kind === spec.kind ? kept : spec.kind === "Board" ? new BoardView(this, spec) : new PanelView(this, spec);
      if (view !== kept) this.grid.insertBefore(view.root, this.grid.children[i] ?? null);
      view.root.dataset.panel = view.root.style.gridArea = name;
      view.root.classList.toggle("lx-leading", name === (names.includes(scene.lead) ? scene.lead : names[0]));
      this.panels.set(name, view);
      view.update(/** @type {Panel & Board} */ (spec));
    });
    for (const [name, view] of old) if (this.panels.get(name) !== view) view.destroy();
    for (const plot of this.plots) plot.draw(); // last, since every panel's words take room from the others
  }

  /** A panel that is left out gives its place to the first of the others. @param {string[]} names @param {Scene} scene */
  arrange(names, { grid, columns, rows, panels }) {
    let cells = (grid.length ? grid : [Object.keys(panels).join(" ")]).map((row) => row.trim().split(/\s+/));
    if (!cells.flat().every((name) => names.includes(name))) {
      const rest = names.slice(1);
      cells = rest.length ? rest.map((name) => [names[0], name]) : [names];
      [columns, rows] = [[], []];
    }
    const { style } = this.grid;
    style.gridTemplateAreas = cells.map((row) => `"${row.join(" ")}"`).join(" ");
    style.gridTemplateColumns = tracks(columns, cells[0].length);
    style.gridTemplateRows = tracks(rows, cells.length);
  }

  showReadouts() {
    const { stats, formulas, caption } = this.data.scene;
    const { positions } = this;
    const make = () => element("div", "lx-stat", {}, element("span"), element("strong"));
    const count = this.isDragging ? Math.min(stats.length, this.stats.children.length) : stats.length;
    children(this.stats, count, make).forEach((tile, i) => {
      const [label, value] = partsOf(tile);
      show(label, pick(stats[i].label, positions));
      show(value, pick(stats[i].value, positions));
      value.className = `lx-tint-${pick(stats[i].color, positions)}`;
    });
    children(this.formulas, formulas.length, () => element("div")).forEach((node, i) => show(node, pick(formulas[i], positions)));
    this.caption.ariaLive = this.player?.frame ? "off" : "polite";
    show(this.caption, pick(caption, positions));
  }

  /** Whether the browser answers this control by itself. @param {string} name */
  isLocal(name) {
    return this.data.local.includes(name);
  }

  /** @param {string} name */
  isFixed(name) {
    return this.offline && !this.isLocal(name);
  }

  /** @param {string} name @param {number} position */
  move(name, position) {
    this.positions[name] = position;
    if (!this.isLocal(name)) return;
    for (const panel of this.panels.values()) panel.move(name);
    this.showReadouts();
  }

  /** @param {HTMLElement | null} held */
  hold(held) {
    const released = this.held && !held;
    this.held = held;
    if (released && this.channel.idle) this.render();
  }

  /** @param {Pair} angles */
  aim([azimuth, elevation]) {
    /** @type {Pair} */
    const camera = [Math.round(((azimuth % 360) + 540) % 360) - 180, Math.round(clamp(elevation, -10, 88))];
    if (camera.join() === this.camera.join()) return;
    this.camera = camera;
    for (const panel of this.plots) panel.turn();
  }

  /** @param {Pair} angles */
  orbit(angles) {
    this.orbiting = true;
    this.aim(angles);
  }

  reportCamera() {
    this.orbiting = false;
    this.channel.set({ camera: this.camera.join("_") });
  }

  /** @param {boolean} presenting */
  present(presenting) {
    this.presenting = presenting;
    this.root.classList.toggle("lx-presenting", presenting);
    this.toolbar.update();
    this.fitWindow();
    this.channel.set({ present: presenting ? "1" : null });
    // Where the whole screen is refused, as on an iPhone or in a frame, the chart still fills the window.
    if (presenting && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    if (presenting) this.main.focus({ preventScroll: true });
  }

  /** The address of the present picture, with what has moved since Python last answered. @param {Settings} more */
  link(more = {}) {
    const link = new URL(`?${this.data.link}`, location.href);
    const playing = this.player?.frame ? this.player.setting : {};
    for (const [name, value] of Object.entries({ ...this.channel.owed, ...playing, ...more })) {
      if (value === null) link.searchParams.delete(name);
      else link.searchParams.set(name, value);
    }
    return link.href;
  }

  destroy() {
    this.listeners.abort();
    this.player?.stop();
    this.channel.close();
    for (const panel of this.panels.values()) panel.destroy();
  }
}
