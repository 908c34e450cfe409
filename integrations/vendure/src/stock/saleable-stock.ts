import { Injectable } from "@nestjs/common";
import { type ID, Logger, type RequestContext, RequestContextCacheService } from "@vendure/core";
import DataLoader from "dataloader";
import { LRUCache } from "lru-cache";
import { reasonOf } from "../failures";
import { OrderLinks } from "../orders/order-links";
import { LOG, Settings } from "../settings";
import { Tally } from "../tally";
import { isValidSku, SKUS_A_QUERY, Variants } from "./variants";

const CACHED_SKUS = 50_000;
/** A product page does not wait long for a figure, and after a failure no page waits for a while. */
const TIMEOUT_MS = 2_000;
const REST_AFTER_FAILURE_MS = 3_000;
const WAIVED = "stockroute:checks-waived";

/** How many units of a variant can be sold, from Stockroute's availability. One request's variants are asked for together. */
@Injectable()
export class SaleableStock {
  private readonly figures: DataLoader<string, number | undefined>;
  private restsUntil = 0;

  constructor(
    private readonly cache: RequestContextCacheService,
    private readonly links: OrderLinks,
    private readonly settings: Settings,
    private readonly variants: Variants,
  ) {
    const ttl = settings.stockCacheMs;
    const cacheMap = ttl > 0 ? new LRUCache<string, Promise<number | undefined>>({ max: CACHED_SKUS, ttl }) : null;
    this.figures = new DataLoader((skus) => this.ask([...skus]), { cacheMap, maxBatchSize: SKUS_A_QUERY });
  }

  /** Undefined if the variant is not tracked, or Stockroute does not answer. */
  async of(ctx: RequestContext, variantId: ID): Promise<number | undefined> {
    const sku = await this.cache.get(ctx, "stockroute:skus", () => this.skuLoader(ctx)).load(variantId);
    if (sku === undefined) return undefined;
    const [free, held] = await Promise.all([isValidSku(sku) ? this.figures.load(sku) : 0, this.heldBySession(ctx)]);
    return free === undefined ? undefined : free + held.of(sku);
  }

  forget(skus: Iterable<readonly [sku: string, ...unknown[]]>): void {
    for (const [sku] of skus) this.figures.clear(sku);
  }

  /** Has Vendure's own checks of stock pass in this context, where Stockroute is the judge. */
  waiveChecks(ctx: RequestContext): void {
    this.cache.set(ctx, WAIVED, true);
  }

  areChecksWaived(ctx: RequestContext): boolean {
    return this.cache.get<boolean>(ctx, WAIVED) === true;
  }

  private skuLoader(ctx: RequestContext): DataLoader<ID, string | undefined> {
    return new DataLoader(async (ids) => {
      const found = await this.variants.byIds(ctx, [...ids]);
      const skus = new Map(found.map(({ sku, variant }) => [String(variant.id), sku]));
      return ids.map((id) => skus.get(String(id)));
    });
  }

  /** A shopper who has gone back to the cart can still have the units of the hold. */
  private heldBySession(ctx: RequestContext): Promise<Tally> {
    return this.cache.get(ctx, "stockroute:held", async () => {
      const orderId = ctx.apiType === "shop" ? ctx.session?.activeOrderId : undefined;
      const hold = orderId == null ? undefined : (await this.links.find(ctx, orderId))?.state.hold;
      return new Tally(hold && Date.parse(hold.expiresAt) > Date.now() ? hold.units : []);
    });
  }

  private async ask(skus: string[]): Promise<(number | undefined)[]> {
    const { api, options } = this.settings;
    const figures = new Map<string, number>();
    if (Date.now() >= this.restsUntil) {
      try {
        const query = { ...options.saleable, channel: options.channel, sku: [...new Set(skus)] };
        const { items } = await api.get("/v1/availability", { query, timeoutMs: TIMEOUT_MS, patienceMs: 0 });
        for (const item of items) figures.set(item.sku, item.deliverable + item.partly_deliverable);
      } catch (error) {
        this.restsUntil = Date.now() + REST_AFTER_FAILURE_MS;
        Logger.warn(`Showing the last known stock: ${reasonOf(error)}`, LOG);
      }
    }
    return skus.map((sku) => figures.get(sku));
  }
}
