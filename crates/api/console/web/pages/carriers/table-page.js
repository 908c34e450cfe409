// What the pages of a rate card and of a zone chart share: each is a table that a carrier's file replaces whole.

import { expectProblem, getTagged, send } from "../../core/api.js";
import { lastVisit } from "../../core/route.js";
import { may } from "../../core/session.js";
import { deleteButton, loadRecord } from "../../ui/editor.js";
import { field, fieldRow, idInput } from "../../ui/fields.js";
import { fileImport, fileSettings, fileVerdict, rowNotes } from "../../ui/files.js";
import { backTo, card, heading, notice } from "../../ui/parts.js";

/** @import { Children } from "../../core/dom.js" */

const OUTCOMES = {
  created: "It is new.",
  changed: "It replaces the one that is in use.",
  unchanged: "It is the same as the one that is in use.",
};

/**
 * @template {object} Table
 * @param {string | null} known
 * @param {object} kind
 * @param {string} kind.noun @param {string} kind.hint @param {(id: string) => string} kind.routeOf
 * @param {(stored?: Table) => { fields: Children, read: () => import("../../core/api.js").Query }} kind.settings
 * @param {(report: any) => Table} kind.tableOf @param {(table: Table) => Children} kind.show
 */
export async function tablePage(known, { noun, hint, routeOf, settings, tableOf, show }) {
  /** @type {import("../../ui/editor.js").Loaded<Table>} */
  const { record } = await loadRecord(known && routeOf(known));
  const [id, own, file] = [
    idInput(known, { required: true, readonly: Boolean(known) }),
    settings(record),
    fileSettings(),
  ];
  const upload = fileImport(
    { hint, settings: fieldRow(field("Id", id), own.fields, file.fields) },
    async (body, applyButton) => {
      if (!id.validity.valid)
        return notice("info", `Give the ${noun} an id, of letters, digits, dots, dashes and underscores.`);
      const route = routeOf(id.value);
      const tag = await getTagged(route).then(
        (stored) => stored.tag,
        (error) => void expectProblem(error, "not_found"),
      );
      /** @type {Api.CardImportReport | Api.ChartImportReport} */
      const report = await send("POST", `${route}/imports`, {
        body,
        query: { ...own.read(), ...file.read(), dry_run: true },
      });
      // The table that was previewed is saved, and only over the one that it was compared with.
      const apply = applyButton(`Save ${noun}`, async (change) => {
        await change("PUT", route, {
          body: tableOf(report),
          headers: tag ? { "if-match": tag } : { "if-none-match": "*" },
        });
        location.hash = lastVisit("carriers");
        return null;
      });
      return [
        fileVerdict(true, [OUTCOMES[report.outcome]], report.outcome !== "unchanged" && apply),
        rowNotes({ Note: report.notes }),
        card("As the file has it", show(tableOf(report))),
      ];
    },
  );
  const remove =
    known &&
    may("administer") &&
    deleteButton({ route: routeOf(known), name: known, effect: "No rate may name it.", list: "carriers" });
  return [
    backTo("Carriers", "carriers"),
    heading(known ?? `New ${noun}`, known ? `A ${noun}.` : "From the carrier's own file.", remove),
    may("administer") && upload,
    record && card("In use", show(record)),
  ];
}
