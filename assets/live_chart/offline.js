// Draws the charts that linreg_app/figures/offline.py has embedded in a file.

import { LiveChart } from "./chart.js";
import { element } from "./dom.js";
import { decode } from "./payload.js";

/** @param {string} base64 */
const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

export async function drawEmbedded() {
  const plotly = document.getElementById("plotly");
  if (plotly) {
    const packed = new Blob([bytes(plotly.textContent)]).stream();
    const code = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text();
    document.head.append(element("script", "", {}, code));
  }
  for (const figure of document.querySelectorAll("figure")) {
    if (!figure.dataset.scene) continue;
    const data = decode(bytes(figure.dataset.scene));
    await new LiveChart(figure, data).update(data);
  }
}
