import { Injectable } from "@nestjs/common";
import {
  ChannelService,
  ConfigService,
  type Order,
  OrderService,
  type RequestContext,
  type ShippingMethod,
} from "@vendure/core";
import { OrderReader } from "../orders/order-reader";
import { Settings } from "../settings";

/** The code of the plugin's checker, and of its calculator. */
export const SHIPPING_CODE = "stockroute";

/** Turns Stockroute's costs into Vendure's prices, and keeps an order that has none from being paid. */
@Injectable()
export class Prices {
  constructor(
    private readonly channels: ChannelService,
    private readonly config: ConfigService,
    private readonly orders: OrderService,
    private readonly reader: OrderReader,
    private readonly settings: Settings,
  ) {}

  /** Whether the method is priced by Stockroute, in another currency than the order's. */
  async lacksCurrency(ctx: RequestContext, order: Order, method: ShippingMethod): Promise<boolean> {
    // The cart of the admin's "test shipping method" has no currency.
    const wanted = (order as Partial<Order>).currencyCode ?? ctx.currencyCode;
    return method.calculator.code === SHIPPING_CODE && wanted !== (await this.currency(ctx));
  }

  /** Stockroute counts in a currency's own minor unit, such as whole yen. Vendure gives every currency the same precision. */
  async of(ctx: RequestContext, cost: number): Promise<number> {
    const format = new Intl.NumberFormat("en", { style: "currency", currency: await this.currency(ctx) });
    const digits = format.resolvedOptions().maximumFractionDigits ?? 2;
    return cost * 10 ** ((this.config.entityOptions.moneyStrategy.precision ?? 2) - digits);
  }

  /**
   * Vendure charges nothing for a method that had no price when it was chosen, as when the cart was short. So an order that
   * has just been held is priced then, and goes back to the shopper. Answers why, if it does.
   */
  async expectQuoted(ctx: RequestContext, order: Order): Promise<string | undefined> {
    const method = await this.reader.shippingMethod(ctx, order);
    if (method?.calculator.code !== SHIPPING_CODE) return undefined;
    if (await this.lacksCurrency(ctx, order, method)) return "message.stockroute-cannot-ship";
    if (order.shippingLines[0]?.listPrice !== 0 || (await method.apply(ctx, order))?.price === 0) return undefined;
    await this.orders.applyPriceAdjustments(ctx, order);
    return "message.stockroute-shipping-priced";
  }

  private async currency(ctx: RequestContext): Promise<Order["currencyCode"]> {
    return this.settings.options.currency ?? (await this.channels.getDefaultChannel(ctx)).defaultCurrencyCode;
  }
}
