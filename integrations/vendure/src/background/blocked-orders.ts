import { Injectable } from "@nestjs/common";
import type { RequestContext } from "@vendure/core";
import type { Blockage } from "../orders/order-link.entity";
import { OrderLinks } from "../orders/order-links";
import { Settings } from "../settings";

/** Finds the sold orders that Stockroute cannot send. No event tells of that, as it is no step of theirs. */
@Injectable()
export class BlockedOrders {
  constructor(
    private readonly links: OrderLinks,
    private readonly settings: Settings,
  ) {}

  /** Has each order's job raise or lower its flag. */
  async look(ctx: RequestContext, signal: AbortSignal): Promise<void> {
    const byCode = new Map<string, Blockage>();
    for (const blocked of ["short", "stuck"] as const) {
      for await (const { reference } of this.settings.api.list("/v1/reservations", { query: { blocked }, signal })) {
        if (reference) byCode.set(reference, blocked);
      }
    }
    const links = [...(await this.links.findBlocked(ctx)), ...(await this.links.findByCodes(ctx, [...byCode.keys()]))];
    const changed = links.filter(({ code, blocked }) => blocked !== (byCode.get(code) ?? null));
    const orderIds = changed.map(({ orderId }) => orderId);
    // They are marked before too, so that a crash between cannot leave one that is changed and not due.
    await this.links.markForLater(ctx, orderIds);
    for (const link of changed) await this.links.setBlocked(ctx, link, byCode.get(link.code) ?? null);
    await this.links.markDue(ctx, orderIds);
  }
}
