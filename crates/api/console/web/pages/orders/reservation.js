import { get, getAll, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { day, distance, money, number, place, shortId, time, words } from "../../core/format.js";
import { backTo, card, code, empty, facts, heading, notice, padded, twoLines } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { table } from "../../ui/table.js";
import { loadWarehouses, nameOf } from "../../ui/warehouses.js";
import { shipmentButtons } from "../shipments/steps.js";
import { blockagesOf } from "./blockage.js";
import { holdButtons } from "./hold-steps.js";
import { orderBadges, outlook, reservationLink, shipmentBadges } from "./parts.js";
import { saleButtons } from "./sale-steps.js";
import { timeline } from "./timeline.js";
import { fateOf, lineList } from "./units.js";

const LEDGER_REST_MS = 9000;

/** @param {URLSearchParams} params */
export async function reservationPage(params) {
  const [id, warehouses] = [params.get("id") ?? "", await loadWarehouses()];
  /** @type {{ version: number, at: number, entries?: Api.TimelineEntry[], blockages?: string[] }} */
  let past = { version: 0, at: 0 };
  const view = liveRegion(async () => {
    /** @type {Api.Reservation} */
    const order = await get(path`/v1/reservations/${id}`);
    // These need the ledger, and the order can be shown without them.
    if (past.version !== order.version || Date.now() - past.at > LEDGER_REST_MS) {
      const [entries, blockages] = await Promise.all([
        getAll(path`/v1/reservations/${id}/events`),
        blockagesOf(order, warehouses),
      ]).catch(() => []);
      past = { version: order.version, at: Date.now(), entries, blockages };
    }
    const title = [order.reference ?? `Reservation ${shortId(id)}`, " ", orderBadges(order)];
    const contents = [card("Shipments", shipments(order, warehouses)), card("Lines", lines(order))];
    const steps = past.entries ? timeline(past.entries, warehouses) : empty("The history cannot be read just now");
    return [
      heading(title, code(id), holdButtons(order), saleButtons(order, warehouses)),
      past.blockages?.map((blockage) => notice("warning", blockage)),
      order.provisional &&
        order.status === "held" &&
        notice("info", "The address is not complete, so this hold cannot be sold yet."),
      h(
        "div",
        { class: "split" },
        h("div", { class: "stack" }, contents),
        h("div", { class: "stack" }, card("Timeline", steps), card("Details", padded(details(order)))),
      ),
    ];
  });
  return [backTo("Reservations", "reservations"), view];
}

/** @param {Api.Reservation} order */
function lines(order) {
  /** @type {import("../../ui/table.js").Column<Api.OrderedLine>[]} */
  const columns = [
    ["SKU", (line) => twoLines(line.sku, line.seller && `Seller: ${line.seller}`), "name"],
    ["Units", (line) => number(line.quantity), "figure"],
    ["Of those", (line) => fateOf(line, order.status)],
  ];
  return table(columns, order.lines);
}

/** @param {Api.Reservation} order @param {import("../../ui/warehouses.js").Warehouses} warehouses */
function shipments(order, warehouses) {
  if (!order.shipments.length) return empty("No shipments");
  /** @type {import("../../ui/table.js").Column<Api.Shipment>[]} */
  const columns = [
    [
      "From",
      (each) => twoLines(nameOf(warehouses, each.warehouse), `${distance(each.distance_km)} · ${money(each.cost)}`),
      "wide",
    ],
    ["Items", (each) => lineList(each.lines, order.status), "wide"],
    ["Status", (each) => twoLines(shipmentBadges(each), outlook(each)), "wide"],
    ["Actions", (shipment) => shipmentButtons({ order, shipment, warehouses }, { mayMove: true }), "buttons wrapping"],
  ];
  return table(columns, order.shipments);
}

/** @param {Api.Reservation} order */
const details = (order) =>
  facts({
    To: place(order.destination),
    Customer: order.customer,
    Channel: order.channel,
    Service: words(order.service),
    Strategy: words(order.strategy),
    Cost: money(order.cost),
    "Promised by": order.promised_by && (order.status === "confirmed" || order.late) ? day(order.promised_by) : null,
    Expires: order.status === "held" && time(order.expires_at),
    "Paused as": order.paused ? order.pause_reason : null,
    Replaces: order.replaces && reservationLink(order.replaces),
    Unfilled: order.unfilled.length > 0 && lineList(order.unfilled),
  });
