// The form in which a teacher makes a link that asks a question and hides parts of the view.

import { button, copy, element, openBeside } from "./dom.js";

const LONGEST = 500;
const HIDEABLE = ["answers", "controls", "lesson"];

export class QuestionForm {
  root = element("div", "lx-popover lx-form", { popover: "auto", role: "dialog" });
  question = element("textarea", "", { rows: 3, maxlength: LONGEST });
  boxes = HIDEABLE.map((value) => element("input", "", { type: "checkbox", value }));

  /** @param {import("./chart.js").LiveChart} chart */
  constructor(chart) {
    this.chart = chart;
  }

  /** @param {Element} anchor */
  open(anchor) {
    const { chart, root, question, boxes } = this;
    const { words, data } = chart;
    const address = element("input", "", { readonly: "", "aria-label": words.link });
    const preview = element("a", "", { target: "_blank" }, words.preview);
    const copyButton = button("lx-primary");
    const status = element("span", "lx-note", { role: "status" }, data.link_note ?? "");
    const refresh = () => {
      const hide = boxes.filter((box) => box.checked).map((box) => box.value);
      address.value = preview.href = chart.link({ ask: question.value.trim() || null, hide: hide.join("_") || null, code: null });
      copyButton.textContent = words.copy_link;
    };
    copyButton.onclick = () => {
      if (copy(address.value)) copyButton.textContent = words.copied;
      else {
        status.textContent = words.copy_by_hand;
        address.select();
      }
    };
    question.value ||= data.question ?? "";
    root.ariaLabel = words.ask;
    root.oninput = refresh;
    root.replaceChildren(
      element("label", "lx-field", {}, words.question, question),
      ...[words.hide_answers, words.hide_controls, words.hide_lesson].map((label, i) => element("label", "", {}, boxes[i], label)),
      address,
      element("div", "", {}, copyButton, preview),
      status,
    );
    refresh();
    openBeside(root, anchor);
    question.focus();
  }
}
