// Bar charts, made of elements so that they follow the theme and the width of the screen.

import { h } from "../core/dom.js";

/** @typedef {{ label: string, value: number, text: string, part?: number }} Bar `part` is a share of the value, drawn apart. */

/** @param {string} kind @param {number} share @param {import("../core/dom.js").Children} [content] */
function sized(kind, share, content) {
  const element = h("span", { class: kind }, content);
  element.style.setProperty("--share", String(share || 0));
  return element;
}

/** Upright bars, such as one for each day. @param {string} title @param {Bar[]} bars @param {(value: number) => string} show */
export function columnChart(title, bars, show) {
  const most = Math.max(1, ...bars.map((bar) => bar.value));
  const columns = bars.map(({ label, value, text, part = 0 }) =>
    h("span", { title: `${label}: ${text}` }, sized("bar", value / most, sized("part", part / value))),
  );
  const description = `${title}. ${bars.map((bar) => `${bar.label}: ${bar.text}`).join("; ")}`;
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": description },
    h(
      "div",
      { class: "scale" },
      [most, most / 2, 0].map((value) => h("small", {}, show(value))),
    ),
    h("div", { class: "columns" }, columns),
    h(
      "div",
      { class: "axis spread" },
      [bars[0], bars[bars.length >> 1], bars.at(-1)].map((bar) => h("small", {}, bar?.label)),
    ),
  );
}

/** Level bars, the longest first. @param {Bar[]} bars */
export function barList(bars) {
  const sorted = bars.toSorted((a, b) => b.value - a.value);
  const most = sorted[0]?.value ?? 1;
  return h(
    "ul",
    { class: "bars" },
    sorted.map(({ label, value, text }) =>
      h("li", {}, h("span", {}, label), h("span", {}, sized("bar", value / most)), h("span", {}, text)),
    ),
  );
}
