// Pointer, touch and keyboard on a panel: drag, pick, remove, click and orbit.

import { clamp, show } from "./dom.js";
import { idOf, lengthOf, place } from "./layers.js";
import { PlaneView } from "./plane.js";

/** @import { PanelView } from "./panel.js" */
/** @typedef {{layer: Points, index: number, id: number, at: Pair}} Point */

const DOUBLE_TAP_MS = 400;
const HOLD_MS = 250; // a finger that rests this long on a point takes it; one that moves at once scrolls
/** @type {Record<string, Pair | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {SentLayer} layer */
const grabs = (layer) => layer.on_drag || layer.on_pick;
/** @param {Pair} a @param {Pair} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {HTMLElement} node @param {Pair} at */
const put = (node, [x, y]) => Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
/** @param {Pair} at @param {Box} box @returns {Pair} */
const confined = ([x, y], { left, top, right, bottom }) => [clamp(x, left + 1, right - 1), clamp(y, top + 1, bottom - 1)];

/** @param {PanelView} panel @param {(layer: SentLayer) => unknown} wanted @returns {Point[]} */
function pointsOf(panel, wanted) {
  const { view } = panel;
  return panel.spec.layers.filter(wanted).flatMap((sent) => {
    const layer = panel.current(sent);
    if (!view || layer.kind !== "Points" || !layer.visible) return [];
    return Array.from({ length: lengthOf(layer.x, layer.y) }, (_, index) => ({
      layer,
      index,
      id: idOf(layer, index),
      at: place(view, layer.x, layer.y, layer.z, index),
    }));
  });
}

/** @param {PanelView} panel @param {Pair} at @param {number} radius @param {(layer: SentLayer) => unknown} wanted */
function nearest(panel, at, radius, wanted) {
  let best = null;
  for (const point of pointsOf(panel, wanted)) {
    // Handles lie over the data and win a close call.
    const away = distance(point.at, at) - (point.layer.shape === "handle" ? 8 : 0);
    if (away <= radius) [best, radius] = [point, away];
  }
  return best;
}

/** @param {PanelView} panel @param {Point} point @param {Pair} at */
function drag(panel, { layer, id }, at) {
  const { view } = panel;
  if (!layer.on_drag || !(view instanceof PlaneView)) return;
  panel.dragged = { name: layer.on_drag, id, ...view.locate(...confined(at, view.box)) };
  panel.chart.channel.gesture(panel.dragged, true);
  panel.paintMoving();
}

/** @param {PanelView} panel @param {Point | null | undefined} point @param {Pair} at */
function click({ chart, spec, view }, point, at) {
  if (point?.layer.on_pick) chart.channel.gesture({ name: point.layer.on_pick, id: point.id });
  else if (!point && spec.on_click && view instanceof PlaneView && !distance(confined(at, view.box), at)) {
    chart.channel.gesture({ name: spec.on_click, ...view.locate(...at) });
  }
}

/** @param {PanelView} panel @param {Point | null | undefined} point */
function remove({ chart }, point) {
  if (point?.layer.on_remove) chart.channel.gesture({ name: point.layer.on_remove, id: point.id });
}

/** @param {PanelView} panel @param {Pair} at */
function hover(panel, at) {
  const { stage, tip } = panel;
  const point = nearest(panel, at, 9, (layer) => grabs(layer) || layer.tip_values);
  const { on_drag, on_pick, tip_values } = point?.layer ?? {};
  stage.style.cursor = on_drag || panel.is3d ? "grab" : on_pick ? "pointer" : panel.spec.on_click ? "crosshair" : "";
  show(tip, point && tip_values && point.layer.tip.replace("{}", () => String(tip_values[point.index])));
  if (point) put(tip, [clamp(point.at[0], tip.offsetWidth / 2, stage.clientWidth - tip.offsetWidth / 2), point.at[1]]);
}

