// Moving units between the shelf and the places for what cannot be sold.

import { path } from "../../core/api.js";
import { unitsIn } from "../../core/format.js";
import { ask } from "../../ui/dialog.js";
import { field, fieldRow, input, namedOptions, numberInput, select, textOf } from "../../ui/fields.js";
import { scanList } from "../../ui/units.js";
import { insistBox } from "./parts.js";

export const STATES = namedOptions(["sellable", "damaged", "quality_control", "set_aside"]);

/** @param {string} warehouse @param {string} [sku] With none, they are scanned. */
export function changeState(warehouse, sku) {
  const [from, to, reason, insist] = [select(STATES, "sellable"), select(STATES, "damaged"), input(""), insistBox()];
  const [units, scans] = [numberInput(null, { required: true, min: 1, inputmode: "numeric" }), scanList()];
  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    if (from.value === to.value) throw new Error("Choose two different states.");
    const lines = sku ? [{ sku, quantity: units.valueAsNumber }] : scans.read();
    const body = { from: from.value, to: to.value, reason: textOf(reason), force: insist.box.checked, lines };
    const moved = change("POST", path`/v1/warehouses/${warehouse}/moves`, { body });
    await (from.value === "sellable" ? moved.catch(insist.onRefusal) : moved);
    return `${unitsIn(lines)} moved to ${to.selectedOptions[0]?.text}`;
  }
  const title = `Change the state of ${sku ?? "units"}`;
  ask(
    { title, verb: "Move units", act },
    sku ? field("Units", units) : scans,
    fieldRow(field("From", from), field("To", to)),
    field("Reason", reason),
    insist,
  );
}
