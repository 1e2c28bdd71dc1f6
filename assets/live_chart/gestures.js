// Pointer, touch and keyboard on a panel: drag, pick, remove, click and orbit.

import { clamp, show } from "./dom.js";
import { idOf, lengthOf, place } from "./layers.js";
import { item } from "./payload.js";

const DOUBLE_TAP_MS = 400;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const grabs = (layer) => layer.on_drag || layer.on_pick;

function pointsOf(panel, wanted) {
  return panel.shown.layers
    .filter((layer) => layer.kind === "Points" && wanted(layer))
    .map((layer) => panel.current(layer))
    .filter((layer) => layer.visible)
    .flatMap((layer) =>
      Array.from({ length: lengthOf(layer.x, layer.y) }, (_, index) => ({
        layer,
        index,
        id: idOf(layer, index),
        at: place(panel.view, layer.x, layer.y, layer.z, index),
      })),
    );
}

function nearest(panel, [x, y], reach, wanted) {
  let best = null;
  for (const point of pointsOf(panel, wanted)) {
    // Handles lie over the data and win a close call.
    const distance = Math.hypot(point.at[0] - x, point.at[1] - y) - (point.layer.shape === "handle" ? 8 : 0);
    if (distance <= reach) [best, reach] = [point, distance];
  }
  return best;
}

export function listen(panel) {
  const { stage, chart, tip, cursor } = panel;
  let press = null;
  let lastTap = null;
  let keyed = { at: null, number: -1 }; // the keyboard's cursor, and the point that it holds

  const pixel = ({ clientX, clientY }) => {
    const { left, top } = stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const confined = ([x, y]) => {
    const { left, top, right, bottom } = panel.view.box;
    return [clamp(x, left + 1, right - 1), clamp(y, top + 1, bottom - 1)];
  };
  const put = (node, [x, y]) => Object.assign(node.style, { left: `${x}px`, top: `${y}px` });

  function drag({ layer, index, id }, at) {
    panel.dragged = { name: layer.on_drag, index, id, ...panel.view.locate(...confined(at)) };
    chart.channel.gesture(panel.dragged, true);
    panel.paintMoving();
  }

  function click(point, at) {
    if (point?.layer.on_pick) chart.channel.gesture({ name: point.layer.on_pick, index: point.index, id: point.id });
    else if (!point && panel.spec.on_click && confined(at).join() === at.join()) {
      chart.channel.gesture({ name: panel.spec.on_click, ...panel.view.locate(...at) });
    }
  }

  function remove(point) {
    if (point?.layer.on_remove) chart.channel.gesture({ name: point.layer.on_remove, index: point.index, id: point.id });
  }

  function hover(at) {
    const point = nearest(panel, at, 9, (layer) => grabs(layer) || layer.tip_values);
    const { on_drag, on_pick, tip_values } = point?.layer ?? {};
    stage.style.cursor = on_drag || panel.deep ? "grab" : on_pick ? "pointer" : panel.spec.on_click ? "crosshair" : "";
    show(tip, tip_values ? point.layer.tip.replace("{}", () => item(tip_values, point.index)) : "");
    if (point) put(tip, [clamp(point.at[0], tip.offsetWidth / 2, stage.clientWidth - tip.offsetWidth / 2), point.at[1]]);
  }

  stage.onpointerdown = (event) => {
    if (!panel.view || event.button) return;
    const at = pixel(event);
    const point = panel.deep ? null : nearest(panel, at, event.pointerType === "touch" ? 20 : 9, grabs);
    press = { at, point, camera: chart.camera, moved: false };
    stage.setPointerCapture(event.pointerId);
  };

  // A finger on a point drags it; anywhere else it scrolls the page.
  stage.addEventListener("touchstart", (event) => press?.point?.layer.on_drag && event.preventDefault(), { passive: false });

  stage.onpointermove = (event) => {
    if (!panel.view) return;
    const at = pixel(event);
    if (!press) return hover(at);
    const [dx, dy] = [at[0] - press.at[0], at[1] - press.at[1]];
    press.moved ||= Math.hypot(dx, dy) > 3;
    if (!press.moved) return;
    show(tip, "");
    if (panel.deep) chart.orbit([press.camera[0] - dx * 0.4, press.camera[1] + dy * 0.4]);
    else if (press.point?.layer.on_drag) {
      chart.hold(true);
      drag(press.point, at);
    }
  };

  stage.onpointerup = stage.onpointercancel = (event) => {
    if (!press) return;
    const { at, point, moved } = press;
    press = null;
    chart.hold(false);
    if (panel.deep) return moved && chart.reportCamera();
    if (moved || event.type === "pointercancel") return;
    const again = lastTap && event.timeStamp - lastTap.time < DOUBLE_TAP_MS && Math.hypot(at[0] - lastTap.at[0], at[1] - lastTap.at[1]) < 12;
    if (!again) click(point, at);
    else if (lastTap.point) remove(point);
    lastTap = again ? null : { time: event.timeStamp, at, point };
  };

  stage.onpointerleave = () => show(tip, "");
  stage.onblur = () => (cursor.hidden = true);

  stage.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    // After a click the arrows still belong to the player; they steer here once reached by Tab.
    if (!panel.view || !stage.dataset.keyboard) return;
    if (panel.deep) {
      if (!arrow) return;
      chart.orbit([chart.camera[0] - 10 * arrow[0], chart.camera[1] + 10 * arrow[1]]);
      chart.reportCamera();
      return event.preventDefault();
    }
    const points = pointsOf(panel, grabs);
    const { left, top, right, bottom } = panel.view.box;
    const point = points[keyed.number];
    const at = point?.at ?? keyed.at ?? [(left + right) / 2, (top + bottom) / 2];
    if (arrow) {
      const stride = event.shiftKey ? 2 : 12;
      const next = confined([at[0] + stride * arrow[0], at[1] + stride * arrow[1]]);
      if (point?.layer.on_drag) drag(point, next);
      keyed = { at: next, number: point?.layer.on_drag ? keyed.number : -1 };
    } else if ((event.key === "n" || event.key === "p") && points.length) {
      const number = event.key === "n" ? (keyed.number + 1) % points.length : (keyed.number > 0 ? keyed.number : points.length) - 1;
      keyed = { at: points[number].at, number };
    } else if (event.key === "Enter") click(point, at);
    else if (event.key === "Delete" || event.key === "Backspace" || event.key === "Escape") {
      if (event.key !== "Escape") remove(point);
      keyed = { at, number: -1 };
    } else return;
    event.preventDefault();
    cursor.hidden = false;
    put(cursor, keyed.at ?? at);
  };
  stage.onfocus = () => (stage.dataset.keyboard = stage.matches(":focus-visible") ? "on" : "");
}
