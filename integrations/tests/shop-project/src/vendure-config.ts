import { join } from "node:path";
import { DefaultJobQueuePlugin, dummyPaymentHandler, type VendureConfig } from "@vendure/core";

export const config: VendureConfig = {
  apiOptions: { hostname: "127.0.0.1", port: Number(process.env.PORT) },
  authOptions: { tokenMethod: "bearer" },
  dbConnectionOptions: {
    type: "sqljs",
    location: join(__dirname, "../shop.sqlite"),
    autoSave: true,
    logging: false,
    synchronize: process.env.FIRST_START === "true",
    migrations: [join(__dirname, "migrations/*.+(js|ts)")],
  },
  paymentOptions: { paymentMethodHandlers: [dummyPaymentHandler] },
  plugins: [
    DefaultJobQueuePlugin.init({}),
    // More plugins go here.
  ],
};
