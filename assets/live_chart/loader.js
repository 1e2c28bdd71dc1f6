// The component's inline script: fetches the rest once. Python fills in the folder and its files.

// Relative to the page, so that it holds behind a proxy that strips a prefix.
const FOLDER = new URL("{folder}/", document.baseURI);
const MODULES = "{modules}".split(" ");
const STYLE_SHEETS = "{style_sheets}".split(" ");

/** @param {string} rel @param {string} name */
const link = (rel, name) => document.head.appendChild(Object.assign(document.createElement("link"), { rel, href: FOLDER + name }));

function fetchParts() {
  // All at once, where imports would find each other a round trip at a time.
  for (const name of MODULES) link("modulepreload", name);
  const styles = STYLE_SHEETS.map((name) => new Promise((onload, onerror) => Object.assign(link("stylesheet", name), { onload, onerror })));
  return Promise.all([import(`${FOLDER}streamlit.js`), ...styles]);
}

/** @param {Component} component */
export default async function (component) {
  globalThis.liveChartParts ??= fetchParts().catch((error) => {
    globalThis.liveChartParts = null;
    throw error;
  });
  const [{ mount }] = await globalThis.liveChartParts;
  return mount(component);
}
