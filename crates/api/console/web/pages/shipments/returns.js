// A store takes back what any of its owner's warehouses sent.

import { get } from "../../core/api.js";
import { time } from "../../core/format.js";
import { field, input, textOf } from "../../ui/fields.js";
import { empty, heading, twoLines } from "../../ui/parts.js";
import { takeScans } from "../../ui/scanner.js";
import { listing } from "../../ui/table.js";
import { loadWarehouses } from "../../ui/warehouses.js";
import { orderBadges, reservationLink } from "../orders/parts.js";
import { returnButton } from "../orders/sale-steps.js";
import { lineList } from "../orders/units.js";

/** @param {URLSearchParams} params */
export async function returnsPage(params) {
  const [warehouses, reference] = [await loadWarehouses(), input(params.get("reference"), { type: "search" })];
  // The next scan then replaces it.
  takeScans(reference, () => reference.select());
  const filter = () => ({ reference: textOf(reference) });
  /** @type {import("../../ui/table.js").Column<Api.Reservation>[]} */
  const columns = [
    ["Order", (order) => twoLines(reservationLink(order.id, order.reference), time(order.created_at)), "wide"],
    ["Items", (order) => lineList(order.lines, order.status), "wide"],
    ["Status", orderBadges],
    ["Actions", (order) => returnButton(order, warehouses), "buttons"],
  ];
  const list = listing(
    params,
    {
      columns,
      filter,
      fetchPage: (page) => withReference(reference.value.trim(), page),
      whenEmpty: () =>
        textOf(reference)
          ? empty("No order has this reference", "It must be given whole.")
          : empty("Scan or type the order's reference"),
    },
    field("Reference", reference),
  );
  return [heading("Returns", "Take back units of an order, wherever it was sent from."), list];
}

/** This key finds an order only by its very reference, so the usual other cases are tried too.
 * @param {string} text @param {import("../../core/api.js").Query} page */
async function withReference(text, page) {
  for (const reference of new Set(text && [text, text.toUpperCase(), text.toLowerCase()])) {
    const found = await get("/v1/reservations", { reference, ...page });
    if (found.items.length) return found;
  }
  return { items: [] };
}
