// Draws the charts that linreg_app/figures/offline.py has embedded in a file.

import { LiveChart } from "./chart.js";
import { listenForTerms } from "./glossary.js";
import { decode } from "./payload.js";

/** @param {string} base64 */
const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

listenForTerms();
for (const figure of document.querySelectorAll("figure")) {
  if (!figure.dataset.scene) continue;
  const data = decode(bytes(figure.dataset.scene));
  new LiveChart(figure, data).update(data);
}
