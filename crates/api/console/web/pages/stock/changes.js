// The dialogs that change a cell.

import { expectProblem, path, send } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { number, plural, words } from "../../core/format.js";
import { refresh } from "../../core/refresh.js";
import { ask } from "../../ui/dialog.js";
import { checkbox, field, fieldRow, input, numberInput, numberOf, select, textOf } from "../../ui/form.js";
import { notice } from "../../ui/parts.js";

/** @type {[string, string][]} */
const REASONS = ["received", "found", "damaged", "lost", "transferred", "adjusted"].map((name) => [name, words(name)]);

/** @param {string} warehouse @param {string} [known] With no SKU, it asks for one. */
export function adjust(warehouse, known) {
  const sku = input(known, { required: true, maxlength: 128 });
  const delta = numberInput(null, { required: true, min: null });
  const reason = select(REASONS, known ? "adjusted" : "received");
  const note = input("");
  const force = checkbox("Remove them even so, and leave those orders short");
  const obstacle = h("div", { class: "slot stack" });

  /** @param {string} once */
  async function act(once) {
    const lines = [{ sku: sku.value, delta: delta.valueAsNumber }];
    const body = { reason: reason.value, note: textOf(note), force: force.box.checked, lines };
    try {
      return outcome(await send("POST", path`/v1/warehouses/${warehouse}/adjustments`, { body, once }));
    } catch (error) {
      const free = expectProblem(error, "insufficient_stock").shortages?.[0]?.available ?? 0;
      const detail = `You can remove ${plural(free, "unit")}. The rest are held, sold or not there.`;
      fill(obstacle, notice("warning", h("strong", {}, "Nothing was removed"), h("p", {}, detail)), force);
    }
  }

  ask(
    { title: known ? `Adjust ${known}` : `Receive stock at ${warehouse}`, verb: "Save adjustment", act },
    !known && field("SKU", sku),
    fieldRow(field("Units", delta, "A negative figure removes units."), field("Reason", reason)),
    field("Note", note),
    obstacle,
  );
}

/**
 * A count is based on the figure that was on the screen, so it cannot undo a change that was not.
 * @param {Api.Cell} cell
 */
export function count({ warehouse, sku, on_hand }) {
  let expected = on_hand;
  const counted = numberInput(null, { required: true });
  const note = input("");
  const basis = h("div", {}, `Stockroute has ${number(expected)} on hand.`);

  /** @param {string} once */
  async function act(once) {
    const body = { note: textOf(note), lines: [{ sku, on_hand: counted.valueAsNumber, expected_on_hand: expected }] };
    try {
      return outcome(await send("POST", path`/v1/warehouses/${warehouse}/counts`, { body, once }));
    } catch (error) {
      const now = expectProblem(error, "count_conflict").cells?.[0]?.on_hand ?? 0;
      fill(basis, conflict(expected, now, counted.valueAsNumber));
      expected = now;
      counted.value = "";
      counted.focus();
      refresh();
    }
  }

  const hint = "Include units that are set aside for orders but have not left.";
  ask(
    { title: `Count ${sku}`, verb: "Save count", act },
    basis,
    field("Units counted", counted, hint),
    field("Note", note),
  );
}

/** @param {Api.Cell} cell */
export function configure({ warehouse, sku, safety_stock, unit_cost }) {
  const [safety, cost] = [numberInput(safety_stock), numberInput(unit_cost)];
  const act = async () => {
    const lines = [{ sku, safety_stock: numberOf(safety), unit_cost: numberOf(cost) }];
    return outcome(await send("PATCH", path`/v1/warehouses/${warehouse}/stock`, { body: { lines } }));
  };
  ask(
    { title: `Settings of ${sku}`, verb: "Save settings", act },
    field("Safety stock", safety, "Units that are never offered for sale."),
    field("Unit cost", cost, "In minor units, such as cents. Plans count it for each unit taken from here."),
  );
}

/** @param {number} before @param {number} now @param {number} counted */
function conflict(before, now, counted) {
  const ifEarlier = number(Math.max(0, counted + now - before));
  return notice(
    "warning",
    h("strong", {}, "Your count was not saved"),
    h("p", {}, `On hand went from ${number(before)} to ${number(now)} after this page was loaded.`),
    h("p", {}, `If you counted ${number(counted)} before that change, enter ${ifEarlier}. If after, enter it again.`),
  );
}

/** @param {Api.Cells} answer */
const outcome = ({ items }) =>
  items.map((cell) => `${cell.sku}: ${number(cell.on_hand)} on hand, ${number(cell.available)} available`).join();
