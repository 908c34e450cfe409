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

/** Where each page was last left. @type {Map<string, string>} */
const visits = new Map();

/** Notes the address that is being left. @param {string} hash */
export function noteVisit(hash) {
  visits.set(hash.slice("#/".length).split("?")[0] ?? "", hash);
}

/** A page as it was left, with its search and its place in the list. @param {string} page @param {import("./api.js").Query} [query] For a first visit. */
export const lastVisit = (page, query) => visits.get(page) ?? href(page, query);
