import { Injectable } from "@nestjs/common";
import type { Schemas } from "@stockroute/client";
import { type ID, type RequestContext, StockLevel, TransactionalConnection } from "@vendure/core";
import { groupBy } from "../lists";
import { Settings } from "../settings";
import { Locations } from "./locations";
import { Variants } from "./variants";

export type OnHand = Pick<Schemas["Cell"], "warehouse" | "sku" | "on_hand">;

const CELLS_A_WRITE = 500;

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

  /** Reads the cells of these SKUs from Stockroute, or else all cells, and copies them. */
  async refresh(ctx: RequestContext, skus?: string[]): Promise<void> {
    for (const warehouse of await this.locations.addMissing()) {
      const query = { sku: skus, limit: CELLS_A_WRITE };
      let cells: OnHand[] = [];
      for await (const cell of this.settings.api.list("/v1/warehouses/{id}/stock", {
        path: { id: warehouse },
        query,
      })) {
        if (cells.push(cell) < CELLS_A_WRITE) continue;
        await this.copy(ctx, cells);
        cells = [];
      }
      await this.copy(ctx, cells);
    }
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
