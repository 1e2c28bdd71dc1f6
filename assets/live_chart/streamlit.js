// Joins the live chart to Streamlit's component interface.

import { LiveChart } from "./chart.js";

// Streamlit adds a history entry for every change of the query string, which would bury Back.
const pushState = history.pushState.bind(history);
history.pushState = (state, unused, url) => {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  return samePage ? history.replaceState(state, unused, url) : pushState(state, unused, url);
};

export function mount({ parentElement, data, setTriggerValue }) {
  const chart = parentElement.querySelector(".lx-chart")?.chart ?? new LiveChart(parentElement);
  chart.channel.send = (edit) => setTriggerValue("edit", edit);
  chart.update(data);
  document.documentElement.lang = chart.data.language;
  // Streamlit may call this while the element still stands.
  return () => setTimeout(() => chart.root.isConnected || chart.destroy());
}
