import { Injectable } from "@nestjs/common";
import {
  InternalServerError,
  type RequestContext,
  type StockAdjustment,
  StockLevel,
  TransactionalConnection,
  UserInputError,
} from "@vendure/core";
import { FeedCursors } from "../background/feed-cursor";
import { isRefusal, reasonOf } from "../failures";
import { groupBy } from "../lists";
import { Settings } from "../settings";
import { Levels } from "./levels";
import { SaleableStock } from "./saleable-stock";
import { type Edit, ShownFigures } from "./shown-figures";
import { Variants } from "./variants";

type Count = Edit & { sku: string; warehouse: string };

/** Turns edits of stock in Vendure into counts that name the figure that they replace. Throwing undoes them in Vendure. */
@Injectable()
export class StockCounts {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly cursors: FeedCursors,
    private readonly figures: ShownFigures,
    private readonly levels: Levels,
    private readonly settings: Settings,
    private readonly stock: SaleableStock,
    private readonly variants: Variants,
  ) {}

  async send(ctx: RequestContext, adjustments: StockAdjustment[]): Promise<void> {
    // Until the shop is loaded, its levels are its own.
    if (adjustments.length === 0 || !(await this.cursors.find(ctx))) return;
    const counts = await this.read(ctx, adjustments);
    await this.expectInformed(ctx, counts);

    let taken = 0;
    for (const [id, here] of groupBy(counts, ({ warehouse }) => warehouse)) {
      const lines = here.map(({ sku, from, to }) => ({ sku, on_hand: to, expected_on_hand: from }));
      try {
        await this.settings.api.post("/v1/warehouses/{id}/counts", {
          path: { id },
          body: { note: "Edited in Vendure", lines },
        });
      } catch (error) {
        const reason = reasonOf(error);
        if (taken === 0 && isRefusal(error)) throw new UserInputError("error.stockroute-refused", { reason });
        throw new InternalServerError("error.stockroute-stock-half-saved", { taken, all: counts.length, reason });
      } finally {
        this.stock.forget(here.map(({ sku }) => [sku]));
      }
      taken += here.length;
      for (const count of here) await this.figures.noteSaved(ctx, count);
    }
  }

  /** The new figures of tracked variants, each with what Stockroute has now. */
  private async read(ctx: RequestContext, adjustments: StockAdjustment[]): Promise<Count[]> {
    const tracked = await this.variants.byIds(
      ctx,
      adjustments.map(({ productVariant }) => productVariant.id),
    );
    const skus = new Map(tracked.map(({ sku, variant }) => [String(variant.id), sku]));
    const edits = new Map<string, Omit<Count, "from">>();
    for (const { productVariant, stockLocation } of adjustments) {
      const sku = skus.get(String(productVariant.id));
      if (sku === undefined) continue;
      const where = { productVariantId: productVariant.id, stockLocationId: stockLocation.id };
      const level = await this.connection
        .getRepository(ctx, StockLevel)
        .findOneOrFail({ where, relations: { stockLocation: true } });
      const warehouse = level.stockLocation.customFields.stockrouteWarehouse;
      if (!warehouse)
        throw new UserInputError("error.stockroute-not-a-warehouse", { location: level.stockLocation.name });
      edits.set(String(level.id), { levelId: level.id, to: level.stockOnHand, sku, warehouse });
    }

    const counts: Count[] = [];
    for (const [warehouse, here] of groupBy(edits.values(), ({ warehouse }) => warehouse)) {
      const onHand = await this.levels
        .inStockroute(
          warehouse,
          here.map(({ sku }) => sku),
        )
        .catch((error: unknown) => {
          throw new UserInputError("error.stockroute-stock-not-read", { reason: reasonOf(error) });
        });
      counts.push(...here.map((edit) => ({ ...edit, from: onHand.get(edit.sku) ?? 0 })));
    }
    return counts.filter(({ from, to }) => from !== to);
  }

  private async expectInformed(ctx: RequestContext, counts: Count[]): Promise<void> {
    const doubtful: Count[] = [];
    for (const count of counts) if (!(await this.figures.isInformed(ctx, count))) doubtful.push(count);
    if (doubtful.length === 0) return;
    for (const count of doubtful) await this.figures.noteWarned(ctx, count);
    const figures = doubtful.map(({ from, sku, warehouse }) => `${from} of ${sku} in ${warehouse}`).join(", ");
    throw new UserInputError("error.stockroute-stock-changed", { figures });
  }
}
