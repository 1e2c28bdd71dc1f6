// Boxes in which a number is typed.

import { element } from "./dom.js";

/** As people type and as the app prints: 0,5 and 1,200 and −2 and 1e-3 and 40%. NaN if it is no number. @param {string} typed */
export function readNumber(typed) {
  let text = typed.normalize("NFKC").replace(/[\s%]/g, "").replace(/[−–]/g, "-").replace("。", ".");
  text = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(",", "") : text.replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

/** For a setting or a box, without the noise of the last binary digits. @param {number} value */
export function spell(value, digits = 15) {
  const rounded = Number(value.toPrecision(digits));
  const plain = !rounded || (Math.abs(rounded) >= 1e-6 && Math.abs(rounded) < 1e15);
  return (plain ? String(rounded) : rounded.toExponential()).replace("+", "");
}

/** @param {string} label */
export const numberBox = (label) =>
  element("input", "lx-number", { type: "text", "aria-label": label, autocomplete: "off", spellcheck: false, enterkeyhint: "done" });

/**
 * The number in `box`. If it is none, or out of range, the box says so and this is null.
 * @param {HTMLInputElement} box @param {{low: number, high: number, whole?: boolean}} range @param {Record<string, string>} words
 */
export function takeNumber(box, { low, high, whole }, words) {
  const value = readNumber(box.value);
  const [least, most] = [low, high].map((end) => spell(end, 6));
  // The ends as the message prints them are allowed too.
  const fits = value >= Math.min(low, +least) && value <= Math.max(high, +most) && (!whole || Number.isInteger(value));
  const unbounded = Math.min(-low, high) >= 1e15 && !(Math.abs(value) > high);
  const message = unbounded ? words.type_number : whole ? words.type_whole : words.type_between;
  box.setCustomValidity(fits ? "" : message.replace("{low}", least).replace("{high}", most));
  box.oninput = () => box.setCustomValidity("");
  return box.reportValidity() ? value : null;
}
