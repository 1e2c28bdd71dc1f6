// Saves the chart as a PNG, as it looks now: figures, moving layers, read-outs and caption.

import { element } from "./dom.js";

const SCALE = 2;
const FONTS = "Arial, sans-serif"; // an image cannot use the page's web font, which is narrower

async function flatten(stage) {
  const { plot, still, moving, size } = stage.panel;
  const figure = await Plotly.toImage(plot, { format: "png", width: size[0], height: size[1], scale: SCALE });
  return [figure, still.toDataURL(), moving.toDataURL()].map((src) => element("img", "", { src }));
}

export async function savePicture(root, name, title) {
  const copy = root.cloneNode(true);
  // Markup holds a control's state only as an attribute.
  const states = root.querySelectorAll("input, option");
  copy.querySelectorAll("input, option").forEach((node, i) => {
    node.toggleAttribute(node.matches("option") ? "selected" : "checked", states[i].matches(":checked"));
  });
  const copies = copy.querySelectorAll(".lx-stage");
  const stages = await Promise.all([...root.querySelectorAll(".lx-stage")].map(flatten));
  stages.forEach((images, i) => copies[i].replaceChildren(...images));
  const { width, height } = root.getBoundingClientRect();
  const { backgroundColor, color, colorScheme, fontSize, lineHeight } = getComputedStyle(root);
  const margin = 16;
  copy.classList.add("lx-picture");
  const bar = copy.querySelector(".lx-toolbar");
  bar.replaceChildren(title);
  bar.style.height = `${root.querySelector(".lx-toolbar").offsetHeight}px`;
  Object.assign(copy.style, { width: `${width}px`, height: `${height}px`, margin: `${margin}px`, color, colorScheme });
  copy.style.font = `${0.93 * parseFloat(fontSize)}px/${lineHeight} ${FONTS}`;
  copy.style.setProperty("--lx-paper", backgroundColor);
  copy.style.setProperty("--lx-ink", color);

  const css = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).filter((rule) => rule.includes(".lx-")).join("");
  const page = new XMLSerializer().serializeToString(element("div", `lx-frame ${root.closest("[class*=st-key-]")?.className ?? ""}`, { style: "position:absolute" }, element("style", "", {}, css), copy));
  const size = { width: width + 2 * margin, height: height + 2 * margin };
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}"><foreignObject width="100%" height="100%">${page}</foreignObject></svg>`;
  const image = element("img", "", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();

  const canvas = element("canvas", "", { width: size.width * SCALE, height: size.height * SCALE });
  const context = canvas.getContext("2d");
  context.fillStyle = backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  element("a", "", { download: `${name}.png`, href: canvas.toDataURL() }).click();
}
