// Joins the live chart to Streamlit's component interface.

import { tameHistory } from "./address.js";
import { LiveChart } from "./chart.js";
import { closest } from "./dom.js";
import { listenForTerms } from "./glossary.js";
import { afterGrid, watchGrids } from "./grid_pause.js";
import { decode } from "./payload.js";

/** @type {WeakMap<Element, LiveChart>} */
const charts = new WeakMap();

tameHistory();
listenForTerms();
watchGrids();

// In a narrow window the page menu covers the page, and Streamlit leaves it open after a choice.
function closeMenu() {
  const button = document.querySelector("[data-collapsed=false] [data-testid=stSidebarCollapseButton] button");
  if (button instanceof HTMLElement) button.click();
}
document.addEventListener("click", (event) => closest(event, "[data-testid=stSidebarNavLink]") && closeMenu());

// A start card opens its page without loading the app again: Streamlit follows the address on popstate.
document.addEventListener("click", (event) => {
  const card = closest(event, ".lx-cards a");
  if (!(card instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", card.pathname + location.search);
  dispatchEvent(new PopStateEvent("popstate"));
});

// Streamlit leaves a link's open tab beyond a phone's edge. page.css animates a tab as it opens.
document.addEventListener("animationstart", (event) => {
  const tab = closest(event, "[role=tab]");
  const list = tab?.closest("[role=tablist]");
  if (!tab || !list) return;
  const [own, all] = [tab.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollLeft += (own.left + own.right - all.left - all.right) / 2;
});

/** @param {Component} component */
export function mount({ parentElement, data: bytes, setTriggerValue }) {
  const data = decode(bytes);
  const kept = charts.get(parentElement);
  const chart = kept?.root.isConnected ? kept : new LiveChart(parentElement, data);
  charts.set(parentElement, chart);
  chart.channel.send = (edit) => afterGrid(() => setTriggerValue("edit", edit));
  chart.update(data);
  document.documentElement.lang = data.language;
  // Streamlit may call this while the element still stands.
  return () => setTimeout(() => chart.root.isConnected || chart.destroy());
}
