import { get, isRefusal, path } from "../../core/api.js";
import { money, number, place, time } from "../../core/format.js";
import { may } from "../../core/session.js";
import { field, input, namedOptions, select, textOf } from "../../ui/fields.js";
import { empty, heading, link, linkButton, twoLines } from "../../ui/parts.js";
import { skuInput } from "../../ui/suggestions.js";
import { listing } from "../../ui/table.js";
import { orderBadges, reservationLink } from "./parts.js";
import { lineList } from "./units.js";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const STATUSES = ["held", "confirmed", "fulfilled", "released", "expired", "cancelled"];
/** A search may read thousands of orders, so it is not made again at every event. */
const REST_MS = 3000;

/** The sales that need someone. @type {Record<string, { title: string, meaning: string, query: import("../../core/api.js").Query }>} */
export const TROUBLES = {
  late: { title: "Late", meaning: "They will miss the promised day", query: { late: true, status: "confirmed" } },
  short: { title: "Short", meaning: "A shelf lacks their units", query: { blocked: "short" } },
  stuck: { title: "Stuck", meaning: "Their warehouse is closed, or their supply is lost", query: { blocked: "stuck" } },
  waiting: { title: "Waiting", meaning: "Their units have yet to arrive", query: { blocked: "waiting" } },
  paused: { title: "Paused", meaning: "Someone has stopped them", query: { paused: true, status: "confirmed" } },
};

/** @type {import("../../ui/table.js").Column<Api.Reservation>[]} */
const COLUMNS = [
  ["Order", (order) => twoLines(reservationLink(order.id, order.reference), time(order.created_at)), "wide"],
  ["Status", orderBadges, "wide"],
  ["Items", (order) => lineList(order.lines, order.status, 2), "wide"],
  ["To", (order) => twoLines(place(order.destination), order.customer)],
  ["Shipments", (order) => number(order.shipments.length), "figure"],
  ["Cost", (order) => money(order.cost), "figure"],
];

/** @param {URLSearchParams} params */
export async function reservationsPage(params) {
  /** @type {[string, string][]} */
  const troubles = Object.entries(TROUBLES).map(([name, { title }]) => [name, title]);
  const view = select([["", "All"], ...troubles, ...namedOptions(STATUSES)], params.get("status"));
  const [search, sku] = [
    input(params.get("search"), { type: "search", placeholder: "A reference, a customer or an id" }),
    skuInput(params.get("sku"), { type: "search" }),
  ];
  const filter = () => ({ search: textOf(search), sku: textOf(sku), status: view.value });

  /** @type {import("../../ui/table.js").FetchPage<Api.Reservation>} */
  async function fetchPage(page) {
    const query = {
      sku: textOf(sku),
      ...(TROUBLES[view.value]?.query ?? { status: view.value }),
      newest_first: true,
      ...page,
    };
    const text = textOf(search);
    /** @type {Api.PageReservation} */
    const found = await get("/v1/reservations", { ...query, search: text });
    if (!text || page.after || !found.next) return found;
    // There are older orders to look through, and an index finds those that have the very text at once.
    const exact = (await exactMatches(text, query)).filter((order) => !found.items.some(({ id }) => id === order.id));
    return { ...found, items: [...exact, ...found.items] };
  }

  const whenEmpty = () =>
    Object.values(filter()).some(Boolean)
      ? empty("Nothing matches", sku.value && "A SKU must be given whole.")
      : empty("No reservations yet", [
          "They appear when a checkout holds or sells an order. ",
          link("Place one yourself", "plan"),
          ".",
        ]);
  return [
    heading(
      "Reservations",
      "Holds and sales, newest first.",
      may("administer") && linkButton("Import orders", "order-import"),
      linkButton("New order", "plan", {}, "primary"),
    ),
    listing(
      params,
      { columns: COLUMNS, fetchPage, whenEmpty, filter, restMs: REST_MS },
      field("Search", search),
      field("SKU", sku),
      field("Show", view),
    ),
  ];
}

/** @param {string} text @param {import("../../core/api.js").Query} query @returns {Promise<Api.Reservation[]>} */
async function exactMatches(text, query) {
  for (const name of ["reference", "customer"]) {
    const { items } = await get("/v1/reservations", { ...query, [name]: text });
    if (items.length) return items;
  }
  const none = (/** @type {unknown} */ error) => (isRefusal(error, "not_found") ? [] : Promise.reject(error));
  return UUID.test(text) ? get(path`/v1/reservations/${text}`).then((order) => [order], none) : [];
}
