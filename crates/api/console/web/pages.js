// Every page, in the order of the menu.

import { session } from "./core/session.js";
import { cardPage } from "./pages/carriers/card.js";
import { carrierPage } from "./pages/carriers/carrier.js";
import { carriersPage } from "./pages/carriers/carriers.js";
import { chartPage } from "./pages/carriers/chart.js";
import { channelPage } from "./pages/catalogue/channel.js";
import { channelsPage } from "./pages/catalogue/channels.js";
import { productPage } from "./pages/catalogue/product.js";
import { productsPage } from "./pages/catalogue/products.js";
import { availabilityPage } from "./pages/network/availability.js";
import { mapPage } from "./pages/network/map.js";
import { reroutedPage } from "./pages/network/reroute.js";
import { warehousePage } from "./pages/network/warehouse.js";
import { warehousesPage } from "./pages/network/warehouses.js";
import { orderImportPage } from "./pages/orders/import.js";
import { reservationPage } from "./pages/orders/reservation.js";
import { reservationsPage } from "./pages/orders/reservations.js";
import { overviewPage } from "./pages/overview/overview.js";
import { planPage } from "./pages/plan/tester.js";
import { pickListPage } from "./pages/shipments/pick-list.js";
import { returnsPage } from "./pages/shipments/returns.js";
import { shipmentsPage } from "./pages/shipments/shipments.js";
import { sinkPage } from "./pages/sinks/sink.js";
import { webhookPage } from "./pages/sinks/webhook.js";
import { webhooksPage } from "./pages/sinks/webhooks.js";
import { cellPage } from "./pages/stock/cell.js";
import { importPage } from "./pages/stock/import.js";
import { shelfCountPage } from "./pages/stock/shelf-count.js";
import { stockPage } from "./pages/stock/stock.js";
import { inboundImportPage } from "./pages/supply/import.js";
import { inboundPage } from "./pages/supply/inbound.js";
import { inboundEditorPage } from "./pages/supply/inbound-editor.js";
import { inboundsPage } from "./pages/supply/inbounds.js";
import { transfersPage } from "./pages/supply/transfers.js";
import { healthPage } from "./pages/system/health.js";
import { keysPage } from "./pages/system/keys.js";
import { referencePage } from "./pages/system/reference.js";
import { sellerPage } from "./pages/system/seller.js";
import { sellersPage } from "./pages/system/sellers.js";
import { zonePage } from "./pages/zones/zone.js";
import { zonesPage } from "./pages/zones/zones.js";

/**
 * @typedef {object} PageEntry
 * @property {string} title
 * @property {(params: URLSearchParams) => Promise<import("./core/dom.js").Children>} draw
 * @property {import("./core/session.js").Ability} [needs]
 * @property {() => boolean} [isFor] Whether it is of use to this key, where its role does not say.
 * @property {[group: string, icon: import("./ui/icons.js").Icon]} [menu]
 * @property {string} [under] The page in the menu that leads to it.
 */

