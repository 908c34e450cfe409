// The checker and the calculator that a shop chooses for its shipping methods.

import { ChannelService, ConfigService, ShippingCalculator, ShippingEligibilityChecker } from "@vendure/core";
import { english } from "../custom-fields";
import { Settings } from "../settings";
import { Quotes } from "./quotes";

export function shippingChecker(): ShippingEligibilityChecker {
  let quotes: Quotes;
  return new ShippingEligibilityChecker({
    code: "stockroute",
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
  let settings: Settings;
  let channels: ChannelService;
  let config: ConfigService;
  return new ShippingCalculator({
    code: "stockroute",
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
      settings = injector.get(Settings);
      channels = injector.get(ChannelService);
      config = injector.get(ConfigService);
    },
    async calculate(ctx, order, { taxRate, includesTax }, method) {
      const currency = settings.options.currency ?? (await channels.getDefaultChannel(ctx)).defaultCurrencyCode;
      const offer = await quotes.offer(ctx, order, method);
      if (offer.kind !== "priced" || ctx.currencyCode !== currency) return undefined;
      const { shipping_cost, shipments } = offer.plan;
      const dates = shipments.map((shipment) => shipment.delivers_by);
      return {
        price: shipping_cost * 10 ** ((config.entityOptions.moneyStrategy.precision ?? 2) - minorDigits(currency)),
        priceIncludesTax: includesTax,
        taxRate,
        metadata: { shipments: shipments.length, deliversBy: (dates.every(Boolean) && dates.sort().at(-1)) || null },
      };
    },
  });
}

/** Stockroute counts in a currency's own minor unit, such as whole yen. Vendure gives every currency the same precision. */
function minorDigits(currency: string): number {
  return new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits ?? 2;
}
