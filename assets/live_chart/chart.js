// The live chart. It picks and draws what Python has computed, and knows no page.
//
// Beside the scene, a payload may hold: `title` and `name` (for presenting and saving), `presets`,
// `link` and `link_note`, `compact`, the settings `camera`, `speed` and `present`, and `ack`, the id
// of the last edit that Python applied.

import { Channel } from "./channel.js";
import { Controls } from "./controls.js";
import { children, clamp, element, show } from "./dom.js";
import { BoardView, PanelView } from "./panel.js";
import { decode, pick } from "./payload.js";
import { Player } from "./player.js";
import { Theme } from "./theme.js";
import { Toolbar } from "./toolbar.js";

const DEFAULT_CAMERA = [-58, 30];
let webgl;

const isDeep = (panel) => Boolean(panel.figure?.layout.scene);
const hasWebgl = () => (webgl ??= Boolean(element("canvas").getContext("webgl")));
const tracks = (sizes, count) => Array.from({ length: count }, (_, i) => `minmax(0, ${sizes[i] ?? 1}fr)`).join(" ");

export class LiveChart {
  constructor(parent) {
    this.positions = {};
    this.panels = new Map();
    this.camera = DEFAULT_CAMERA;
    this.channel = new Channel();
    this.controls = new Controls(this);
    this.player = new Player(this);
    this.toolbar = new Toolbar(this);
    this.heading = element("div", "lx-heading");
    this.grid = element("div", "lx-grid");
    this.notice = element("p", "lx-notice");
    this.caption = element("p", "lx-caption");
    this.stats = element("div", "lx-stats");
    this.formulas = element("div", "lx-formulas");
    this.hint = element("p", "lx-hint");
    this.main = element("div", "lx-main", { tabindex: -1 }, this.heading, this.notice, this.grid, this.player.root, this.caption);
    this.side = element("div", "lx-side", { tabindex: 0 }, this.stats, this.controls.root, this.formulas, this.hint);
    this.root = element("div", "lx-chart", { "data-testid": "live-chart" }, this.main, this.side, this.toolbar.root);
    this.root.chart = this;
    this.theme = new Theme(this.root, () => this.drawPanels());
    parent.append(element("div", "lx-frame", {}, this.root));
    this.onKey = (event) => (event.key === "Escape" && this.presenting ? this.present(false) : this.player.onKey(event));
    document.addEventListener("keydown", this.onKey);
  }

  async update(bytes) {
    const data = (this.data = decode(bytes));
    const { scene } = data;
    const { channel } = this;
    this.words = data.words;
    channel.acknowledge(data.ack);
    for (const control of scene.controls) if (control.name) this.adopt(control);
    if (!channel.owes("present")) this.presenting = Boolean(data.present);
    if (!channel.owes("camera") && !this.orbiting) this.aim(data.camera ?? DEFAULT_CAMERA);
    if (channel.idle && !this.held) for (const panel of this.panels.values()) panel.dragged = null;

    this.root.lang = data.language;
    this.root.classList.toggle("lx-compact", Boolean(data.compact));
    this.root.classList.toggle("lx-presenting", this.presenting);
    this.controls.update(scene.controls.filter((control) => control.kind !== "Player"));
    this.player.update(scene.controls.find((control) => control.kind === "Player"), data.speed);
    this.toolbar.update();
    show(this.heading, data.title);
    show(this.hint, scene.hint);
    this.showReadouts();
    this.side.hidden = [...this.side.children].every((part) => part.hidden);
    this.root.ariaBusy = true;
    await this.drawPanels();
    if (data === this.data) this.root.ariaBusy = false;
    this.root.dataset.drawn = Number(this.root.dataset.drawn ?? 0) + 1;
  }

