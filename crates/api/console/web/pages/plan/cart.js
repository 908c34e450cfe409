// The order to try, as a form and as a link.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { go } from "../../core/route.js";
import { checkbox, countryInput, field, fieldRow, input, numberInput, numberOf, textOf } from "../../ui/form.js";
import { button, messageOf, toast } from "../../ui/parts.js";
import { editableRows } from "../../ui/rows.js";
import { serviceInput, skuInput } from "../../ui/suggestions.js";

/** @import { Warehouses } from "../../ui/warehouses.js" */

/** @param {URLSearchParams} params @param {Warehouses} warehouses */
export function cartFields(params, warehouses) {
  const [first] = warehouses.values();
  const country = countryInput(params.get("country") ?? first?.location.country, { required: true });
  const postalCode = input(params.get("postal_code"));
  const service = serviceInput(params.get("service"), warehouses);
  const seller = input(params.get("seller"), { placeholder: "The platform" });
  const most = numberInput(params.get("max_shipments"), { min: 1 });
  const deliverBy = input(params.get("deliver_by"), { type: "date" });
  const partial = checkbox("Allow a partial order", params.has("allow_partial"));

  const quantities = params.getAll("quantity");
  const linked = params.getAll("sku").map((sku, at) => ({ sku, quantity: Number(quantities[at] ?? 1) }));
  const blank = { sku: "", quantity: 1 };
  const lines = editableRows({ noun: "line", items: linked.length ? linked : [blank], blank }, (line) => {
    const [sku, quantity] = [
      skuInput(line.sku, { required: true }),
      numberInput(line.quantity, { min: 1, required: true }),
    ];
    return {
      fields: [field("SKU", sku), field("Units", quantity)],
      read: () => ({ sku: sku.value, quantity: quantity.valueAsNumber }),
    };
  });
  lines.classList.add("cart");

  const open = ["seller", "max_shipments", "deliver_by", "allow_partial"].some((name) => params.has(name));
  const constraints = [
    fieldRow(field("Most shipments", most), field("Deliver by", deliverBy)),
    field("Seller", seller, "A seller's id, or * for anyone's stock."),
    partial,
  ];
  return {
    fields: [
      fieldRow(field("Country", country), field("Postal code", postalCode)),
      lines,
      field("Service", service),
      h("details", { open }, h("summary", {}, "Constraints"), h("div", { class: "stack" }, constraints)),
    ],
    /** @returns {Api.PlanRequest} */
    read: () => ({
      destination: { country: country.value.toUpperCase(), postal_code: textOf(postalCode) },
      lines: lines.read().map((line) => ({ ...line, seller: textOf(seller) })),
      service: textOf(service),
      max_shipments: numberOf(most),
      deliver_by: textOf(deliverBy),
      allow_partial: partial.box.checked,
    }),
  };
}

/** @param {Api.PlanRequest} order */
export const cartQuery = ({ destination, lines, service, max_shipments, deliver_by, allow_partial }) => ({
  ...destination,
  sku: lines.map((line) => line.sku),
  quantity: lines.map((line) => String(line.quantity)),
  seller: lines[0]?.seller,
  service,
  max_shipments,
  deliver_by,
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
  return button("Try a sample", () => trySample().catch((error) => toast(messageOf(error))), "small");
}
