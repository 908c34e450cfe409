import { type operations, type Schemas, Stockroute } from "@stockroute/client";
import type { CurrencyCode, ProductVariant } from "@vendure/core";

/** The name under which the plugin logs. */
export const LOG = "Stockroute";

type AvailabilityQuery = NonNullable<operations["get_availability"]["parameters"]["query"]>;

export interface StockroutePluginOptions {
  url: string;
  /** An admin key: the plugin takes orders, counts stock and reads the feed. */
  key: string;
  /** How long a shopper has to pay. The default is 900. */
  holdSeconds?: number;
  /** How long a figure of saleable stock is reused. The default is 2. */
  stockCacheSeconds?: number;
  /** When work that failed, or whose worker died, is tried again. The default is 30. */
  retrySeconds?: number;
  /** The Stockroute channel that the shop sells through. */
  channel?: string;
  /** How orders are routed. The default is `cheapest`. */
  strategy?: Schemas["Strategy"];
  /** Stock is saleable if it can be sent to some of this region by this service. The default is the world, by `standard`. */
  saleable?: Pick<AvailabilityQuery, "zone" | "country" | "service">;
  /** The currency of Stockroute's costs. The default is that of Vendure's default channel. */
  currency?: CurrencyCode;
  /** Vendure has no field for a weight, so say where yours is. */
  weightKg?: (variant: ProductVariant) => number | null | undefined;
}

const LONGEST_SECONDS = 24 * 60 * 60;

/** The plugin's options, checked, and its client. */
export class Settings {
  readonly api: Stockroute;
  readonly holdSeconds: number;
  readonly stockCacheMs: number;
  readonly retryMs: number;
  /** What every quote and new order says besides its lines and its route. */
  readonly terms: Pick<Schemas["PlanRequest"], "channel" | "strategy">;

  constructor(readonly options: StockroutePluginOptions) {
    // Somebody waits for most requests, and a job that gives up is run again.
    this.api = new Stockroute({ url: options.url, key: options.key, timeoutMs: 12_000, patienceMs: 2_500 });
    this.holdSeconds = seconds("holdSeconds", options.holdSeconds ?? 900, 1);
    this.stockCacheMs = 1000 * seconds("stockCacheSeconds", options.stockCacheSeconds ?? 2, 0);
    this.retryMs = 1000 * seconds("retrySeconds", options.retrySeconds ?? 30, 3);
    this.terms = { channel: options.channel, strategy: options.strategy };
  }
}

function seconds(name: string, value: number, least: number): number {
  if (Number.isInteger(value) && value >= least && value <= LONGEST_SECONDS) return value;
  throw new RangeError(`StockroutePlugin: ${name} must be a whole number from ${least} to ${LONGEST_SECONDS}`);
}
