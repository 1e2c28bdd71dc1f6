// Data coordinates <-> pixels, for a drawn Plotly figure.

function scale(axis, start, length) {
  const [low, high] = axis.range;
  const log = axis.type === "log";
  return {
    toPixel: (value) => start + (((log ? Math.log10(value) : value) - low) / (high - low)) * length,
    toValue: (pixel) => {
      const value = low + ((pixel - start) / length) * (high - low);
      return log ? 10 ** value : value;
    },
  };
}

export function flatView(plot) {
  // Margins grow with the tick labels, and only Plotly's computed layout tells by how much.
  const { xaxis, yaxis, _size: size } = plot._fullLayout;
  const across = scale(xaxis, size.l, size.w);
  const up = scale(yaxis, size.t + size.h, -size.h);
  return {
    box: { left: size.l, top: size.t, right: size.l + size.w, bottom: size.t + size.h },
    project: (x, y) => [across.toPixel(x), up.toPixel(y)],
    locate: (x, y) => ({ x: across.toValue(x), y: up.toValue(y) }),
  };
}

const FOCAL_LENGTH = 1 / Math.tan(Math.PI / 8); // Plotly's field of view is 45°
const CENTER = [0, 0, -0.17];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const named = ([x, y, z]) => ({ x, y, z });

function pose([azimuth, elevation], width, height) {
  const [a, e] = [azimuth, elevation].map((degrees) => (degrees * Math.PI) / 180);
  const back = [Math.cos(e) * Math.cos(a), Math.cos(e) * Math.sin(a), Math.sin(e)];
  // A narrow panel needs more distance for the box and its labels to fit.
  const distance = 2.15 * Math.max(1, (1.17 * height) / width);
  return {
    back,
    right: [-Math.sin(a), Math.cos(a), 0],
    up: [-Math.sin(e) * Math.cos(a), -Math.sin(e) * Math.sin(a), Math.cos(e)],
    eye: back.map((part, i) => CENTER[i] + distance * part),
  };
}

export function plotlyCamera(angles, width, height) {
  return { eye: named(pose(angles, width, height).eye), center: named(CENTER), up: named([0, 0, 1]) };
}

export function deepView(scene, angles, width, height) {
  const { back, right, up, eye } = pose(angles, width, height);
  const axes = ["x", "y", "z"].map((name) => [...scene[`${name}axis`].range, scene.aspectratio[name]]);
  return {
    box: { left: 0, top: 0, right: width, bottom: height },
    project: (...point) => {
      const seen = axes.map(([low, high, side], i) => ((point[i] - low) / (high - low) - 0.5) * side - eye[i]);
      const depth = -dot(seen, back);
      const zoom = depth > 0.1 ? (FOCAL_LENGTH * height) / 2 / depth : NaN;
      return [width / 2 + zoom * dot(seen, right), height / 2 - zoom * dot(seen, up)];
    },
  };
}
