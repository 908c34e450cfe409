// What keeps a sale from being sent. The order itself does not say, as that depends on other orders and on its warehouses.

import { get, path } from "../../core/api.js";
import { may } from "../../core/session.js";
import { nameOf } from "../../ui/warehouses.js";
import { unsent } from "./units.js";

/** @param {Api.Reservation} order @param {import("../../ui/warehouses.js").Warehouses} warehouses @returns {Promise<string[]>} */
export async function blockagesOf(order, warehouses) {
  const open = order.shipments.filter(({ status, awaits }) => status === "confirmed" && !awaits);
  if (!open.length) return [];
  const instant = { from: order.created_at, to: new Date(Date.parse(order.created_at) + 1).toISOString(), limit: 1000 };
  /** @param {string} blocked */
  const isListed = async (blocked) =>
    (await get("/v1/reservations", { ...instant, blocked })).items.some(
      (/** @type {Api.Reservation} */ { id }) => id === order.id,
    );
  const [isShort, isStuck] = await Promise.all([isListed("short"), isListed("stuck")]);
  const lacking =
    isShort && may("readStock") ? await Promise.all(open.map((shipment) => shortOf(shipment, warehouses))) : [];
  return [
    ...(isShort
      ? [
          `A shelf lacks some of its units${lacking.length ? `: ${lacking.flat().join(", ")}` : ""}. Move or cancel them, unless more are about to come.`,
        ]
      : []),
    ...(isStuck && !order.shipments.some((shipment) => shipment.supply_lost)
      ? ["A warehouse that is to send it is not active. Move or cancel its units."]
      : []),
  ];
}

/** @param {Api.Shipment} shipment @param {import("../../ui/warehouses.js").Warehouses} warehouses */
async function shortOf({ warehouse, lines }, warehouses) {
  /** @type {Api.PageCell} */
  const { items } = await get(path`/v1/warehouses/${warehouse}/stock`, {
    short: true,
    sku: unsent(lines)
      .slice(0, 100)
      .map((line) => line.sku),
  });
  return items.map((cell) => `${cell.sku} at ${nameOf(warehouses, warehouse)}`);
}
