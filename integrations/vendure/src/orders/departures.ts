// Which of an order's fulfillments have left.

import type { Fulfillment, Order } from "@vendure/core";
import type { LinkState } from "./order-link.entity";
import { isLive, quantityIn, skuOfLine } from "./order-reader";

export const HAS_LEFT = ["Shipped", "Delivered"];

/** One from before Stockroute counts, even if it is pending: its units were taken off the stock that was loaded. */
export function leftIds({ sent, justSent, earlier }: LinkState): string[] {
  return [...sent, ...justSent, ...earlier];
}

/** Whether more of a line would have left than it has, if this fulfillment left now. */
export function wouldExceedOrder(order: Order, link: LinkState, fulfillment: Fulfillment): boolean {
  const left = leftIds(link);
  if (left.includes(String(fulfillment.id))) return false;
  const out = quantityIn(order.fulfillments.filter((each) => isLive(each) && left.includes(String(each.id))));
  const leaving = quantityIn([fulfillment]);
  const tracked = order.lines.filter((line) => skuOfLine(line, link.skus) !== null);
  return tracked.some((line) => leaving(line) > 0 && out(line) + leaving(line) > line.quantity);
}
