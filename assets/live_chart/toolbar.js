// The bar under the chart: presets, save as a picture, copy the link, present.

import { children, element, iconButton, setIcon, show } from "./dom.js";
import { savePicture } from "./picture.js";

// navigator.clipboard is missing on the plain HTTP that a classroom network uses.
function copy(text) {
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write, { once: true });
  document.execCommand("copy");
}

export class Toolbar {
  constructor(chart) {
    this.chart = chart;
    this.lead = element("span", "lx-lead");
    this.presets = element("span", "lx-presets");
    this.message = element("span", "lx-message", { role: "status" });
    this.save = iconButton(() => savePicture(chart.root, chart.data.name ?? "chart", chart.data.title ?? ""));
    this.link = iconButton(() => this.copyLink());
    this.present = iconButton(() => chart.present(!chart.presenting));
    const tools = element("span", "lx-tools", {}, this.message, this.save, this.link, this.present);
    this.root = element("div", "lx-toolbar", {}, this.lead, this.presets, tools);
  }

  update() {
    const { words, data, channel, presenting } = this.chart;
    const presets = data.presets ?? [];
    show(this.lead, presets.length ? words.try_this : "");
    children(this.presets, presets.length, () => element("button", "lx-preset", { type: "button" })).forEach((button, i) => {
      show(button, presets[i].label);
      button.onclick = () => channel.set(presets[i].settings, true);
    });
    setIcon(this.save, "save", words.save);
    setIcon(this.link, "link", words.copy_link);
    setIcon(this.present, ...(presenting ? ["leave", words.leave] : ["present", words.present]));
    this.link.hidden = this.present.hidden = data.link === undefined;
  }

  copyLink() {
    const { data, words } = this.chart;
    const link = new URL(`?${data.link}`, location.href);
    // What has moved since Python last answered.
    for (const [name, value] of Object.entries(this.chart.unreported())) {
      if (value === null) link.searchParams.delete(name);
      else link.searchParams.set(name, value);
    }
    copy(link.href);
    this.message.textContent = [words.copied, data.link_note].join(" ").trim();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.message.textContent = ""), data.link_note ? 8000 : 2500);
  }
}
