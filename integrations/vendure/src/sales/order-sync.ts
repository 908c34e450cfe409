import { Injectable } from "@nestjs/common";
import { type ID, type Order, type RequestContext, TransactionalConnection } from "@vendure/core";
import { Holds } from "../checkout/holds";

import type { Hold, OrderLink } from "../orders/order-link.entity";
import { OrderLinks } from "../orders/order-links";
import { OrderReader } from "../orders/order-reader";
import { Settings } from "../settings";
import { SaleableStock } from "../stock/saleable-stock";
import { Tally } from "../tally";
import { Agreement } from "./agreement";
import { Demand } from "./demand";
import { describeRouting, describeTroubles, describeUnrecorded } from "./descriptions";
import { OrderNotes } from "./order-notes";
import { SaleRun } from "./sale-run";
import { ShippedFulfillments } from "./shipped-fulfillments";
import { StockMovements } from "./stock-movements";
import type { Supply } from "./supply";

/** A job stops calling Stockroute well before its lease ends. */
const SHARE_OF_LEASE = 0.75;
const FAILURES_TO_FLAG = 5;
const KEEPS_FAILING =
  "Its changes keep failing to reach Stockroute, and are still being tried. The worker's log has the cause.";

interface Lease {
  orderId: ID;
  lessee: string;
}

/**
 * Brings one order and its reservations in line: reads the order, takes the steps in Stockroute, and writes to the order
 * what Stockroute then has. No transaction is open while it waits for Stockroute.
 */
