// The plugin's hooks in Vendure's processes. They are made with the config, and get their services when Vendure starts.

import type { FulfillmentProcess, FulfillmentState, OrderInterceptor, OrderProcess, OrderState } from "@vendure/core";
import { Holds } from "../checkout/holds";
import { Prices } from "../checkout/prices";
import { SaleableStock } from "../stock/saleable-stock";
import { HAS_LEFT } from "./departures";
import { OrderChanges } from "./order-changes";

/** Runs before Vendure's own process, whose check of cached figures would refuse units that the order itself holds. */
export function firstOrderProcess(): OrderProcess<OrderState> {
  let stock: SaleableStock;
  return {
    init(injector) {
      stock = injector.get(SaleableStock);
    },
    onTransitionStart(_from, to, { ctx }) {
      if (to === "ArrangingPayment") stock.waiveChecks(ctx);
    },
  };
}

/** Runs after the others, so that nothing is held for a transition that one of them refuses. */
export function lastOrderProcess(): OrderProcess<OrderState> {
  let holds: Holds;
  let prices: Prices;
  let changes: OrderChanges;
  return {
    init(injector) {
      holds = injector.get(Holds);
      prices = injector.get(Prices);
      changes = injector.get(OrderChanges);
    },
    async onTransitionStart(_from, to, { ctx, order }) {
      if (to !== "ArrangingPayment" || order.orderPlacedAt) return undefined;
      return (await holds.hold(ctx, order)) ?? prices.expectQuoted(ctx, order);
    },
    async onTransitionEnd(from, to, { ctx, order }) {
      if (from === "ArrangingPayment" && to === "AddingItems") await holds.backToCart(ctx, order);
      if (order.orderPlacedAt || to === "Cancelled") await changes.note(ctx, order);
    },
  };
}

export function fulfillmentProcess(): FulfillmentProcess<FulfillmentState> {
  let changes: OrderChanges;
  return {
    init(injector) {
      changes = injector.get(OrderChanges);
    },
    async onTransitionStart(_from, to, { ctx, orders, fulfillment }) {
      for (const order of orders) {
        if (to === "Cancelled") await changes.beforeUndoing(ctx, order.id);
        if (HAS_LEFT.includes(to) && (await changes.hasCancelledUnits(ctx, order, fulfillment)))
          return "message.stockroute-units-cancelled";
      }
      return undefined;
    },
    async onTransitionEnd(from, _to, { ctx, orders, fulfillment }) {
      for (const order of orders) await changes.noteFulfillment(ctx, order, fulfillment, from === "Created");
    },
  };
}

/** Vendure publishes no event when a cart is emptied. */
export function cartInterceptor(): OrderInterceptor {
  let changes: OrderChanges;
  return {
    init(injector) {
      changes = injector.get(OrderChanges);
    },
    willRemoveItemFromOrder: (ctx, order) => changes.note(ctx, order),
  };
}
