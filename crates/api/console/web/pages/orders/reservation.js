import { get, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { day, distance, money, number, place, shortId, time, words } from "../../core/format.js";
import { href } from "../../core/route.js";
import { backTo, card, code, empty, facts, heading, padded, statusBadge, twoLines } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { table } from "../../ui/table.js";
import { loadWarehouses, nameOf } from "../../ui/warehouses.js";
import { lineList } from "./parts.js";
import { reservationButtons, shipmentButtons } from "./steps.js";
import { timeline } from "./timeline.js";

/** @type {import("../../ui/table.js").Column<Api.Line>[]} */
const LINES = [
  ["SKU", (line) => twoLines(line.sku, line.seller && `Seller: ${line.seller}`), "name"],
  ["Ordered", (line) => number(line.quantity), "figure"],
  ["Shipped", (line) => number(line.shipped || null), "figure"],
  ["Cancelled", (line) => number(line.cancelled || null), "figure extra"],
  ["Returned", (line) => number(line.returned || null), "figure extra"],
];

/** @param {URLSearchParams} params */
export async function reservationPage(params) {
  const [id, warehouses] = [params.get("id") ?? "", await loadWarehouses()];
  /** Kept while the reservation stays as it is, so that others' events do not make the page jump. */
  let steps = { version: 0, view: h("div", {}) };
  const view = liveRegion(async () => {
    /** @type {Api.Reservation} */
    const order = await get(path`/v1/reservations/${id}`);
    const title = [order.reference ?? `Reservation ${shortId(id)}`, " ", statusBadge(order.status)];
    const contents = [card("Shipments", shipments(order, warehouses)), card("Lines", table(LINES, order.lines))];
    if (steps.version !== order.version) steps = { version: order.version, view: timeline(id, warehouses) };
    const past = [card("Timeline", steps.view), card("Details", padded(details(order)))];
    return [
      heading(title, code(id), reservationButtons(order)),
      h("div", { class: "split" }, h("div", { class: "stack" }, contents), h("div", { class: "stack" }, past)),
    ];
  });
  return [backTo("Reservations", href("reservations")), view];
}

/** @param {Api.Shipment} shipment */
function outlook({ awaits, supply_lost, ships_on, carrier, pickup, ready_by, collect_by, overdue }) {
  if (supply_lost) return `${awaits} will not bring its units`;
  if (collect_by) return `${overdue ? "Overdue since" : "Ready for pickup until"} ${time(collect_by)}`;
  if (pickup) return `For pickup, ready by ${time(ready_by)}`;
  const when = day(ships_on) + (carrier ? ` by ${carrier}` : "");
  return awaits ? `Waits for ${awaits}, and ships ${when}` : `Ships ${when}`;
}

/** @param {Api.Reservation} order @param {import("../../ui/warehouses.js").Warehouses} warehouses */
function shipments(order, warehouses) {
  if (!order.shipments.length) return empty("No shipments");
  /** @type {import("../../ui/table.js").Column<Api.Shipment>[]} */
  const columns = [
    [
      "From",
      (each) => twoLines(nameOf(warehouses, each.warehouse), `${distance(each.distance_km)} · ${money(each.cost)}`),
    ],
    ["Items", (each) => lineList(each.lines)],
    ["Status", (each) => twoLines(statusBadge(each.status), each.tracking.join(", ") || outlook(each))],
    ["Actions", (each) => shipmentButtons(order, each), "buttons"],
  ];
  return h("div", { class: "stacked" }, table(columns, order.shipments));
}

/** @param {Api.Reservation} order */
const details = (order) =>
  facts({
    To: place(order.destination),
    Customer: order.customer,
    Service: words(order.service),
    Strategy: words(order.strategy),
    Cost: money(order.cost),
    Expires: order.status === "held" && time(order.expires_at),
    Unfilled: order.unfilled.length > 0 && lineList(order.unfilled),
  });
