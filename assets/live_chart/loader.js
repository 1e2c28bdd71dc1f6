// The component's inline script: fetches the rest once. Python fills in the folder and its files.

// Relative to the page, so that it holds behind a proxy that strips a prefix.
const FOLDER = new URL("{folder}/", document.baseURI);
const MODULES = "{modules}".split(" ");
const STYLE_SHEETS = "{style_sheets}".split(" ");

/** @param {string} rel @param {string} name */
function fetched(rel, name) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel, href: FOLDER + name, onload, onerror }));
  });
}

/** @param {Component} component */
export default async function (component) {
  // All at once, where imports would find each other a round trip at a time.
  globalThis.liveChartParts ??= Promise.all([
    import(`${FOLDER}streamlit.js`),
    ...STYLE_SHEETS.map((name) => fetched("stylesheet", name)),
    ...MODULES.map((name) => fetched("modulepreload", name)),
  ]).catch((error) => {
    globalThis.liveChartParts = null;
    throw error;
  });
  const [{ mount }] = await globalThis.liveChartParts;
  return mount(component);
}
