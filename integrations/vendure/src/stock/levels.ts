import { Injectable } from "@nestjs/common";
import type { Schemas } from "@stockroute/client";
import { type ID, type RequestContext, StockLevel, TransactionalConnection } from "@vendure/core";
import { In, Not } from "typeorm";
import { groupBy, inBatches } from "../lists";
import { Settings } from "../settings";
import { Locations } from "./locations";
import { SKUS_A_QUERY, type TrackedVariant, Variants } from "./variants";

export type OnHand = Pick<Schemas["Cell"], "warehouse" | "sku" | "on_hand">;

const CELLS_A_PAGE = 1000;

/** Vendure's stock levels. `stockOnHand` is a copy of Stockroute's, and `stockAllocated` counts this shop's paid orders. */
@Injectable()
export class Levels {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly locations: Locations,
    private readonly settings: Settings,
    private readonly variants: Variants,
  ) {}

  /** Where a cell stands more than once, its last figure holds. */
  async copy(ctx: RequestContext, cells: OnHand[]): Promise<void> {
    if (cells.length === 0) return;
    const latest = new Map(cells.map((cell) => [`${cell.warehouse}/${cell.sku}`, cell]));
    const locations = await this.locations.byWarehouse(ctx);
    const variants = groupBy(
      await this.variants.bySkus(
        ctx,
        cells.map(({ sku }) => sku),
      ),
      ({ sku }) => sku,
    );
    for (const { warehouse, sku, on_hand } of latest.values()) {
      const location = locations.get(warehouse);
      if (!location) continue;
      for (const { variant } of variants.get(sku) ?? []) {
        await this.write(ctx, { productVariantId: variant.id, stockLocationId: location.id }, { stockOnHand: on_hand });
      }
    }
  }

  /** Copies what Stockroute has of these variants, or else of all. A tracked variant that it has no cell for has none. */
  async refresh(ctx: RequestContext, variants?: TrackedVariant[]): Promise<void> {
    const warehouses = await this.locations.addMissing();
    for (const [warehouse, location] of await this.locations.byWarehouse(ctx)) {
      if (!warehouses.has(warehouse)) continue;
      // Read before the cells are, so that a level which gets its first stock meanwhile is not emptied.
      const ofVariants = variants && { productVariantId: In(variants.map(({ variant }) => variant.id)) };
      const where = { stockLocationId: location.id, stockOnHand: Not(0), ...ofVariants };
      const levels = await this.connection
        .getRepository(ctx, StockLevel)
        .find({ select: { id: true, productVariantId: true }, where });
      const stocked = await this.variants.byIds(
        ctx,
        levels.map(({ productVariantId }) => productVariantId),
      );

      const onHand = await this.inStockroute(
        warehouse,
        variants?.map(({ sku }) => sku),
      );
      for (const { sku } of stocked) if (!onHand.has(sku)) onHand.set(sku, 0);
      await this.copy(
        ctx,
        [...onHand].map(([sku, on_hand]) => ({ warehouse, sku, on_hand })),
      );
    }
  }

  /** What a warehouse has on hand, by the SKUs that it has cells for: of these, or else of all. */
  async inStockroute(id: string, skus?: string[]): Promise<Map<string, number>> {
    const onHand = new Map<string, number>();
    for (const sku of skus ? inBatches(skus, SKUS_A_QUERY) : [undefined]) {
      const query = { sku, limit: CELLS_A_PAGE };
      for await (const cell of this.settings.api.list("/v1/warehouses/{id}/stock", { path: { id }, query }))
        onHand.set(cell.sku, cell.on_hand);
    }
    return onHand;
  }

  /** Adds in SQL, as two orders' jobs may do so at once. */
  async allocate(ctx: RequestContext, productVariantId: ID, stockLocationId: ID, units: number): Promise<void> {
    const column = this.connection.rawConnection.driver.escape("stockAllocated");
    await this.write(ctx, { productVariantId, stockLocationId }, { stockAllocated: () => `${column} + (${units})` });
  }

  private async write(
    ctx: RequestContext,
    level: { productVariantId: ID; stockLocationId: ID },
    change: { stockOnHand: number } | { stockAllocated: () => string },
  ): Promise<void> {
    const levels = this.connection.getRepository(ctx, StockLevel);
    if ((await levels.update(level, change)).affected) return;
    const empty = { ...level, stockOnHand: 0, stockAllocated: 0 };
    await levels.createQueryBuilder().insert().values(empty).orIgnore().updateEntity(false).execute();
    await levels.update(level, change);
  }
}
