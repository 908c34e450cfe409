import { h } from "../core/dom.js";
import { NONE, number } from "../core/format.js";
import { remember } from "../core/route.js";
import { filters } from "./fields.js";
import { button, card, empty } from "./parts.js";
import { liveRegion, region } from "./region.js";

/** @import { Page, Query } from "../core/api.js" */
/** @import { Children } from "../core/dom.js" */
/**
 * A title, what a row shows under it, and classes: `figure` aligns right, and on a phone `wide` has a line to itself
 * and `broad` two thirds of one.
 * @template Row @typedef {[string, (row: Row) => Children, string?]} Column
 */
/** @template Row @typedef {(page: { after?: string, limit: number }) => Promise<Page<Row>>} FetchPage */

const PAGE_ROWS = 50;
/** On a phone, a row of more columns than this is a block of labelled values. A `wide` first one counts twice. */
const NARROW_COLUMNS = 3;
/** A search that finds nothing looks this long before it asks whether to go on. */
const SEARCHING_MS = 4000;

/** @template Row @param {Column<Row>[]} columns @param {Row[]} rows */
export function table(columns, rows) {
  const titles = columns.map(([title, , kind]) => h("th", { scope: "col", class: kind }, h("span", {}, title)));
  const body = rows.map((row) => {
    const cells = columns.map(([title, show, kind]) => h("td", { class: kind, "data-label": title }, show(row)));
    cells.forEach((cell) =>
      cell.classList.toggle("blank", ["", NONE].includes(cell.textContent ?? "") && !cell.querySelector("meter")),
    );
    return h("tr", { "data-key": Object(row).id ?? cells[0]?.textContent }, cells);
  });
  const kind = columns.length + (columns[0]?.[2]?.includes("wide") ? 1 : 0) > NARROW_COLUMNS && "stacked";
  return h(
    "div",
    { class: "scroll" },
    h("table", { class: kind }, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, body)),
  );
}

/**
 * The next rows there are. A page of a search may be empty and have more to look at.
 * @template Row @param {FetchPage<Row>} fetchPage @param {{ after?: string, limit: number }} page
 */
export async function nextRows(fetchPage, { after, limit }) {
  const began = Date.now();
  let found = await fetchPage({ after, limit });
  while (!found.items.length && found.next && Date.now() - began < SEARCHING_MS)
    found = await fetchPage({ after: found.next, limit });
  return found;
}

/**
 * A list that is fetched and drawn a page at a time, so its length costs nothing.
 * @template Row
 * @param {Column<Row>[]} columns @param {FetchPage<Row>} fetchPage @param {() => Children} whenEmpty
 * @param {{ limit?: number, trail?: string[], turned?: (trail: string[]) => void, makeRegion?: typeof region }} options
 * `trail` has the cursors that lead to the page.
 */
export function pagedTable(
  columns,
  fetchPage,
  whenEmpty,
  { limit = PAGE_ROWS, trail = [], turned, makeRegion = liveRegion } = {},
) {
  const turnTo = (/** @type {string[]} */ cursors) => {
    turned?.((trail = cursors));
    return element.reload();
  };
  /** @returns {Promise<Children>} */
  async function load() {
    const here = trail;
    const { items, next } = await nextRows(fetchPage, { after: here.at(-1), limit });
    if (!items.length && !next && here.length && here === trail) {
      // The last page has been worked off, and those before it have not.
      trail = here.slice(0, -1);
      if (element.isConnected) turned?.(trail);
      return load();
    }
    const previous = button("Previous", () => turnTo(here.slice(0, -1)));
    const following = button("Next", () => next && turnTo([...here, next]));
    [previous.disabled, following.disabled] = [!here.length, !next];
    const none = () => (next ? empty("Nothing so far", "There is more to look through: press Next.") : whenEmpty());
    return [
      items.length ? table(columns, items) : none(),
      (next || here.length > 0) &&
        h("footer", { class: "pager" }, h("span", {}, `Page ${number(here.length + 1)}`), previous, following),
    ];
  }
  const element = makeRegion(load);
  return Object.assign(element, { restart: () => turnTo([]) });
}

/**
 * A page's main list. Its filters and its place are kept in the address, so going back finds them again.
 * @template Row
 * @param {URLSearchParams} params
 * @param {{ columns: Column<Row>[], fetchPage: FetchPage<Row>, whenEmpty: () => Children, filter?: () => Query, restMs?: number }} list
 * @param {Children[]} controls
 */
export function listing(params, { columns, fetchPage, whenEmpty, filter, restMs }, ...controls) {
  const rows = pagedTable(columns, fetchPage, whenEmpty, {
    trail: params.getAll("after"),
    turned: (after) => remember({ ...filter?.(), after }),
    makeRegion: (load) => liveRegion(load, restMs),
  });
  const narrowing = filters(rows.restart, controls);
  // A row may be opened before the pause after typing is over. Going back ends an edit too, but on another address.
  let typedAt = "";
  narrowing.addEventListener("input", () => (typedAt = location.hash));
  narrowing.addEventListener("change", () => location.hash === typedAt && remember({ ...filter?.() }));
  return card(null, controls.length > 0 && narrowing, rows);
}

/**
 * Rows that are all in memory and do not change, a few at a time.
 * @template Row @param {Column<Row>[]} columns @param {Row[]} rows @param {() => Children} whenEmpty
 */
export const longTable = (columns, rows, whenEmpty = () => null, limit = 20) =>
  pagedTable(columns, (page) => pageOf(rows, page), whenEmpty, { limit, makeRegion: region });

/**
 * One page of rows that are all in memory.
 * @template Row @param {Row[]} rows @param {{ after?: string, limit: number }} page
 */
export async function pageOf(rows, { after = "0", limit }) {
  const end = Number(after) + limit;
  return { items: rows.slice(Number(after), end), next: end < rows.length ? String(end) : null };
}
