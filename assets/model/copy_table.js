// Buttons that put a table on the clipboard. Python writes the table in every format.

/** @typedef {{label: string, done: string, content: Record<string, string>}} Choice content is by media type */

/**
 * By the copy event, since `navigator.clipboard` does not exist on a plain http address.
 * @param {Record<string, string>} content
 * @returns {boolean} whether the clipboard took it
 */
function copy(content) {
  let isFilled = false;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    if (!event.clipboardData) return;
    for (const [type, text] of Object.entries(content)) event.clipboardData.setData(type, text);
    event.preventDefault();
    isFilled = true;
  };
  // Safari copies only while something is selected.
  const selected = Object.assign(document.createElement("textarea"), { value: " ", readOnly: true });
  selected.style.cssText = "position: fixed; top: 0; opacity: 0";
  document.body.append(selected);
  selected.select();
  document.addEventListener("copy", fill, true);
  try {
    return document.execCommand("copy") && isFilled;
  } finally {
    document.removeEventListener("copy", fill, true);
    selected.remove();
  }
}

/** @param {{parentElement: ParentNode, data: {choices: Choice[], failed: string}}} component */
export default function ({ parentElement, data }) {
  const status = Object.assign(document.createElement("span"), { role: "status" });
  const buttons = data.choices.map(({ label, done, content }) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    button.onclick = () => {
      status.textContent = copy(content) ? done : data.failed;
      button.focus();
    };
    return button;
  });
  parentElement.querySelector("#buttons")?.replaceChildren(...buttons, status);
}
