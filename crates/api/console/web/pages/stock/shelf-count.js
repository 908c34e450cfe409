// Counting a whole shelf with a scanner. Each SKU is dated by its own scan, so the warehouse need not stand still.

import { get, path } from "../../core/api.js";
import { serviceClock } from "../../core/clock.js";
import { fill, h } from "../../core/dom.js";
import { number, plural, signed } from "../../core/format.js";
import { redrawPage } from "../../core/refresh.js";
import { doubtBox } from "../../ui/doubts.js";
import { field, fieldRow, input, submitButton } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { badge, button, card, heading, padded } from "../../ui/parts.js";
import { unknownSkus } from "../../ui/suggestions.js";
import { table } from "../../ui/table.js";
import { scanList } from "../../ui/units.js";
import { loadWarehouses, noWarehouses, warehousePicker } from "../../ui/warehouses.js";

/** @typedef {Api.Cell & { counted: number, before: number }} Result */

/** A count is questioned if it is more than this many units from the books, and more than double them or under half. */
const SURPRISING_UNITS = 20;

/** @type {import("../../ui/table.js").Column<Result>[]} */
const RESULTS = [
  ["SKU", (result) => result.sku, "name wide"],
  ["Counted", (result) => number(result.counted), "figure"],
  ["On hand now", (result) => number(result.on_hand), "figure strong"],
  ["Correction", (result) => signed(result.on_hand - result.before), "figure"],
  [
    "Note",
    (result) =>
      result.result === "skipped"
        ? badge("Not saved: there is a newer count", "warning")
        : result.short > 0 && badge(`${number(result.short)} short for orders`, "bad"),
    "wide",
  ],
];

/** @param {URLSearchParams} params */
export async function shelfCountPage(params) {
  const [warehouses, now] = await Promise.all([loadWarehouses(), serviceClock()]);
  const title = heading(
    "Count a shelf",
    "Scan each unit, or scan one and type how many. What moves after a SKU's scan is applied on top.",
  );
  if (!warehouses.size) return [title, card(null, noWarehouses())];

  const [warehouse, scans] = [warehousePicker(warehouses, params), scanList({ now, keepsZeros: true })];
  const [countedAt, doubts] = [input("", { type: "datetime-local", step: 1 }), doubtBox("The count is right")];
  /** Those that are saved, so that going on after a refusal neither repeats them nor leaves them out. @type {Map<string, Result>} */
  const results = new Map();

  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    const [lines, route] = [scans.read(), path`/v1/warehouses/${warehouse.value}`];
    doubts.raise([...(await unknownSkus(lines.map((line) => line.sku))).values(), ...(await surprises(route, lines))]);
    const saved = [];
    for (const { sku, quantity, time } of lines) {
      const body = {
        counted_at: countedAt.value ? new Date(countedAt.value).toISOString() : time,
        lines: [{ sku, on_hand: quantity }],
      };
      const key = JSON.stringify([route, body]);
      if (!results.has(key)) {
        const before = (await get(`${route}/stock`, { sku })).items[0]?.on_hand ?? 0;
        results.set(key, {
          ...(await change("POST", `${route}/counts`, { body })).items[0],
          counted: quantity,
          before,
        });
      }
      saved.push(/** @type {Result} */ (results.get(key)));
    }
    fill(
      sheet,
      card("The count was saved", table(RESULTS, saved)),
      h("div", { class: "actions" }, button("Count another shelf", redrawPage, "primary")),
    );
    return `Counted ${plural(saved.length, "SKU")}`;
  }

  const fields = [
    fieldRow(field("Warehouse", warehouse), field("Counted at", countedAt, "Only for a count from paper.")),
    scans,
    doubts,
  ];
  const sheet = h(
    "div",
    { class: "stack narrow-page" },
    card(null, padded(form(act, fields, submitButton("Save count"), { title: "Save count", isGuarded: true }))),
  );
  return [title, sheet];
}

/** @param {string} route The warehouse's. @param {{ sku: string, quantity: number }[]} lines */
async function surprises(route, lines) {
  const doubts = [];
  for (const { sku, quantity } of lines) {
    const booked = (await get(`${route}/stock`, { sku })).items[0]?.on_hand ?? quantity;
    const [less, more] = [Math.min(booked, quantity), Math.max(booked, quantity)];
    // It names no figure of the books, which may move while the box is ticked.
    if (more - less > SURPRISING_UNITS && more > 2 * less)
      doubts.push(`${number(quantity)} × ${sku} is far ${quantity > booked ? "more" : "fewer"} than Stockroute has.`);
  }
  return doubts;
}
