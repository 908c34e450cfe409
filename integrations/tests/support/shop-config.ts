// The config of the shop under test. `Site` starts it in a process of its own, and gives it its settings in SHOP.

import { StockroutePlugin, type StockroutePluginOptions } from "@stockroute/vendure-plugin";
import {
  DefaultJobQueuePlugin,
  DefaultLogger,
  DefaultSearchPlugin,
  dummyPaymentHandler,
  LogLevel,
  mergeConfig,
  UuidIdStrategy,
} from "@vendure/core";
import { testConfig } from "@vendure/testing";

export interface ShopSettings {
  port: number;
  databasePort: number;
  hasUuids: boolean;
  /** Without these, the shop runs as it did before Stockroute. */
  plugin?: StockroutePluginOptions;
}

const { port, databasePort, hasUuids, plugin } = JSON.parse(process.env.SHOP ?? "") as ShopSettings;

const weightKg: StockroutePluginOptions["weightKg"] = ({ customFields }) => (customFields as { kg?: number }).kg;

export const config = mergeConfig(testConfig, {
  apiOptions: { port },
  logger: new DefaultLogger({ level: LogLevel.Warn }),
  dbConnectionOptions: {
    type: "postgres",
    host: "127.0.0.1",
    port: databasePort,
    username: "postgres",
    database: "postgres",
    synchronize: true,
    poolSize: 40,
  },
  entityOptions: hasUuids ? { entityIdStrategy: new UuidIdStrategy() } : {},
  customFields: { ProductVariant: [{ name: "kg", type: "float" }], OrderLine: [{ name: "engraving", type: "string" }] },
  paymentOptions: { paymentMethodHandlers: [dummyPaymentHandler] },
  plugins: [
    DefaultJobQueuePlugin.init({ pollInterval: (queue) => (queue.startsWith("stockroute") ? 50 : 300) }),
    DefaultSearchPlugin.init({ indexStockStatus: true }),
    ...(plugin ? [StockroutePlugin.init({ ...plugin, weightKg })] : []),
  ],
});
