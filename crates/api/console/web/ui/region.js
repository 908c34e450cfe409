// A part of the page that has to be fetched: it is loading, has failed, or shows its data.

import { h } from "../core/dom.js";
import { explain } from "../core/problems.js";
import { live } from "../core/refresh.js";
import { replaceContent } from "./hand.js";
import { button, notice } from "./parts.js";

/** @typedef {() => Promise<import("../core/dom.js").Children>} Load */

/** While it reloads, it keeps what it showed. Only the newest load is shown. @param {Load} load */
export function region(load) {
  const element = h("div", { class: "region", tabindex: -1 }, h("p", { class: "loading" }, "Loading…"));
  let [newest, isLoading, isBehind] = [0, false, false];

  /** @param {boolean} isAsked */
  async function draw(isAsked) {
    const turn = ++newest;
    [isLoading, isBehind] = [true, false];
    if (isAsked) element.ariaBusy = "true";
    const content = await load().catch((error) =>
      notice("bad", h("p", {}, explain(error)), button("Try again", reload)),
    );
    if (turn !== newest) return;
    replaceContent(element, h("div", {}, content), isAsked);
    [isLoading, element.ariaBusy] = [false, "false"];
    if (isBehind && element.isConnected) draw(false);
  }

  const reload = () => draw(true);
  /** It never cuts short a load that is under way. */
  const reloadQuietly = () => (isLoading ? (isBehind = true) : draw(false));
  reload();
  return Object.assign(element, { reload, reloadQuietly });
}

/**
 * A region that follows `refresh()`.
 * @param {Load} load @param {number} restMs For one that costs much: the least time between loads that were not asked for.
 */
export function liveRegion(load, restMs = 0) {
  let loadedAt = 0;
  const element = region(() => {
    loadedAt = Date.now();
    return load();
  });
  return live(element, (isAsked) =>
    isAsked ? element.reload() : Date.now() - loadedAt >= restMs && element.reloadQuietly(),
  );
}
