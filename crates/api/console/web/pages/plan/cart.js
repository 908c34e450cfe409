// The order to try, as a form and as a link.

import { get } from "../../core/api.js";
import { explain } from "../../core/problems.js";
import { go } from "../../core/route.js";
import { addressFields } from "../../ui/address.js";
import { checkbox, dateInput, field, fieldRow, folded, input, numberInput, numberOf, textOf } from "../../ui/fields.js";
import { lineRows } from "../../ui/lines.js";
import { toast } from "../../ui/messages.js";
import { button } from "../../ui/parts.js";
import { listedInput, serviceInput } from "../../ui/suggestions.js";

/** @import { Warehouses } from "../../ui/warehouses.js" */

const CONSTRAINTS = ["seller", "pickup", "channel", "max_shipments", "deliver_by", "wait_until", "allow_partial"];

/** @param {URLSearchParams} params @param {Warehouses} warehouses */
export function cartFields(params, warehouses) {
  const [first] = warehouses.values();
  const address = addressFields({ country: first?.location.country, ...Object.fromEntries(params) });
  const service = serviceInput(params.get("service"), warehouses);
  const [seller, channel] = [
    input(params.get("seller"), { placeholder: "The platform" }),
    input(params.get("channel")),
  ];
  const stores = [...warehouses.values()].filter((warehouse) => warehouse.pickup).map((store) => store.id);
  const pickup = listedInput("stores", stores, params.get("pickup"));
  const most = numberInput(params.get("max_shipments"), { min: 1 });
  const [deliverBy, waitUntil] = [dateInput(params.get("deliver_by")), dateInput(params.get("wait_until"))];
  const partial = checkbox("Allow a partial order", params.has("allow_partial"));

  const quantities = params.getAll("quantity");
  const linked = params.getAll("sku").map((sku, at) => ({ sku, quantity: Number(quantities[at] ?? 1) }));
  const lines = lineRows(linked.length ? linked : [{ sku: "", quantity: 1 }]);
  const constraints = [
    fieldRow(
      field("Most shipments", most),
      field("Deliver by", deliverBy),
      field("May wait for stock until", waitUntil),
      field("Channel", channel),
    ),
    field("Pick up at", pickup, "A store's id."),
    field("Seller", seller, "A seller's id, or * for anyone's stock."),
    partial,
  ];
  return {
    fields: [
      address.fields,
      lines,
      field("Service", service),
      folded(
        "Constraints",
        constraints,
        CONSTRAINTS.some((name) => params.has(name)),
      ),
    ],
    /** @returns {Api.PlanRequest} */
    read: () => ({
      destination: address.read(),
      lines: lines.read().map((line) => ({ ...line, seller: textOf(seller), pickup: textOf(pickup) })),
      service: textOf(service),
      channel: textOf(channel),
      max_shipments: numberOf(most),
      deliver_by: textOf(deliverBy),
      wait_until: textOf(waitUntil),
      allow_partial: partial.box.checked,
    }),
  };
}

/** @param {Api.PlanRequest} order */
export const cartQuery = ({
  destination,
  lines,
  service,
  channel,
  max_shipments,
  deliver_by,
  wait_until,
  allow_partial,
}) => ({
  ...destination,
  sku: lines.map((line) => line.sku),
  quantity: lines.map((line) => String(line.quantity)),
  seller: lines[0]?.seller,
  pickup: lines[0]?.pickup,
  service,
  channel,
  max_shipments,
  deliver_by,
  wait_until,
  allow_partial,
});

/** Three SKUs that are in stock, sent to where a warehouse is. @param {Warehouses} warehouses */
export function sampleOffer(warehouses) {
  const [first] = warehouses.values();
  if (!first) return;
  const { country, postal_code } = first.location;
  async function trySample() {
    /** @type {Api.AvailabilityPage} */
    const { items } = await get("/v1/availability");
    const skus = items.filter((item) => item.tracked && item.in_region > 0).map((item) => item.sku);
    if (!skus.length) throw new Error("There is no stock to make a sample of.");
    go("plan", { country, postal_code, sku: skus.filter((_, at) => at % Math.ceil(skus.length / 3) === 0) });
  }
  return button("Try a sample", () => trySample().catch((error) => toast(explain(error))), "small");
}
