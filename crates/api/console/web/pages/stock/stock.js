import { get, path, request } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number } from "../../core/format.js";
import { href, remember } from "../../core/route.js";
import { may } from "../../core/session.js";
import { checkbox, field, filters, input, textOf } from "../../ui/form.js";
import { badge, button, card, empty, heading, messageOf, toast } from "../../ui/parts.js";
import { pagedTable } from "../../ui/table.js";
import { loadWarehouses, noWarehouses, warehousePicker } from "../../ui/warehouses.js";
import { adjust, count } from "./changes.js";

/** @type {import("../../ui/table.js").Column<Api.Cell>[]} */
const COLUMNS = [
  ["SKU", ({ warehouse, sku }) => h("a", { href: href("cell", { warehouse, sku }) }, sku), "name"],
  ["On hand", (cell) => number(cell.on_hand), "figure"],
  ["Held", (cell) => number(cell.held || null), "figure extra"],
  ["Committed", (cell) => number(cell.committed || null), "figure extra"],
  ["Safety stock", (cell) => number(cell.safety_stock || null), "figure extra"],
  ["Available", available, "figure strong"],
];

/** @type {import("../../ui/table.js").Column<Api.Cell>} */
const ACTIONS = [
  "Actions",
  (cell) => [
    button("Adjust", () => adjust(cell.warehouse, cell.sku), "small"),
    button("Count", () => count(cell), "small"),
  ],
  "buttons extra",
];

/** @param {URLSearchParams} params */
export async function stockPage(params) {
  const warehouses = await loadWarehouses();
  const about = "What each warehouse has, and how much of it can still be sold.";
  if (!warehouses.size) return [heading("Stock", about), card(null, noWarehouses())];

  const warehouse = warehousePicker(warehouses, params);
  const search = input(params.get("search"), { type: "search", placeholder: "Part of a SKU" });
  const short = checkbox("Only what is short", params.has("short"));
  const filter = () => ({ search: textOf(search), short: short.box.checked });
  const cells = pagedTable(
    may("changeStock") ? [...COLUMNS, ACTIONS] : COLUMNS,
    (page) => get(path`/v1/warehouses/${warehouse.value}/stock`, { ...filter(), ...page }),
    () =>
      textOf(search) || short.box.checked
        ? empty("Nothing matches", "No SKU in this warehouse fits these filters.")
        : empty("No stock here yet", "Receive some units, or import a file."),
  );
  const apply = () => {
    remember({ warehouse: warehouse.value, ...filter() });
    cells.restart();
  };
  return [
    heading(
      "Stock",
      about,
      button("Export CSV", () => download(warehouse.value).catch((error) => toast(messageOf(error)))),
      may("changeStock") && button("Receive stock", () => adjust(warehouse.value), "primary"),
    ),
    card(null, filters(apply, field("Warehouse", warehouse), field("Search", search), short), cells),
  ];
}

/** @param {Api.Cell} cell */
function available(cell) {
  if (cell.short) return badge(`${number(cell.short)} short`, "bad");
  return cell.available ? number(cell.available) : badge("Out", "warning");
}

/** @param {string} warehouse */
async function download(warehouse) {
  const response = await request("GET", "/v1/stock/export", { query: { warehouse } });
  const file = URL.createObjectURL(await response.blob());
  h("a", { href: file, download: `stock-${warehouse}.csv` }).click();
  URL.revokeObjectURL(file);
}
