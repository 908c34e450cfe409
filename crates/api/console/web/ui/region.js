// A part of the page that has to be fetched: it is loading, has failed, or shows its data.

import { fill, h } from "../core/dom.js";
import { live } from "../core/refresh.js";
import { button, messageOf, notice } from "./parts.js";

/** @typedef {() => Promise<import("../core/dom.js").Children>} Load */

/** While it reloads, it keeps what it showed. Only the newest load is shown. @param {Load} load */
export function region(load) {
  const element = h("div", { class: "region" }, h("p", { class: "loading" }, "Loading…"));
  let newest = 0;

  async function reload() {
    const turn = ++newest;
    element.ariaBusy = "true";
    const content = await load().catch((error) =>
      notice("bad", h("p", {}, messageOf(error)), button("Try again", reload)),
    );
    if (turn !== newest) return;
    keepingPlace(element, () => fill(element, content));
    element.ariaBusy = "false";
  }

  reload();
  return Object.assign(element, { reload });
}

/** A region that follows `refresh()`. @param {Load} load */
export function liveRegion(load) {
  const element = region(load);
  return live(element, element.reload);
}

/**
 * A keyboard's user stays at the control in the same place, and a wide table stays scrolled.
 * @param {HTMLElement} element @param {() => void} change
 */
function keepingPlace(element, change) {
  const controls = () => [...element.querySelectorAll("a, button")];
  const at = controls().findIndex((control) => control === document.activeElement);
  const offsets = [...element.querySelectorAll(".scroll")].map((table) => table.scrollLeft);
  change();
  element.querySelectorAll(".scroll").forEach((table, index) => (table.scrollLeft = offsets[index] ?? 0));
  const successor = controls()[at];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
