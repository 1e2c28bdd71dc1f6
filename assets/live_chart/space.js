// 3D axes: projects points from the camera, and paints the box, its labels and the surface in it.

import { clamp, contextOf, element } from "./dom.js";
import { fontCss, shortened, widthOf } from "./plane.js";
import { ticksOf } from "./ticks.js";

/** @import { Theme } from "./theme.js" */
/** A place in the box, from 0 to 1 along each axis. @typedef {number[]} Spot */

const FOCAL_LENGTH = 4; // in half heights of the panel; a shorter one would make the near corner loom
const LOOKS_AT = [0, 0, -0.13]; // below the box's middle, which leaves room for the labels under it
const GAP = 6; // from an edge to its labels
const scratch = element("canvas");

/** @param {number[]} a @param {number[]} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {number[]} a @param {number[]} b */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** @param {number[]} a @param {number[]} b */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {CanvasRenderingContext2D} context @param {Pair[]} points */
function trace(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

/** @implements {View} */
export class SpaceView {
  /** @param {Space} space @param {Pair} camera azimuth and elevation @param {Pair} size @param {Font} font */
  constructor(space, camera, [width, height], font) {
    const [a, e] = camera.map((degrees) => (degrees * Math.PI) / 180);
    this.space = space;
    this.axes = [space.x, space.y, space.z];
    this.font = font;
    this.box = { left: 0, top: 0, right: width, bottom: height };
    this.back = [Math.cos(e) * Math.cos(a), Math.cos(e) * Math.sin(a), Math.sin(e)];
    this.right = [-Math.sin(a), Math.cos(a), 0];
    this.up = cross(this.back, this.right);
    // A narrow panel needs more distance for the box to fit, and a small one for the labels around it.
    const side = Math.min(height, width / 1.17);
    const distance = 0.87 * FOCAL_LENGTH * (height / side) * Math.max(1.03, (480 / side) ** 0.33);
    this.eye = this.back.map((part, i) => LOOKS_AT[i] + distance * part);
  }

  /** @param {number} axis @param {number} value */
  share(axis, value) {
    const [low, high] = this.axes[axis].span;
    return (value - low) / (high - low);
  }

  /** The way from the eye to a spot. @param {Spot} spot */
  sight([x, y, z]) {
    return minus([x - 0.5, y - 0.5, (z - 0.5) * this.space.height], this.eye);
  }

  /** @param {Spot} spot @returns {Pair} */
  pixel(spot) {
    const { right: width, bottom: height } = this.box;
    const sight = this.sight(spot);
    const depth = -dot(sight, this.back);
    const zoom = depth > 0.1 ? (FOCAL_LENGTH * height) / 2 / depth : NaN;
    return [width / 2 + zoom * dot(sight, this.right), height / 2 - zoom * dot(sight, this.up)];
  }

  /** @param {number} x @param {number} y */
  project(x, y, z = NaN) {
    return this.pixel([this.share(0, x), this.share(1, y), this.share(2, z)]);
  }

  /** @param {CanvasRenderingContext2D} context @param {Theme} theme */
  paint(context, theme) {
    const [nearX, nearY] = this.eye.map((part) => Number(part > 0));
    const [farX, farY] = [1 - nearX, 1 - nearY];
    const floor = [[farX, nearY], [farX, farY], [nearX, farY], [nearX, nearY]];
    // The heights are written on the side away from the labelled edge that runs into the picture.
    const receding = Math.abs(this.back[0]) > Math.abs(this.back[1]) ? [0.5, nearY, 0] : [nearX, 0.5, 0];
    const across = floor.toSorted((a, b) => this.pixel([...a, 1])[0] - this.pixel([...b, 1])[0]);
    const post = across[this.pixel(receding)[0] > this.box.right / 2 ? 0 : 3];
    /** For each axis, the edge that carries its labels, and its grid line on the floor and the far walls. */
    const guides = /** @type {Record<"edge" | "grid", (share: number) => any>[]} */ ([
      { edge: (x) => [x, nearY, 0], grid: (x) => [[x, nearY, 0], [x, farY, 0], [x, farY, 1]] },
      { edge: (y) => [nearX, y, 0], grid: (y) => [[nearX, y, 0], [farX, y, 0], [farX, y, 1]] },
      { edge: (z) => [...post, z], grid: (z) => floor.slice(0, 3).map((corner) => [...corner, z]) },
    ]);

    trace(context, floor.map((corner) => this.pixel([...corner, 0])));
    context.fillStyle = theme.color("floor");
    context.fill();
    context.strokeStyle = theme.color("grid", 0.7);
    const ticks = this.axes.map((axis) => ticksOf(axis, axis.span, 5));
    guides.forEach(({ grid }, i) => {
      for (const [at] of this.axes[i].grid ? ticks[i] : []) {
        trace(context, grid(this.share(i, at)).map((/** @type {Spot} */ spot) => this.pixel(spot)));
        context.stroke();
      }
    });
    this.paintSurface(context, theme);

    Object.assign(context, { font: fontCss(this.font), textAlign: "center", textBaseline: "middle", fillStyle: theme.color("muted") });
    /** @type {Box[]} */
    const taken = [];
    for (const i of [2, 0, 1]) this.label(context, i, guides[i].edge, ticks[i], taken);
  }

  /**
   * Writes an axis's ticks and title outside an edge. A tick is left out where it would touch what is `taken`.
   * @param {CanvasRenderingContext2D} context @param {number} axis @param {(share: number) => Spot} edge @param {Tick[]} ticks @param {Box[]} taken
   */
  label(context, axis, edge, ticks, taken) {
    const { font, box } = this;
    const [[x0, y0], [x1, y1], middle, centre] = [edge(0), edge(1), edge(0.5), [0.5, 0.5, 0.5]].map((spot) => this.pixel(spot));
    const slant = Math.atan((y1 - y0) / (x1 - x0));
    const outward = Math.sign((middle[1] - centre[1]) * Math.cos(slant) - (middle[0] - centre[0]) * Math.sin(slant));
    const [dx, dy] = axis === 2 ? [Math.sign(middle[0] - centre[0]), 0] : [-outward * Math.sin(slant), outward * Math.cos(slant)];
    /** The box of a text around (x, y), moved into the panel. @type {(text: string, x: number, y: number, turn?: number) => Box} */
    const boxAt = (text, x, y, turn = 0) => {
      const [along, high, cos, sin] = [widthOf(text, font) / 2 + 2, 0.55 * font.size, Math.cos(turn), Math.abs(Math.sin(turn))];
      const [w, h] = [along * cos + high * sin, along * sin + high * cos];
      [x, y] = [clamp(x, w, box.right - w), clamp(y, h, box.bottom - h)];
      return { left: x - w, right: x + w, top: y - h, bottom: y + h };
    };
    /** @type {(text: string, place: Box, turn?: number) => void} */
    const write = (text, { left, top, right, bottom }, turn = 0) => {
      context.save();
      context.translate((left + right) / 2, (top + bottom) / 2);
      context.rotate(turn);
      context.fillText(text, 0, 0);
      context.restore();
    };

    const title = shortened(this.axes[axis].title, 0.5 * Math.min(box.right, box.bottom), font);
    if (axis === 2) {
      // Above its edge, where it takes none of a narrow panel's width.
      const place = boxAt(title, x1 + dx * GAP, y1 - 1.2 * font.size);
      taken.push(place);
      write(title, place);
    }
    let thickest = 0;
    for (const [at, text] of ticks) {
      const [x, y] = this.pixel(edge(this.share(axis, at)));
      const thickness = Math.abs(dx) * widthOf(text, font) + Math.abs(dy) * font.size;
      const place = boxAt(text, x + dx * (GAP + thickness / 2), y + dy * (GAP + thickness / 2));
      if (taken.some((other) => overlap(place, other))) continue;
      thickest = Math.max(thickest, thickness);
      taken.push(place);
      write(text, place);
    }
    const away = GAP + thickest + 0.8 * font.size;
    if (axis < 2) write(title, boxAt(title, middle[0] + dx * away, middle[1] + dy * away, slant), slant);
  }

  /**
   * Neither face of a convex surface hides any of itself, and the upper one lies behind the lower one.
   * So each face is painted whole and then made translucent, with no sorting by depth.
   * @param {CanvasRenderingContext2D} context @param {Theme} theme
   */
  paintSurface(context, theme) {
    const { x, y, z, low, high, opacity } = this.space.surface;
    const spots = x.map((row, i) => Array.from(row, (_, j) => [x, y, z].map((values, axis) => this.share(axis, values[i][j]))));
    const [sights, pixels] = [spots.map((row) => row.map((spot) => this.sight(spot))), spots.map((row) => row.map((spot) => this.pixel(spot)))];
    const light = this.back.map((part, i) => 0.6 * part + 0.55 * this.up[i] - 0.58 * this.right[i]);
    const [lowest, highest] = [theme.channels(low), theme.channels(high)];
    const cells = spots.slice(1).flatMap((row, i) =>
      row.slice(1).map((_, j) => {
        const normal = cross(minus(sights[i + 1][j + 1], sights[i][j]), minus(sights[i + 1][j], sights[i][j + 1]));
        const height = (spots[i][j][2] + spots[i + 1][j + 1][2]) / 2;
        const facing = -Math.sign(dot(normal, sights[i][j]));
        const brightness = 0.88 + (0.14 * facing * dot(normal, light)) / Math.hypot(...normal);
        return {
          isUpper: facing * normal[2] > 0,
          corners: [pixels[i][j], pixels[i][j + 1], pixels[i + 1][j + 1], pixels[i + 1][j]],
          color: `rgb(${lowest.map((part, k) => Math.round(brightness * (part + (highest[k] - part) * height)))})`,
        };
      }),
    );

    const { width, height } = context.canvas;
    for (const isUpper of [true, false]) {
      const face = contextOf(Object.assign(scratch, { width, height }));
      face.setTransform(context.getTransform());
      face.globalCompositeOperation = "lighter"; // the soft edges of neighbouring cells add up, and leave no seam
      for (const cell of cells.filter((cell) => cell.isUpper === isUpper)) {
        trace(face, cell.corners);
        face.fillStyle = cell.color;
        face.fill();
      }
      context.save();
      context.resetTransform();
      context.globalAlpha = opacity;
      context.drawImage(scratch, 0, 0);
      context.restore();
    }
  }
}
