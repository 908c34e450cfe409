import type { Fulfillment, Order, OrderLine } from "@vendure/core";
import type { LinkState } from "../orders/order-link.entity";
import { isLive, quantityIn, unitsOf } from "../orders/order-reader";
import { filled, type Route } from "../orders/routes";
import { Tally } from "../tally";

/** A fulfillment that has left. */
export interface Parcel {
  id: string;
  units: Tally;
  /** Those of its units that are back on the shelf. */
  returned: Tally;
  warehouse: string | undefined;
  tracking: string | undefined;
  /** It was cancelled after it left, which in Vendure means that all of it is back, and is to be sent again. */
  isRecalled: boolean;
}

/**
 * What Vendure says of a paid order, in SKUs. For one line, with `Supply`'s figures once Stockroute has followed:
 *
 * | In Vendure                    | wanted | asked | returned | sold | kept |
 * |-------------------------------|--------|-------|----------|------|------|
 * | 5 are paid for, and 3 shipped | 5      | 5     | 0        | 5    | 5    |
 * | That fulfillment is cancelled | 5      | 8     | 3        | 8    | 5    |
 * | 4 are shipped                 | 5      | 8     | 3        | 8    | 5    |
 * | 2 are cancelled               | 3      | 6     | 4        | 7    | 3    |
 *
 * A cancel takes a line's unsent units first, so the last step frees one unit and takes one back.
 */
export class Demand {
  /** What the customer is to have from Stockroute, whether or not it has left. */
  readonly wanted: Tally;
  /** `wanted` and `recalled` together, as a recalled parcel's units are sent twice. */
  readonly asked: Tally;
  readonly parcels: Parcel[];
  readonly recalled: Tally;
  /** The units of all `parcels` that are back. */
  readonly returned: Tally;
  /** The same, of the fulfillments from before Stockroute had the order. */
  readonly earlierReturned: Tally;

  constructor(
    order: Pick<Order, "state" | "lines" | "fulfillments">,
    link: LinkState,
    readonly route: Route | undefined,
  ) {
    const sum = (quantityOf: (line: OrderLine) => number): Tally =>
      unitsOf(order, link.skus, (line) => Math.max(0, quantityOf(line)));
    const among = (ids: string[]): Fulfillment[] =>
      ids.flatMap((id) => order.fulfillments.filter((each) => String(each.id) === id));
    const [earlier, sent] = [among(link.earlier), [...among(link.sent), ...among(link.justSent).filter(isLive)]];
    const [everEarlier, earlierOut, out] = [
      quantityIn(earlier),
      quantityIn(earlier.filter(isLive)),
      quantityIn(sent.filter(isLive)),
    ];
    // A shop's own process may cancel an order and leave its lines.
    const ordered = (line: OrderLine): number =>
      order.state === "Cancelled" ? Math.min(line.quantity, earlierOut(line) + out(line)) : line.quantity;
    const wanted = (line: OrderLine): number => Math.max(0, ordered(line) - earlierOut(line));

    const cancelledAfterSending = new Tally(order.lines.map((line) => [String(line.id), out(line) - wanted(line)]));
    this.parcels = sent.map((fulfillment) => {
      const [inParcel, isRecalled] = [quantityIn([fulfillment]), !isLive(fulfillment)];
      return {
        id: String(fulfillment.id),
        units: sum(inParcel),
        returned: sum((line) =>
          isRecalled ? inParcel(line) : cancelledAfterSending.take(String(line.id), inParcel(line)),
        ),
        warehouse: filled(fulfillment.customFields.stockrouteWarehouse),
        tracking: filled(fulfillment.trackingCode.replace(/[\s\p{Cc}]+/gu, " ")),
        isRecalled,
      };
    });
    this.wanted = sum(wanted);
    this.recalled = Tally.sum(this.parcels.filter(({ isRecalled }) => isRecalled).map(({ units }) => units));
    this.asked = this.wanted.plus(this.recalled);
    this.returned = Tally.sum(this.parcels.map(({ returned }) => returned));
    this.earlierReturned = sum((line) => everEarlier(line) - Math.min(earlierOut(line), ordered(line)));
  }
}
