import { Injectable } from "@nestjs/common";
import { type ID, type Order, type RequestContext, TransactionalConnection } from "@vendure/core";
import { Holds } from "../checkout/holds";
import { isRefusal } from "../failures";
import type { OrderLink } from "../orders/order-link.entity";
import { OrderLinks } from "../orders/order-links";
import { OrderReader, unitsOf } from "../orders/order-reader";
import { Settings } from "../settings";
import { SaleableStock } from "../stock/saleable-stock";
import { Tally } from "../tally";
import { Agreement } from "./agreement";
import { Demand } from "./demand";
import { describeDifferences, describeRouting } from "./descriptions";
import { OrderNotes } from "./order-notes";
import { SaleRun } from "./sale-run";
import { ShippedFulfillments } from "./shipped-fulfillments";
import { StockMovements } from "./stock-movements";
import type { Supply } from "./supply";

/** A job stops calling Stockroute well before its lease ends. */
const SHARE_OF_LEASE = 0.75;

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
    while (await this.links.lease(ctx, orderId)) {
      let revision: number | undefined;
      try {
        revision = await this.runOnce(ctx, orderId, AbortSignal.timeout(this.settings.retryMs * SHARE_OF_LEASE));
      } finally {
        await this.links.endLease(ctx, orderId);
      }
      if ((await this.links.find(ctx, orderId))?.revision === revision) return;
    }
  }

  /** Answers the link's revision that it worked from. */
  private async runOnce(ctx: RequestContext, orderId: ID, signal: AbortSignal): Promise<number | undefined> {
    const { link, order, demand } = await this.connection.withTransaction(ctx, (ctx) => this.read(ctx, orderId));
    if (!link) return undefined;
    if (order && demand) {
      const run = new SaleRun(this.settings, order, demand, link.state, signal);
      const supply = await run.run();
      this.stock.forget(demand.asked.plus(supply?.sold ?? new Tally()));
      await this.movements.prepare(ctx, supply);
      await this.connection.withTransaction(ctx, (ctx) => this.record(ctx, link, run, supply));
    } else {
      await this.syncUnpaid(ctx, link, order, signal);
    }
    return link.revision;
  }

  /** Reads the order at one moment. For a paid one, also stores what is about to be sent to Stockroute. */
  private async read(
    ctx: RequestContext,
    orderId: ID,
  ): Promise<{ link: OrderLink | null; order?: Order; demand?: Demand }> {
    const link = await this.links.lock(ctx, orderId);
    const order = await this.reader.load(ctx, orderId);
    if (!link || !order?.orderPlacedAt) return { link, order };
    const { state } = link;
    state.skus = { ...(await this.reader.skus(ctx, order)), ...state.skus };
    const demand = new Demand(order, state, await this.reader.route(ctx, order));
    state.sent = demand.parcels.map(({ id }) => id);
    state.justSent = [];
    const agreement = new Agreement(state.agreed);
    if (state.hold) agreement.include(new Tally(state.hold.units), state.hold.route);
    agreement.include(demand.asked, demand.route);
    state.agreed = agreement.stored;
    const listed = new Tally(state.restocks.map(({ sku, quantity }) => [sku, quantity]));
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

  private async record(
    ctx: RequestContext,
    asRead: OrderLink,
    run: SaleRun,
    supply: Supply | undefined,
  ): Promise<void> {
    const refusals = [...run.refusals];
    await this.links.lock(ctx, asRead.orderId);
    if (supply) refusals.push(...(await this.fulfillments.follow(ctx, asRead.orderId, supply)));
    const [link, order] = [await this.links.find(ctx, asRead.orderId), await this.reader.load(ctx, asRead.orderId)];
    if (!link || !order) return;
    // Parcels may have left since the order was read.
    link.state = { ...run.state, justSent: link.state.justSent };

    let attention = refusals.map(({ text }) => text);
    if (supply) {
      await this.movements.follow(ctx, order, link.state, supply);
      await this.notes.noteRouting(ctx, order, link.state, describeRouting(supply));
      if (attention.length === 0) attention = describeDifferences(run.demand, supply, run.agreement);
    }
    await this.notes.show(ctx, order, link.state, attention);
    await this.links.save(ctx, link);
    if (!refusals.some(({ mayPass }) => mayPass)) await this.links.markDone(ctx, asRead);
  }

  private async syncUnpaid(
    ctx: RequestContext,
    asRead: OrderLink,
    order: Order | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const { hold, skus } = asRead.state;
    let left = hold;
    if (!order || order.state === "Cancelled") {
      // A refusal means that somebody has sold the hold in Stockroute, where it is now theirs to cancel.
      left = await this.holds.release(hold, signal).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        return hold;
      });
    } else if (hold) {
      left = await this.holds.shrink(hold, unitsOf(order, skus), signal);
    }
    await this.connection.withTransaction(ctx, async (ctx) => {
      const link = await this.links.lock(ctx, asRead.orderId);
      if (!link) return;
      if (!order) return this.links.remove(ctx, link);
      const isSameHold = link.state.hold?.id === hold?.id && link.state.hold?.version === hold?.version;
      if (isSameHold && left !== hold) {
        link.state.hold = left;
        await this.notes.show(ctx, order, link.state, []);
        await this.links.save(ctx, link);
      }
      await this.links.markDone(ctx, asRead);
    });
  }
}
