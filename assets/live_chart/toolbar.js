// The bar under the controls: presets, code, saving, links and presenting.

import { button, children, copy, download, element, iconButton, openBeside, setIcon, show } from "./dom.js";
import { pictureOf } from "./picture.js";
import { QuestionForm } from "./question.js";

export class Toolbar {
  lead = element("span", "lx-lead");
  presets = element("span", "lx-presets");
  message = element("span", "lx-message", { role: "status" });
  savePicture = button();
  saveView = button();
  saveMenu = element("div", "lx-popover lx-menu", { popover: "auto" }, this.savePicture, this.saveView);
  timer = 0;

  /** @param {import("./chart.js").LiveChart} chart */
  constructor(chart) {
    this.chart = chart;
    this.form = new QuestionForm(chart);
    this.code = iconButton(() => chart.lesson.openCode(!chart.lesson.codeFold.open));
    /** @type {HTMLButtonElement} */
    this.save = iconButton(() => openBeside(this.saveMenu, this.save));
    this.link = iconButton(() => this.copyLink());
    /** @type {HTMLButtonElement} */
    this.ask = iconButton(() => this.form.open(this.ask));
    this.present = iconButton(() => chart.present(!chart.presenting));
    this.saveMenu.onclick = () => this.saveMenu.hidePopover();
    this.savePicture.onclick = async () => download(`${chart.data.name ?? "chart"}.png`, await pictureOf(chart));
    this.saveView.onclick = () => chart.channel.request("view");
    const tools = [this.code, this.save, this.saveMenu, this.link, this.ask, this.form.root, this.present];
    this.root = element("div", "lx-toolbar", {}, this.lead, this.presets, element("span", "lx-tools", {}, this.message, ...tools));
  }

  update() {
    const { words, data, channel, presenting, offline } = this.chart;
    const presets = data.presets ?? [];
    show(this.lead, presets.length ? words.try_this : "");
    children(this.presets, presets.length, () => button("lx-preset")).forEach((preset, i) => {
      show(preset, presets[i].label);
      preset.onclick = () => channel.set(presets[i].settings, true);
    });
    setIcon(this.code, "code", words.code);
    setIcon(this.save, "save", words.save);
    setIcon(this.link, "link", words.copy_link);
    setIcon(this.ask, "ask", words.ask);
    if (presenting) setIcon(this.present, "leave", words.leave);
    else setIcon(this.present, "present", words.present);
    show(this.savePicture, words.save_picture);
    show(this.saveView, offline ? "" : words.save_view);
    this.code.hidden = presenting || !data.code;
    this.link.hidden = offline;
    this.ask.hidden = offline || presenting || !data.lesson || Boolean(data.hide?.length);
    this.root.hidden = Boolean(data.bare);
  }

  copyLink() {
    const { data, words } = this.chart;
    const link = this.chart.link();
    clearTimeout(this.timer);
    if (copy(link)) {
      this.message.textContent = [words.copied, data.link_note].join(" ").trim();
      this.timer = setTimeout(() => this.message.replaceChildren(), data.link_note ? 8000 : 2500);
    } else {
      const box = element("input", "", { readonly: "", value: link, "aria-label": words.copy_link });
      this.message.replaceChildren(words.copy_by_hand, box);
      box.focus();
      box.select();
      box.onblur = () => (this.timer = setTimeout(() => this.message.replaceChildren()));
    }
  }
}
