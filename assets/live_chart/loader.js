// The component's inline script: fetches the rest once. Python fills in the folder.

// Relative to the page, so that it holds behind a proxy that strips a prefix.
const FOLDER = new URL("{folder}/", document.baseURI);

function fetchParts() {
  const href = `${FOLDER}chart.css`;
  const isStyled = [...document.styleSheets].some((sheet) => sheet.href === href);
  const styles = isStyled || new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
  return Promise.all([import(`${FOLDER}chart.js`), styles]);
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
