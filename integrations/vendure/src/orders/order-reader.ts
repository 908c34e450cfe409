import { Injectable } from "@nestjs/common";
import {
  Fulfillment,
  type ID,
  Order,
  OrderLine,
  RequestContext,
  RequestContextService,
  ShippingMethod,
  TransactionalConnection,
} from "@vendure/core";
import { In, IsNull, Not } from "typeorm";
import { Variants } from "../stock/variants";
import { Tally } from "../tally";
import type { LinkState } from "./order-link.entity";
import { type Route, routeOf } from "./routes";

/** Reads from Vendure's orders what Stockroute needs of them. */
@Injectable()
export class OrderReader {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly contexts: RequestContextService,
    private readonly variants: Variants,
  ) {}

  /** A context in the order's own channel and currency, as its prices and its emails need. */
  async contextOf(orderId: ID): Promise<RequestContext> {
    const ctx = await this.contexts.create({ apiType: "admin" });
    const order = await this.connection
      .getRepository(ctx, Order)
      .findOne({ where: { id: orderId }, relations: { channels: true } });
    const channelOrToken = order?.channels.find(({ token }) => token !== ctx.channel.token)?.token;
    return this.contexts.create({ apiType: "admin", channelOrToken, currencyCode: order?.currencyCode });
  }

  /** The order with its lines and its fulfillments, unless it has been deleted. */
  async load(ctx: RequestContext, orderId: ID): Promise<Order | undefined> {
    const order = await this.connection
      .getRepository(ctx, Order)
      .findOne({ where: { id: orderId }, relations: { shippingLines: true, payments: true } });
    if (!order) return undefined;
    order.lines = await this.connection.getRepository(ctx, OrderLine).find({
      where: { order: { id: orderId } },
      relations: { productVariant: true },
      order: { createdAt: "ASC", id: "ASC" },
    });
    order.fulfillments = await this.fulfillments(ctx, orderId);
    return order;
  }

  /** The paid orders that may have units still to send, oldest first. */
  async openOrderIds(ctx: RequestContext): Promise<ID[]> {
    const open = await this.connection.getRepository(ctx, Order).find({
      select: { id: true },
      where: { orderPlacedAt: Not(IsNull()), state: Not(In(["Shipped", "Delivered", "Cancelled"])) },
      order: { orderPlacedAt: "ASC" },
      loadEagerRelations: false,
    });
    return open.map(({ id }) => id);
  }

  fulfillments(ctx: RequestContext, orderId: ID): Promise<Fulfillment[]> {
    return this.connection
      .getRepository(ctx, Fulfillment)
      .find({ where: { orders: { id: orderId } }, relations: { lines: true }, order: { createdAt: "ASC", id: "ASC" } });
  }

  async shippingMethod(ctx: RequestContext, order: Order): Promise<ShippingMethod | null> {
    const id = order.shippingLines[0]?.shippingMethodId;
    return id == null ? null : this.connection.getRepository(ctx, ShippingMethod).findOneBy({ id });
  }

  async route(ctx: RequestContext, order: Order): Promise<Route | undefined> {
    return routeOf(order, await this.shippingMethod(ctx, order));
  }

  /** The SKUs of the order's variants as they are now. */
  async skus(ctx: RequestContext, order: Order): Promise<LinkState["skus"]> {
    const skuOf = await this.variants.trackedSkus(ctx);
    return Object.fromEntries(order.lines.map(({ productVariant }) => [productVariant.id, skuOf(productVariant)]));
  }
}

export function skuOfLine(line: OrderLine, skus: LinkState["skus"]): string | null {
  return skus[line.productVariant.id] ?? null;
}

/** The order's units whose stock is tracked. With `quantityOf`, just some of each line. */
export function unitsOf(
  order: Pick<Order, "lines">,
  skus: LinkState["skus"],
  quantityOf = (line: OrderLine): number => line.quantity,
): Tally {
  const units = new Tally();
  for (const line of order.lines) {
    const sku = skuOfLine(line, skus);
    if (sku !== null) units.add(sku, quantityOf(line));
  }
  return units;
}

/** How many of a line's units these fulfillments have. */
export function quantityIn(fulfillments: Fulfillment[]): (line: OrderLine) => number {
  const byLine = new Tally(
    fulfillments.flatMap(({ lines }) => lines.map((line) => [String(line.orderLineId), line.quantity] as const)),
  );
  return (line) => byLine.of(String(line.id));
}

export function isLive(fulfillment: Fulfillment): boolean {
  return fulfillment.state !== "Cancelled";
}

/** Who counts against a product's limit for one customer. */
export function customerOf(order: Order): string | null {
  return order.customerId == null ? null : String(order.customerId);
}
