import { Injectable } from "@nestjs/common";
import {
  Fulfillment,
  type ID,
  type Order,
  OrderService,
  type RequestContext,
  TransactionalConnection,
} from "@vendure/core";
import { reasonOf } from "../failures";
import { HAS_LEFT, wouldExceedOrder } from "../orders/departures";
import type { LinkState } from "../orders/order-link.entity";
import { OrderLinks } from "../orders/order-links";
import { isLive, OrderReader, quantityIn, skuOfLine, unitsOf } from "../orders/order-reader";
import { SaleableStock } from "../stock/saleable-stock";
import { Tally } from "../tally";
import { Demand } from "./demand";
import { FULFILLMENT_HANDLER } from "./fulfillment-handler";
import { match, type Matching } from "./matching";
import type { Refusal } from "./sale-run";
import type { Supply } from "./supply";

type Shipped = Matching["onlyInStockroute"][number];

/** Shipping in one of these states would take the order out of it under the administrator's hands. */
const BEING_MODIFIED = ["Modifying", "ArrangingAdditionalPayment"];
/** The length of Vendure's column. */
const LONGEST_TRACKING_CODE = 255;

/** Gives the order a shipped fulfillment for what a warehouse has shipped in Stockroute. */
@Injectable()
export class ShippedFulfillments {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly links: OrderLinks,
    private readonly orders: OrderService,
    private readonly reader: OrderReader,
    private readonly stock: SaleableStock,
  ) {}

  /** The order must be locked. */
  async follow(ctx: RequestContext, orderId: ID, supply: Supply): Promise<Refusal[]> {
    if (!supply.parts.some(({ shipped }) => shipped > 0)) return [];
    try {
      // A shop's own process may refuse a transition. That undoes just this, and not the rest of the job.
      await this.connection.withTransaction(ctx, async (ctx) => {
        // The units have left, so they are on hand no more.
        this.stock.waiveChecks(ctx);
        while (await this.shipOne(ctx, orderId, supply));
        await this.advanceOrder(ctx, orderId, supply);
      });
      return [];
    } catch (error) {
      return [
        { text: `A warehouse has shipped, but Vendure refuses the fulfillment: ${reasonOf(error)}.`, mayPass: true },
      ];
    }
  }

  /** Ships a fulfillment that was waiting for the units, or else a new one. Answers whether there was one to ship. */
  private async shipOne(ctx: RequestContext, orderId: ID, supply: Supply): Promise<boolean> {
    const [link, order] = [await this.links.find(ctx, orderId), await this.reader.load(ctx, orderId)];
    if (!link || !order || BEING_MODIFIED.includes(order.state)) return false;
    const { state } = link;
    const unrecorded = match(new Demand(order, state, undefined).parcels, supply).onlyInStockroute;

    for (const pending of order.fulfillments.filter(
      (each) => each.state === "Pending" && !state.earlier.includes(String(each.id)),
    )) {
      const units = unitsOf(order, state.skus, quantityIn([pending]));
      const covers = (shipped: Shipped[]): boolean =>
        units.beyond(Tally.sum(shipped.map((each) => each.units))).isEmpty;
      if (units.isEmpty || !covers(unrecorded) || wouldExceedOrder(order, state, pending)) continue;
      const source = unrecorded.find((each) => covers([each]));
      const trackingCode = pending.trackingCode || newTrackingCodes(source ? [source] : unrecorded, order);
      const customFields = { stockrouteWarehouse: source?.shipment.warehouse ?? null };
      await this.connection.getRepository(ctx, Fulfillment).update({ id: pending.id }, { trackingCode, customFields });
      return this.ship(ctx, pending);
    }

    for (const shipped of unrecorded) {
      const lines = unfulfilledLines(order, state, shipped.units);
      if (lines.length === 0) continue;
      const { warehouse, carrier, service } = shipped.shipment;
      const values = {
        warehouse,
        method: carrier ? `${carrier} ${service}` : service,
        trackingCode: newTrackingCodes([shipped], order),
      };
      const handler = {
        code: FULFILLMENT_HANDLER,
        arguments: Object.entries(values).map(([name, value]) => ({ name, value })),
      };
      return this.ship(ctx, expectFulfillment(await this.orders.createFulfillment(ctx, { lines, handler })));
    }
    return false;
  }

  /**
   * Vendure moves an order on only as a fulfillment does. That leaves one behind whose parcels left before its payment was
   * settled, or whose other units were cancelled. Where Vendure's process refuses, the order stays as it is.
   */
  private async advanceOrder(ctx: RequestContext, orderId: ID, supply: Supply): Promise<void> {
    const order = await this.reader.load(ctx, orderId);
    if (!order || !["PaymentSettled", "PartiallyShipped"].includes(order.state)) return;
    const sent = quantityIn(order.fulfillments.filter(({ state }) => HAS_LEFT.includes(state)));
    const isAllSent =
      order.lines.every((line) => sent(line) >= line.quantity) && supply.parts.every(({ open }) => open === 0);
    const state = isAllSent ? "Shipped" : "PartiallyShipped";
    if (state !== order.state && order.lines.some((line) => sent(line) > 0))
      await this.orders.transitionToState(ctx, orderId, state);
  }

  private async ship(ctx: RequestContext, { id }: Fulfillment): Promise<true> {
    expectFulfillment(await this.orders.transitionFulfillmentToState(ctx, id, "Shipped"));
    return true;
  }
}

function expectFulfillment(result: Fulfillment | { message: string; transitionError?: string }): Fulfillment {
  if (result instanceof Fulfillment) return result;
  throw new Error(result.transitionError ?? result.message);
}

/** As many of the units as the order's lines have left to fulfil. */
function unfulfilledLines(order: Order, link: LinkState, units: Tally): { orderLineId: ID; quantity: number }[] {
  const left = new Tally(units);
  const fulfilled = quantityIn(order.fulfillments.filter(isLive));
  return order.lines.flatMap((line) => {
    const quantity = left.take(skuOfLine(line, link.skus) ?? "", Math.max(0, line.quantity - fulfilled(line)));
    return quantity > 0 ? { orderLineId: line.id, quantity } : [];
  });
}

function newTrackingCodes(shipped: Shipped[], order: Order): string {
  const used = new Set(order.fulfillments.flatMap(({ trackingCode }) => [trackingCode, ...trackingCode.split(", ")]));
  const codes = shipped.flatMap(({ shipment }) => shipment.tracking).filter((code) => !used.has(code));
  return codes.join(", ").slice(0, LONGEST_TRACKING_CODE);
}
