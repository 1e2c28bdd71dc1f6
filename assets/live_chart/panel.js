// One cell of the grid: a Plotly figure with two canvases over it, or a board of text.

import { children, element, show } from "./dom.js";
import { listen } from "./gestures.js";
import { idOf, paint } from "./layers.js";
import { controlsOf, item, pick, pickAll } from "./payload.js";
import { deepView, flatView, plotlyCamera } from "./projection.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, plotGlPixelRatio: 1 };

const ruler = element("canvas").getContext("2d");

// Plotly clips a long axis title. This drops letters, or whole entities, from its middle instead.
function shortened(text, room, { size, family }) {
  ruler.font = `${size}px ${family}`;
  const letters = text.match(/&\w+;|./gu) ?? [];
  const fits = () => ruler.measureText(text.replace(/&\w+;/g, "&")).width <= room;
  for (let kept = letters.length - 1; kept > 3 && !fits(); kept--) {
    const tail = Math.floor(kept / 3);
    text = [...letters.slice(0, kept - tail), "…", ...letters.slice(-tail)].join("");
  }
  return text;
}

export class BoardView {
  constructor(chart) {
    this.chart = chart;
    this.title = element("div", "lx-title");
    this.content = element("div", "lx-board", { tabindex: 0 });
    this.root = element("div", "lx-panel lx-text", {}, this.title, this.content);
  }

  update(spec) {
    this.spec = spec;
    this.move();
  }

  move() {
    show(this.title, pick(this.spec.title, this.chart.positions));
    show(this.content, pick(this.spec.content, this.chart.positions));
  }

  destroy() {
    this.root.remove();
  }
}

export class PanelView {
  constructor(chart) {
    this.chart = chart;
    this.title = element("span", "lx-title");
    this.legend = element("span", "lx-legend");
    this.plot = element("div", "lx-plot", { "aria-hidden": true });
    // What no control moves is painted once, on the lower canvas.
    this.still = element("canvas");
    this.moving = element("canvas");
    this.tip = element("div", "lx-tip", { hidden: "" });
    this.cursor = element("div", "lx-cursor", { hidden: "" });
    this.stage = element("div", "lx-stage", {}, this.plot, this.still, this.moving, this.cursor, this.tip);
    this.note = element("div", "lx-note");
    const head = element("div", "lx-head", {}, this.title, this.legend);
    this.root = element("div", "lx-panel", {}, head, this.stage, this.note);
    this.stage.panel = this;
    this.queue = Promise.resolve();
    this.sizeWatch = new ResizeObserver(() => this.spec && this.update(this.spec));
    this.sizeWatch.observe(this.stage);
    listen(this);
  }

  get deep() {
    return Boolean(this.spec.figure.layout.scene);
  }

  update(spec) {
    // Redrawing a 3D figure is too slow to follow a drag, so it waits for the release.
    if (this.drawn && this.deep && this.chart.held && spec.digest !== this.spec.digest) return this.queue;
    this.spec = spec;
    this.describe();
    return (this.queue = this.queue.then(() => spec === this.spec && this.draw(spec)).catch(reportError));
  }

  describe() {
    const { spec, stage, chart } = this;
    const touchable = this.deep || spec.on_click || spec.layers.some((layer) => layer.on_drag || layer.on_pick);
    const keys = this.deep ? chart.words.orbit_keys : chart.words.point_keys;
    stage.setAttribute("role", touchable ? "application" : "img");
    stage.setAttribute("aria-label", touchable ? `${spec.alt} ${keys}` : spec.alt);
    if (touchable) stage.tabIndex = 0;
    else stage.removeAttribute("tabindex");
    stage.classList.toggle("lx-deep", this.deep);
    this.showWords();
  }

