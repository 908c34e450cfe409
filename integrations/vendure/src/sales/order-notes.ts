import { createHash } from "node:crypto";
import { Injectable } from "@nestjs/common";
import {
  EventBus,
  Logger,
  Order,
  OrderService,
  type RequestContext,
  TransactionalConnection,
  VendureEvent,
} from "@vendure/core";
import type { LinkState } from "../orders/order-link.entity";
import { LOG } from "../settings";

/** A paid order needs a person, for a reason that it did not have before. Subscribe to it to send an email or a page. */
export class StockrouteAttentionEvent extends VendureEvent {
  constructor(
    readonly ctx: RequestContext,
    readonly order: Order,
    readonly reason: string,
  ) {
    super();
  }
}

/** Tells administrators of an order, in its custom fields and in its history. Customers see neither. */
@Injectable()
export class OrderNotes {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly eventBus: EventBus,
    private readonly orders: OrderService,
  ) {}

  async noteRouting(ctx: RequestContext, order: Order, link: LinkState, sentences: string[]): Promise<void> {
    const text = sentences.join(" ");
    if (isNews(link, "routing", text) && text) await this.note(ctx, order, `Stockroute: ${text}`);
  }

  /** Shows the order's reservation, and raises or lowers its flag. */
  async show(ctx: RequestContext, order: Order, link: LinkState, attention: string[]): Promise<void> {
    const reason = attention.join(" ");
    const customFields = {
      stockrouteReservation: (link.sales.at(-1) ?? link.hold)?.id ?? null,
      stockrouteAttention: reason || null,
    };
    const { stockrouteReservation, stockrouteAttention } = order.customFields;
    if (
      stockrouteReservation !== customFields.stockrouteReservation ||
      stockrouteAttention !== customFields.stockrouteAttention
    ) {
      await this.connection.getRepository(ctx, Order).update({ id: order.id }, { customFields });
      Object.assign(order.customFields, customFields);
    }
    if (!isNews(link, "attention", reason)) return;
    await this.note(ctx, order, reason ? `Needs attention: ${reason}` : "Stockroute and this order agree again.");
    if (!reason) return;
    Logger.error(`Order ${order.code} needs attention: ${reason}`, LOG);
    await this.eventBus.publish(new StockrouteAttentionEvent(ctx, order, reason));
  }

  private async note(ctx: RequestContext, order: Order, note: string): Promise<void> {
    await this.orders.addNoteToOrder(ctx, { id: order.id, note, isPublic: false });
  }
}

/** Whether the text differs from the last of its kind, which it then becomes. */
function isNews(link: LinkState, kind: keyof LinkState["noted"], text: string): boolean {
  const last = link.noted[kind];
  link.noted[kind] = text ? createHash("sha256").update(text).digest("base64") : undefined;
  return link.noted[kind] !== last;
}
