import { NONE, number, plural, signed, time } from "../../core/format.js";
import { columnsRead, fileVerdict, rowNotes } from "../../ui/files.js";
import { badge, card, notice, stats } from "../../ui/parts.js";
import { longTable } from "../../ui/table.js";

/** @import { Column } from "../../ui/table.js" */

/** @type {Column<Api.ImportChange>[]} */
const CHANGES = [
  ["Row", (change) => change.row ?? NONE, "narrow"],
  ["SKU", (change) => change.sku, "name wide"],
  ["Warehouse", (change) => change.warehouse],
  ["Before", (change) => (change.before == null ? badge("New", "info") : number(change.before)), "figure"],
  ["After", (change) => number(change.after), "figure strong"],
  ["Change", (change) => signed(change.after - (change.before ?? 0)), "figure"],
];

/** @type {Column<Api.ShortCell>[]} */
const SHORT = [
  ["SKU", (cell) => cell.sku, "name"],
  ["Warehouse", (cell) => cell.warehouse],
  ["Short by", (cell) => number(cell.short), "figure strong"],
];

/** @param {Api.ImportReport} report @param {import("../../core/dom.js").Children} [action] */
export function importReport(report, action) {
  const { errors, warnings, skipped, short, dry_run, counted_at, changes = [] } = report;
  const leftOut = errors.length > 0 && ` Left out for errors: ${plural(errors.length, "row")}.`;
  return [
    short.length > 0 &&
      notice(
        "warning",
        `Orders ${dry_run ? "will be" : "are now"} short of ${plural(short.length, "SKU")}: the file has fewer units than they need.`,
      ),
    fileVerdict(
      dry_run,
      [[`Read as: ${report.layout}.`, counted_at && ` Counted ${time(counted_at)}.`, leftOut], columnsRead(report)],
      action,
    ),
    stats({
      Rows: number(report.rows),
      [dry_run ? "To change" : "Changed"]: number(report.applied),
      Unchanged: number(report.unchanged),
      Merged: report.merged > 0 && number(report.merged),
      Zeroed: report.zeroed > 0 && number(report.zeroed),
      Skipped: number(skipped.length),
      Errors: number(errors.length),
    }),
    short.length > 0 && card("Short for orders", longTable(SHORT, short)),
    rowNotes({ Error: errors, Warning: warnings, Skipped: skipped }, report.error_skus),
    changes?.length ? card("Changes", longTable(CHANGES, changes)) : null,
  ];
}
