// What the dialogs that change cells share.

import { isRefusal } from "../../core/api.js";
import { Caution } from "../../core/change.js";
import { number, plural } from "../../core/format.js";
import { checkbox } from "../../ui/fields.js";

const MOST_NAMED = 5;

/** @param {Api.Cells} answer */
export const levelsLeft = ({ items }) =>
  items.length > MOST_NAMED
    ? `${plural(items.length, "SKU")} changed`
    : items
        .map((cell) => `${cell.sku}: ${number(cell.on_hand)} on hand, ${number(cell.available)} available`)
        .join("\n");

/** For taking units that orders have. The box appears once that has been refused. */
export function insistBox() {
  const insist = Object.assign(checkbox("Take them even so, and leave those orders short"), { hidden: true });
  /** @param {unknown} error @returns {never} */
  function onRefusal(error) {
    if (!isRefusal(error, "insufficient_stock")) throw error;
    insist.hidden = false;
    const limits = (error.problem.shortages ?? []).map(
      ({ sku, available }) => `You can take ${plural(available, "unit")} of ${sku}.`,
    );
    throw new Caution(`${limits.join(" ")} The rest are held, sold or not there.`);
  }
  return Object.assign(insist, { onRefusal });
}
