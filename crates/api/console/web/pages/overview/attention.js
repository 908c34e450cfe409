// What needs someone now. Each figure leads to its list.

import { get, getAll, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { dateIn, number } from "../../core/format.js";
import { href } from "../../core/route.js";
import { may } from "../../core/session.js";
import { link, notice } from "../../ui/parts.js";
import { nextRows } from "../../ui/table.js";
import { nameOf } from "../../ui/warehouses.js";
import { TROUBLES } from "../orders/reservations.js";
import { isWell } from "../system/health.js";

/** @import { Query } from "../../core/api.js" */
/** @typedef {{ title: string, meaning: string, count: string, href: string, isUrgent?: boolean }} Tile */

/** Counting stops here, as more makes no difference to what is to be done. */
const MOST_COUNTED = 50;
/** A key that cannot list orders asks each warehouse, but only so many. */
const MOST_WAREHOUSES = 20;

/** @param {import("../../ui/warehouses.js").Warehouses} warehouses */
export async function attention(warehouses) {
  if (!may("administer")) {
    const tiles = await warehouseTiles(warehouses);
    const scope = warehouses.size > MOST_WAREHOUSES ? `the first ${MOST_WAREHOUSES} warehouses` : "any warehouse";
    return tiles.length ? tileRow(tiles) : notice("good", `Nothing is short, late or overdue in ${scope}.`);
  }
  // Orders cannot be listed while the ledger is at fault.
  if (!isWell(await get("/v1/status")))
    return notice("bad", "This node reports a fault. ", link("See its health", "health"), ".");
  const orders = Object.entries(TROUBLES).map(async ([status, { title, meaning, query }]) => ({
    title,
    meaning,
    count: await countOf("/v1/reservations", query),
    href: href("reservations", { status }),
    isUrgent: !["waiting", "paused"].includes(status),
  }));
  /** @type {[Tile[], Api.Sink[]]} */
  const [tiles, sinks] = await Promise.all([Promise.all(orders), getAll("/v1/sinks")]);
  const failing = sinks.filter((sink) => sink.failure).length;
  if (failing)
    tiles.push({
      title: "Failing",
      meaning: "Webhooks or sinks that take no events",
      count: number(failing),
      href: href("webhooks"),
      isUrgent: true,
    });
  return tileRow(tiles);
}

/** @param {import("../../ui/warehouses.js").Warehouses} warehouses @returns {Promise<Tile[]>} */
async function warehouseTiles(warehouses) {
  const tiles = [...warehouses.keys()].slice(0, MOST_WAREHOUSES).flatMap((warehouse) => {
    /** @param {string} title @param {string} page @param {Query} query @param {(item: any) => boolean} [counts] */
    async function tile(title, page, query, counts) {
      const count = await countOf(path`/v1/warehouses/${warehouse}/${page}`, query, counts);
      return {
        title,
        meaning: nameOf(warehouses, warehouse),
        count,
        href: href(page, { warehouse, ...query }),
        isUrgent: true,
      };
    }
    return [
      tile("SKUs short", "stock", { short: true }),
      tile("Late shipments", "shipments", {}, (item) => item.late),
      tile("Overdue inbounds", "inbounds", { status: "open" }, (inbound) => inbound.expected_on < dateIn(0)),
    ];
  });
  return (await Promise.all(tiles)).filter((tile) => parseInt(tile.count) > 0);
}

/** @param {string} route @param {Query} query @param {(item: any) => boolean} counts */
async function countOf(route, query, counts = () => true) {
  const { items, next } = await nextRows((page) => get(route, { ...query, ...page }), { limit: MOST_COUNTED });
  return `${items.filter(counts).length}${next ? "+" : ""}`;
}

/** @param {Tile[]} tiles */
function tileRow(tiles) {
  const links = tiles.map(({ title, meaning, count, href, isUrgent }) =>
    h(
      "a",
      { href, class: count === "0" ? "quiet" : isUrgent ? "bad" : "warning" },
      h("strong", {}, count),
      " ",
      h("span", {}, title),
      h("small", {}, meaning),
    ),
  );
  return h("nav", { class: "tiles", "aria-label": "Needs attention" }, links);
}
