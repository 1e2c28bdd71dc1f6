// Making and updating elements.

export function element(tag, className = "", attributes = {}, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const shown = new WeakMap();

// A string is text. Only {html}, which Python builds with escaping, is markup.
export function show(node, words) {
  const content = words?.html ?? words ?? "";
  if (shown.get(node) === content) return;
  shown.set(node, content);
  node[words?.html === undefined ? "textContent" : "innerHTML"] = content;
  node.hidden = content === "";
}

// Gives `parent` exactly `count` children, keeping those that it has.
export function children(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(make());
  parent.hidden = count === 0;
  return [...parent.children];
}

const ICONS = {
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  back: "M7 6v12M18 6l-8 6 8 6z",
  forward: "M17 6v12M6 6l8 6-8 6z",
  link: "M10 8H7a4 4 0 000 8h3M14 8h3a4 4 0 010 8h-3M8 12h8",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  present: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  leave: "M6 6l12 12M18 6L6 18",
};

export function iconButton(onClick, className = "") {
  const button = element("button", `lx-icon ${className}`, { type: "button" });
  button.innerHTML = '<svg viewBox="0 0 24 24" aria-hidden="true"><path/></svg>';
  button.onclick = onClick;
  return button;
}

export function setIcon(button, icon, label) {
  if (button.title === label) return;
  button.querySelector("path").setAttribute("d", ICONS[icon]);
  button.title = label;
  button.setAttribute("aria-label", label);
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
