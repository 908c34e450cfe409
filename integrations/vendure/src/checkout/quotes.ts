import { Injectable } from "@nestjs/common";
import { isProblem, type Schemas, UnsettledError } from "@stockroute/client";
import {
  idsAreEqual,
  InternalServerError,
  Logger,
  type Order,
  type RequestContext,
  RequestContextCacheService,
  type ShippingMethod,
  UserInputError,
} from "@vendure/core";
import { isRefusal, reasonOf } from "../failures";
import { OrderLinks } from "../orders/order-links";
import { OrderReader, unitsOf } from "../orders/order-reader";
import { type Route, routeOf } from "../orders/routes";
import { Agreement } from "../sales/agreement";
import { Demand } from "../sales/demand";
import { editFor } from "../sales/steps";
import { Supply } from "../sales/supply";
import { LOG, Settings } from "../settings";
import { Prices } from "./prices";

/** What shipping by one method would be. */
export type Offer =
  | { kind: "priced"; plan: Pick<Schemas["Plan"], "shipping_cost"> & { shipments: { delivers_by?: string | null }[] } }
  /** No service can fill the cart. The method stays, so that the shopper gets as far as being told of the shortage. */
  | { kind: "sold out"; skus: string[] }
  /** A paid order keeps its method, at the price that was paid. */
  | { kind: "as paid" }
  | { kind: "none" };

/** Asks Stockroute about shipping methods. Vendure asks about each one twice, so a request remembers the answers. */
@Injectable()
export class Quotes {
  constructor(
    private readonly cache: RequestContextCacheService,
    private readonly links: OrderLinks,
    private readonly prices: Prices,
    private readonly reader: OrderReader,
    private readonly settings: Settings,
  ) {}

  async offer(ctx: RequestContext, order: Order, method: ShippingMethod): Promise<Offer> {
    const route = routeOf(order, method);
    const lacksCurrency = await this.prices.lacksCurrency(ctx, order, method);
    if (!order.orderPlacedAt) return lacksCurrency ? { kind: "none" } : this.forCart(ctx, order, route);
    const isInUse = order.shippingLines.some((line) => idsAreEqual(line.shippingMethodId ?? undefined, method.id));
    try {
      const offer = lacksCurrency ? undefined : await this.forChange(ctx, order, route);
      return offer ?? { kind: isInUse ? "as paid" : "none" };
    } catch (error) {
      if (!(isProblem(error) || error instanceof UnsettledError)) throw error;
      if (!isInUse) return { kind: "none" };
      // Were its method not eligible, Vendure would quietly pick another. This comes before any refund is made.
      if (isRefusal(error)) throw new UserInputError("error.stockroute-refused", { reason: error.message });
      Logger.warn(`Order ${order.code} keeps its shipping price: ${reasonOf(error)}`, LOG);
      return { kind: "as paid" };
    }
  }

  private async forCart(ctx: RequestContext, order: Order, route: Route | undefined): Promise<Offer> {
    const units = unitsOf(order, await this.reader.skus(ctx, order));
    if (units.isEmpty) return { kind: "priced", plan: { shipping_cost: 0, shipments: [] } };
    if (!route) return { kind: "none" };
    const body = { ...this.settings.terms, destination: route.destination, lines: units.lines() };
    const quotes = await this.cache.get(ctx, `stockroute:quotes:${order.id}:${JSON.stringify(body)}`, async () => {
      // The cart of the admin's "test shipping method" is not stored, and has no id.
      const link = order.id ? await this.links.find(ctx, order.id) : null;
      return this.quote({ ...body, reservation: link?.state.hold?.id });
    });
    const { plan, refusal } = quotes.find(({ service }) => service === route.service) ?? {};
    if (plan) return { kind: "priced", plan };
    const isSoldOut = refusal?.shortages && !quotes.some((quote) => quote.plan);
    return isSoldOut ? { kind: "sold out", skus: refusal.shortages?.map(({ sku }) => sku) ?? [] } : { kind: "none" };
  }

  private async quote(body: Schemas["PlanRequest"]): Promise<Schemas["Quote"][]> {
    try {
      return (await this.settings.api.post("/v1/quotes", { body })).items;
    } catch (error) {
      if (body.reservation && isProblem(error, "not_found")) return this.quote({ ...body, reservation: undefined });
      if (isRefusal(error)) {
        Logger.info(`No shipping is offered to a cart: ${error.message}`, LOG);
        return [];
      }
      Logger.error(`Shipping cannot be quoted: ${reasonOf(error)}`, LOG);
      throw new InternalServerError("error.stockroute-unavailable");
    }
  }

  /** Tries out the edit that a modification would lead to, if it leads to one. */
  private async forChange(ctx: RequestContext, order: Order, route: Route | undefined): Promise<Offer | undefined> {
    const link = await this.links.find(ctx, order.id);
    if (!link) return undefined;
    const state = { ...link.state, skus: { ...(await this.reader.skus(ctx, order)), ...link.state.skus } };
    const fulfillments = await this.reader.fulfillments(ctx, order.id);
    const demand = new Demand({ state: order.state, lines: order.lines, fulfillments }, state, route);
    const question = JSON.stringify([order.id, route, [...demand.wanted]]);
    return this.cache.get(ctx, `stockroute:change:${question}`, async (): Promise<Offer | undefined> => {
      const { api } = this.settings;
      const sales = await Promise.all(state.sales.map(({ id }) => api.get("/v1/reservations/{id}", { path: { id } })));
      const supply = new Supply(sales);
      const edit = editFor(demand, supply, new Agreement(state.agreed));
      if (!supply.current || !edit) return undefined;
      const path = { id: supply.current.id };
      const edited = await api.post("/v1/reservations/{id}/edit", { path, body: { ...edit, dry_run: true } });
      const all = sales.map((sale) => (sale.id === edited.id ? edited : sale));
      const shipping_cost = all.reduce((sum, sale) => sum + sale.shipping_cost, 0);
      return { kind: "priced", plan: { shipping_cost, shipments: edited.shipments } };
    });
  }
}
