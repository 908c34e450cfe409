// A page and its filters live in the URL's fragment, such as `#/stock?warehouse=reno`, so every view has a link.

import { queryString } from "./api.js";

/** @param {string} page @param {import("./api.js").Query} [query] */
export const href = (page, query = {}) => `#/${page}${queryString(query)}`;

export function currentRoute() {
  const [, page = "", query] = location.hash.match(/^#\/([^?]*)(.*)/) ?? [];
  return { page, params: new URLSearchParams(query) };
}

/** @param {string} page @param {import("./api.js").Query} [query] */
export function go(page, query) {
  location.hash = href(page, query);
}

/** Puts a page's filters in the address bar, without drawing the page again. @param {import("./api.js").Query} query */
export function remember(query) {
  history.replaceState(null, "", href(currentRoute().page, query));
}
