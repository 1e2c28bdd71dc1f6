// Shows a term's definition on a click or a key, wherever on the page linreg_app/figures/prose.py has marked one.

import { closest, element, openBeside } from "./dom.js";

const definition = element("div", "lx-popover lx-definition", { popover: "auto", role: "status" });

/** A term, or every term of a formula. @param {Event} event */
function define(event) {
  const asked = closest(event, ".lx-term, math[tabindex]");
  if (!asked) return;
  event.preventDefault();
  const terms = asked.matches("math") ? [...asked.querySelectorAll(".lx-term")] : [asked];
  const meanings = new Map(terms.map((term) => [term.getAttribute("data-name") ?? "", term.getAttribute("data-meaning") ?? ""]));
  definition.replaceChildren(...[...meanings].map(([name, meaning]) => element("div", "", {}, element("strong", "", {}, name), meaning)));
  document.body.append(definition);
  // Out here the page's theme does not reach.
  const { colorScheme, fontFamily } = getComputedStyle(asked.closest("div") ?? asked);
  Object.assign(definition.style, { colorScheme, fontFamily });
  openBeside(definition, asked);
}

export function listenForTerms() {
  document.addEventListener("click", define);
  document.addEventListener("keydown", onKey);
  document.addEventListener("scroll", close, true);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Enter") define(event);
  else if (event.key !== "Escape") close(event); // the browser closes it on Escape
}

/** @param {Event} event */
function close(event) {
  if (definition.isConnected && event.target !== definition) definition.togglePopover(false);
}
