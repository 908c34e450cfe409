import { Injectable } from "@nestjs/common";
import {
  Allocation,
  type ID,
  type Order,
  type OrderLine,
  Release,
  type RequestContext,
  Sale,
  TransactionalConnection,
} from "@vendure/core";
import { stringify } from "csv-stringify/sync";

import { inBatches } from "../lists";

import type { Booking } from "../orders/order-link.entity";
import { OrderLinks } from "../orders/order-links";
import { customerOf, isLive, OrderReader, quantityIn, skuOfLine } from "../orders/order-reader";
import type { Route } from "../orders/routes";
import { Agreement } from "../sales/agreement";
import { Settings } from "../settings";
import { Tally } from "../tally";
import type { LoadReport, WarehouseByLocation } from "./loader";

const ORDERS_A_FILE = 500;
const IMPORT_TIMEOUT_MS = 120_000;

/** Units that are still to send, and where Vendure has allocated them, if anywhere. */
interface Unsent {
  sku: string;
  quantity: number;
  warehouse?: string;
}

interface OpenOrder {
  order: Order;
  route: Route | undefined;
  unsent: Unsent[];
}

/** Imports the paid orders that have units still to fulfil, oldest first, at the warehouses where they are allocated. */
@Injectable()
export class OrderLoader {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly links: OrderLinks,
    private readonly reader: OrderReader,
    private readonly settings: Settings,
  ) {}

  async load(ctx: RequestContext, warehouses: WarehouseByLocation, dryRun: boolean, report: LoadReport): Promise<void> {
    for (const ids of inBatches(await this.reader.openOrderIds(ctx), ORDERS_A_FILE)) {
      const open: OpenOrder[] = [];
      for (const id of ids) {
        const link = await this.links.find(ctx, id);
        if (link?.state.hold || link?.state.sales.length) report.orders.kept += 1;
        else open.push(...(await this.read(ctx, id, link?.state.earlier, warehouses)));
      }
      if (dryRun) report.orders.loaded += open.length;
      else if (open.length > 0) await this.import(ctx, open, report);
    }
  }

  private async read(
    ctx: RequestContext,
    id: ID,
    earlier: string[] | undefined,
    warehouses: WarehouseByLocation,
  ): Promise<OpenOrder[]> {
    const order = await this.reader.load(ctx, id);
    if (!order) return [];
    const skus = await this.reader.skus(ctx, order);
    // Vendure took a fulfillment's units off its levels when it was made, unless the plugin was running by then.
    const fulfilled = quantityIn(
      order.fulfillments.filter((each) => isLive(each) && (earlier?.includes(String(each.id)) ?? true)),
    );
    const unsent: Unsent[] = [];
    for (const line of order.lines) {
      const sku = skuOfLine(line, skus);
      let left = line.quantity - fulfilled(line);
      if (sku === null || left <= 0) continue;
      for (const [location, allocated] of await this.allocations(ctx, line)) {
        const quantity = Math.min(allocated, left);
        if (quantity > 0) unsent.push({ sku, quantity, warehouse: warehouses.get(location) });
        left -= quantity;
      }
      if (left > 0) unsent.push({ sku, quantity: left });
    }
    return unsent.length > 0 ? [{ order, route: await this.reader.route(ctx, order), unsent }] : [];
  }

  /** The units that a line still has allocated, by the id of each stock location. */
  private async allocations(ctx: RequestContext, { id }: OrderLine): Promise<Tally> {
    const byLocation = async (kind: typeof Allocation | typeof Release | typeof Sale): Promise<Tally> => {
      const movements = await this.connection
        .getRepository(ctx, kind as typeof Allocation)
        .findBy({ orderLine: { id } });
      return new Tally(movements.map(({ stockLocationId, quantity }) => [String(stockLocationId), Math.abs(quantity)]));
    };
    return (await byLocation(Allocation)).beyond(await byLocation(Sale)).beyond(await byLocation(Release));
  }

  /** An order that is refused is linked all the same. Its job then tries to sell it, and flags it. */
  private async import(ctx: RequestContext, open: OpenOrder[], report: LoadReport): Promise<void> {
    for (const each of open) await this.connection.withTransaction(ctx, (ctx) => this.link(ctx, each));
    const rows = open.flatMap(({ order, route, unsent }) =>
      unsent.map(({ sku, quantity, warehouse }) => ({
        reference: order.code,
        sku,
        quantity,
        warehouse,
        country: route?.destination.country,
        postal_code: route?.destination.postal_code,
        subdivision: route?.destination.subdivision,
        service: route?.service,
        customer: customerOf(order),
        channel: this.settings.options.channel,
        placed_at: order.orderPlacedAt?.toISOString(),
      })),
    );
    // With one row on each line, the report's line numbers lead back to the orders.
    const body = stringify(rows, { header: true, cast: { string: (text) => text.replace(/[\r\n]+/g, " ") } });
    const imported = await this.settings.api.post("/v1/reservations/imports", { body, timeoutMs: IMPORT_TIMEOUT_MS });
    report.orders.loaded += imported.imported;
    report.orders.kept += imported.skipped;
    report.orders.short += imported.short;
    for (const { row, reason } of imported.errors)
      report.warnings.push(`Order ${rows[row - 2]?.reference ?? "?"} is not loaded: ${reason}.`);
  }

  private async link(ctx: RequestContext, { order, route, unsent }: OpenOrder): Promise<void> {
    const link = await this.links.open(ctx, order.id);
    const agreement = new Agreement(link.state.agreed);
    agreement.include(Tally.ofLines(unsent), route);
    agreement.record({ route });
    link.state.agreed = agreement.stored;
    link.state.booked = unsent.flatMap(({ sku, quantity, warehouse }): Booking[] =>
      warehouse ? [{ sku, warehouse, open: quantity, shipped: 0, returned: 0 }] : [],
    );
    await this.links.save(ctx, link);
  }
}
