// A warehouse's work list.

import { get, path } from "../../core/api.js";
import { day, place, time, words } from "../../core/format.js";
import { remember } from "../../core/route.js";
import { may } from "../../core/session.js";
import { field, filters, select } from "../../ui/form.js";
import { card, empty, heading, twoLines } from "../../ui/parts.js";
import { pagedTable } from "../../ui/table.js";
import { loadWarehouses, noWarehouses, warehousePicker } from "../../ui/warehouses.js";
import { lineList, reservationLink, unsent } from "./parts.js";
import { shipmentButtons } from "./steps.js";

/** @type {[Api.ShipmentStatus, string][]} */
const STATUSES = [
  ["confirmed", "To send"],
  ["held", "Held, not yet paid"],
  ["shipped", "Shipped"],
  ["cancelled", "Cancelled"],
];

/** @type {import("../../ui/table.js").Column<Api.WorkItem>[]} */
const COLUMNS = [
  ["Order", (item) => twoLines(reservationLink(item.reservation, item.reference), time(item.created_at))],
  ["Items", (item) => lineList(item.status === "confirmed" ? unsent(item) : item.lines)],
  ["To", (item) => twoLines(place(item.destination), [words(item.service), ...item.tracking].join(" · "))],
  ["Ships", (item) => twoLines(day(item.ships_on), item.delivers_by && `Arrives by ${day(item.delivers_by)}`)],
  ["Actions", (item) => may("changeStock") && shipmentButtons({ ...item, id: item.reservation }, item), "buttons"],
];

/** @param {URLSearchParams} params */
export async function shipmentsPage(params) {
  const warehouses = await loadWarehouses();
  const title = heading("Shipments", "What a warehouse has to send, oldest first.");
  if (!warehouses.size) return [title, card(null, noWarehouses())];

  const [warehouse, status] = [warehousePicker(warehouses, params), select(STATUSES, params.get("status"))];
  const shipments = pagedTable(
    COLUMNS,
    (page) => get(path`/v1/warehouses/${warehouse.value}/shipments`, { status: status.value, ...page }),
    () =>
      status.value === "confirmed"
        ? empty("Nothing to send", "Paid orders appear here when they are routed to this warehouse.")
        : empty("No such shipments"),
  );
  shipments.classList.add("stacked");
  const apply = () => {
    remember({ warehouse: warehouse.value, status: status.value });
    shipments.restart();
  };
  return [title, card(null, filters(apply, field("Warehouse", warehouse), field("Status", status)), shipments)];
}
