import { setTimeout as sleep } from "node:timers/promises";
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from "@nestjs/common";
import { Logger, RequestContextService } from "@vendure/core";
import { reasonOf } from "../failures";
import { OrderLinks } from "../orders/order-links";
import { LOG, Settings } from "../settings";
import { Locations } from "../stock/locations";
import { BlockedOrders } from "./blocked-orders";
import { FeedCursors } from "./feed-cursor";
import { FeedReader } from "./feed-reader";
import { Jobs, ORDERS_A_JOB } from "./jobs";

const POLL_MS = 500;
const NOT_LOADED =
  "This shop has not been loaded into Stockroute, so no order is sold there. Run stockroute-vendure-load";

/** Runs in each process that works on the orders' queue. It reads the feed, and queues the orders whose jobs came to nothing. */
@Injectable()
export class Watcher implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stop = new AbortController();
  private running?: Promise<void>;
  private readonly nextTimes = new Map<string, number>();
  private lastTrouble?: string;

  constructor(
    private readonly blocked: BlockedOrders,
    private readonly contexts: RequestContextService,
    private readonly cursors: FeedCursors,
    private readonly feed: FeedReader,
    private readonly jobs: Jobs,
    private readonly links: OrderLinks,
    private readonly locations: Locations,
    private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    this.running = this.run(this.stop.signal);
  }

  async onModuleDestroy(): Promise<void> {
    this.stop.abort();
    await this.running;
  }

  private async run(signal: AbortSignal): Promise<void> {
    while (!this.stop.signal.aborted) {
      let hasMore = false;
      try {
        hasMore = this.jobs.isWorker && (await this.look(signal));
        this.report(undefined);
      } catch (error) {
        if (!signal.aborted) this.report(reasonOf(error));
      }
      if (!hasMore) await sleep(POLL_MS, undefined, { signal, ref: false }).catch(() => undefined);
    }
  }

  /** Answers whether the feed has more. */
  private async look(signal: AbortSignal): Promise<boolean> {
    const ctx = await this.contexts.create({ apiType: "admin" });
    const cursor = await this.cursors.find(ctx);
    if (!cursor) throw new Error(NOT_LOADED);
    // First, so that a feed that cannot be read holds up no sale. The pause bounds the jobs, however many orders wait.
    if (this.isTimeFor("overdue orders", 1 / 3)) await this.links.requeueOverdue(ctx, ORDERS_A_JOB);
    const hasMore = await this.feed.readPage(ctx, cursor, signal);
    // No event tells of a warehouse that has no stock yet.
    if (this.isTimeFor("new warehouses", 1)) await this.locations.addMissing();
    if (this.isTimeFor("blocked orders", 4)) await this.blocked.look(ctx, signal);
    return hasMore;
  }

  /** True once in so many of the plugin's `retrySeconds`. */
  private isTimeFor(chore: string, every: number): boolean {
    if (Date.now() < (this.nextTimes.get(chore) ?? 0)) return false;
    this.nextTimes.set(chore, Date.now() + every * this.settings.retryMs);
    return true;
  }

  private report(trouble: string | undefined): void {
    if (trouble === this.lastTrouble) return;
    if (trouble) Logger.error(`Cannot follow Stockroute: ${trouble}`, LOG);
    else Logger.info("Following Stockroute again", LOG);
    this.lastTrouble = trouble;
  }
}
