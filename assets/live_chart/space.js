// 3D axes. Plotly, fetched when first needed, draws them; the chart owns the camera and projects its layers.

import { element } from "./dom.js";
import { shortened } from "./plane.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, plotGlPixelRatio: 1 };
const FOCAL_LENGTH = 1 / Math.tan(Math.PI / 8); // Plotly's field of view is 45°
const CENTER = [0, 0, -0.17];
const AXES = /** @type {const} */ (["x", "y", "z"]);

/** @type {Promise<unknown> | null} */
let fetching = null;

export const plotlyAddress = () => new URL("plotly.js", import.meta.url).href;

async function plotly() {
  if (!globalThis.Plotly) {
    fetching ??= new Promise((onload, onerror) => {
      document.head.append(Object.assign(element("script", "", { src: plotlyAddress() }), { onload, onerror }));
    }).finally(() => (fetching = null));
    await fetching;
  }
  return /** @type {PlotlyLibrary} */ (globalThis.Plotly);
}

/** @param {number[]} a @param {number[]} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {number[]} vector */
const named = ([x, y, z]) => ({ x, y, z });

/** @param {Pair} angles azimuth and elevation @param {Pair} size */
function pose(angles, [width, height]) {
  const [a, e] = angles.map((degrees) => (degrees * Math.PI) / 180);
  const back = [Math.cos(e) * Math.cos(a), Math.cos(e) * Math.sin(a), Math.sin(e)];
  // A narrow panel needs more distance for the box to fit, and a small one for the labels around it.
  const side = Math.min(height, width / 1.17);
  const distance = 2.15 * (height / side) * Math.max(1.03, (480 / side) ** 0.33);
  return {
    back,
    right: [-Math.sin(a), Math.cos(a), 0],
    up: [-Math.sin(e) * Math.cos(a), -Math.sin(e) * Math.sin(a), Math.cos(e)],
    eye: back.map((part, i) => CENTER[i] + distance * part),
  };
}

/** @param {Pair} angles @param {Pair} size */
const plotlyCamera = (angles, size) => ({ eye: named(pose(angles, size).eye), center: named(CENTER), up: named([0, 0, 1]) });

/** @param {Space} space @param {Pair} angles @param {Pair} size @returns {View} */
export function spaceView({ scene }, angles, size) {
  const { back, right, up, eye } = pose(angles, size);
  const [width, height] = size;
  const axes = AXES.map((name) => [...scene[`${name}axis`].range, scene.aspectratio[name]]);
  return {
    box: { left: 0, top: 0, right: width, bottom: height },
    project: (x, y, z = NaN) => {
      const point = [x, y, z];
      const seen = axes.map(([low, high, side], i) => ((point[i] - low) / (high - low) - 0.5) * side - eye[i]);
      const depth = -dot(seen, back);
      const zoom = depth > 0.1 ? (FOCAL_LENGTH * height) / 2 / depth : NaN;
      return [width / 2 + zoom * dot(seen, right), height / 2 - zoom * dot(seen, up)];
    },
  };
}

/** @param {HTMLElement} plot @param {Space} space @param {Pair} angles @param {Pair} size @param {import("./theme.js").Theme} theme */
export async function drawSpace(plot, space, angles, size, theme) {
  const library = await plotly();
  const { scene, traces } = theme.paint(space);
  const [width, height] = size;
  // Plotly scales 3D text with the panel already.
  const font = { ...theme.font(), size: 13, color: theme.color("muted") };
  for (const name of AXES) {
    const { title } = scene[`${name}axis`];
    Object.assign(title, { font, text: shortened(title.text, 0.4 * Math.min(width, height), font) });
  }
  const layout = {
    scene: { ...scene, camera: plotlyCamera(angles, size) },
    margin: { l: 0, r: 0, t: 0, b: 0 },
    paper_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
    ...{ width, height, font },
  };
  await library.react(plot, traces, layout, CONFIG);
}

/** @param {HTMLElement} plot @param {Pair} angles @param {Pair} size */
export const turnSpace = (plot, angles, size) => globalThis.Plotly?.relayout(plot, { "scene.camera": plotlyCamera(angles, size) });

/** @param {HTMLElement} plot @param {Pair} size @param {number} scale */
export async function spaceImage(plot, [width, height], scale) {
  const image = element("img", "", { src: await (await plotly()).toImage(plot, { format: "png", width, height, scale }) });
  await image.decode();
  return image;
}

/** @param {HTMLElement} plot */
export const clearSpace = (plot) => plot.firstChild && globalThis.Plotly?.purge(plot);
