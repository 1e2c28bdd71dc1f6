// One cell of the grid: axes with layers painted over them, or a board of text.

import { children, contextOf, element, show } from "./dom.js";
import { listen } from "./gestures.js";
import { idOf, paint } from "./layers.js";
import { controlsOf, isList, item, pick, pickLayer } from "./payload.js";
import { PlaneView } from "./plane.js";
import { SpaceView } from "./space.js";

/** @import { LiveChart } from "./chart.js" */

/** @param {Layer} layer */
function legendKey(layer) {
  if (layer.kind === "Points") return layer.shape;
  if (!("width" in layer)) return layer.kind === "Boxes" ? "area" : "line";
  return layer.width === 0 ? "area" : layer.dashed ? "dashed" : "line";
}

export class BoardView {
  title = element("div", "lx-title");
  content = element("div", "lx-board", { tabindex: 0 });
  root = element("div", "lx-panel lx-text", {}, this.title, this.content);

  /** @param {LiveChart} chart @param {Board} spec */
  constructor(chart, spec) {
    this.chart = chart;
    this.spec = spec;
  }

  /** @param {Board} spec */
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
  title = element("span", "lx-title");
  legend = element("span", "lx-legend");
  // What no control moves is painted once, on the lower canvas.
  still = element("canvas");
  moving = element("canvas");
  tip = element("div", "lx-tip", { hidden: "" });
  cursor = element("div", "lx-cursor", { hidden: "" });
  stage = element("div", "lx-stage", {}, this.still, this.moving, this.cursor, this.tip);
  note = element("div", "lx-note");
  root = element("div", "lx-panel", {}, element("div", "lx-head", {}, this.title, this.legend), this.stage, this.note);

  /** Absent until the first drawing. @type {View | null} */
  view = null;
  /** The point in hand, which stays under the pointer ahead of Python's answer. @type {Required<Gesture> | null} */
  dragged = null;
  /** @type {Pair} */
  size = [0, 0];
  /** @type {Set<string>} */
  movedBy = new Set();
  stillCount = 0;
  turning = 0;

  /** @param {LiveChart} chart @param {Panel} spec */
  constructor(chart, spec) {
    this.chart = chart;
    this.spec = spec;
    this.font = chart.theme.font();
    Object.assign(this.stage, { panel: this }); // for tests and benchmarks
    this.sizeWatch = new ResizeObserver(() => this.room.join() === this.size.join() || this.draw());
    this.sizeWatch.observe(this.stage);
    listen(this);
  }

  get is3d() {
    return this.spec.figure.kind === "Space";
  }

  /** @returns {Pair} */
  get room() {
    return [this.stage.clientWidth, this.stage.clientHeight];
  }

  /** Takes a new spec and shows its words. `draw` paints it. @param {Panel} spec */
  update(spec) {
    this.spec = spec;
    const { stage, chart } = this;
    const touchable = this.is3d || spec.on_click || spec.layers.some((layer) => layer.on_drag || layer.on_pick);
    const keys = this.is3d ? chart.words.orbit_keys : chart.words.point_keys;
    stage.role = touchable ? "application" : "img";
    stage.ariaLabel = touchable ? `${spec.alt} ${keys}` : spec.alt;
    if (touchable) stage.tabIndex = 0;
    else stage.removeAttribute("tabindex");
    stage.classList.toggle("lx-3d", this.is3d);
    this.showWords();
  }

  showWords() {
    const { positions } = this.chart;
    show(this.title, pick(this.spec.title, positions));
    show(this.note, pick(this.spec.note, positions));
    const named = this.spec.layers
      .filter((layer) => layer.name)
      .map((layer) => pickLayer(layer, positions))
      .filter((layer) => layer.visible);
    children(this.legend, named.length, () => element("span")).forEach((key, i) => {
      const look = `lx-key-${legendKey(named[i])}`;
      if (key.className !== look) key.className = look;
      key.style.setProperty("--key", `var(--lx-${item(named[i].color, 0)})`);
      show(key, named[i].name);
    });
  }

  draw() {
    const { spec, room: size } = this;
    if (Math.min(...size) < 20) return;
    this.font = this.chart.theme.font();
    const [width, height] = size.map((side) => Math.round(side * devicePixelRatio));
    for (const canvas of [this.still, this.moving]) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    }
    this.size = size;
    const first = spec.layers.findIndex((layer) => layer.on_drag || controlsOf(layer).length);
    this.stillCount = first < 0 ? spec.layers.length : first;
    this.movedBy = new Set(spec.layers.flatMap(controlsOf));
    this.repaint();
  }

  /** @param {Pair} size */
  viewAt(size) {
    const { figure } = this.spec;
    return figure.kind === "Space" ? new SpaceView(figure, this.chart.camera, size, this.font) : new PlaneView(figure, ...size, this.font);
  }

  repaint() {
    const context = cleared(this.still);
    this.view = this.viewAt(this.size);
    this.view.paint(context, this.chart.theme);
    this.paintOn(context, this.view, this.spec.layers.slice(0, this.stillCount));
    this.paintMoving();
  }

  paintMoving() {
    if (this.view) this.paintOn(cleared(this.moving), this.view, this.spec.layers.slice(this.stillCount));
  }

  /** @param {CanvasRenderingContext2D} context @param {View} view @param {SentLayer[]} layers */
  paintOn(context, view, layers) {
    const { theme, positions } = this.chart;
    paint(context, layers.map((layer) => this.current(layer)), { view, font: this.font, theme, positions });
  }

  /** The whole panel as one image of another size, `scale` times as fine. @param {Pair} size @param {number} scale */
  snapshot(size, scale) {
    const canvas = element("canvas", "", { width: size[0] * scale, height: size[1] * scale });
    const context = contextOf(canvas);
    const view = this.viewAt(size);
    context.scale(scale, scale);
    view.paint(context, this.chart.theme);
    this.paintOn(context, view, this.spec.layers);
    return canvas;
  }

  /** The layer as it looks now. @param {SentLayer} layer @returns {Layer} */
  current(layer) {
    const picked = pickLayer(layer, this.chart.positions);
    const { dragged } = this;
    if (picked.kind !== "Points" || dragged?.name !== picked.on_drag) return picked;
    /** @type {(values: Numbers, value: number) => Numbers} */
    const moved = (values, value) =>
      isList(values) ? Float64Array.from(values, (old, i) => (idOf(picked, i) === dragged.id ? value : old)) : value;
    return { ...picked, x: moved(picked.x, dragged.x), y: moved(picked.y, dragged.y) };
  }

  /** @param {string} name */
  move(name) {
    this.showWords();
    if (this.movedBy.has(name)) this.paintMoving();
  }

  // Turns the 3D figure to the chart's camera, at most once a frame.
  turn() {
    if (this.turning || !this.is3d || !this.view) return;
    this.turning = requestAnimationFrame(() => {
      this.turning = 0;
      this.repaint();
    });
  }

  destroy() {
    this.sizeWatch.disconnect();
    cancelAnimationFrame(this.turning);
    this.root.remove();
  }
}

/** @param {HTMLCanvasElement} canvas */
function cleared(canvas) {
  const context = contextOf(canvas);
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}
