import { Injectable, type OnModuleInit } from "@nestjs/common";
import {
  EventBus,
  type Fulfillment,
  type ID,
  IllegalOperationError,
  type Order,
  OrderEvent,
  OrderLineEvent,
  PaymentStateTransitionEvent,
  type RequestContext,
} from "@vendure/core";
import { HAS_LEFT, leftIds, wouldExceedOrder } from "./departures";
import { OrderLinks } from "./order-links";
import { isLive, OrderReader, quantityIn } from "./order-reader";

/** Notes each change of an order in the transaction that makes it. It never calls Stockroute, so an outage fails none. */
@Injectable()
export class OrderChanges implements OnModuleInit {
  constructor(
    private readonly eventBus: EventBus,
    private readonly links: OrderLinks,
    private readonly reader: OrderReader,
  ) {}

  onModuleInit(): void {
    this.eventBus.registerBlockingEventHandler<OrderEvent | OrderLineEvent | PaymentStateTransitionEvent>({
      id: "stockroute-order-changes",
      event: [OrderEvent, OrderLineEvent, PaymentStateTransitionEvent],
      handler: (event) => this.note(event.ctx, event instanceof OrderEvent ? event.entity : event.order),
    });
  }

  async note(ctx: RequestContext, order: Order): Promise<void> {
    const hasWork = order.orderPlacedAt
      ? await this.links.open(ctx, order.id)
      : (await this.links.find(ctx, order.id))?.state.hold && (await this.links.lock(ctx, order.id));
    if (hasWork) await this.links.markDue(ctx, [order.id]);
  }

  /** Links an order from before Stockroute while its fulfillments and its lines are still as they were. */
  async beforeUndoing(ctx: RequestContext, orderId: ID): Promise<void> {
    await this.links.open(ctx, orderId);
  }

  /** Whether the fulfillment would send units that were cancelled while it was pending. They would pass for returned. */
  async hasCancelledUnits(ctx: RequestContext, order: Order, fulfillment: Fulfillment): Promise<boolean> {
    const link = await this.links.lock(ctx, order.id);
    const now = link && (await this.reader.load(ctx, order.id));
    return Boolean(link && now && wouldExceedOrder(now, link.state, fulfillment));
  }

  async noteFulfillment(ctx: RequestContext, order: Order, fulfillment: Fulfillment, isNew: boolean): Promise<void> {
    if (!order.orderPlacedAt) return;
    const link = await this.links.open(ctx, order.id);
    if (isNew) await this.expectNoExcess(ctx, order);
    const id = String(fulfillment.id);
    if (HAS_LEFT.includes(fulfillment.state) && !leftIds(link.state).includes(id)) {
      link.state.justSent.push(id);
      await this.links.save(ctx, link);
    }
    await this.links.markDue(ctx, [order.id]);
  }

  /** Vendure checks this without a lock, and so misses a fulfillment that a job is making from a warehouse's shipment. */
  private async expectNoExcess(ctx: RequestContext, order: Order): Promise<void> {
    const fulfilled = quantityIn((await this.reader.fulfillments(ctx, order.id)).filter(isLive));
    // `order.lines` has just the lines of the new fulfillment.
    if (order.lines.some((line) => fulfilled(line) > line.quantity)) {
      throw new IllegalOperationError("error.stockroute-already-fulfilled");
    }
  }
}
