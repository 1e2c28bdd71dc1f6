// The component's inline script: fetches the rest once, from the folder that Python fills in.

const FOLDER = "{folder}";

function fetched(tag, attributes) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), attributes, { onload, onerror }));
  });
}

export default async function (component) {
  window.liveChartParts ??= Promise.all([
    import(new URL(`${FOLDER}/streamlit.js`, location.href)),
    fetched("script", { src: `${FOLDER}/plotly.js` }),
    fetched("link", { rel: "stylesheet", href: `${FOLDER}/chart.css` }),
  ]).catch((error) => {
    window.liveChartParts = null;
    throw error;
  });
  const [{ mount }] = await window.liveChartParts;
  return mount(component);
}
