import { createHash } from "node:crypto";
import { Injectable } from "@nestjs/common";
import { isProblem, type ProblemError, type Schemas } from "@stockroute/client";
import { idsAreEqual, Logger, type Order, type RequestContext } from "@vendure/core";
import { isRefusal, reasonOf, unlessMissing } from "../failures";
import type { Hold, LinkState, OrderLink } from "../orders/order-link.entity";
import { OrderLinks } from "../orders/order-links";
import { customerOf, OrderReader, skuOfLine, unitsOf } from "../orders/order-reader";
import type { Route } from "../orders/routes";
import { LOG, Settings } from "../settings";
import { SaleableStock } from "../stock/saleable-stock";
import { Tally } from "../tally";

type Reservation = Schemas["Reservation"];

/** Keeps an unpaid order's units for it. */
@Injectable()
export class Holds {
  constructor(
    private readonly links: OrderLinks,
    private readonly reader: OrderReader,
    private readonly settings: Settings,
    private readonly stock: SaleableStock,
  ) {}

  /** Holds all of the order, or answers why not in words for the shopper. */
  async hold(ctx: RequestContext, order: Order): Promise<string | undefined> {
    const link = await this.links.open(ctx, order.id);
    link.state.skus = await this.reader.skus(ctx, order);
    const units = unitsOf(order, link.state.skus);
    const route = await this.reader.route(ctx, order);
    try {
      if (units.isEmpty) link.state.hold = await this.release(link.state.hold);
      else if (route) link.state.hold = remember(await this.amendOrMake(link, order, units, route), route);
      else return "message.stockroute-no-address";
    } catch (error) {
      if (isRefusal(error)) return explain(ctx, error, order, link);
      Logger.error(`Order ${order.code} cannot be held: ${reasonOf(error)}`, LOG);
      return "message.stockroute-unavailable";
    } finally {
      this.stock.forget(units);
    }
    await this.links.save(ctx, link);
    order.customFields.stockrouteReservation = link.state.hold?.id ?? null;
    return undefined;
  }

  /**
   * A shopper keeps the hold until its deadline. But its units count as saleable only for the session whose cart it is, so
   * for anyone else, such as an administrator, they would be missing, and are released.
   */
  async backToCart(ctx: RequestContext, order: Order): Promise<void> {
    if (idsAreEqual(ctx.session?.activeOrderId, order.id)) return;
    const link = await this.links.lock(ctx, order.id);
    if (!link?.state.hold) return;
    try {
      link.state.hold = await this.release(link.state.hold);
    } catch (error) {
      Logger.warn(`The hold of order ${order.code} is left to expire: ${reasonOf(error)}`, LOG);
      return;
    }
    await this.links.save(ctx, link);
    order.customFields.stockrouteReservation = null;
  }

  /** Lets go of what an unpaid order no longer needs, and answers the hold that is left. */
  async follow({ hold, skus }: LinkState, order: Order | undefined, signal: AbortSignal): Promise<Hold | null> {
    if (!hold) return null;
    try {
      const isOver = !order || order.state === "Cancelled";
      return await (isOver ? this.release(hold, signal) : this.shrink(hold, unitsOf(order, skus), signal));
    } catch (error) {
      // It has changed or ended in Stockroute, or somebody has sold it there.
      if (isRefusal(error)) return hold;
      throw error;
    }
  }

  /** It takes no more before the next checkout. */
  private async shrink(hold: Hold, cart: Tally, signal: AbortSignal): Promise<Hold | null> {
    const held = new Tally(hold.units);
    const left = held.atMost(cart);
    if (left.equals(held)) return hold;
    const { api, terms } = this.settings;
    // With the version, this cannot undo a checkout that has come between.
    const [path, body] = [{ id: hold.id }, { expected_version: hold.version }];
    try {
      if (left.isEmpty) return await api.post("/v1/reservations/{id}/release", { path, body, signal }).then(() => null);
      const amended = { ...body, ...terms, ...hold.route, lines: left.lines() };
      return remember(await api.put("/v1/reservations/{id}", { path, body: amended, signal }), hold.route);
    } finally {
      this.stock.forget(held);
    }
  }

  private async release(hold: Hold | null, signal?: AbortSignal): Promise<null> {
    if (!hold) return null;
    await this.settings.api
      .post("/v1/reservations/{id}/release", { path: { id: hold.id }, signal })
      .catch(unlessMissing);
    this.stock.forget(new Tally(hold.units));
    return null;
  }

  private async amendOrMake(link: OrderLink, order: Order, units: Tally, route: Route): Promise<Reservation> {
    const { api, terms, holdSeconds: ttl_seconds } = this.settings;
    const cart = { ...terms, ...route, lines: units.lines() };
    const customer = customerOf(order);
    const { hold } = link.state;
    if (hold) {
      const path = { id: hold.id };
      try {
        const amended = await api.put("/v1/reservations/{id}", { path, body: cart });
        if (amended.customer === customer)
          return await api.post("/v1/reservations/{id}/extend", { path, body: { ttl_seconds } });
        await this.release(hold);
      } catch (error) {
        if (!isProblem(error, "not_found", "reservation_expired", "invalid_state")) throw error;
      }
    }

    const body = { ...cart, customer, ttl_seconds, reference: order.code };
    // If the answer or Vendure's transaction is lost, the shopper's next try gets the same hold, and not a second one.
    const idempotencyKey = createHash("sha256")
      .update(JSON.stringify([body, hold?.id]))
      .digest("hex");
    const made = await api.post("/v1/reservations", { body, idempotencyKey });
    const isAsMade = made.status === "held" && made.version === 1;
    return isAsMade ? made : api.post("/v1/reservations", { body });
  }
}

function remember({ id, version, expires_at, lines }: Reservation, route: Route): Hold {
  return { id, version, expiresAt: expires_at ?? "", units: [...Tally.ofLines(lines)], route };
}

function explain(ctx: RequestContext, error: ProblemError, order: Order, link: OrderLink): string {
  if (isProblem(error, "insufficient_stock")) {
    const short = new Set(error.problem.shortages.map(({ sku }) => sku));
    const lines = order.lines.filter((line) => short.has(skuOfLine(line, link.state.skus) ?? ""));
    // A part of a kit is on no line.
    const names = lines.length > 0 ? lines.map(({ productVariant }) => productVariant.name) : short;
    const productVariantNames = [...new Set(names)].join(", ");
    return ctx.translate("message.cannot-transition-to-payment-due-to-insufficient-stock", { productVariantNames });
  }
  if (isProblem(error, "customer_limit")) return "message.stockroute-customer-limit";
  if (isProblem(error, "unserviceable_destination", "no_plan")) return "message.stockroute-cannot-ship";
  Logger.warn(`Order ${order.code} was refused a hold: ${reasonOf(error)}`, LOG);
  return ctx.translate("message.stockroute-refused", { reason: reasonOf(error) });
}
