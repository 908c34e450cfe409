import { Injectable } from "@nestjs/common";
import { type EventPage, isProblem, type Schemas } from "@stockroute/client";
import {
  EventBus,
  Logger,
  type RequestContext,
  StockAdjustment,
  StockMovementEvent,
  TransactionalConnection,
} from "@vendure/core";
import { OrderLinks } from "../orders/order-links";
import { OrderReader } from "../orders/order-reader";
import { groupBy } from "../lists";
import { LOG, Settings } from "../settings";
import { Levels } from "../stock/levels";
import { Locations } from "../stock/locations";
import { SaleableStock } from "../stock/saleable-stock";
import { Variants } from "../stock/variants";
import { type FeedCursor, FeedCursors } from "./feed-cursor";

/** Every newer step of a sale is also sent as one of these. */
const TYPES: Schemas["EventType"][] = [
  "stock.changed",
  "stock.sold_out",
  "stock.back_in_stock",
  "reservation.confirmed",
  "reservation.amended",
  "reservation.shipped",
  "reservation.rerouted",
  "reservation.cancelled",
  "reservation.returned",
];
const EVENTS_A_PAGE = 500;

/** Brings what happens in Stockroute to the shop: copies the levels, and marks the orders that need a job. */
@Injectable()
export class FeedReader {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly cursors: FeedCursors,
    private readonly eventBus: EventBus,
    private readonly levels: Levels,
    private readonly links: OrderLinks,
    private readonly locations: Locations,
    private readonly reader: OrderReader,
    private readonly settings: Settings,
    private readonly stock: SaleableStock,
    private readonly variants: Variants,
  ) {}

  /** Handles one page, and answers whether there is more. Any number of workers may do so at once. */
  async readPage(ctx: RequestContext, cursor: FeedCursor, signal: AbortSignal): Promise<boolean> {
    const query = {
      after: cursor.after,
      type: TYPES,
      limit: EVENTS_A_PAGE,
    };
    let page: EventPage;
    try {
      page = await this.settings.api.get("/v1/events", { query, signal });
    } catch (error) {
      if (!isProblem(error, "invalid_state")) throw error;
      Logger.warn(`Reading all stock and open orders again, as the feed cannot go on: ${error.message}`, LOG);
      await this.cursors.move(ctx, cursor, await this.readAfresh(ctx));
      return true;
    }
    if (page.next === cursor.after) return false;

    const { items } = page;
    const shelves = items.flatMap(({ type, data }) =>
      type === "stock.changed" && data.change.on_hand !== 0 ? data : [],
    );
    const crossings = items.flatMap(({ type, data }) =>
      type === "stock.sold_out" || type === "stock.back_in_stock" ? data : [],
    );
    await this.markOrders(
      ctx,
      items.flatMap(({ data }) => ("shipments" in data ? data : [])),
    );
    await this.locations.ensure(
      ctx,
      shelves.map(({ warehouse }) => warehouse),
    );
    await this.connection.withTransaction(ctx, async (ctx) => {
      // Moving the cursor first locks it, so no worker writes an older page's figures over a newer one's.
      if (!(await this.cursors.move(ctx, cursor, page.next))) return;
      await this.levels.copy(ctx, shelves);
      await this.announce(ctx, crossings);
    });
    return page.more;
  }

  /** Copies all levels, marks all open orders, and answers the cursor from which the feed has the rest. */
  async readAfresh(ctx: RequestContext): Promise<string> {
    const { next } = await this.settings.api.get("/v1/events", { query: { after: "now" } });
    await this.levels.refresh(ctx);
    await this.links.markForLater(ctx, await this.reader.openOrderIds(ctx));
    return next;
  }

  private async markOrders(ctx: RequestContext, steps: Schemas["Reservation"][]): Promise<void> {
    const byCode = groupBy(
      steps.filter(({ status, reference }) => status !== "held" && reference),
      ({ reference }) => reference ?? "",
    );
    if (byCode.size === 0) return;
    const behind = (await this.links.findByCodes(ctx, [...byCode.keys()])).filter(({ code, state }) =>
      byCode.get(code)?.some(({ id, version }) => version > (state.sales.find((sale) => sale.id === id)?.version ?? 0)),
    );
    await this.links.markDue(
      ctx,
      behind.map(({ orderId }) => orderId),
    );
  }

  /** Vendure's search plugins work out `inStock` again for the variants of a stock movement. */
  private async announce(ctx: RequestContext, crossings: Schemas["StockEvent"][]): Promise<void> {
    this.stock.forget(crossings.map(({ sku }) => [sku]));
    const variants = await this.variants.bySkus(
      ctx,
      crossings.map(({ sku }) => sku),
    );
    const movements = variants.map(({ variant }) => new StockAdjustment({ productVariant: variant, quantity: 0 }));
    if (movements.length > 0) await this.eventBus.publish(new StockMovementEvent(ctx, movements));
  }
}
