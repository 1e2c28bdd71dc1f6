// Shows a term's definition on a click or a key, wherever on the page linreg_app/figures/prose.py has marked one.

import { closest, element, openBeside } from "./dom.js";

const [name, meaning] = [element("strong"), element("span")];
const definition = element("div", "lx-popover lx-definition", { popover: "auto", role: "status" }, name, meaning);

/** @param {Event} event */
function define(event) {
  const term = closest(event, ".lx-term");
  if (!term) return;
  event.preventDefault();
  document.body.append(definition);
  name.textContent = term.getAttribute("data-name");
  meaning.textContent = term.getAttribute("data-meaning");
  // Out here the page's theme does not reach.
  const { colorScheme, fontFamily } = getComputedStyle(term.closest("div") ?? term);
  Object.assign(definition.style, { colorScheme, fontFamily });
  openBeside(definition, term);
}

export function listenForTerms() {
  document.addEventListener("click", define);
  document.addEventListener("keydown", onKey);
  document.addEventListener("scroll", close, true);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Enter" || event.key === " ") define(event);
  else if (event.key === "Tab") close();
}

function close() {
  if (definition.isConnected) definition.togglePopover(false);
}
