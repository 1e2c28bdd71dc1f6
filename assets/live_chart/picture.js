// The chart as a PNG, as it looks now: figures, moving layers, read-outs and caption.

import { contextOf, element } from "./dom.js";
import { PanelView } from "./panel.js";

const SCALE = 2;
const MARGIN = 16;
const FONTS = "Arial, sans-serif"; // an image cannot use the page's web font, which is narrower

/** A copy of the chart's markup that needs nothing from the page around it. @param {import("./chart.js").LiveChart} chart */
function standalone({ root, lesson, data }) {
  const copy = /** @type {HTMLElement} */ (root.cloneNode(true));
  // Markup holds a control's state only as an attribute.
  const states = root.querySelectorAll("input, option");
  copy.querySelectorAll("input, option").forEach((node, i) => {
    const state = states[i];
    node.toggleAttribute(node.matches("option") ? "selected" : "checked", state.matches(":checked"));
    if (state instanceof HTMLInputElement) node.setAttribute("value", state.value);
  });
  copy.querySelector(".lx-lesson")?.remove();
  for (const stage of copy.querySelectorAll(".lx-stage")) stage.replaceChildren();
  copy.querySelector(".lx-toolbar")?.replaceChildren(data.title ?? "");
  copy.removeAttribute("data-testid");
  copy.classList.add("lx-picture");

  const { backgroundColor, color, colorScheme, fontSize, lineHeight } = getComputedStyle(root);
  const [width, height] = [root.offsetWidth, root.offsetHeight - lesson.above.offsetHeight];
  Object.assign(copy.style, { width: `${width}px`, height: `${height}px`, margin: `${MARGIN}px`, color, colorScheme });
  copy.style.font = `${0.93 * parseFloat(fontSize)}px/${lineHeight} ${FONTS}`;
  copy.style.setProperty("--lx-paper", backgroundColor);
  copy.style.setProperty("--lx-ink", color);
  const frame = element("div", "lx-frame", { style: `display:flow-root;width:${width}px` }, copy);
  const page = element("div", root.closest("[class*=st-key-chart-]")?.className, { style: "position:fixed;left:0;top:0" }, frame);
  return { page, paper: backgroundColor, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
}

/** @param {import("./chart.js").LiveChart} chart @returns {Promise<Blob>} */
export async function pictureOf(chart) {
  const { page, paper, width, height } = standalone(chart);
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const css = rules.filter((rule) => rule.includes(".lx-")).join("");

  // WebKit draws no image that lies inside another, so the panels are measured here and painted on top.
  const measure = element("div", "", { style: "visibility:hidden" });
  measure.attachShadow({ mode: "open" }).append(element("style", "", {}, css), page);
  document.body.append(measure);
  const places = [...page.querySelectorAll(".lx-stage")].map((stage) => ({
    name: stage.parentElement?.dataset.panel,
    box: stage.getBoundingClientRect(),
  }));
  measure.remove();

  page.prepend(element("style", "", {}, css));
  const markup = new XMLSerializer().serializeToString(page);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width * SCALE}" height="${height * SCALE}"><foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml" style="width:${width}px;transform:scale(${SCALE});transform-origin:0 0">${markup}</div></foreignObject></svg>`;
  const image = element("img", "", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();

  const canvas = element("canvas", "", { width: width * SCALE, height: height * SCALE });
  const context = contextOf(canvas);
  context.fillStyle = paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0);
  for (const { name, box } of places) {
    const panel = chart.panels.get(name ?? "");
    if (!(panel instanceof PanelView)) continue;
    const snapshot = panel.snapshot([Math.round(box.width), Math.round(box.height)], SCALE);
    context.drawImage(snapshot, Math.round(box.left) * SCALE, Math.round(box.top) * SCALE);
  }
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture is too large.")))));
}
