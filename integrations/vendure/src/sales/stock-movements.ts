import { Injectable } from "@nestjs/common";
import {
  Allocation,
  Cancellation,
  EventBus,
  type Order,
  Release,
  type RequestContext,
  Sale,
  type StockMovement,
  StockMovementEvent,
  TransactionalConnection,
} from "@vendure/core";
import { In } from "typeorm";
import type { Booking, LinkState } from "../orders/order-link.entity";
import { skuOfLine } from "../orders/order-reader";
import { Levels } from "../stock/levels";
import { Locations } from "../stock/locations";
import { type Supply } from "./supply";
import { groupBy } from "../lists";

/**
 * Writes an order's allocations, releases, sales and cancellations as Stockroute's shipments have them. Vendure's own
 * arithmetic cannot move an allocation, and books a line's whole quantity at each of its locations when it is split.
 */
@Injectable()
export class StockMovements {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly eventBus: EventBus,
    private readonly levels: Levels,
    private readonly locations: Locations,
  ) {}

  /** Makes the locations that `follow` will need. This may call Stockroute, so it is done before the transaction. */
  async prepare(ctx: RequestContext, supply: Supply | undefined): Promise<void> {
    await this.locations.ensure(ctx, supply?.parts.map(({ shipment }) => shipment.warehouse) ?? []);
  }

  async follow(ctx: RequestContext, order: Order, link: LinkState, supply: Supply): Promise<void> {
    const now = supply.parts.map(({ sku, shipment, open, shipped, returned }) => ({
      sku,
      warehouse: shipment.warehouse,
      open,
      shipped,
      returned,
    }));
    const undone = link.booked.map((was) => ({
      ...was,
      open: -was.open,
      shipped: -was.shipped,
      returned: -was.returned,
    }));
    const locations = await this.locations.byWarehouse(ctx);
    // The units of a SKU that stands on several lines are booked on the first.
    const lines = groupBy(order.lines, (line) => skuOfLine(line, link.skus));
    const movements: StockMovement[] = [];
    for (const change of sum([...now, ...undone])) {
      const [orderLine, stockLocation] = [lines.get(change.sku)?.[0], locations.get(change.warehouse)];
      if (!orderLine || !stockLocation) continue;
      const { productVariant } = orderLine;
      const of = (quantity: number): Partial<Allocation & { type: never }> => ({
        orderLine,
        productVariant,
        stockLocation,
        quantity,
      });
      const gained = change.open + change.shipped;
      if (gained !== 0) movements.push(gained > 0 ? new Allocation(of(gained)) : new Release(of(-gained)));
      if (change.shipped > 0) movements.push(new Sale(of(-change.shipped)));
      if (change.returned > 0) movements.push(new Cancellation(of(change.returned)));
      if (change.open !== 0) await this.levels.allocate(ctx, productVariant.id, stockLocation.id, change.open);
    }
    link.booked = sum(now);
    for (const [kind, ofOneKind] of groupBy(movements, (movement) => movement.constructor)) {
      await this.connection.getRepository(ctx, kind as typeof Allocation).save(ofOneKind as Allocation[]);
      await this.eventBus.publish(new StockMovementEvent(ctx, ofOneKind));
    }
  }

  /** The warehouse from which Vendure first sent the SKU for this order. */
  async soldFrom(ctx: RequestContext, order: Order, link: LinkState, sku: string): Promise<string | null> {
    const lineIds = order.lines.filter((line) => skuOfLine(line, link.skus) === sku).map(({ id }) => id);
    const sale = await this.connection.getRepository(ctx, Sale).findOne({
      where: { orderLine: { id: In(lineIds) } },
      relations: { stockLocation: true },
      order: { createdAt: "ASC" },
    });
    return sale?.stockLocation.customFields.stockrouteWarehouse ?? null;
  }
}

/** One booking for each cell, in a fixed order, so that two jobs lock their stock levels in the same one. */
function sum(bookings: Booking[]): Booking[] {
  const cells = [...groupBy(bookings, ({ sku, warehouse }) => `${warehouse}/${sku}`)].sort(([one], [other]) =>
    one < other ? -1 : 1,
  );
  return cells.map(([, ofOneCell]) =>
    ofOneCell.reduce((total, { open, shipped, returned }) => ({
      ...total,
      open: total.open + open,
      shipped: total.shipped + shipped,
      returned: total.returned + returned,
    })),
  );
}
