import { h } from "../core/dom.js";
import { number } from "../core/format.js";
import { button } from "./parts.js";
import { liveRegion } from "./region.js";

/** @import { Children } from "../core/dom.js" */
/**
 * A title, what a row shows under it, and classes: `figure` aligns right, and a phone leaves out `extra`.
 * @template Row @typedef {[string, (row: Row) => Children, string?]} Column
 */

const PAGE_ROWS = 50;

/** @template Row @param {Column<Row>[]} columns @param {Row[]} rows */
export function table(columns, rows) {
  const titles = columns.map(([title, , kind]) => h("th", { scope: "col", class: kind }, h("span", {}, title)));
  const cells = (/** @type {Row} */ row) => columns.map(([, show, kind]) => h("td", { class: kind }, show(row)));
  const body = rows.map((row) => h("tr", {}, cells(row)));
  return h("div", { class: "scroll" }, h("table", {}, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, body)));
}

/**
 * A list that is fetched and drawn a page at a time, so its length costs nothing.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {(page: { after?: string, limit: number }) => Promise<import("../core/api.js").Page<Row>>} fetchPage
 * @param {() => Children} whenEmpty
 */
export function pagedTable(columns, fetchPage, whenEmpty, limit = PAGE_ROWS) {
  /** The cursors that led here. @type {string[]} */
  let trail = [];
  const turnTo = (/** @type {string[]} */ cursors) => {
    trail = cursors;
    return element.reload();
  };
  const element = liveRegion(async () => {
    const here = trail;
    let { items, next } = await fetchPage({ after: here.at(-1), limit });
    // A search that has found nothing yet may have more to look at.
    while (!items.length && next) ({ items, next } = await fetchPage({ after: next, limit }));
    const first = here.length * limit;
    const previous = button("Previous", () => turnTo(here.slice(0, -1)));
    const following = button("Next", () => next && turnTo([...here, next]));
    previous.disabled = !here.length;
    following.disabled = !next;
    const range = items.length > 0 && `Rows ${number(first + 1)} to ${number(first + items.length)}`;
    return [
      items.length ? table(columns, items) : whenEmpty(),
      (next || here.length > 0) && h("footer", { class: "pager" }, h("span", {}, range), previous, following),
    ];
  });
  return Object.assign(element, { restart: () => turnTo([]) });
}

/**
 * One page of rows that are all in memory.
 * @template Row @param {Row[]} rows @param {{ after?: string, limit: number }} page
 */
export async function pageOf(rows, { after = "0", limit }) {
  const end = Number(after) + limit;
  return { items: rows.slice(Number(after), end), next: end < rows.length ? String(end) : null };
}
