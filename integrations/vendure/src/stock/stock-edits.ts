import { Injectable, type OnModuleInit } from "@nestjs/common";
import { Parent, ResolveField, Resolver } from "@nestjs/graphql";
import { isProblem } from "@stockroute/client";
import {
  CacheService,
  Ctx,
  EventBus,
  type ID,
  InternalServerError,
  Logger,
  RequestContext,
  StockAdjustment,
  StockLevel,
  StockMovementEvent,
  TransactionalConnection,
  UserInputError,
} from "@vendure/core";
import { FeedCursors } from "../background/feed-cursor";
import { isRefusal, reasonOf } from "../failures";
import { LOG, Settings } from "../settings";
import { SaleableStock } from "./saleable-stock";
import { Variants } from "./variants";

/** A form that has been open for longer than this must be loaded again. */
const REMEMBERED_MS = 12 * 60 * 60 * 1000;

/**
 * Turns an edit of stock in Vendure's admin into a count. Vendure's mutation has only the new figure, and its own level may
 * be newer than the administrator's screen. So this remembers the first figure that each session was shown since its last
 * edit, and Stockroute takes the count only if it still has that.
 */
@Injectable()
export class StockEdits implements OnModuleInit {
  constructor(
    private readonly cache: CacheService,
    private readonly connection: TransactionalConnection,
    private readonly cursors: FeedCursors,
    private readonly eventBus: EventBus,
    private readonly settings: Settings,
    private readonly stock: SaleableStock,
    private readonly variants: Variants,
  ) {}

  onModuleInit(): void {
    this.eventBus.registerBlockingEventHandler({
      id: "stockroute-stock-edits",
      event: StockMovementEvent,
      handler: async ({ ctx, stockMovements }) => {
        // The plugin's own adjustments, which tell the search index of a change, are not stored and have no id.
        for (const movement of stockMovements)
          if (movement instanceof StockAdjustment && movement.id) await this.count(ctx, movement);
      },
    });
  }

  async noteShown(ctx: RequestContext, level: StockLevel): Promise<void> {
    const key = keyOf(ctx, level.id);
    if (!(await this.cache.get(key))) await this.cache.set(key, { onHand: level.stockOnHand }, { ttl: REMEMBERED_MS });
  }

  /** Throwing undoes the whole mutation. */
  private async count(
    ctx: RequestContext,
    { productVariant, stockLocation, quantity }: StockAdjustment,
  ): Promise<void> {
    const [tracked] = await this.variants.byIds(ctx, [productVariant.id]);
    // Until the shop is loaded, its levels are its own.
    if (!tracked || !(await this.cursors.find(ctx))) return;
    const { sku } = tracked;
    const where = { productVariantId: productVariant.id, stockLocationId: stockLocation.id };
    const level = await this.connection
      .getRepository(ctx, StockLevel)
      .findOneOrFail({ where, relations: { stockLocation: true } });
    const warehouse = level.stockLocation.customFields.stockrouteWarehouse;
    if (!warehouse)
      throw new UserInputError("error.stockroute-not-a-warehouse", { location: level.stockLocation.name });

    const key = keyOf(ctx, level.id);
    const wasEmpty = level.stockOnHand === quantity;
    const seen = (await this.cache.get<{ onHand: number }>(key))?.onHand ?? (wasEmpty ? 0 : undefined);
    if (seen === undefined) throw new UserInputError("error.stockroute-stock-not-read", { sku });
    await this.cache.delete(key);
    const body = { note: "Edited in Vendure", lines: [{ sku, on_hand: level.stockOnHand, expected_on_hand: seen }] };
    try {
      await this.settings.api.post("/v1/warehouses/{id}/counts", { path: { id: warehouse }, body });
    } catch (error) {
      if (isProblem(error, "count_conflict")) {
        const onHand = error.problem.cells[0]?.on_hand ?? 0;
        throw new UserInputError("error.stockroute-stock-changed", { warehouse, sku, onHand, seen });
      }
      if (isRefusal(error)) throw new UserInputError("error.stockroute-refused", { reason: error.message });
      Logger.error(`The stock of ${sku} cannot be counted: ${reasonOf(error)}`, LOG);
      throw new InternalServerError("error.stockroute-stock-unsettled", { sku });
    } finally {
      this.stock.forget([[sku]]);
    }
  }
}

function keyOf(ctx: RequestContext, levelId: ID): string {
  return `stockroute:shown:${ctx.session?.id ?? "nobody"}:${levelId}`;
}

@Resolver("StockLevel")
export class ShownStockResolver {
  constructor(private readonly edits: StockEdits) {}

  @ResolveField()
  async stockOnHand(@Ctx() ctx: RequestContext, @Parent() level: StockLevel): Promise<number> {
    await this.edits.noteShown(ctx, level);
    return level.stockOnHand;
  }
}
