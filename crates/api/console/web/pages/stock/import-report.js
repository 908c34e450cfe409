import { h } from "../../core/dom.js";
import { NONE, number, plural, signed } from "../../core/format.js";
import { badge, card, notice, prose, stats } from "../../ui/parts.js";
import { pageOf, pagedTable } from "../../ui/table.js";

/** @import { Column } from "../../ui/table.js" */

/** @type {Column<Api.ImportChange>[]} */
const CHANGES = [
  ["Row", (change) => change.row ?? NONE, "narrow extra"],
  ["SKU", (change) => change.sku, "name"],
  ["Warehouse", (change) => change.warehouse, "extra"],
  ["Before", (change) => (change.before == null ? badge("New", "info") : number(change.before)), "figure"],
  ["After", (change) => number(change.after), "figure strong"],
  ["Change", (change) => signed(change.after - (change.before ?? 0)), "figure extra"],
];

/** @type {Column<Api.RowNote & { kind: string, tone: import("../../ui/parts.js").Tone }>[]} */
const NOTES = [
  ["Row", (note) => note.row, "narrow"],
  ["Kind", (note) => badge(note.kind, note.tone), "narrow"],
  ["Reason", (note) => prose(note.reason)],
];

/** @param {Api.ImportReport} report @param {import("../../core/dom.js").Content} [action] */
export function importReport(report, action) {
  const { errors, warnings, skipped, dry_run } = report;
  const notes = [
    ...errors.map((note) => ({ ...note, kind: "Error", tone: /** @type {const} */ ("bad") })),
    ...warnings.map((note) => ({ ...note, kind: "Warning", tone: /** @type {const} */ ("warning") })),
    ...skipped.map((note) => ({ ...note, kind: "Skipped", tone: /** @type {const} */ ("quiet") })),
  ];
  const leftOut = errors.length > 0 && ` Left out for errors: ${plural(errors.length, "row")}.`;
  const title = dry_run ? "Preview: nothing has changed yet" : "The file was applied";
  const used = `Columns used: ${report.used_columns.map((column) => column.title).join(", ")}.`;
  const ignored = report.ignored_columns.length > 0 && ` Ignored: ${report.ignored_columns.join(", ")}.`;
  const verdict = h(
    "div",
    {},
    h("strong", {}, title),
    h("p", {}, `Read as: ${report.layout}.`, leftOut),
    h("p", {}, used, ignored),
  );
  return [
    notice(dry_run ? "info" : "good", h("div", { class: "spread" }, verdict, action)),
    stats({
      Rows: number(report.rows),
      [dry_run ? "To change" : "Changed"]: number(report.applied),
      Unchanged: number(report.unchanged),
      Merged: report.merged > 0 && number(report.merged),
      Zeroed: report.zeroed > 0 && number(report.zeroed),
      Skipped: number(skipped.length),
      Errors: number(errors.length),
    }),
    listed("Rows to look at", NOTES, notes),
    listed("Changes", CHANGES, report.changes ?? []),
  ];
}

/** @template Row @param {string} title @param {Column<Row>[]} columns @param {Row[]} rows */
const listed = (title, columns, rows) =>
  rows.length > 0 &&
  card(
    title,
    pagedTable(
      columns,
      (page) => pageOf(rows, page),
      () => null,
      20,
    ),
  );
