import {
  type AvailableStock,
  type ID,
  type Injector,
  type LocationWithQuantity,
  OrderLine,
  type RequestContext,
  type StockLevel,
  type StockLocation,
  type StockLocationStrategy,
  TransactionalConnection,
} from "@vendure/core";
import { OrderChanges } from "../orders/order-changes";
import { SaleableStock } from "./saleable-stock";

/** Vendure moves no stock of its own accord: `StockMovements` and `Levels` write what Stockroute has done. */
export class StockrouteLocationStrategy implements StockLocationStrategy {
  private changes!: OrderChanges;
  private connection!: TransactionalConnection;
  private stock!: SaleableStock;

  init(injector: Injector): void {
    this.changes = injector.get(OrderChanges);
    this.connection = injector.get(TransactionalConnection);
    this.stock = injector.get(SaleableStock);
  }

  /** Vendure sells the difference of the two, and fulfils up to the first. With no answer, its own levels stand in. */
  async getAvailableStock(ctx: RequestContext, variantId: ID, levels: StockLevel[]): Promise<AvailableStock> {
    if (this.stock.areChecksWaived(ctx)) return { stockOnHand: Number.MAX_SAFE_INTEGER, stockAllocated: 0 };
    const onHand = levels.reduce((sum, level) => sum + level.stockOnHand, 0);
    const allocated = levels.reduce((sum, level) => sum + level.stockAllocated, 0);
    const saleable = (await this.stock.of(ctx, variantId)) ?? Math.max(0, onHand - allocated);
    // A kit has no stock on hand of its own.
    const stockOnHand = Math.max(onHand, saleable + allocated);
    return { stockOnHand, stockAllocated: stockOnHand - saleable };
  }

  forAllocation(): LocationWithQuantity[] {
    return [];
  }

  forRelease(): LocationWithQuantity[] {
    return [];
  }

  forSale(): LocationWithQuantity[] {
    return [];
  }

  /** This is the only hook that Vendure calls before it takes fulfilled units off a line. */
  async forCancellation(ctx: RequestContext, _: StockLocation[], line: OrderLine): Promise<LocationWithQuantity[]> {
    const { order } = await this.connection.getEntityOrThrow(ctx, OrderLine, line.id, { relations: ["order"] });
    await this.changes.beforeUndoing(ctx, order.id);
    return [];
  }
}
