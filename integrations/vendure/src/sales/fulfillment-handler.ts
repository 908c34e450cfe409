import { FulfillmentHandler } from "@vendure/core";
import { english } from "../custom-fields";
import { filled } from "../orders/routes";
import { Locations } from "../stock/locations";

export const FULFILLMENT_HANDLER = "stockroute";

/** As Vendure's manual handler, but it can say which warehouse the parcel leaves from. */
export function fulfillmentHandler(): FulfillmentHandler {
  let locations: Locations;
  return new FulfillmentHandler({
    code: FULFILLMENT_HANDLER,
    description: english("Send from a Stockroute warehouse"),
    args: {
      warehouse: { type: "string", required: false, label: english("Warehouse id, if it matters which") },
      method: { type: "string", required: false, label: english("Method") },
      trackingCode: { type: "string", required: false, label: english("Tracking code") },
    },
    init(injector) {
      locations = injector.get(Locations);
    },
    async createFulfillment(ctx, _orders, _lines, args) {
      const warehouse = filled(args.warehouse);
      if (warehouse && !(await locations.byWarehouse(ctx)).has(warehouse)) {
        throw new Error(`Stockroute has no warehouse with the id "${warehouse}"`);
      }
      const [method, trackingCode] = [filled(args.method) ?? "", filled(args.trackingCode) ?? ""];
      return { method, trackingCode, customFields: { stockrouteWarehouse: warehouse } };
    },
  });
}