  // Takes Python's position for a control, unless the user has moved it since.
  adopt(control) {
    const { name, labels, kind } = control;
    const inHand = this.held?.closest?.(kind === "Player" ? ".lx-player" : `[data-control="${name}"]`);
    const playing = kind === "Player" && this.player.frame;
    if (name in this.positions && (inHand || playing || this.channel.owes(name))) {
      this.positions[name] = Math.min(this.positions[name], (labels?.length ?? 2) - 1);
    } else this.positions[name] = control.position ?? Number(control.value);
  }

  drawPanels() {
    const { scene } = this.data;
    const specs = Object.entries(scene.panels)
      .map(([name, spec]) => [name, isDeep(spec) && !hasWebgl() ? spec.without_webgl : spec])
      .filter(([, spec]) => spec);
    const flattened = Object.values(scene.panels).some(isDeep) && !hasWebgl();
    show(this.notice, flattened ? this.words.no_webgl : "");
    this.arrange(specs.map(([name]) => name), scene);

    const panels = new Map();
    for (const [name, spec] of specs) {
      const key = `${name} ${spec.kind}`;
      const panel = this.panels.get(key) ?? new (spec.kind === "Board" ? BoardView : PanelView)(this);
      if (!panel.root.isConnected) this.grid.insertBefore(panel.root, this.grid.children[panels.size] ?? null);
      panel.root.dataset.panel = panel.root.style.gridArea = name;
      panel.root.classList.toggle("lx-leading", name === (scene.lead || specs[0][0]));
      panels.set(key, panel);
    }
    for (const [key, panel] of this.panels) if (!panels.has(key)) panel.destroy();
    this.panels = panels;
    return Promise.all([...panels.values()].map((panel, i) => panel.update(specs[i][1])));
  }

  // A panel that is left out gives its place to the first of the others.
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
    const now = (value) => pick(value, this.positions);
    const make = () => element("div", "lx-stat", {}, element("span"), element("strong"));
    children(this.stats, stats.length, make).forEach(({ firstChild: label, lastChild: value }, i) => {
      show(label, now(stats[i].label));
      show(value, now(stats[i].value));
      value.className = `lx-tint-${now(stats[i].color)}`;
    });
    children(this.formulas, formulas.length, () => element("div")).forEach((node, i) => show(node, now(formulas[i])));
    this.caption.setAttribute("aria-live", this.player.frame ? "off" : "polite");
    show(this.caption, now(caption));
  }

  isLocal(name) {
    return this.data.local.includes(name);
  }

  move(name, position) {
    this.positions[name] = position;
    if (!this.isLocal(name)) return;
    for (const panel of this.panels.values()) panel.move(name);
    this.showReadouts();
  }

  // `held` is the slider in hand, true for a dragged point, or false.
  hold(held) {
    const released = this.held && !held;
    this.held = held;
    if (!released || !this.channel.idle) return;
    for (const panel of this.panels.values()) panel.dragged = null;
    this.drawPanels();
  }

  aim([azimuth, elevation]) {
    const camera = [Math.round(((azimuth % 360) + 540) % 360) - 180, Math.round(clamp(elevation, -10, 88))];
    if (camera.join() === this.camera.join()) return;
    this.camera = camera;
    for (const panel of this.panels.values()) panel.turn?.();
  }

  orbit(angles) {
    this.orbiting = true;
    this.aim(angles);
  }

  reportCamera() {
    this.orbiting = false;
    this.channel.set({ camera: this.camera.join("_") });
  }

  present(presenting) {
    this.presenting = presenting;
    this.root.classList.toggle("lx-presenting", presenting);
    this.toolbar.update();
    this.channel.set({ present: presenting ? "1" : null });
    // Off the button, so that space reaches the player.
    if (presenting) this.main.focus({ preventScroll: true });
  }

  unreported() {
    const { player } = this;
    const playing = player.frame ? { [player.spec.name]: String(Math.floor(player.position)) } : {};
    return { ...this.channel.sent?.settings, ...this.channel.waiting?.settings, ...playing };
  }

  destroy() {
    document.removeEventListener("keydown", this.onKey);
    this.player.stop();
    this.channel.close();
    for (const panel of this.panels.values()) panel.destroy();
  }
}
