// The words around the picture: a teacher's question, the lesson and its formula above it, and fold-outs below.

import { button, copy, element, show } from "./dom.js";

class Foldout {
  summary = element("summary");
  content = element("div", "lx-prose");

  constructor(className = "") {
    this.root = element("details", className, {}, this.summary, this.content);
  }

  /** @param {Words | undefined} summary @param {Words | undefined} content */
  show(summary, content) {
    const before = this.summary.textContent;
    show(this.summary, summary);
    show(this.content, content);
    this.root.hidden = this.content.hidden;
    if (this.summary.textContent !== before) this.root.open = false; // a new question must not show its answer
  }
}

export class LessonView {
  question = element("p", "lx-question");
  text = element("div", "lx-prose");
  formula = element("div", "lx-formula");
  above = element("div", "lx-lesson", {}, this.text, this.formula);

  code = element("pre", "", { tabindex: 0 });
  codeName = element("summary");
  copyCode = button();
  points = button();
  codeFold = element("details", "lx-code", {}, this.codeName, element("div", "", {}, this.code, element("div", "", {}, this.copyCode, this.points)));
  exercise = new Foldout("lx-exercise");
  lecture = new Foldout();
  below = element("div", "lx-foldouts", {}, this.exercise.root, this.codeFold, this.lecture.root);

  /** @param {import("./chart.js").LiveChart} chart */
  constructor(chart) {
    this.chart = chart;
    this.codeName.onclick = (event) => {
      event.preventDefault();
      this.openCode(!this.codeFold.open);
    };
    this.points.onclick = () => chart.channel.request("points");
    this.copyCode.onclick = () => {
      const copied = copy(this.code.textContent);
      if (!copied) getSelection()?.selectAllChildren(this.code);
      show(this.copyCode, copied ? chart.words.code_copied : chart.words.copy_by_hand);
      setTimeout(() => show(this.copyCode, chart.words.copy_code), 2500);
    };
  }

  /** @param {boolean} open */
  openCode(open) {
    this.codeFold.open = open;
    this.chart.channel.set({ code: open ? "1" : null });
    this.scrollToCode = open;
    if (open) this.codeFold.scrollIntoView({ block: "nearest" });
  }

  update() {
    const { data, words, channel, offline } = this.chart;
    const { lesson, code } = data;
    show(this.question, data.question);
    show(this.text, lesson?.text);
    show(this.formula, lesson?.formula);
    this.above.hidden = this.text.hidden && this.formula.hidden;

    this.exercise.show(lesson?.ask, lesson?.answer);
    this.lecture.show(words.lecture, lesson?.lecture);

    this.codeFold.hidden = !code;
    if (!offline && !channel.owes("code")) this.codeFold.open = Boolean(code?.text);
    show(this.codeName, words.code);
    show(this.code, code?.text);
    show(this.copyCode, words.copy_code);
    show(this.points, code?.points ? words.points : "");
    if (this.scrollToCode && code?.text) {
      this.scrollToCode = false;
      this.codeFold.scrollIntoView({ block: "nearest" });
    }
  }
}
