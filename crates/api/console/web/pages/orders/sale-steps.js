// What support can do with a paid order.

import { h } from "../../core/dom.js";
import { words } from "../../core/format.js";
import { ask } from "../../ui/dialog.js";
import { field, input, select, textOf } from "../../ui/fields.js";
import { button } from "../../ui/parts.js";
import { listedInput } from "../../ui/suggestions.js";
import { unitPicker } from "../../ui/units.js";
import { warehouseOptions } from "../../ui/warehouses.js";
import { STATES } from "../stock/states.js";
import { edit } from "./edit.js";
import { forceBox, takeStep } from "./step.js";
import { openUnits, unsent, whatHappened } from "./units.js";

/** @import { Act } from "../../ui/form.js" */
/** @import { Warehouses } from "../../ui/warehouses.js" */

/** @param {Api.Reservation} order @param {Warehouses} warehouses */
export const saleButtons = (order, warehouses) => [
  order.status === "confirmed" && [
    button("Cancel units", () => cancel(order, warehouses), "danger"),
    button(order.paused ? "Resume" : "Pause", () => pauseOrResume(order)),
    button("Edit", () => edit(order, warehouses)),
  ],
  returnButton(order, warehouses),
];

/** @param {Api.Reservation} order @param {Warehouses} warehouses */
function cancel(order, warehouses) {
  const [units, force] = [unitPicker(cancellable(order)), forceBox(order.shipments)];
  /** @type {Act} */
  async function act(change) {
    const after = await takeStep(change, order, "cancel", { lines: units.read(), force: force.box.checked });
    return whatHappened(order, after, warehouses).join("\n") || "Cancelled";
  }
  ask(
    { title: "Cancel units", verb: "Cancel these units", isDanger: true, act },
    h("p", {}, "They go back on sale. This cannot be undone."),
    units,
    force,
  );
}

/** @param {Api.Reservation} order */
function pauseOrResume(order) {
  const [step, reason] = [order.paused ? "resume" : "pause", input("")];
  /** @type {Act} */
  const act = (change) => takeStep(change, order, step, { reason: textOf(reason) }).then(() => `Order ${step}d`);
  const effect = order.paused
    ? "It goes back on the warehouses' lists."
    : "It keeps its units, and no warehouse can send it meanwhile.";
  ask(
    { title: `${words(step)} the order`, verb: `${words(step)} order`, act },
    h("p", {}, effect),
    field("Reason", reason),
  );
}

/** Some units of each line, or of each part of a kit, over all shipments.
 * @param {Api.Reservation} order @param {(part: Api.ShipmentLine) => number} units */
function partsOf(order, units) {
  /** @type {Map<string, import("../../ui/units.js").Pick>} */
  const parts = new Map();
  for (const part of order.shipments.flatMap((shipment) => shipment.lines)) {
    const [{ line, sku }, key] = [part, `${part.line} ${part.sku}`];
    parts.set(key, { line, sku, quantity: (parts.get(key)?.quantity ?? 0) + units(part) });
  }
  return [...parts.values()].filter((part) => part.quantity > 0);
}

/** @param {Api.Reservation} order */
const returnable = (order) => partsOf(order, ({ shipped, returned }) => shipped - returned);

/** A kit is cancelled whole, unless some of it has gone already. @param {Api.Reservation} order */
function cancellable(order) {
  const begun = new Set(
    partsOf(order, ({ kit, shipped, cancelled }) => (kit ? shipped + cancelled : 0)).map((part) => part.line),
  );
  return [
    ...unsent(order.lines).filter(({ line }) => !begun.has(line)),
    ...partsOf(order, openUnits).filter(({ line }) => begun.has(line)),
  ];
}

/** @param {Api.Reservation} order @param {Warehouses} warehouses */
export const returnButton = (order, warehouses) =>
  returnable(order).length > 0 && button("Take a return", () => takeReturn(order, warehouses));

/** @param {Api.Reservation} order @param {Warehouses} warehouses */
function takeReturn(order, warehouses) {
  const [units, reason] = [unitPicker(returnable(order), { isScanned: true }), input("")];
  const senders = order.shipments.map((shipment) => shipment.warehouse);
  // A key that may not list the warehouses knows only those that sent the order, and can type another's id.
  const warehouse = warehouses.size
    ? select(
        warehouseOptions(warehouses),
        senders.find((id) => warehouses.has(id)),
      )
    : listedInput("senders", senders, senders[0]);
  const state = select([...STATES, ["", "Not restocked"]]);
  /** @type {Act} */
  async function act(change) {
    const restocking = state.value ? { warehouse: warehouse.value, state: state.value } : { restock: false };
    const after = await takeStep(change, order, "returns", {
      lines: units.read(),
      reason: textOf(reason),
      ...restocking,
    });
    return whatHappened(order, after, warehouses).join("\n") || "The return was taken";
  }
  ask(
    { title: "Take a return", verb: "Save return", act },
    units,
    field("The units are", state),
    field("Restock in", warehouse),
    field("Reason", reason),
  );
}
