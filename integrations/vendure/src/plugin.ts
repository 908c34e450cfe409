import type { OnApplicationBootstrap } from "@nestjs/common";
import { APP_INTERCEPTOR } from "@nestjs/core";
import { I18nService, PluginCommonModule, type RuntimeVendureConfig, type Type, VendurePlugin } from "@vendure/core";
import { BlockedOrders } from "./background/blocked-orders";
import { FeedCursor, FeedCursors } from "./background/feed-cursor";
import { FeedReader } from "./background/feed-reader";
import { Jobs } from "./background/jobs";
import { Watcher } from "./background/watcher";
import { Holds } from "./checkout/holds";
import { Prices } from "./checkout/prices";
import { Quotes } from "./checkout/quotes";
import { shippingCalculator, shippingChecker } from "./checkout/shipping";
import { addCustomFields } from "./custom-fields";
import { Loader } from "./load/loader";
import { OrderLoader } from "./load/order-loader";
import { StockLoader } from "./load/stock-loader";
import { MESSAGES } from "./messages";
import { OrderChanges } from "./orders/order-changes";
import { OrderLink } from "./orders/order-link.entity";
import { OrderLinks } from "./orders/order-links";
import { OrderReader } from "./orders/order-reader";
import { cartInterceptor, firstOrderProcess, fulfillmentProcess, lastOrderProcess } from "./orders/processes";
import { fulfillmentHandler } from "./sales/fulfillment-handler";
import { OrderNotes } from "./sales/order-notes";
import { OrderSync } from "./sales/order-sync";
import { ShippedFulfillments } from "./sales/shipped-fulfillments";
import { StockMovements } from "./sales/stock-movements";
import { Settings, type StockroutePluginOptions } from "./settings";
import { Levels } from "./stock/levels";
import { StockrouteLocationStrategy } from "./stock/location-strategy";
import { Locations } from "./stock/locations";
import { Products } from "./stock/products";
import { SaleableStock } from "./stock/saleable-stock";
import { ShownFigures, ShownStockResolver } from "./stock/shown-figures";
import { StockCounts } from "./stock/stock-counts";
import { StockEdits } from "./stock/stock-edits";
import { Variants } from "./stock/variants";

let settings: Settings | undefined;

function currentSettings(): Settings {
  if (!settings) throw new Error("Add the plugin as StockroutePlugin.init({ url, key })");
  return settings;
}

function configure(config: RuntimeVendureConfig): RuntimeVendureConfig {
  const { orderOptions, shippingOptions } = config;
  if (orderOptions.orderSellerStrategy.splitOrder !== undefined) {
    throw new Error("StockroutePlugin cannot be used with an orderSellerStrategy that splits orders among sellers");
  }
  // Vendure runs this again on the same config when one process migrates and then starts.
  if (config.catalogOptions.stockLocationStrategy instanceof StockrouteLocationStrategy) return config;
  addCustomFields(config.customFields);
  config.catalogOptions.stockLocationStrategy = new StockrouteLocationStrategy();
  orderOptions.process = [firstOrderProcess(), ...orderOptions.process, lastOrderProcess()];
  orderOptions.orderInterceptors = [...orderOptions.orderInterceptors, cartInterceptor()];
  shippingOptions.process = [...shippingOptions.process, fulfillmentProcess()];
  shippingOptions.fulfillmentHandlers = [...shippingOptions.fulfillmentHandlers, fulfillmentHandler()];
  shippingOptions.shippingEligibilityCheckers = [...shippingOptions.shippingEligibilityCheckers, shippingChecker()];
  shippingOptions.shippingCalculators = [...shippingOptions.shippingCalculators, shippingCalculator()];
  return config;
}

/** Holds, routes and sells the shop's orders with Stockroute. */
@VendurePlugin({
  compatibility: "~3.7.3",
  imports: [PluginCommonModule],
  configuration: configure,
  entities: [OrderLink, FeedCursor],
  adminApiExtensions: { resolvers: [ShownStockResolver] },
  providers: [
    { provide: Settings, useFactory: currentSettings },
    { provide: APP_INTERCEPTOR, useExisting: StockEdits },
    ...[Variants, Products, Locations, Levels, SaleableStock, ShownFigures, StockCounts, StockEdits],
    ...[OrderReader, OrderLinks, OrderChanges, Holds, Prices, Quotes],
    ...[OrderSync, OrderNotes, ShippedFulfillments, StockMovements],
    ...[Jobs, Watcher, FeedReader, FeedCursors, BlockedOrders],
    ...[Loader, StockLoader, OrderLoader],
  ],
})
export class StockroutePlugin implements OnApplicationBootstrap {
  constructor(private readonly i18n: I18nService) {}

  static init(options: StockroutePluginOptions): Type<StockroutePlugin> {
    settings = new Settings(options);
    return StockroutePlugin;
  }

  onApplicationBootstrap(): void {
    this.i18n.addTranslation("en", MESSAGES);
  }
}
