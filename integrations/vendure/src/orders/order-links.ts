import { randomUUID } from "node:crypto";
import { Injectable } from "@nestjs/common";
import { EventBus, type ID, Order, RequestContext, TransactionalConnection, VendureEvent } from "@vendure/core";
import { In, IsNull, LessThanOrEqual, Not, Or, type Repository } from "typeorm";
import { inBatches, KEYS_A_STATEMENT } from "../lists";
import { Demand } from "../sales/demand";
import { Settings } from "../settings";
import { type Blockage, type LinkState, OrderLink } from "./order-link.entity";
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

  async findByCodes(ctx: RequestContext, codes: string[]): Promise<OrderLink[]> {
    const found: OrderLink[] = [];
    for (const batch of inBatches(codes, KEYS_A_STATEMENT))
      found.push(...(await this.links(ctx).findBy({ code: In(batch) })));
    return found;
  }

  findBlocked(ctx: RequestContext): Promise<OrderLink[]> {
    return this.links(ctx).findBy({ blocked: Not(IsNull()) });
  }

  async setBlocked(ctx: RequestContext, { id }: OrderLink, blocked: Blockage | null): Promise<void> {
    await this.links(ctx).update({ id }, { blocked });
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
      agreed: { fewest: [], most: [], route: null, isRouteInDoubt: false },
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
    await this.markForLater(ctx, orderIds);
    await this.eventBus.publish(new OrdersDueEvent(ctx, orderIds));
  }

  /** As `markDue`, but leaves it to `requeueOverdue` to queue them. */
  async markForLater(ctx: RequestContext, orderIds: ID[]): Promise<void> {
    const changes = { revision: (): string => "revision + 1", dueAt: this.nextTry() };
    for (const batch of inBatches(orderIds, KEYS_A_STATEMENT))
      await this.links(ctx).update({ orderId: In(batch) }, changes);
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

  /** If the order has work to do and no other job is at it, takes it for `retryMs`, and answers this job's name. */
  async lease(ctx: RequestContext, orderId: ID): Promise<string | undefined> {
    const isFree = { orderId, dueAt: Not(IsNull()), leasedUntil: Or(IsNull(), LessThanOrEqual(new Date())) };
    const lessee = randomUUID();
    const { affected } = await this.links(ctx).update(isFree, { lessee, leasedUntil: this.nextTry() });
    return affected === 1 ? lessee : undefined;
  }

  async endLease(ctx: RequestContext, orderId: ID, lessee: string): Promise<void> {
    await this.links(ctx).update({ orderId, lessee }, { lessee: null, leasedUntil: null });
  }

  /** Records that all is done up to this revision. */
  async markDone(ctx: RequestContext, { id, revision }: OrderLink): Promise<void> {
    await this.links(ctx).update({ id, revision }, { dueAt: null });
  }

  private nextTry(): Date {
    return new Date(Date.now() + this.settings.retryMs);
  }

  private links(ctx: RequestContext): Repository<OrderLink> {
    return this.connection.getRepository(ctx, OrderLink);
  }
}
