// The dialogs that move an order on.

import { path, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { plural, shortId } from "../../core/format.js";
import { ask } from "../../ui/dialog.js";
import { checkbox, field, input, numberInput, textOf } from "../../ui/form.js";
import { button } from "../../ui/parts.js";
import { unsent } from "./parts.js";

/** @typedef {{ id: string, reference?: string | null }} Order */

/** @param {Order} reservation @param {Api.Shipment} shipment */
export const shipmentButtons = (reservation, shipment) =>
  shipment.status === "confirmed" && [
    button("Reject", () => reject(reservation, shipment), "small"),
    !shipment.awaits && button("Ship", () => ship(reservation, shipment), "small primary"),
  ];

/** @param {Api.Reservation} reservation */
export function reservationButtons({ id, status, version }) {
  /** @param {string} step @param {string} verb @param {string} effect @param {string} done */
  const offer = (step, verb, effect, done) => {
    const act = async (/** @type {string} */ once) => {
      await send("POST", path`/v1/reservations/${id}/${step}`, { body: { expected_version: version }, once });
      return done;
    };
    return button(verb, () => ask({ title: `${verb}?`, verb, isDanger: step !== "confirm", act }, h("p", {}, effect)));
  };
  if (status === "confirmed") {
    return offer(
      "cancel",
      "Cancel order",
      "Units that have not shipped go back on sale. This cannot be undone.",
      "Order cancelled",
    );
  }
  return (
    status === "held" && [
      offer("release", "Release hold", "Its units go back on sale.", "Hold released"),
      offer(
        "confirm",
        "Confirm sale",
        "Its units are sold, and the warehouses are asked to ship them.",
        "Sale confirmed",
      ),
    ]
  );
}

/** @param {Order} reservation @param {Api.Shipment} shipment */
function ship(reservation, shipment) {
  const [units, tracking] = [unitPicker(shipment), input("")];
  const act = async (/** @type {string} */ once) => {
    const body = { lines: units.read(), tracking: textOf(tracking) };
    await send("POST", path`/v1/reservations/${reservation.id}/shipments/${shipment.id}/ship`, { body, once });
    return `Shipped ${units.total()}`;
  };
  ask(
    { title: `Ship ${reservation.reference ?? shortId(reservation.id)}`, verb: "Mark as shipped", act },
    units.fields,
    field("Tracking number", tracking),
  );
}

/** @param {Order} reservation @param {Api.Shipment} shipment */
function reject(reservation, shipment) {
  const [units, reason] = [unitPicker(shipment), input("")];
  const missing = checkbox("The units are not on the shelf: write them off");
  const cancel = checkbox("Cancel them if no other warehouse can send them");
  const act = async (/** @type {string} */ once) => {
    const otherwise = cancel.box.checked ? "cancel" : undefined;
    const body = { lines: units.read(), reason: textOf(reason), out_of_stock: missing.box.checked, otherwise };
    await send("POST", path`/v1/reservations/${reservation.id}/shipments/${shipment.id}/reject`, { body, once });
    return `Rejected ${units.total()}`;
  };
  const about = h("p", {}, "The units are routed to another warehouse, and never back to this one.");
  ask(
    { title: `Reject ${reservation.reference ?? shortId(reservation.id)}`, verb: "Reject units", isDanger: true, act },
    about,
    units.fields,
    field("Reason", reason),
    missing,
    cancel,
  );
}

/** @param {Api.Shipment} shipment */
function unitPicker(shipment) {
  const picks = unsent(shipment).map(({ line, sku, quantity }) => {
    return { line, sku, units: numberInput(quantity, { max: quantity, required: true }) };
  });
  const read = () =>
    picks.map(({ line, units }) => ({ line, quantity: units.valueAsNumber })).filter((pick) => pick.quantity);
  return {
    fields: h(
      "div",
      { class: "picks" },
      picks.map(({ sku, units }) => field(sku, units)),
    ),
    read,
    total: () =>
      plural(
        read().reduce((sum, pick) => sum + pick.quantity, 0),
        "unit",
      ),
  };
}
