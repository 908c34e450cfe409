import { Injectable } from "@nestjs/common";
import { EventBus, type ID, Order, RequestContext, TransactionalConnection, VendureEvent } from "@vendure/core";
import { type FindOptionsWhere, In, IsNull, LessThanOrEqual, Not, Or, type Repository } from "typeorm";
import { Demand } from "../sales/demand";
import { Settings } from "../settings";
import { type LinkState, OrderLink } from "./order-link.entity";
import { isLive, OrderReader } from "./order-reader";

/** These orders need a job. Vendure hands an event to its subscribers once its transaction is committed. */
export class OrdersDueEvent extends VendureEvent {
  constructor(
    readonly ctx: RequestContext,
    readonly orderIds: ID[],
  ) {
    super();
  }
}

/** Stores the links, and which of them have work to do. */
@Injectable()
export class OrderLinks {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly eventBus: EventBus,
    private readonly reader: OrderReader,
    private readonly settings: Settings,
  ) {}

  find(ctx: RequestContext, orderId: ID): Promise<OrderLink | null> {
    return this.links(ctx).findOneBy({ orderId });
  }

  findByCodes(ctx: RequestContext, codes: string[]): Promise<OrderLink[]> {
    return this.links(ctx).findBy({ code: In(codes) });
  }

  /**
   * Locks the order until the transaction ends, and then reads its link. The order's own row is the lock, as Vendure writes
   * that too: with a second one, a payment could be the victim of a deadlock. An update locks it in every database.
   */
  async lock(ctx: RequestContext, orderId: ID): Promise<OrderLink | null> {
    const asItIs = (): string => this.connection.rawConnection.driver.escape("updatedAt");
    await this.connection.getRepository(ctx, Order).update({ id: orderId }, { updatedAt: asItIs });
    return this.find(ctx, orderId);
  }

  /** As `lock`, but makes the link if there is none. What was sent or taken back until now is not Stockroute's. */
  async open(ctx: RequestContext, orderId: ID): Promise<OrderLink> {
    const found = await this.lock(ctx, orderId);
    if (found) return found;
    const order = await this.reader.load(ctx, orderId);
    if (!order) throw new Error(`there is no order ${orderId}`);
    const state: LinkState = {
      skus: await this.reader.skus(ctx, order),
      hold: null,
      sales: [],
      sent: [],
      justSent: [],
      earlier: order.fulfillments.filter(isLive).map(({ id }) => String(id)),
      restocks: [],
      agreed: { fewest: [], most: [], route: null },
      booked: [],
      noted: {},
    };
    const alreadyBack = new Demand(order, state, undefined).earlierReturned.lines();
    state.restocks = alreadyBack.map((units) => ({ ...units, warehouse: null, isDone: true }));
    return this.links(ctx).save(new OrderLink({ orderId, code: order.code, state }));
  }

  async save(ctx: RequestContext, { id, state }: OrderLink): Promise<void> {
    await this.links(ctx).update({ id }, { state });
  }

  async remove(ctx: RequestContext, { id }: OrderLink): Promise<void> {
    await this.links(ctx).delete({ id });
  }

  /** Records that these orders have changed. Made in the change's own transaction, this outlives any crash. */
  async markDue(ctx: RequestContext, orderIds: ID[]): Promise<void> {
    if (orderIds.length === 0) return;
    await this.mark(ctx, { orderId: In(orderIds) });
    await this.eventBus.publish(new OrdersDueEvent(ctx, orderIds));
  }

  /** Marks every order that has units still to send, and leaves it to `requeueOverdue` to queue them little by little. */
  async markOpenOrdersDue(ctx: RequestContext): Promise<void> {
    const { driver } = this.connection.rawConnection;
    const open = this.connection
      .getRepository(ctx, Order)
      .createQueryBuilder("open")
      .select("open.id")
      .where("open.orderPlacedAt IS NOT NULL AND open.state NOT IN ('Shipped', 'Delivered', 'Cancelled')");
    await this.mark(ctx, `${driver.escape("orderId")} IN (${open.getQuery()})`);
  }

  /** Queues the orders whose jobs have failed or were lost, the longest waiting first. */
  async requeueOverdue(ctx: RequestContext, limit: number): Promise<void> {
    const where = { dueAt: LessThanOrEqual(new Date()) };
    const overdue = await this.links(ctx).find({
      select: { id: true, orderId: true },
      where,
      order: { dueAt: "ASC" },
      take: limit,
    });
    await this.markDue(
      ctx,
      overdue.map(({ orderId }) => orderId),
    );
  }

  /** Whether the order has work to do, and this job now has it to itself for `retryMs`. */
  async lease(ctx: RequestContext, orderId: ID): Promise<boolean> {
    const isFree = { orderId, dueAt: Not(IsNull()), leasedUntil: Or(IsNull(), LessThanOrEqual(new Date())) };
    return (await this.links(ctx).update(isFree, { leasedUntil: this.nextTry() })).affected === 1;
  }

  async endLease(ctx: RequestContext, orderId: ID): Promise<void> {
    await this.links(ctx).update({ orderId }, { leasedUntil: null });
  }

  /** Records that all is done up to this revision. */
  async markDone(ctx: RequestContext, { id, revision }: OrderLink): Promise<void> {
    await this.links(ctx).update({ id, revision }, { dueAt: null });
  }

  private async mark(ctx: RequestContext, where: FindOptionsWhere<OrderLink> | string): Promise<void> {
    const changes = { revision: (): string => "revision + 1", dueAt: this.nextTry() };
    await this.links(ctx).createQueryBuilder().update().set(changes).where(where).execute();
  }

  private nextTry(): Date {
    return new Date(Date.now() + this.settings.retryMs);
  }

  private links(ctx: RequestContext): Repository<OrderLink> {
    return this.connection.getRepository(ctx, OrderLink);
  }
}