@Injectable()
export class OrderSync {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly fulfillments: ShippedFulfillments,
    private readonly holds: Holds,
    private readonly links: OrderLinks,
    private readonly movements: StockMovements,
    private readonly notes: OrderNotes,
    private readonly reader: OrderReader,
    private readonly settings: Settings,
    private readonly stock: SaleableStock,
  ) {}

  async sync(orderId: ID): Promise<void> {
    const ctx = await this.reader.contextOf(orderId);
    // A change that is made during a run finds the order leased, so the run is followed by another.
    for (;;) {
      const lessee = await this.links.lease(ctx, orderId);
      if (lessee === undefined) return;
      let revision: number | undefined;
      try {
        revision = await this.runOnce(ctx, { orderId, lessee });
      } catch (error) {
        await this.underLease(ctx, { orderId, lessee }, (ctx, link) => this.recordFailure(ctx, link));
        throw error;
      } finally {
        await this.links.endLease(ctx, orderId, lessee);
      }
      if ((await this.links.find(ctx, orderId))?.revision === revision) return;
    }
  }

  /** Answers the link's revision that it worked from. */
  private async runOnce(ctx: RequestContext, lease: Lease): Promise<number | undefined> {
    const signal = AbortSignal.timeout(this.settings.retryMs * SHARE_OF_LEASE);
    const read = await this.underLease(ctx, lease, (ctx, link) => this.read(ctx, link));
    if (!read) return undefined;
    const { link: asRead, order, demand } = read;
    if (order && demand) {
      const run = new SaleRun(this.settings, order, demand, asRead.state, signal);
      const supply = await run.run();
      this.stock.forget(demand.asked.plus(supply?.sold ?? new Tally()));
      await this.movements.prepare(ctx, supply);
      await this.underLease(ctx, lease, (ctx) => this.recordSale(ctx, asRead, run, supply));
    } else {
      const hold = await this.holds.follow(asRead.state, order, signal);
      await this.underLease(ctx, lease, (ctx, link) => this.recordHold(ctx, asRead, link, hold));
    }
    return asRead.revision;
  }

  /** A transaction with the order locked. It is left out if another job has taken the order over. */
  private underLease<T>(
    ctx: RequestContext,
    { orderId, lessee }: Lease,
    work: (ctx: RequestContext, link: OrderLink) => Promise<T>,
  ): Promise<T | undefined> {
    return this.connection.withTransaction(ctx, async (ctx) => {
      const link = await this.links.lock(ctx, orderId);
      return link?.lessee === lessee ? work(ctx, link) : undefined;
    });
  }

  /** Reads the order at one moment. For a paid one, also stores what is about to be sent to Stockroute. */
  private async read(
    ctx: RequestContext,
    link: OrderLink,
  ): Promise<{ link: OrderLink; order?: Order; demand?: Demand }> {
    const order = await this.reader.load(ctx, link.orderId);
    if (!order?.orderPlacedAt) return { link, order };
    const { state } = link;
    state.skus = { ...(await this.reader.skus(ctx, order)), ...state.skus };
    const demand = new Demand(order, state, await this.reader.route(ctx, order));
    state.sent = demand.parcels.map(({ id }) => id);
    state.justSent = [];
    const agreement = new Agreement(state.agreed);
    if (state.hold) {
      agreement.route ??= state.hold.route;
      agreement.include(new Tally(state.hold.units), state.hold.route);
    }
    agreement.include(demand.asked, demand.route);
    state.agreed = agreement.stored;
    const listed = Tally.ofLines(state.restocks);
    for (const units of demand.earlierReturned.beyond(listed).lines()) {
      state.restocks.push({
        ...units,
        warehouse: await this.movements.soldFrom(ctx, order, state, units.sku),
        isDone: false,
      });
    }
    await this.links.save(ctx, link);
    return { link, order, demand };
  }

  private async recordSale(
    ctx: RequestContext,
    asRead: OrderLink,
    run: SaleRun,
    supply: Supply | undefined,
  ): Promise<void> {
    const refusals = [...run.refusals, ...(supply ? await this.fulfillments.follow(ctx, asRead.orderId, supply) : [])];
    const [link, order] = [await this.links.find(ctx, asRead.orderId), await this.reader.load(ctx, asRead.orderId)];
    if (!link || !order) return;
    // Parcels may have left since the order was read.
    link.state = { ...run.state, justSent: link.state.justSent, failures: undefined };

    let attention = refusals.map(({ text }) => text);
    if (supply) {
      await this.movements.follow(ctx, order, link.state, supply);
      const unrecorded = describeUnrecorded(new Demand(order, link.state, undefined), supply);
      await this.notes.noteRouting(ctx, order, link.state, [...describeRouting(supply), ...unrecorded]);
      if (attention.length === 0) attention = describeTroubles(order, link, run, supply);
    }
    await this.notes.show(ctx, order, link.state, attention);
    await this.links.save(ctx, link);
    if (!refusals.some(({ mayPass }) => mayPass)) await this.links.markDone(ctx, asRead);
  }

  private async recordHold(ctx: RequestContext, asRead: OrderLink, link: OrderLink, left: Hold | null): Promise<void> {
    const order = await this.reader.load(ctx, link.orderId);
    if (!order) return this.links.remove(ctx, link);
    const [before, now] = [asRead.state.hold, link.state.hold];
    const hasCheckedOutSince = now?.id !== before?.id || now?.version !== before?.version;
    if (left !== before && !hasCheckedOutSince) {
      link.state.hold = left;
      await this.notes.show(ctx, order, link.state, []);
      await this.links.save(ctx, link);
    }
    await this.links.markDone(ctx, asRead);
  }

  /** Sends the order to the back of those that wait, and flags a paid one that keeps failing. */
  private async recordFailure(ctx: RequestContext, link: OrderLink): Promise<void> {
    link.state.failures = (link.state.failures ?? 0) + 1;
    const order = link.state.failures >= FAILURES_TO_FLAG ? await this.reader.load(ctx, link.orderId) : undefined;
    if (order?.orderPlacedAt) await this.notes.show(ctx, order, link.state, [KEEPS_FAILING]);
    await this.links.save(ctx, link);
    await this.links.markForLater(ctx, [link.orderId]);
  }
}
