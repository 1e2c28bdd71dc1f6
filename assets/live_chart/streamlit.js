// Joins the live chart to Streamlit's component interface.

import { tameHistory } from "./address.js";
import { LiveChart } from "./chart.js";
import { decode } from "./payload.js";

/** @type {WeakMap<Element, LiveChart>} */
const charts = new WeakMap();

tameHistory();

/** @param {Component} component */
export function mount({ parentElement, data: bytes, setTriggerValue }) {
  const data = decode(bytes);
  const kept = charts.get(parentElement);
  const chart = kept?.root.isConnected ? kept : new LiveChart(parentElement, data);
  charts.set(parentElement, chart);
  chart.channel.send = (edit) => setTriggerValue("edit", edit);
  chart.update(data);
  document.documentElement.lang = data.language;
  // Streamlit may call this while the element still stands.
  return () => setTimeout(() => chart.root.isConnected || chart.destroy());
}
