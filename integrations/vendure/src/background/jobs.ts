import { Injectable, type OnModuleInit } from "@nestjs/common";
import { UnsettledError } from "@stockroute/client";
import {
  EventBus,
  type ID,
  type JobQueue,
  JobQueueService,
  Logger,
  ProductVariantEvent,
  RequestContextService,
} from "@vendure/core";
import { inBatches } from "../lists";
import { reasonOf } from "../failures";
import { OrdersDueEvent } from "../orders/order-links";
import { OrderSync } from "../sales/order-sync";
import { LOG } from "../settings";
import { Levels } from "../stock/levels";
import { Products } from "../stock/products";
import { isValidSku, SKUS_A_QUERY, Variants } from "../stock/variants";
import { FeedCursors } from "./feed-cursor";

interface JobData {
  ids: ID[];
}

/** Vendure's SQL queue starts five jobs a second, so orders that change together share one. */
const GATHERING_MS = 25;
export const ORDERS_A_JOB = 100;
const VARIANT_RETRIES = 10;

/** The plugin's two job queues. */
@Injectable()
export class Jobs implements OnModuleInit {
  private orderQueue!: JobQueue<JobData>;
  private readonly gathered = new Set<ID>();

  constructor(
    private readonly contexts: RequestContextService,
    private readonly cursors: FeedCursors,
    private readonly eventBus: EventBus,
    private readonly levels: Levels,
    private readonly orders: OrderSync,
    private readonly products: Products,
    private readonly queues: JobQueueService,
    private readonly variants: Variants,
  ) {}

  /** Whether this process works on the orders' queue. */
  get isWorker(): boolean {
    return this.orderQueue.started;
  }

  async onModuleInit(): Promise<void> {
    this.orderQueue = await this.queues.createQueue({
      name: "stockroute-orders",
      process: ({ data }) => this.syncOrders(data.ids),
    });
    this.eventBus.ofType(OrdersDueEvent).subscribe(({ orderIds }) => {
      if (this.gathered.size === 0) setTimeout(() => void this.queueGathered(), GATHERING_MS);
      for (const id of orderIds) this.gathered.add(id);
    });

    const variantQueue = await this.queues.createQueue<JobData>({
      name: "stockroute-variants",
      process: ({ data }) => this.syncVariants(data.ids),
    });
    this.eventBus.ofType(ProductVariantEvent).subscribe(({ type, entity }) => {
      if (type === "deleted") return;
      for (const ids of inBatches(
        entity.map(({ id }) => id),
        SKUS_A_QUERY,
      )) {
        variantQueue.add({ ids }, { retries: VARIANT_RETRIES }).catch(warnNotQueued);
      }
    });
  }

  /** A job that fails needs no retries of its own, nor does one that is lost here: its orders stay due, and are queued again. */
  private async queueGathered(): Promise<void> {
    const all = [...this.gathered];
    this.gathered.clear();
    for (const ids of inBatches(all, ORDERS_A_JOB)) await this.orderQueue.add({ ids }).catch(warnNotQueued);
  }

  private async syncOrders(ids: ID[]): Promise<void> {
    if (!(await this.cursors.find(await this.contexts.create({ apiType: "admin" })))) return;
    const failures: string[] = [];
    for (const id of ids) {
      try {
        await this.orders.sync(id);
      } catch (error) {
        failures.push(`Order ${id} will be tried again: ${reasonOf(error)}`);
        if (error instanceof UnsettledError) break;
      }
    }
    for (const failure of failures) Logger.error(failure, LOG);
    if (failures.length > 0) throw new Error(failures[0]);
  }

  /** A new or changed variant gets the stock that Stockroute has for its SKU, and gives it its weight. */
  private async syncVariants(ids: ID[]): Promise<void> {
    const ctx = await this.contexts.create({ apiType: "admin" });
    const variants = (await this.variants.byIds(ctx, ids)).filter(({ sku }) => isValidSku(sku));
    if (variants.length === 0 || !(await this.cursors.find(ctx))) return;
    await this.levels.refresh(ctx, variants);
    await this.products.sendWeights(variants);
  }
}

function warnNotQueued(error: unknown): void {
  Logger.warn(`A job could not be queued: ${reasonOf(error)}`, LOG);
}