/** @param {PanelView} panel */
function listenToPointer(panel) {
  const { stage, chart, tip, cursor } = panel;
  /** @type {{at: Pair, point: Point | null, camera: Pair, moved: boolean, taken: boolean} | null} */
  let press = null;
  /** @type {{time: number, at: Pair, point: Point | null} | null} */
  let lastTap = null;
  let holding = 0;

  /** @param {PointerEvent} event @returns {Pair} */
  const pixel = ({ clientX, clientY }) => {
    const { left, top } = stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  stage.onpointerdown = (event) => {
    if (!panel.view || event.button) return;
    const [at, finger] = [pixel(event), event.pointerType === "touch"];
    const point = panel.is3d ? null : nearest(panel, at, finger ? 20 : 9, grabs);
    const taken = Boolean(point?.layer.on_drag) && (!finger || point?.layer.shape === "handle");
    const begun = (press = { at, point, camera: chart.camera, moved: false, taken });
    stage.setPointerCapture(event.pointerId);
    if (taken || !point?.layer.on_drag) return;
    holding = setTimeout(() => {
      begun.taken = !begun.moved;
      cursor.hidden = begun.moved;
      put(cursor, point.at);
    }, HOLD_MS);
  };

  stage.addEventListener("touchmove", (event) => press?.taken && event.cancelable && event.preventDefault(), { passive: false });
  stage.oncontextmenu = () => !press?.taken;

  stage.onpointermove = (event) => {
    const at = pixel(event);
    if (!press) return hover(panel, at);
    const [dx, dy] = [at[0] - press.at[0], at[1] - press.at[1]];
    if (!press.moved && Math.hypot(dx, dy) <= (event.pointerType === "touch" ? 8 : 3)) return;
    // The page scrolls only up and down, so a finger that sets off sideways means the point.
    if (!press.moved && press.point?.layer.on_drag && Math.abs(dx) > 2 * Math.abs(dy)) press.taken = true;
    press.moved = true;
    show(tip, "");
    if (panel.is3d) chart.orbit([press.camera[0] - dx * 0.4, press.camera[1] + dy * 0.4]);
    else if (press.taken && press.point) {
      chart.hold(stage);
      drag(panel, press.point, at);
      put(cursor, at);
    }
  };

  stage.onpointerup = stage.onpointercancel = (event) => {
    if (!press) return;
    const { at, point, moved } = press;
    press = null;
    clearTimeout(holding);
    cursor.hidden = true;
    chart.hold(null);
    if (panel.is3d) return moved && chart.reportCamera();
    if (moved || event.type === "pointercancel") return;
    const again = lastTap && event.timeStamp - lastTap.time < DOUBLE_TAP_MS && distance(at, lastTap.at) < 12;
    if (!again) click(panel, point, at);
    else if (lastTap?.point) remove(panel, lastTap.point);
    lastTap = again ? null : { time: event.timeStamp, at, point };
  };

  stage.onpointerleave = () => show(tip, "");
}

/** @param {PanelView} panel */
function listenToKeys(panel) {
  const { stage, chart, cursor } = panel;
  /** @type {Pair | null} */
  let keyedAt = null;
  let number = -1; // of the point that the keyboard holds
  let tabbedTo = false;

  stage.onfocus = () => (tabbedTo = stage.matches(":focus-visible"));
  stage.onblur = () => (cursor.hidden = true);

  stage.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    // After a click the arrows still belong to the player; they steer here once reached by Tab.
    if (!panel.view || !tabbedTo) return;
    if (panel.is3d) {
      if (!arrow) return;
      chart.orbit([chart.camera[0] - 10 * arrow[0], chart.camera[1] + 10 * arrow[1]]);
      chart.reportCamera();
      return event.preventDefault();
    }
    const points = pointsOf(panel, grabs);
    const { box } = panel.view;
    const point = number < 0 ? null : points.at(number);
    const at = point?.at ?? keyedAt ?? [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    if (arrow) {
      const stride = event.shiftKey ? 2 : 12;
      keyedAt = confined([at[0] + stride * arrow[0], at[1] + stride * arrow[1]], box);
      if (point?.layer.on_drag) drag(panel, point, keyedAt);
      else number = -1;
    } else if ((event.key === "n" || event.key === "p") && points.length) {
      number = event.key === "n" ? (number + 1) % points.length : (number > 0 ? Math.min(number, points.length) : points.length) - 1;
      keyedAt = points[number].at;
    } else if (event.key === "Enter") click(panel, point, at);
    else if (event.key === "Delete" || event.key === "Backspace" || event.key === "Escape") {
      if (event.key !== "Escape") remove(panel, point);
      [keyedAt, number] = [at, -1];
    } else return;
    event.preventDefault();
    cursor.hidden = false;
    put(cursor, keyedAt ?? at);
  };
}

/** @param {PanelView} panel */
export function listen(panel) {
  listenToPointer(panel);
  listenToKeys(panel);
}
