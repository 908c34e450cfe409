import { send } from "../../core/api.js";
import { number, plural } from "../../core/format.js";
import { field, fieldRow, select } from "../../ui/fields.js";
import { columnsRead, datesPicker, fileImport, fileSettings, fileVerdict, rowNotes } from "../../ui/files.js";
import { backTo, heading, stats } from "../../ui/parts.js";
import { loadWarehouses, warehouseOptions } from "../../ui/warehouses.js";

const ROUTE = "/v1/inbounds/imports";

export async function inboundImportPage() {
  const [warehouse, dates, file] = [
    select([["", "As the file says"], ...warehouseOptions(await loadWarehouses())]),
    datesPicker(),
    fileSettings(),
  ];
  const settings = fieldRow(
    field("Warehouse", warehouse, "For a file that names none."),
    field("Dates", dates),
    file.fields,
  );
  return [
    backTo("Inbounds", "inbounds"),
    heading("Import inbounds", "Each purchase order in the file is replaced whole, and the others are left alone."),
    fileImport(
      { hint: "A row for each line, with a PO number, a SKU, a quantity and an expected date", settings },
      async (body, applyButton) => {
        const query = { warehouse: warehouse.value, dates: dates.value, ...file.read() };
        /** @type {Api.InboundImportReport} */
        const preview = await send("POST", ROUTE, { body, query: { ...query, dry_run: true } });
        const count = preview.created + preview.changed;
        return report(
          preview,
          count > 0 &&
            applyButton(`Save ${plural(count, "inbound")}`, async (change) =>
              report(await change("POST", ROUTE, { body, query })),
            ),
        );
      },
    ),
  ];
}

/** @param {Api.InboundImportReport} answer @param {import("../../core/dom.js").Children} [action] */
const report = (answer, action) => [
  fileVerdict(answer.dry_run, [columnsRead(answer)], action),
  stats({
    New: number(answer.created),
    Changed: number(answer.changed),
    Unchanged: number(answer.unchanged),
    Errors: number(answer.errors.length),
  }),
  rowNotes({ Error: answer.errors }),
];
