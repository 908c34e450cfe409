import { get, path } from "../../core/api.js";
import { dateIn, day, number } from "../../core/format.js";
import { go } from "../../core/route.js";
import { may } from "../../core/session.js";
import { field, namedOptions, select, textOf } from "../../ui/fields.js";
import { badge, button, card, empty, heading, link, linkButton, statusBadge, twoLines } from "../../ui/parts.js";
import { skuInput } from "../../ui/suggestions.js";
import { listing } from "../../ui/table.js";
import { loadWarehouses, nameOf, noWarehouses, warehousePicker } from "../../ui/warehouses.js";
import { lineList } from "../orders/units.js";

/** A transfer's id is long, and says nothing. @param {Api.Inbound} inbound @param {import("../../ui/warehouses.js").Warehouses} warehouses */
export const inboundName = ({ id, from }, warehouses) => (from ? `Transfer from ${nameOf(warehouses, from)}` : id);

/** @param {Api.Inbound} inbound */
export const inboundBadge = ({ status, expected_on }) =>
  status === "open" && expected_on < dateIn(0) ? badge("Overdue", "bad") : statusBadge(status);

/** @param {URLSearchParams} params */
export async function inboundsPage(params) {
  const warehouses = await loadWarehouses();
  const about = "Purchase orders and transfers that are on their way to a warehouse.";
  if (!warehouses.size) return [heading("Inbounds", about), card(null, noWarehouses())];

  const [warehouse, sku] = [warehousePicker(warehouses, params), skuInput(params.get("sku"), { type: "search" })];
  const status = select(namedOptions(["open", "received", "closed"]), params.get("status"));
  const narrowing = () => ({ status: status.value, sku: textOf(sku) });
  const total = (/** @type {Api.Inbound} */ { lines }, /** @type {"outstanding" | "promised"} */ figure) =>
    number(lines.reduce((sum, line) => sum + line[figure], 0) || null);
  /** @type {import("../../ui/table.js").Column<Api.Inbound>[]} */
  const columns = [
    [
      "Inbound",
      (each) => link(inboundName(each, warehouses), "inbound", { warehouse: each.warehouse, id: each.id }),
      "name wide",
    ],
    ["Items", (each) => lineList(each.lines, "", 3), "wide"],
    ["Expected", (each) => twoLines(day(each.expected_on), inboundBadge(each))],
    ["Still to come", (each) => total(each, "outstanding"), "figure"],
    ["Waited for", (each) => total(each, "promised"), "figure"],
  ];
  const list = listing(
    params,
    {
      columns,
      filter: () => ({ warehouse: warehouse.value, ...narrowing() }),
      fetchPage: (page) => get(path`/v1/warehouses/${warehouse.value}/inbounds`, { ...narrowing(), ...page }),
      whenEmpty: () => empty("No such inbounds"),
    },
    field("Warehouse", warehouse),
    field("SKU", sku),
    field("Show", status),
  );
  const actions = [
    linkButton("Import inbounds", "inbound-import"),
    button("New inbound", () => go("inbound-editor", { warehouse: warehouse.value }), "primary"),
  ];
  return [heading("Inbounds", about, may("changeStock") && actions), list];
}
