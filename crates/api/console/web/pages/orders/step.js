// Taking a step on an order, but only on the order that was on the screen.

import { path } from "../../core/api.js";
import { checkbox } from "../../ui/fields.js";

/**
 * @param {import("../../core/change.js").Change} change @param {Api.Reservation} order @param {string} step @param {object} [fields]
 * @returns {Promise<Api.Reservation>}
 */
export const takeStep = (change, { id, version }, step, fields) =>
  change("POST", path`/v1/reservations/${id}/` + step, { body: { ...fields, expected_version: version } });

/** Shown only if a warehouse has accepted one of these. @param {Api.Shipment[]} shipments */
export function forceBox(shipments) {
  const box = checkbox("Even if picking has begun. Stop the parcel at its warehouse first.");
  box.hidden = !shipments.some((shipment) => shipment.accepted_at && shipment.status === "confirmed");
  return box;
}
