// A stock file is always previewed first, and is applied with the very settings that were previewed.

import { send } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { number, plural } from "../../core/format.js";
import { field, fieldRow, form, input, numberInput, select, submitButton, textOf } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { card, heading, notice, padded } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { loadWarehouses, warehouseOptions } from "../../ui/warehouses.js";
import { importReport } from "./import-report.js";

export async function importPage() {
  const settings = importSettings(await loadWarehouses());
  const outcome = h("div", { class: "slot stack" });
  /** @type {File | undefined} */
  let file;
  /**
   * What "just now" was at the file's first preview. A later time would undo what has shipped since.
   * @type {string | undefined}
   */
  let justNow;

  function preview() {
    if (!file) return;
    if (!settings.hasTime()) {
      return fill(
        outcome,
        notice("info", "Say when the stock was counted, so that the file cannot undo what has shipped since."),
      );
    }
    const [body, query] = [file, settings.read()];
    const load = async () => {
      if (query.counted_at === "now") query.counted_at = justNow ?? "now";
      /** @type {Api.ImportReport} */
      const report = await send("POST", "/v1/stock/imports", { body, query: { ...query, dry_run: true } });
      if (query.counted_at === "now" && body === file) query.counted_at = justNow ??= report.counted_at ?? "now";
      const apply = async (/** @type {string} */ once) =>
        fill(outcome, importReport(await send("POST", "/v1/stock/imports", { body, query, once })));
      const changes = report.applied + report.zeroed;
      const label = changes ? `Apply ${plural(changes, "change")}` : "Record the count";
      return importReport(report, changes + report.unchanged > 0 && form(apply, null, submitButton(label)));
    };
    fill(outcome, region(load));
  }

  const drop = dropZone((chosen) => {
    [file, justNow] = [chosen, undefined];
    preview();
  });
  return [
    heading("Import", "Count stock from a CSV, TSV or Excel file. Nothing changes until you apply the preview."),
    card(null, padded(drop, h("div", { class: "stack", onchange: preview }, settings.fields))),
    outcome,
  ];
}

/** @param {(file: File) => void} take */
function dropZone(take) {
  const title = h("strong", {}, "Drop a stock file here, or choose one");
  const detail = h(
    "small",
    {},
    "A SKU and a quantity on each row; exports of Shopify, Magento, Amazon and others work as they are",
  );
  /** @param {FileList | null | undefined} files */
  function choose(files) {
    const file = files?.[0];
    if (!file) return;
    fill(title, file.name);
    fill(detail, `${number(Math.ceil(file.size / 1000))} kB. Drop or choose another to replace it.`);
    // So that the same file can be chosen again after it is corrected.
    picker.value = "";
    take(file);
  }
  /** @param {DragEvent} event */
  function drag(event) {
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") choose(event.dataTransfer?.files);
  }
  const picker = h("input", { type: "file", class: "unseen" });
  picker.onchange = () => choose(picker.files);
  const zone = h(
    "label",
    { class: "drop", ondragover: drag, ondragleave: drag, ondrop: drag },
    icon("upload"),
    title,
    detail,
    picker,
  );
  return zone;
}

/** @param {import("../../ui/warehouses.js").Warehouses} warehouses */
function importSettings(warehouses) {
  const warehouse = select([["", "As the file says"], ...warehouseOptions(warehouses)]);
  if (warehouses.size === 1) warehouse.selectedIndex = 1;
  const countedAt = input("", { type: "datetime-local" });
  const timeField = Object.assign(field("Counted at", countedAt, "Later changes are kept on top."), { hidden: true });
  const onchange = () => (timeField.hidden = when.value !== "earlier");
  const when = select(
    [
      ["", "Choose…"],
      ["now", "Just now"],
      ["earlier", "Earlier…"],
      ["file", "As the file says"],
    ],
    "",
    { onchange },
  );
  const missing = select([
    ["", "Leave alone"],
    ["zero", "Set to zero"],
  ]);
  const basis = select([
    ["", "Not given"],
    ["on_hand", "All that is on the shelf"],
    ["available", "Net of open orders"],
  ]);
  const most = numberInput(null, { max: 100, placeholder: 50 });
  const duplicates = select([
    ["", "Must agree"],
    ["sum", "Add up, as bins"],
  ]);
  const decimal = select([
    ["", "Not given"],
    ["point", "Point: 1,234.0"],
    ["comma", "Comma: 1.234,0"],
  ]);
  const [encoding, sheet] = [input("", { placeholder: "utf-8" }), input("")];
  const more = fieldRow(
    field("Repeated rows", duplicates),
    field("Most to zero, in %", most),
    field("Decimal mark", decimal),
    field("Encoding", encoding),
    field("Sheet", sheet),
  );
  return {
    fields: [
      fieldRow(
        field("Warehouse", warehouse),
        field("When was it counted?", when),
        timeField,
        field("The figures are", basis),
        field("SKUs not in the file", missing),
      ),
      h("details", {}, h("summary", {}, "More settings"), more),
    ],
    hasTime: () => Boolean(when.value === "earlier" ? countedAt.value : when.value),
    read: () => ({
      warehouse: warehouse.value,
      counted_at: when.value === "earlier" ? new Date(countedAt.value).toISOString() : when.value === "now" && "now",
      basis: basis.value,
      missing: missing.value,
      max_missing_percent: most.value,
      duplicates: duplicates.value,
      decimal: decimal.value,
      encoding: textOf(encoding),
      sheet: textOf(sheet),
    }),
  };
}
