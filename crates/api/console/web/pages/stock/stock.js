import { get, path } from "../../core/api.js";
import { number } from "../../core/format.js";
import { may } from "../../core/session.js";
import { checkbox, field, input, textOf } from "../../ui/fields.js";
import { downloadButton } from "../../ui/files.js";
import { badge, button, card, empty, heading, link } from "../../ui/parts.js";
import { listing } from "../../ui/table.js";
import { loadWarehouses, noWarehouses, warehousePicker } from "../../ui/warehouses.js";
import { adjust, receive } from "./adjust.js";
import { count } from "./count.js";
import { changeState } from "./states.js";

/** @type {import("../../ui/table.js").Column<Api.Cell>[]} */
const COLUMNS = [
  ["SKU", ({ warehouse, sku }) => link(sku, "cell", { warehouse, sku }), "name wide"],
  ["On hand", (cell) => number(cell.on_hand), "figure"],
  ["Held", (cell) => number(cell.held || null), "figure"],
  ["Committed", (cell) => number(cell.committed || null), "figure"],
  ["Safety stock", (cell) => number(cell.safety_stock || null), "figure"],
  ["Incoming", (cell) => number(cell.incoming || null), "figure"],
  ["Available", available, "figure strong"],
];

/** @type {import("../../ui/table.js").Column<Api.Cell>} */
const ACTIONS = [
  "Actions",
  (cell) => [button("Adjust", () => adjust(cell), "small"), button("Count", () => count(cell), "small")],
  "buttons",
];

/** @param {URLSearchParams} params */
export async function stockPage(params) {
  const warehouses = await loadWarehouses();
  const about = "What each warehouse has, and how much of it can still be sold.";
  if (!warehouses.size) return [heading("Stock", about), card(null, noWarehouses())];

  const warehouse = warehousePicker(warehouses, params);
  const search = input(params.get("search"), { type: "search", placeholder: "Part of a SKU" });
  const short = checkbox("Only what is short", params.has("short"));
  const narrowing = () => ({ search: textOf(search), short: short.box.checked });
  const list = listing(
    params,
    {
      columns: may("changeStock") ? [...COLUMNS, ACTIONS] : COLUMNS,
      filter: () => ({ warehouse: warehouse.value, ...narrowing() }),
      fetchPage: (page) => get(path`/v1/warehouses/${warehouse.value}/stock`, { ...narrowing(), ...page }),
      whenEmpty: () =>
        textOf(search) || short.box.checked
          ? empty("Nothing matches", "No SKU in this warehouse fits these filters.")
          : empty("No stock here yet", "Receive some units, or import a file."),
    },
    field("Warehouse", warehouse),
    field("Search", search),
    short,
  );
  const download = downloadButton("Export CSV", "/v1/stock/export", () => ({
    name: `stock-${warehouse.value}.csv`,
    query: { warehouse: warehouse.value },
  }));
  const changes = [
    button("Change state", () => changeState(warehouse.value)),
    button("Receive stock", () => receive(warehouse.value), "primary"),
  ];
  return [heading("Stock", about, download, may("changeStock") && changes), list];
}

/** @param {Api.Cell} cell */
function available(cell) {
  if (cell.short) return badge(`${number(cell.short)} short`, "bad");
  return cell.available ? number(cell.available) : badge("Out", "warning");
}