  showWords() {
    show(this.title, pick(this.spec.title, this.chart.positions));
    show(this.note, pick(this.spec.note, this.chart.positions));
    const named = this.spec.layers.filter((layer) => layer.name && pick(layer.visible, this.chart.positions));
    children(this.legend, named.length, () => element("span")).forEach((key, i) => {
      const { kind, shape, dashed, width, color, name } = named[i];
      const look = `lx-key-${shape ?? (kind === "Boxes" || width === 0 ? "area" : dashed ? "dashed" : "line")}`;
      if (key.className !== look) key.className = look;
      key.style.setProperty("--key", `var(--lx-${item(pick(color, this.chart.positions), 0)})`);
      show(key, name);
    });
  }

  async draw(spec) {
    const { theme } = this.chart;
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (width < 20 || height < 20) return;
    this.font = theme.font();
    const state = [spec.digest, width, height, devicePixelRatio, theme.version, this.font.size].join();
    if (state !== this.drawn) {
      const { data, layout } = theme.paint(spec.figure);
      const clear = "rgba(0,0,0,0)";
      // Plotly scales 3D text with the panel already.
      const font = { ...this.font, ...(layout.scene && { size: 13 }), color: theme.color("muted") };
      Object.assign(layout, { width, height, font, paper_bgcolor: clear, plot_bgcolor: clear, showlegend: false });
      const rooms = layout.scene ? Array(3).fill(0.4 * Math.min(width, height)) : [width - 70, height - 40];
      rooms.forEach((room, i) => {
        const { title } = (layout.scene ?? layout)[`${"xyz"[i]}axis`];
        Object.assign(title, { font, text: shortened(title.text, room, font) });
      });
      if (layout.scene) layout.scene.camera = plotlyCamera(this.chart.camera, width, height);
      // A static 3D plot would be drawn once and never turn.
      await Plotly.react(this.plot, data, layout, { ...CONFIG, staticPlot: !layout.scene });
      for (const canvas of [this.still, this.moving]) {
        canvas.width = width * devicePixelRatio;
        canvas.height = height * devicePixelRatio;
      }
      this.drawn = state;
      this.size = [width, height];
    }
    this.shown = spec;
    const first = spec.layers.findIndex((layer) => layer.on_drag || controlsOf(layer).length);
    this.stillCount = first < 0 ? spec.layers.length : first;
    this.moves = new Set(spec.layers.flatMap(controlsOf));
    this.repaint();
  }

  repaint() {
    const { layout } = this.shown.figure;
    this.view = layout.scene ? deepView(layout.scene, this.chart.camera, ...this.size) : flatView(this.plot);
    this.paintOn(this.still, this.shown.layers.slice(0, this.stillCount));
    this.paintMoving();
  }

  paintMoving() {
    this.paintOn(this.moving, this.shown.layers.slice(this.stillCount));
  }

  paintOn(canvas, layers) {
    const { theme, positions } = this.chart;
    paint(canvas, layers.map((layer) => this.current(layer)), { view: this.view, font: this.font, theme, positions });
  }

  // The layer as it looks now. A dragged point stays under the pointer, ahead of Python's answer.
  current(layer) {
    const picked = pickAll(layer, this.chart.positions);
    const { dragged } = this;
    if (!dragged || dragged.name !== layer.on_drag) return picked;
    const moved = (values, value) => Float64Array.from(values, (old, i) => (idOf(picked, i) === dragged.id ? value : old));
    return { ...picked, x: moved(picked.x, dragged.x), y: moved(picked.y, dragged.y) };
  }

  move(name) {
    this.showWords();
    if (this.moves?.has(name)) this.paintMoving();
  }

  // Turns the 3D figure to the chart's camera, at most once a frame.
  turn() {
    if (this.turning || !this.shown?.figure.layout.scene) return;
    this.turning = requestAnimationFrame(() => {
      this.turning = null;
      Plotly.relayout(this.plot, { "scene.camera": plotlyCamera(this.chart.camera, ...this.size) });
      this.repaint();
    });
  }

  destroy() {
    this.sizeWatch.disconnect();
    cancelAnimationFrame(this.turning);
    this.spec = null;
    this.queue.then(() => Plotly.purge(this.plot));
    this.root.remove();
  }
}