/** @type {Map<string, PageEntry>} */
export const PAGES = new Map([
  ["overview", { title: "Overview", draw: overviewPage, needs: "readStock", menu: ["Explore", "home"] }],
  ["map", { title: "Map", draw: mapPage, needs: "readStock", menu: ["Explore", "map"] }],
  [
    "availability",
    { title: "Availability", draw: availabilityPage, needs: "readAvailability", menu: ["Explore", "bars"] },
  ],
  ["plan", { title: "Plan tester", draw: planPage, needs: "sell", menu: ["Orders", "route"] }],
  ["reservations", { title: "Reservations", draw: reservationsPage, needs: "sell", menu: ["Orders", "receipt"] }],
  ["reservation", { title: "Reservation", draw: reservationPage, needs: "sell", under: "reservations" }],
  ["order-import", { title: "Import orders", draw: orderImportPage, needs: "administer", under: "reservations" }],
  ["shipments", { title: "Shipments", draw: shipmentsPage, needs: "readStock", menu: ["Warehouse", "truck"] }],
  ["pick-list", { title: "Pick list", draw: pickListPage, needs: "readStock", under: "shipments" }],
  [
    "returns",
    {
      title: "Returns",
      draw: returnsPage,
      needs: "fulfil",
      isFor: () => Boolean(session.key?.takes_returns),
      menu: ["Warehouse", "back"],
    },
  ],
  ["stock", { title: "Stock", draw: stockPage, needs: "readStock", menu: ["Warehouse", "box"] }],
  ["cell", { title: "Stock history", draw: cellPage, needs: "readStock", under: "stock" }],
  ["count", { title: "Count a shelf", draw: shelfCountPage, needs: "changeStock", menu: ["Warehouse", "scan"] }],
  ["import", { title: "Import", draw: importPage, needs: "changeStock", menu: ["Warehouse", "upload"] }],
  ["inbounds", { title: "Inbounds", draw: inboundsPage, needs: "readStock", menu: ["Warehouse", "download"] }],
  ["inbound", { title: "Inbound", draw: inboundPage, needs: "readStock", under: "inbounds" }],
  ["inbound-editor", { title: "Edit an inbound", draw: inboundEditorPage, needs: "changeStock", under: "inbounds" }],
  ["inbound-import", { title: "Import inbounds", draw: inboundImportPage, needs: "changeStock", under: "inbounds" }],
  ["transfers", { title: "Transfers", draw: transfersPage, needs: "readStock", menu: ["Warehouse", "swap"] }],
  ["products", { title: "Products", draw: productsPage, needs: "editCatalogue", menu: ["Set up", "tag"] }],
  ["product", { title: "Product", draw: productPage, needs: "editCatalogue", under: "products" }],
  ["channels", { title: "Channels", draw: channelsPage, needs: "readNetwork", menu: ["Set up", "fork"] }],
  ["channel", { title: "Channel", draw: channelPage, needs: "readNetwork", under: "channels" }],
  ["warehouses", { title: "Warehouses", draw: warehousesPage, needs: "readStock", menu: ["Set up", "warehouse"] }],
  ["warehouse", { title: "Warehouse", draw: warehousePage, needs: "readStock", under: "warehouses" }],
  ["rerouted", { title: "Re-routed orders", draw: reroutedPage, needs: "administer", under: "warehouses" }],
  ["zones", { title: "Zones", draw: zonesPage, needs: "readNetwork", menu: ["Set up", "zone"] }],
  ["zone", { title: "Zone", draw: zonePage, needs: "readNetwork", under: "zones" }],
  ["carriers", { title: "Carriers", draw: carriersPage, needs: "readNetwork", menu: ["Set up", "table"] }],
  ["carrier", { title: "Carrier", draw: carrierPage, needs: "readNetwork", under: "carriers" }],
  ["rate-card", { title: "Rate card", draw: cardPage, needs: "readNetwork", under: "carriers" }],
  ["zone-chart", { title: "Zone chart", draw: chartPage, needs: "readNetwork", under: "carriers" }],
  ["sellers", { title: "Sellers", draw: sellersPage, needs: "administer", menu: ["System", "people"] }],
  ["seller", { title: "Seller", draw: sellerPage, needs: "administer", under: "sellers" }],
  [
    "quotas",
    {
      title: "Quotas",
      draw: sellerPage,
      needs: "readQuotas",
      isFor: () => Boolean(session.key?.seller),
      menu: ["System", "people"],
    },
  ],
  ["keys", { title: "Keys", draw: keysPage, needs: "administer", menu: ["System", "key"] }],
  ["webhooks", { title: "Webhooks", draw: webhooksPage, needs: "ownWebhooks", menu: ["System", "bell"] }],
  ["webhook", { title: "Webhook", draw: webhookPage, needs: "ownWebhooks", under: "webhooks" }],
  ["sink", { title: "Sink", draw: sinkPage, needs: "administer", under: "webhooks" }],
  ["health", { title: "Health", draw: healthPage, needs: "administer", menu: ["System", "pulse"] }],
  ["reference", { title: "API reference", draw: referencePage, menu: ["System", "code"] }],
]);

/** Where each role's work starts. @type {Record<Api.Role, string>} */
export const HOMES = {
  admin: "overview",
  logistics: "overview",
  seller: "stock",
  warehouse: "shipments",
  checkout: "plan",
  storefront: "availability",
};
