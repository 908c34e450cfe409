// The reports, as charts.

import { LONG_PATIENCE_MS, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { TIME_ZONE, dateIn, day, money, number, percent, plural } from "../../core/format.js";
import { may } from "../../core/session.js";
import { swatch } from "../../map/map.js";
import { barList, columnChart } from "../../ui/charts.js";
import { card, cardWith, empty, padded, stats, twoLines } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { nameOf } from "../../ui/warehouses.js";

const MOST_LISTED = 10;

/** @type {import("../../ui/table.js").Column<Api.ShortageItem>[]} */
const SHORTAGES = [
  ["SKU", (item) => twoLines(item.sku, item.seller), "name"],
  ["Orders refused", (item) => number(item.refusals), "figure"],
  ["Units lacking", (item) => number(item.missing_units), "figure strong"],
];

/** It ends today, by the reader's clock. @param {number} days */
export const periodOf = (days) => ({ from: dateIn(1 - days), to: dateIn(0), time_zone: TIME_ZONE });

/** @param {number} days @param {import("../../ui/warehouses.js").Warehouses} warehouses */
export async function trade(days, warehouses) {
  /** @param {string} name @param {import("../../core/api.js").Query} query */
  const report = (name, query) =>
    send("GET", `/v1/reports/${name}`, { query: { ...periodOf(days), ...query }, patienceMs: LONG_PATIENCE_MS });
  // One after another, so that they keep only one of the database's cores busy.
  /** @type {Api.FulfillmentReport} */
  const { totals, items } = await report("fulfillment", { group_by: "day" });
  /** @type {Api.FulfillmentReport} */
  const byWarehouse = await report("fulfillment", { group_by: "warehouse" });
  /** @type {Api.ShortagesReport | false} */
  const lost = may("readShortages") && (await report("shortages", { limit: MOST_LISTED }));

  const dates = Array.from({ length: days }, (_, at) => dateIn(at + 1 - days));
  const daily = dates.map((date) => ({
    label: day(date),
    orders: 0,
    split_orders: 0,
    shipping_cost: 0,
    ...items.find((item) => item.key === date),
  }));
  const orders = daily.map(({ label, orders, split_orders }) => ({
    label,
    value: orders,
    part: split_orders,
    text: `${plural(orders, "order")}, ${number(split_orders)} split`,
  }));
  const costs = daily.map(({ label, shipping_cost }) => ({ label, value: shipping_cost, text: money(shipping_cost) }));
  const senders = byWarehouse.items.flatMap(({ key, shipments }) =>
    key ? { label: nameOf(warehouses, key), value: shipments, text: number(shipments) } : [],
  );
  const busiest = senders.sort((a, b) => b.value - a.value).slice(0, MOST_LISTED);
  return [
    stats({
      Orders: number(totals.orders),
      Units: number(totals.units),
      Split: percent(totals.split_orders, totals.orders),
      Late: percent(totals.late_orders, totals.orders),
      "Shipping cost": money(totals.shipping_cost),
      "For an order": money(totals.shipping_cost / (totals.orders || 1)),
    }),
    h(
      "div",
      { class: "pair" },
      cardWith(
        "Orders a day",
        h("small", {}, swatch("route-1"), "Split"),
        padded(columnChart("Orders a day", orders, number)),
      ),
      card("Shipping cost a day", padded(columnChart("Shipping cost a day", costs, money))),
      card(
        "Shipments of the busiest warehouses",
        busiest.length ? padded(barList(busiest)) : empty("Nothing was sold"),
      ),
      lost && card("Sales lost for lack of stock", lost.items.length ? table(SHORTAGES, lost.items) : empty("None")),
    ),
  ];
}
