// The order to try, as a form and as a link.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { checkbox, countryInput, field, fieldRow, input, numberInput, numberOf, textOf } from "../../ui/form.js";
import { editableRows } from "../../ui/rows.js";
import { serviceInput, skuInput } from "../../ui/suggestions.js";

/** @param {URLSearchParams} params @param {import("../../ui/warehouses.js").Warehouses} warehouses */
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

/** Three SKUs that are in stock, sent to where a warehouse is. @param {import("../../ui/warehouses.js").Warehouses} warehouses */
export async function sampleCart(warehouses) {
  const [first] = warehouses.values();
  if (!first) return;
  /** The page works without a sample. @type {{ items: Api.Availability[] }} */
  const { items } = await get("/v1/availability").catch(() => ({ items: [] }));
  const stocked = items.filter((item) => item.tracked && item.in_region > 0);
  const { country, postal_code } = first.location;
  return (
    stocked.length > 0 && {
      country,
      postal_code,
      sku: stocked.filter((_, at) => at % Math.ceil(stocked.length / 3) === 0).map((item) => item.sku),
    }
  );
}
