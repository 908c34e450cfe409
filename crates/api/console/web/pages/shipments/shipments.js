// A warehouse's work list.

import { get, path } from "../../core/api.js";
import { day, place, time, words } from "../../core/format.js";
import { go } from "../../core/route.js";
import { field, select } from "../../ui/fields.js";
import { button, card, empty, heading, twoLines } from "../../ui/parts.js";
import { listing } from "../../ui/table.js";
import { loadWarehouses, noWarehouses, warehousePicker } from "../../ui/warehouses.js";
import { outlook, reservationLink, shipmentBadges } from "../orders/parts.js";
import { lineList } from "../orders/units.js";
import { shipmentButtons } from "./steps.js";

/** @type {Record<string, [string, import("../../core/api.js").Query]>} */
const VIEWS = {
  confirmed: ["To send", {}],
  new: ["Not yet accepted", { accepted: "false" }],
  accepted: ["Being picked", { accepted: true }],
  pickup: ["For pickup", { pickup: true }],
  overdue: ["Not collected in time", { overdue: true }],
  waiting: ["Waiting for stock", { waiting: true }],
  held: ["Held, not yet paid", { status: "held" }],
  shipped: ["Shipped", { status: "shipped" }],
  cancelled: ["Cancelled", { status: "cancelled" }],
};

/** @param {Api.WorkItem} item @param {import("../../ui/warehouses.js").Warehouses} warehouses @returns {import("./steps.js").Work} */
export const workOf = (item, warehouses) => ({
  order: { id: item.reservation, reference: item.reference },
  shipment: item,
  warehouses,
});

/** @param {URLSearchParams} params */
export async function shipmentsPage(params) {
  const warehouses = await loadWarehouses();
  const about = "What a warehouse has to send, oldest first.";
  if (!warehouses.size) return [heading("Shipments", about), card(null, noWarehouses())];

  const warehouse = warehousePicker(warehouses, params);
  const view = select(
    Object.entries(VIEWS).map(([name, [label]]) => [name, label]),
    params.get("status"),
  );
  /** @type {import("../../ui/table.js").Column<Api.WorkItem>[]} */
  const columns = [
    ["Order", (item) => twoLines(reservationLink(item.reservation, item.reference), time(item.created_at)), "wide"],
    ["Items", (item) => lineList(item.lines, item.status), "wide"],
    ["To", (item) => (item.pickup ? "Collected here" : twoLines(place(item.destination), words(item.service)))],
    [
      "Status",
      (item) => [
        twoLines(shipmentBadges(item), outlook(item)),
        isOpen(item) && item.promised_by && twoLines(null, `Promised by ${day(item.promised_by)}`),
      ],
      "broad",
    ],
    ["Actions", (item) => shipmentButtons(workOf(item, warehouses)), "buttons"],
  ];
  const list = listing(
    params,
    {
      columns,
      filter: () => ({ warehouse: warehouse.value, status: view.value }),
      fetchPage: (page) =>
        get(path`/v1/warehouses/${warehouse.value}/shipments`, { ...VIEWS[view.value]?.[1], ...page }),
      whenEmpty: () =>
        view.value === "confirmed"
          ? empty("Nothing to send", "Paid orders appear here when they are routed to this warehouse.")
          : empty("No such shipments"),
    },
    field("Warehouse", warehouse),
    field("Show", view),
  );
  return [
    heading(
      "Shipments",
      about,
      button("Pick list", () => go("pick-list", { warehouse: warehouse.value })),
    ),
    list,
  ];
}

/** @param {Api.WorkItem} item */
const isOpen = ({ status }) => status === "confirmed";
