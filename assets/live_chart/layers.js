// Paints the layers of linreg_app/figures/layers.py on a canvas.

import { clamp } from "./dom.js";
import { isList, item, numberAt } from "./payload.js";

/**
 * @typedef {object} PaintOptions what a painting depends on, beside its layers
 * @property {View} view
 * @property {import("./theme.js").Theme} theme
 * @property {Font} font
 * @property {Positions} positions
 * @typedef {PaintOptions & {context: CanvasRenderingContext2D, layers: Layer[], zoom: number, color: string | null}} Pen
 */

const CROWD = 1500; // past this many points, squares look the same as dots and paint much faster
const FAR = 2000; // canvas slows down badly on coordinates far outside it

/** @param {unknown[]} values */
export const lengthOf = (...values) => Math.max(values.some(isList) ? 0 : 1, ...values.filter(isList).map((v) => v.length));
/** @param {View} view @param {Numbers} x @param {Numbers} y @param {Numbers} z @param {number} i */
export const place = (view, x, y, z, i) => view.project(numberAt(x, i), numberAt(y, i), numberAt(z, i));
/** @param {Points} layer @param {number} i */
export const idOf = (layer, i) => layer.ids?.[i] ?? i;
/** @param {Pair} point */
const finite = ([x, y]) => Number.isFinite(x + y);
/** @param {Pair} point @returns {Pair} */
const near = ([x, y]) => [clamp(x, -10 * FAR, 10 * FAR), clamp(y, -10 * FAR, 10 * FAR)];
/** @param {Pair} a @param {Pair} b @param {number} share @returns {Pair} */
const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** The part of a segment that lies near the panel, or null. @param {Pair} a @param {Pair} b @param {Box} box */
function trim(a, b, box) {
  let [from, to] = [0, 1];
  for (const [k, high] of [[0, box.right + FAR], [1, box.bottom + FAR]]) {
    const ends = [(-FAR - a[k]) / (b[k] - a[k]), (high - a[k]) / (b[k] - a[k])];
    from = Math.max(from, Math.min(...ends));
    to = Math.min(to, Math.max(...ends));
  }
  return from <= to ? [from ? between(a, b, from) : a, to < 1 ? between(a, b, to) : b] : null;
}

/** @param {Pen} pen @param {Pair[]} points @param {{width: number, dashed?: boolean}} layer */
function stroke(pen, points, layer) {
  const { context } = pen;
  context.lineWidth = layer.width * pen.zoom;
  context.setLineDash(layer.dashed ? [6, 5] : []);
  context.beginPath();
  let last = null;
  for (let i = 1; i < points.length; i++) {
    const part = finite(points[i - 1]) && finite(points[i]) && trim(points[i - 1], points[i], pen.view.box);
    if (!part) continue;
    if (part[0] !== last) context.moveTo(...part[0]);
    context.lineTo(...(last = part[1]));
  }
  context.stroke();
  context.setLineDash([]);
}

/** @param {Pen} pen @param {Layer} layer @param {number} i */
function ink(pen, layer, i) {
  const color = pen.theme.color(item(layer.color, i), numberAt(layer.opacity, i));
  if (color !== pen.color) pen.context.fillStyle = pen.context.strokeStyle = pen.color = color;
}

/** @param {Pen} pen @param {Pair} point @param {number} radius @param {Points["shape"]} shape */
function marker(pen, [x, y], radius, shape) {
  const { context } = pen;
  context.beginPath();
  context.lineWidth = shape === "cross" ? 2.5 : 1.75;
  if (shape === "diamond") {
    for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) context.lineTo(x + 1.3 * dx * radius, y + 1.3 * dy * radius);
  } else if (shape === "cross") {
    for (const slant of [-1, 1]) {
      context.moveTo(x - radius, y - slant * radius);
      context.lineTo(x + radius, y + slant * radius);
    }
  } else context.arc(x, y, radius, 0, 2 * Math.PI);
  if (shape === "ring" || shape === "cross") return context.stroke();
  context.fill();
  if (shape !== "handle") return;
  context.strokeStyle = pen.theme.color("paper");
  context.stroke();
  pen.color = null;
}

