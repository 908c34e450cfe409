export { Loader, type LoadOptions, type LoadReport } from "./load/loader";
export { StockrouteAttentionEvent } from "./sales/order-notes";
export { StockroutePlugin } from "./plugin";
export type { StockroutePluginOptions } from "./settings";
