// Flat axes: lays them out around their labels, and paints them.

import { contextOf, element } from "./dom.js";
import { ticksOf } from "./ticks.js";

const TICK = 4;
const GAP = 7; // from the frame to a tick's label
const SLANT = 0.6; // of names too wide to stand side by side, in radians
const ruler = contextOf(element("canvas"));

/** @param {Font} font */
export const fontCss = ({ size, family }) => `${size}px ${family}`;

/** @param {string} text @param {Font} font */
export function widthOf(text, font) {
  ruler.font = fontCss(font);
  return ruler.measureText(text).width;
}

/** @param {Tick[]} ticks @param {Font} font */
const widest = (ticks, font) => Math.max(0, ...ticks.map(([, label]) => widthOf(label, font)));

/** Drops letters from the middle until it fits. @param {string} text @param {number} room @param {Font} font */
export function shortened(text, room, font) {
  const letters = [...text];
  for (let kept = letters.length - 1; kept > 3 && widthOf(text, font) > room; kept--) {
    const tail = Math.floor(kept / 3);
    text = [...letters.slice(0, kept - tail), "…", ...letters.slice(-tail)].join("");
  }
  return text;
}

/** @param {Axis} axis @param {Pair} span @param {number} start @param {number} length in pixels */
function scale({ log }, span, start, length) {
  const [low, high] = log ? span.map(Math.log10) : span;
  return {
    toPixel: (/** @type {number} */ value) => start + (((log ? Math.log10(value) : value) - low) / (high - low)) * length,
    toValue(/** @type {number} */ pixel) {
      const value = low + ((pixel - start) / length) * (high - low);
      return log ? 10 ** value : value;
    },
  };
}

/** The spans, one widened if a unit must be as long on both. @param {Plane} plane @param {number} width @param {number} height @returns {Pair[]} */
function spansOf({ x, y, equal }, width, height) {
  if (!equal) return [x.span, y.span];
  const perPixel = Math.max((x.span[1] - x.span[0]) / width, (y.span[1] - y.span[0]) / height);
  return [x, y].map(({ span: [low, high] }, i) => {
    const half = (perPixel * [width, height][i]) / 2;
    return [(low + high) / 2 - half, (low + high) / 2 + half];
  });
}

/** The least distance between neighbours. @param {Tick[]} ticks @param {(value: number) => number} toPixel */
const spacing = (ticks, toPixel) => Math.min(...ticks.slice(1).map(([at], i) => Math.abs(toPixel(at) - toPixel(ticks[i][0]))));

/** @param {Tick[]} ticks @param {number} needed @param {number} available */
const thinned = (ticks, needed, available) => ticks.filter((_, i) => i % Math.max(1, Math.ceil(needed / available)) === 0);

/** @param {Tick[]} ticks @param {number} room @param {Font} font @returns {Tick[]} */
const cutTo = (ticks, room, font) => ticks.map(([at, label]) => [at, shortened(label, room, font)]);

/** @implements {FlatView} */
export class PlaneView {
  /** @param {Plane} plane @param {number} width @param {number} height @param {Font} font */
  constructor(plane, width, height, font) {
    const { x, y } = plane;
    const line = 1.4 * font.size;
    this.plane = plane;
    this.font = font;
    this.size = [width, height];
    const box = (this.box = { left: 50, top: 6, right: width - 12, bottom: height - GAP - line * (x.title ? 2 : 1) });
    const spans = () => spansOf(plane, box.right - box.left, box.bottom - box.top);
    const across = () => scale(x, spans()[0], box.left, box.right - box.left);
    const up = () => scale(y, spans()[1], box.bottom, box.top - box.bottom);
    const ticksUp = () => ticksOf(y, spans()[1], (box.bottom - box.top) / (2.8 * font.size));

    // Names down the side get smaller before any is left out.
    const apart = spacing(ticksUp(), up().toPixel);
    this.sideFont = { ...font, size: Math.max(9, Math.min(font.size, Math.floor(apart))) };
    const side = Math.min(widest(ticksUp(), this.sideFont), 0.4 * width);
    // At least as wide as a few digits, so that the frame keeps still while the numbers change.
    box.left = GAP + (y.title ? line + 3 : 3) + Math.max(side, y.ticks ? 6 : 1.7 * font.size);

    let ticks = ticksOf(x, spans()[0], (box.right - box.left) / (4.5 * font.size));
    const needed = widest(ticks, font) + 0.6 * font.size;
    const available = spacing(ticks, across().toPixel);
    this.slanted = needed > available && ticks.some(([, label]) => /\p{L}/u.test(label));
    if (this.slanted) {
      ticks = cutTo(thinned(ticks, font.size / Math.sin(SLANT), available), (0.25 * height) / Math.sin(SLANT), font);
      box.bottom -= widest(ticks, font) * Math.sin(SLANT);
    } else ticks = thinned(ticks, needed, available);

    this.across = across();
    this.up = up();
    this.xTicks = ticks;
    this.yTicks = cutTo(thinned(ticksUp(), 0.9 * this.sideFont.size, spacing(ticksUp(), this.up.toPixel)), 0.4 * width, this.sideFont);
  }

  /** @param {number} x @param {number} y @returns {Pair} */
  project(x, y) {
    return [this.across.toPixel(x), this.up.toPixel(y)];
  }

  /** @param {number} x @param {number} y */
  locate(x, y) {
    return { x: this.across.toValue(x), y: this.up.toValue(y) };
  }

  /** @param {CanvasRenderingContext2D} context @param {import("./theme.js").Theme} theme */
  paint(context, theme) {
    const { plane, font } = this;
    const { left, top, right, bottom } = this.box;
    const [width, height] = this.size;
    /** @type {(opacity: number, ...rectangle: [number, number, number, number]) => void} */
    const rule = (opacity, ...rectangle) => {
      context.fillStyle = theme.color("muted", opacity);
      context.fillRect(...rectangle);
    };
    /** @type {(text: string, x: number, y: number, align: CanvasTextAlign, turn?: number) => void} */
    const write = (text, x, y, align, turn = 0) => {
      context.save();
      context.translate(x, y);
      context.rotate(-turn);
      Object.assign(context, { textAlign: align, textBaseline: "middle", fillStyle: theme.color("muted") });
      context.fillText(text, 0, 0);
      context.restore();
    };
    /** @type {(middle: number, text: string, length: number) => number} */
    const within = (middle, text, length) => {
      const half = widthOf(text, font) / 2;
      return Math.max(half, Math.min(middle, length - half));
    };

    context.font = fontCss(this.sideFont);
    for (const [at, label] of this.yTicks) {
      const y = Math.floor(this.up.toPixel(at));
      if (plane.y.grid) rule(0.16, left, y, right - left, 1);
      rule(0.4, left - TICK, y, TICK, 1);
      write(label, left - GAP, y + 1, "right");
    }
    context.font = fontCss(font);
    for (const [at, label] of this.xTicks) {
      const [x, y] = [Math.floor(this.across.toPixel(at)), bottom + GAP + font.size / 2];
      if (plane.x.grid) rule(0.16, x, top, 1, bottom - top);
      rule(0.4, x, bottom, 1, TICK);
      if (this.slanted) write(label, x + 3, y - 2, "right", SLANT);
      else write(label, within(x, label, width), y, "center");
    }
    const [below, beside] = [shortened(plane.x.title, width, font), shortened(plane.y.title, height, font)];
    write(below, within((left + right) / 2, below, width), height - 0.7 * font.size, "center");
    write(beside, 0.7 * font.size, within((top + bottom) / 2, beside, height), "center", Math.PI / 2);
  }
}