/** @param {Pen} pen @param {string} words @param {number} x @param {number} y @param {number} align */
function write(pen, words, x, y, align, halo = true) {
  const { context } = pen;
  const { left, right } = pen.view.box;
  const width = context.measureText(words).width;
  const start = clamp(x - width * align, left + 2, Math.max(left + 2, right - width - 2));
  if (halo) {
    context.strokeStyle = pen.theme.color("paper", 0.85);
    context.lineWidth = 3.5;
    context.strokeText(words, start, y);
    pen.color = null;
  }
  context.fillText(words, start, y);
}

/** @param {{y: number}[]} labels @param {number} gap @param {Box} box */
function spread(labels, gap, { top, bottom }) {
  labels.sort((a, b) => a.y - b.y);
  labels.forEach((label, i) => (label.y = Math.max(label.y, i ? labels[i - 1].y + gap : top + gap / 2)));
  labels.reverse();
  labels.forEach((label, i) => (label.y = Math.min(label.y, i ? labels[i - 1].y - gap : bottom - gap / 2)));
}

/** @type {{[Kind in Layer["kind"]]: (pen: Pen, layer: Extract<Layer, {kind: Kind}>) => void}} */
const PAINTERS = {
  Points(pen, layer) {
    const total = lengthOf(layer.x, layer.y);
    for (let i = 0; i < total; i++) {
      const at = place(pen.view, layer.x, layer.y, layer.z, i);
      if (!finite(at)) continue;
      const radius = numberAt(layer.size, i) * pen.zoom;
      ink(pen, layer, i);
      if (total > CROWD) pen.context.fillRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius);
      else marker(pen, at, radius, layer.shape);
    }
  },

  Line(pen, layer) {
    const coordinates = [layer.x, layer.y, layer.z];
    const nested = (/** @type {unknown} */ values) => isList(values) && isList(values[0]);
    for (let row = 0; row < lengthOf(...coordinates.filter(nested)); row++) {
      const [x, y, z] = coordinates.map((values) => /** @type {Numbers} */ (nested(values) ? item(values, row) : values));
      const last = lengthOf(x, y) - 1;
      const end = layer.upto ? Math.min(pen.positions[layer.upto] ?? last, last) : last;
      const points = Array.from({ length: Math.ceil(end) + 1 }, (_, i) => place(pen.view, x, y, z, i));
      if (end % 1) points[Math.ceil(end)] = between(points[Math.floor(end)], points[Math.ceil(end)], end % 1);
      ink(pen, layer, row);
      if (layer.fill) {
        pen.context.beginPath();
        for (const point of points.filter(finite)) pen.context.lineTo(...near(point));
        pen.context.globalAlpha = layer.fill;
        pen.context.fill();
        pen.context.globalAlpha = 1;
      }
      if (layer.width) stroke(pen, points, layer);
      if (layer.dots) for (const point of points.filter(finite)) marker(pen, near(point), layer.dots * pen.zoom, "dot");
      const head = layer.upto && points.findLast(finite);
      if (head) marker(pen, near(head), 6.5 * pen.zoom, "handle");
    }
  },

  Segments(pen, layer) {
    const total = lengthOf(layer.x0, layer.y0, layer.x1, layer.y1);
    for (let i = 0; i < total; i++) {
      const from = place(pen.view, layer.x0, layer.y0, layer.z0, i);
      const to = place(pen.view, layer.x1, layer.y1, layer.z1, i);
      ink(pen, layer, i);
      stroke(pen, [from, to], layer);
      if (!layer.arrow) continue;
      const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
      const size = Math.min(10 * pen.zoom, Math.hypot(to[0] - from[0], to[1] - from[1]));
      /** @type {(turn: number) => Pair} */
      const barb = (turn) => [to[0] - size * Math.cos(angle + turn), to[1] - size * Math.sin(angle + turn)];
      stroke(pen, [barb(0.45), to, barb(-0.45)], { width: layer.width });
    }
  },

  Boxes(pen, layer) {
    const { context, view } = pen;
    const total = lengthOf(layer.x0, layer.y0, layer.x1, layer.y1);
    for (let i = 0; i < total; i++) {
      const [x0, y0] = near(place(view, layer.x0, layer.y0, 0, i));
      let [x1, y1] = near(place(view, layer.x1 ?? layer.x0, layer.y1, 0, i));
      if (layer.x1 === null) x1 += Math.abs(y1 - y0) * (2 * x0 < view.box.left + view.box.right ? 1 : -1);
      ink(pen, layer, i);
      context.fillRect(x0, y0, x1 - x0, y1 - y0);
      if (!layer.outline) continue;
      context.lineWidth = 1;
      context.strokeStyle = pen.theme.color(item(layer.color, i), Math.min(1, 3.5 * numberAt(layer.opacity, i)));
      context.strokeRect(x0, y0, x1 - x0, y1 - y0);
      pen.color = null;
    }
  },

  Labels(pen, layer) {
    const sides = { center: [0, 0, 0.5], left: [-8, 0, 1], right: [8, 0, 0], above: [0, -1.1, 0.5], below: [0, 1.2, 0.5] };
    const [dx, lines, align] = sides[layer.side];
    const labels = Array.from({ length: lengthOf(layer.x, layer.y, layer.text) }, (_, i) => {
      const [x, y] = place(pen.view, layer.x, layer.y, layer.z, i);
      return { i, x: x + dx, y: y + lines * pen.font.size, words: item(layer.text, i) };
    }).filter((label) => label.words && finite([label.x, label.y]));
    const room = layer.room ? Math.abs(pen.view.project(layer.room, 0)[0] - pen.view.project(0, 0)[0]) : Infinity;
    if (room < Infinity && labels.some(({ words }) => pen.context.measureText(words).width > room)) return;
    const { top, bottom } = pen.view.box;
    if (layer.spread) spread(labels, Math.min(pen.font.size * 1.08, (bottom - top) / labels.length), pen.view.box);
    for (const { i, x, y, words } of labels) {
      ink(pen, layer, i);
      write(pen, words, x, y, align, layer.halo);
    }
  },

  Rule(pen, layer) {
    const { left, top, right, bottom } = pen.view.box;
    const [x, y] = pen.view.project(layer.at ?? NaN, layer.at ?? NaN);
    const upright = layer.axis === "x";
    if (!(upright ? x >= left - 1 && x <= right + 1 : y >= top - 1 && y <= bottom + 1)) return;
    ink(pen, layer, 0);
    // It starts below the labels of lower levels, which may then pass over it.
    const above = 1.25 * pen.font.size * layer.level;
    stroke(pen, upright ? [[x, top + above], [x, bottom]] : [[left, y], [right, y]], layer);
    if (!layer.label) return;
    const offset = above + 0.8 * pen.font.size;
    const width = pen.context.measureText(layer.label).width + 8;
    const inTheWay = pen.layers.flatMap((other) =>
      other.kind === "Rule" && other.axis === "x" && other.label && other.level < layer.level ? pen.view.project(other.at ?? NaN, 1)[0] : [],
    );
    const fits = x + width < right && (x - width < left || !inTheWay.some((at) => at > x && at < x + width));
    if (upright) write(pen, layer.label, fits ? x + 5 : x - 5, top + offset, fits ? 0 : 1);
    else write(pen, layer.label, right - 4, y - offset < top + 6 ? y + offset : y - offset, 1);
  },
};

/** @param {CanvasRenderingContext2D} context @param {Layer[]} layers @param {PaintOptions} options */
export function paint(context, layers, options) {
  const { view, font } = options;
  const { left, top, right, bottom } = view.box;
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  context.lineJoin = context.lineCap = "round";
  context.textBaseline = "middle";
  context.font = `600 ${font.size}px ${font.family}`;
  const pen = { ...options, context, layers, zoom: font.size / 13, color: null };
  for (const layer of layers) {
    const painter = /** @type {(pen: Pen, layer: Layer) => void} */ (PAINTERS[layer.kind]);
    if (layer.visible) painter(pen, layer);
  }
}
