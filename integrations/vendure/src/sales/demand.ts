import type { Fulfillment, Order } from "@vendure/core";
import type { LinkState } from "../orders/order-link.entity";
import { isLive, quantityIn, unitsOf } from "../orders/order-reader";
import { filled, type Route } from "../orders/routes";
import { Tally } from "../tally";

/** A fulfillment that has left. */
export interface Parcel {
  id: string;
  units: Tally;
  warehouse: string | undefined;
  tracking: string | undefined;
  /** It was cancelled after it left, which in Vendure means that it is back on the shelf and is to be sent again. */
  isRecalled: boolean;
}

/** What Vendure says of a paid order, in SKUs. */
export class Demand {
  /** What the customer is to have from Stockroute, whether or not it has left. */
  readonly wanted: Tally;
  /** All that Stockroute is to send: a recalled parcel's units go twice. */
  readonly asked: Tally;
  readonly parcels: Parcel[];
  readonly recalled: Tally;
  /** The units of `parcels` that are back. Vendure takes a line's unsent units for cancelled before any that were sent. */
  readonly returned: Tally;
  /** The same, of the fulfillments from before Stockroute had the order. */
  readonly earlierReturned: Tally;

  constructor(
    order: Pick<Order, "state" | "lines" | "fulfillments">,
    link: LinkState,
    readonly route: Route | undefined,
  ) {
    const unitsIn = (fulfillments: Fulfillment[]): Tally => unitsOf(order, link.skus, quantityIn(fulfillments));
    const among = (ids: string[]): Fulfillment[] =>
      ids.flatMap((id) => order.fulfillments.filter((each) => String(each.id) === id));
    const [earlier, sent] = [among(link.earlier), [...among(link.sent), ...among(link.justSent).filter(isLive)]];
    const [earlierOut, out] = [unitsIn(earlier.filter(isLive)), unitsIn(sent.filter(isLive))];

    const onLines = unitsOf(order, link.skus);
    // A shop's own process may cancel an order and leave its lines.
    const ordered = order.state === "Cancelled" ? onLines.atMost(earlierOut.plus(out)) : onLines;
    this.wanted = ordered.beyond(earlierOut);
    this.recalled = unitsIn(sent).beyond(out);
    this.asked = this.wanted.plus(this.recalled);
    this.returned = this.recalled.plus(out.beyond(this.wanted));
    this.earlierReturned = unitsIn(earlier).beyond(earlierOut.atMost(ordered));
    this.parcels = sent.map((fulfillment) => ({
      id: String(fulfillment.id),
      units: unitsIn([fulfillment]),
      warehouse: filled(fulfillment.customFields.stockrouteWarehouse),
      tracking: filled(fulfillment.trackingCode.replace(/[\s\p{Cc}]+/gu, " ")),
      isRecalled: !isLive(fulfillment),
    }));
  }
}
