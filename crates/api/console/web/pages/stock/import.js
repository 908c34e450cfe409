import { send } from "../../core/api.js";
import { isSame } from "../../core/change.js";
import { h } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { doubtBox } from "../../ui/doubts.js";
import { field, fieldRow, folded, numberInput, optionsOf, select, setOptions } from "../../ui/fields.js";
import { decimalPicker, fileImport, fileSettings } from "../../ui/files.js";
import { heading, notice } from "../../ui/parts.js";
import { loadWarehouses, nameOf, warehouseOptions } from "../../ui/warehouses.js";
import { importReport } from "./import-report.js";
import { countTime } from "./import-time.js";

const ROUTE = "/v1/stock/imports";

export async function importPage() {
  const [warehouses, when, columns] = [await loadWarehouses(), countTime(), columnPickers()];
  const settings = importSettings(warehouses);
  const hint = "A SKU and a quantity on each row; exports of Shopify, Magento, Amazon and others work as they are";
  const fields = [
    fieldRow(settings.warehouse, when.fields, settings.usual),
    columns.fields,
    folded("More settings", fieldRow(settings.rare)),
  ];
  const controls = fileImport({ hint, settings: fields, chosen: when.chosen }, async (body, applyButton) => {
    await columns.offer(body, settings.file.read());
    if (!when.isGiven())
      return notice("info", "Say when the stock was counted, so that the file cannot undo what has shipped since.");
    const query = { ...settings.read(), ...columns.read(), counted_at: when.read() };
    /** @type {Api.ImportReport} */
    const report = await send("POST", ROUTE, { body, query: { ...query, dry_run: true } });
    if (query.counted_at === "now" && report.counted_at) when.keep(body, (query.counted_at = report.counted_at));

    const others = new Set(
      report.changes?.map((change) => change.warehouse).filter((id) => query.warehouse && id !== query.warehouse),
    );
    const names = [...others].map((id) => nameOf(warehouses, id)).join(", ");
    const stray =
      others.size > 0 &&
      `You chose ${nameOf(warehouses, query.warehouse)}, but the file's own column sends rows to ${names}.`;
    const doubts = doubtBox("Change the warehouses that the file names");
    const changes = report.applied + report.zeroed;
    const apply = applyButton(
      changes ? `Apply ${plural(changes, "change")}` : "Record the count",
      async (change) => {
        doubts.raise([stray]);
        return importReport(await change("POST", ROUTE, { body, query }));
      },
      doubts,
    );
    const redated =
      when.isCarriedOver() &&
      "It keeps the time of the last file of this name. If it is a new count, choose “Just now”.";
    return [
      [stray, redated].map((warning) => warning && notice("warning", warning)),
      importReport(report, changes + report.unchanged > 0 && apply),
    ];
  });
  return [
    heading("Import", "Count stock from a CSV, TSV or Excel file. Nothing changes until you apply the preview."),
    controls,
  ];
}

/** For a file whose titles are not the usual ones. */
function columnPickers() {
  const pickers = { sku_column: select([]), quantity_column: select([]), warehouse_column: select([]) };
  const fields = h(
    "div",
    { hidden: true },
    fieldRow(
      field("SKU column", pickers.sku_column),
      field("Quantity column", pickers.quantity_column),
      field("Warehouse column", pickers.warehouse_column),
    ),
  );
  /** @type {{ body?: File, query?: object }} */
  let offered = {};
  return {
    fields,
    read: () => Object.fromEntries(Object.entries(pickers).map(([name, picker]) => [name, picker.value])),
    /** @param {File} body @param {import("../../core/api.js").Query} query */
    async offer(body, query) {
      if (offered.body === body && isSame(offered.query, query)) return;
      /** @type {Api.FileColumns} */
      const { titles } = await send("POST", `${ROUTE}/columns`, { body, query });
      for (const picker of Object.values(pickers))
        setOptions(picker, [["", "By its title"], ...optionsOf(titles)], picker.value);
      [offered, fields.hidden] = [{ body, query }, false];
    },
  };
}

/** @param {import("../../ui/warehouses.js").Warehouses} warehouses */
function importSettings(warehouses) {
  const warehouse = select([["", "As the file says"], ...warehouseOptions(warehouses)]);
  if (warehouses.size === 1) warehouse.selectedIndex = 1;
  const missing = select([
    ["", "Leave alone"],
    ["zero", "Set to zero"],
  ]);
  const basis = select([
    ["", "Not given"],
    ["on_hand", "All that is on the shelf"],
    ["available", "Net of open orders"],
  ]);
  const duplicates = select([
    ["", "Must agree"],
    ["sum", "Add up, as bins"],
  ]);
  const [most, decimal, file] = [numberInput(null, { max: 100, placeholder: 50 }), decimalPicker(), fileSettings()];
  return {
    file,
    warehouse: field("Warehouse", warehouse),
    usual: [field("The figures are", basis), field("SKUs not in the file", missing)],
    rare: [
      field("Repeated rows", duplicates),
      field("Most to zero, in %", most),
      field("Decimal mark", decimal),
      file.fields,
    ],
    read: () => ({
      warehouse: warehouse.value,
      basis: basis.value,
      missing: missing.value,
      max_missing_percent: most.value,
      duplicates: duplicates.value,
      decimal: decimal.value,
      ...file.read(),
    }),
  };
}
