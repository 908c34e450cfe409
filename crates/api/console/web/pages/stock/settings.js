// A cell's settings. Only those that were edited are sent.

import { get, path } from "../../core/api.js";
import { edited } from "../../core/change.js";
import { ask } from "../../ui/dialog.js";
import { field, fieldRow, numberInput, numberOf } from "../../ui/fields.js";
import { region } from "../../ui/region.js";

/** @param {Api.Cell} cell */
export function configure({ warehouse, sku, safety_stock, unit_cost, backorder_limit, backorder_days }) {
  const route = path`/v1/warehouses/${warehouse}`;
  const figure = (/** @type {number | null | undefined} */ value) => numberInput(value, { placeholder: 0 });
  const controls = {
    safety_stock: figure(safety_stock),
    unit_cost: figure(unit_cost),
    backorder_limit: figure(backorder_limit),
    backorder_days: figure(backorder_days),
  };
  const read = () =>
    Object.fromEntries(Object.entries(controls).map(([name, control]) => [name, numberOf(control) ?? 0]));
  const [before, threshold] = [read(), figure(null)];
  const alarm = region(async () => {
    /** @type {Api.PageThreshold} */
    const { items } = await get(`${route}/thresholds`, { sku });
    threshold.defaultValue = String(items[0]?.low_stock_threshold ?? 0);
    return field("Low stock below", threshold, "An event tells when fewer are available. 0 means never.");
  });

  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    const [changes, low_stock_threshold] = [edited(before, read()), numberOf(threshold) ?? 0];
    if (Object.keys(changes).length)
      await change("PATCH", `${route}/stock`, { body: { lines: [{ sku, ...changes }] } });
    if (low_stock_threshold !== Number(threshold.defaultValue))
      await change("PATCH", `${route}/thresholds`, { body: { lines: [{ sku, low_stock_threshold }] } });
    return `Saved the settings of ${sku}`;
  }
  ask(
    { title: `Settings of ${sku}`, verb: "Save settings", act },
    field("Safety stock", controls.safety_stock, "Units that are never offered for sale."),
    field(
      "Unit cost",
      controls.unit_cost,
      "In minor units, such as cents. Plans count it for each unit taken from here.",
    ),
    fieldRow(
      field("Backorder limit", controls.backorder_limit, "Units that may be sold ahead."),
      field("Backorder days", controls.backorder_days, "Until they are expected."),
    ),
    alarm,
  );
}
