import { get, path } from "../../core/api.js";
import { money, number, place, time, words } from "../../core/format.js";
import { remember } from "../../core/route.js";
import { field, filters, input, select, textOf } from "../../ui/form.js";
import { card, empty, heading, statusBadge, twoLines } from "../../ui/parts.js";
import { pagedTable } from "../../ui/table.js";
import { lineList, reservationLink } from "./parts.js";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
/** @type {[string, string][]} */
const STATUSES = ["held", "confirmed", "fulfilled", "released", "expired", "cancelled"].map((name) => [
  name,
  words(name),
]);

/** @type {import("../../ui/table.js").Column<Api.Reservation>[]} */
const COLUMNS = [
  ["Order", (order) => twoLines(reservationLink(order.id, order.reference), time(order.created_at))],
  ["Status", (order) => statusBadge(order.status)],
  ["Items", (order) => lineList(order.lines, 2), "extra"],
  ["To", (order) => twoLines(place(order.destination), order.customer), "extra"],
  ["Shipments", (order) => number(order.shipments.length), "figure extra"],
  ["Cost", (order) => money(order.cost), "figure"],
];

/** @param {URLSearchParams} params */
export async function reservationsPage(params) {
  const status = select([["", "Any"], ...STATUSES], params.get("status"));
  const search = (/** @type {string} */ name) => input(params.get(name), { type: "search" });
  const [reference, customer, sku] = [search("reference"), search("customer"), search("sku")];
  const filter = () => ({
    status: status.value,
    reference: textOf(reference),
    customer: textOf(customer),
    sku: textOf(sku),
  });

  /** @param {import("../../core/api.js").Query} page @returns {Promise<{ items: Api.Reservation[] }>} */
  async function find(page) {
    const found = await get("/v1/reservations", { ...filter(), newest_first: true, ...page });
    const id = textOf(reference) ?? "";
    // A shop's own reference may look like an id, so it is tried first.
    return found.items.length || !UUID.test(id) ? found : { items: [await get(path`/v1/reservations/${id}`)] };
  }

  const reservations = pagedTable(COLUMNS, find, () =>
    Object.values(filter()).some(Boolean)
      ? empty("Nothing matches", "A reference, a customer or a SKU must be given whole.")
      : empty("No reservations yet", "They appear when a checkout holds or sells an order."),
  );
  const apply = () => {
    remember(filter());
    reservations.restart();
  };
  const controls = [
    field("Reference or id", reference),
    field("Customer", customer),
    field("SKU", sku),
    field("Status", status),
  ];
  return [
    heading("Reservations", "Holds and sales, newest first."),
    card(null, filters(apply, controls), reservations),
  ];
}
