// The checker and the calculator that a shop chooses for its shipping methods.

import { ShippingCalculator, ShippingEligibilityChecker } from "@vendure/core";
import { english } from "../custom-fields";
import { Prices, SHIPPING_CODE } from "./prices";
import { Quotes } from "./quotes";

export function shippingChecker(): ShippingEligibilityChecker {
  let quotes: Quotes;
  return new ShippingEligibilityChecker({
    code: SHIPPING_CODE,
    description: english("Stockroute can send the order by this method's service"),
    args: {},
    init(injector) {
      quotes = injector.get(Quotes);
    },
    check: async (ctx, order, _args, method) => (await quotes.offer(ctx, order, method)).kind !== "none",
  });
}

export function shippingCalculator(): ShippingCalculator {
  let quotes: Quotes;
  let prices: Prices;
  return new ShippingCalculator({
    code: SHIPPING_CODE,
    description: english("The cost of Stockroute's shipments, with their date"),
    args: {
      taxRate: {
        type: "float",
        defaultValue: 0,
        label: english("Tax rate"),
        ui: { component: "number-form-input", suffix: "%", min: 0 },
      },
      includesTax: { type: "boolean", defaultValue: false, label: english("Stockroute's costs include tax") },
    },
    init(injector) {
      quotes = injector.get(Quotes);
      prices = injector.get(Prices);
    },
    async calculate(ctx, order, { taxRate, includesTax }, method) {
      const offer = await quotes.offer(ctx, order, method);
      const tax = { taxRate, priceIncludesTax: includesTax };
      if (offer.kind === "sold out") return { ...tax, price: 0, metadata: { soldOut: offer.skus } };
      if (offer.kind !== "priced") return undefined;
      const { shipping_cost, shipments } = offer.plan;
      const dates = shipments.map((shipment) => shipment.delivers_by);
      const deliversBy = (dates.every(Boolean) && dates.sort().at(-1)) || null;
      return {
        ...tax,
        price: await prices.of(ctx, shipping_cost),
        metadata: { shipments: shipments.length, deliversBy },
      };
    },
  });
}
