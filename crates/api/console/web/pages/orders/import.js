import { send } from "../../core/api.js";
import { TIME_ZONE, number, plural } from "../../core/format.js";
import { field, fieldRow, input, textOf } from "../../ui/fields.js";
import { columnsRead, datesPicker, fileImport, fileSettings, fileVerdict, rowNotes } from "../../ui/files.js";
import { backTo, heading, stats } from "../../ui/parts.js";

const ROUTE = "/v1/reservations/imports";

export async function orderImportPage() {
  const [dates, zone, file] = [datesPicker(), input(TIME_ZONE), fileSettings()];
  const settings = fieldRow(field("Dates", dates), field("Time zone", zone, "Of times that name none."), file.fields);
  const hint = "A row for each line, with a reference, a SKU, a quantity and a country";
  return [
    backTo("Reservations", "reservations"),
    heading(
      "Import orders",
      "Sell the open orders of another system. One whose reference is known is skipped, so a file can be sent again.",
    ),
    fileImport({ hint, settings }, async (body, applyButton) => {
      const query = { dates: dates.value, time_zone: textOf(zone), ...file.read() };
      /** @type {Api.OrderImportReport} */
      const preview = await send("POST", ROUTE, { body, query: { ...query, dry_run: true } });
      const label = `Import ${plural(preview.imported, "order")}`;
      return report(
        preview,
        preview.imported > 0 &&
          applyButton(label, async (change) => report(await change("POST", ROUTE, { body, query }))),
      );
    }),
  ];
}

/** @param {Api.OrderImportReport} answer @param {import("../../core/dom.js").Children} [action] */
function report(answer, action) {
  const { dry_run, imported, short, skipped, failed, errors, warnings } = answer;
  return [
    fileVerdict(
      dry_run,
      [columnsRead(answer), short > 0 && `The shelves lack units for ${plural(short, "order")}.`],
      action,
    ),
    stats({
      [dry_run ? "To import" : "Imported"]: number(imported),
      Short: number(short),
      "Known already": number(skipped),
      "In error": number(failed),
    }),
    rowNotes({ Error: errors, Warning: warnings }),
  ];
}
