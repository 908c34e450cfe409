// A plan's shipments, on the map and in a table, each in its own colour.

import { h } from "../../core/dom.js";
import { day, distance, money, place } from "../../core/format.js";
import { swatch } from "../../map/map.js";
import { badge, notice, padded, twoLines } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { nameOf, warehouseMarker } from "../../ui/warehouses.js";
import { lineList } from "../orders/units.js";

/** @import { Warehouses } from "../../ui/warehouses.js" */

/** @param {number} index */
const colourOf = (index) => `route-${index % 4}`;

/**
 * @param {import("../../map/map.js").MapView} map
 * @param {Api.Plan | undefined} plan @param {Warehouses} warehouses
 */
export function drawPlan(map, plan, warehouses) {
  const others = [...warehouses.values()].map((warehouse) => ({
    ...warehouseMarker(warehouse, "idle", 3.5),
    label: "",
  }));
  if (!plan) return map.show({ markers: others });
  const origins = plan.shipments.flatMap((shipment, at) => {
    const warehouse = warehouses.get(shipment.warehouse);
    if (!warehouse) return [];
    const tip = `${nameOf(warehouses, warehouse.id)}\n${money(shipment.cost)}, by ${day(shipment.delivers_by)}`;
    return { ...warehouseMarker(warehouse, colourOf(at), 6), tip };
  });
  const { lat, lon } = plan.destination;
  const destination = {
    lat,
    lon,
    colour: "text",
    radius: 5,
    label: place(plan.destination),
    isLabelledBelow: true,
    tip: "The destination",
  };
  const routes = origins.map((from) => ({ from, to: destination, colour: from.colour }));
  map.show({ routes, markers: [...others, ...origins, destination] });
  map.fit([...origins, destination], 8);
}

/** @param {Api.Plan} plan @param {Warehouses} warehouses */
export function shipmentTable(plan, warehouses) {
  /** @param {Api.PlannedShipment} each */
  const origin = (each) => [swatch(colourOf(plan.shipments.indexOf(each))), nameOf(warehouses, each.warehouse)];
  /** @type {import("../../ui/table.js").Column<Api.PlannedShipment>[]} */
  const columns = [
    ["From", (each) => twoLines(origin(each), distance(each.distance_km)), "wide"],
    ["Items", (each) => lineList(each.lines), "wide"],
    [
      "Arrives by",
      (each) =>
        twoLines(
          day(each.delivers_by),
          each.pickup
            ? "For pickup"
            : `${each.awaits ? `Waits for ${each.awaits}. ` : ""}Ships ${day(each.ships_on)}${each.carrier ? ` by ${each.carrier}` : ""}`,
        ),
    ],
    ["Cost", (each) => money(each.cost), "figure"],
  ];
  const proof = plan.optimal
    ? badge("Proven optimal", "good")
    : badge(`Best found; none costs under ${money(plan.lower_bound)}`, "warning");
  return [
    table(columns, plan.shipments),
    plan.unfilled.length > 0 && padded(notice("warning", h("strong", {}, "Left unfilled"), lineList(plan.unfilled))),
    h("footer", { class: "total spread" }, proof, h("strong", {}, `Total ${money(plan.cost)}`)),
  ];
}
