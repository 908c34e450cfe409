// Every page, in the order of the menu.

import { availabilityPage } from "./pages/network/availability.js";
import { mapPage } from "./pages/network/overview.js";
import { warehousePage } from "./pages/network/warehouse.js";
import { warehousesPage } from "./pages/network/warehouses.js";
import { zonePage } from "./pages/network/zone.js";
import { zonesPage } from "./pages/network/zones.js";
import { reservationPage } from "./pages/orders/reservation.js";
import { reservationsPage } from "./pages/orders/reservations.js";
import { shipmentsPage } from "./pages/orders/shipments.js";
import { planPage } from "./pages/plan/tester.js";
import { cellPage } from "./pages/stock/cell.js";
import { importPage } from "./pages/stock/import.js";
import { stockPage } from "./pages/stock/stock.js";
import { healthPage } from "./pages/system/health.js";
import { keysPage } from "./pages/system/keys.js";
import { referencePage } from "./pages/system/reference.js";

/**
 * @typedef {object} PageEntry
 * @property {string} title
 * @property {(params: URLSearchParams) => Promise<import("./core/dom.js").Children>} draw
 * @property {import("./core/session.js").Ability} [needs]
 * @property {[group: string, icon: import("./ui/icons.js").Icon]} [menu]
 * @property {string} [under] The page in the menu that leads to it.
 */

/** @type {Map<string, PageEntry>} */
export const PAGES = new Map([
  ["map", { title: "Map", draw: mapPage, needs: "readStock", menu: ["Explore", "map"] }],
  ["plan", { title: "Plan tester", draw: planPage, needs: "sell", menu: ["Explore", "route"] }],
  [
    "availability",
    { title: "Availability", draw: availabilityPage, needs: "readAvailability", menu: ["Explore", "bars"] },
  ],
  ["stock", { title: "Stock", draw: stockPage, needs: "readStock", menu: ["Operate", "box"] }],
  ["cell", { title: "Stock history", draw: cellPage, needs: "readStock", under: "stock" }],
  ["import", { title: "Import", draw: importPage, needs: "changeStock", menu: ["Operate", "upload"] }],
  ["shipments", { title: "Shipments", draw: shipmentsPage, needs: "readStock", menu: ["Operate", "truck"] }],
  ["reservations", { title: "Reservations", draw: reservationsPage, needs: "sell", menu: ["Operate", "receipt"] }],
  ["reservation", { title: "Reservation", draw: reservationPage, needs: "sell", under: "reservations" }],
  ["warehouses", { title: "Warehouses", draw: warehousesPage, needs: "readStock", menu: ["Network", "warehouse"] }],
  ["warehouse", { title: "Warehouse", draw: warehousePage, needs: "readStock", under: "warehouses" }],
  ["zones", { title: "Zones", draw: zonesPage, needs: "readZones", menu: ["Network", "zone"] }],
  ["zone", { title: "Zone", draw: zonePage, needs: "readZones", under: "zones" }],
  ["keys", { title: "Keys", draw: keysPage, needs: "administer", menu: ["System", "key"] }],
  ["health", { title: "Health", draw: healthPage, needs: "administer", menu: ["System", "pulse"] }],
  ["reference", { title: "API reference", draw: referencePage, menu: ["System", "code"] }],
]);

/** Where each role's work starts. @type {Record<Api.Role, string>} */
export const HOMES = {
  admin: "map",
  logistics: "map",
  seller: "stock",
  warehouse: "shipments",
  checkout: "plan",
  storefront: "availability",
};
