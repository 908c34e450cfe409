// Adding and removing units. What happened decides which, so that no sign can be forgotten.

import { path } from "../../core/api.js";
import { ask } from "../../ui/dialog.js";
import { doubtBox } from "../../ui/doubts.js";
import { field, fieldRow, input, numberInput, select, textOf } from "../../ui/fields.js";
import { unknownSkus } from "../../ui/suggestions.js";
import { scanList } from "../../ui/units.js";
import { insistBox, levelsLeft } from "./parts.js";

/** @import { Act } from "../../ui/form.js" */

/** @type {Record<string, { label: string, reason?: string, sign: number }>} */
const HAPPENINGS = {
  received: { label: "Received: add", sign: 1 },
  found: { label: "Found: add", sign: 1 },
  damaged: { label: "Damaged: remove", sign: -1 },
  lost: { label: "Lost: remove", sign: -1 },
  more: { label: "Another reason: add", reason: "adjusted", sign: 1 },
  fewer: { label: "Another reason: remove", reason: "adjusted", sign: -1 },
};

/** @param {Api.Cell} cell */
export function adjust({ warehouse, sku }) {
  /** @type {[string, string][]} */
  const options = Object.entries(HAPPENINGS).map(([name, { label }]) => [name, label]);
  const happening = select([["", "Choose…"], ...options], "", { required: true });
  const [units, note, insist] = [
    numberInput(null, { required: true, min: 1, inputmode: "numeric" }),
    input(""),
    insistBox(),
  ];
  /** @type {Act} */
  async function act(change) {
    const { reason = happening.value, sign = 0 } = HAPPENINGS[happening.value] ?? {};
    const body = {
      reason,
      note: textOf(note),
      force: insist.box.checked,
      lines: [{ sku, delta: sign * units.valueAsNumber }],
    };
    return levelsLeft(
      await change("POST", path`/v1/warehouses/${warehouse}/adjustments`, { body }).catch(insist.onRefusal),
    );
  }
  ask(
    { title: `Adjust ${sku}`, verb: "Save adjustment", act },
    fieldRow(field("What happened", happening), field("Units", units)),
    field("Note", note),
    insist,
  );
}

/** For units that no inbound announced. @param {string} warehouse */
export function receive(warehouse) {
  const [scans, note, doubts] = [scanList(), input(""), doubtBox("Make new SKUs")];
  /** @type {Act} */
  async function act(change) {
    const lines = scans.read().map(({ sku, quantity }) => ({ sku, delta: quantity }));
    doubts.raise([...(await unknownSkus(lines.map((line) => line.sku))).values()]);
    return levelsLeft(
      await change("POST", path`/v1/warehouses/${warehouse}/adjustments`, {
        body: { reason: "received", note: textOf(note), lines },
      }),
    );
  }
  ask({ title: `Receive stock at ${warehouse}`, verb: "Add to stock", act }, scans, field("Note", note), doubts);
}
