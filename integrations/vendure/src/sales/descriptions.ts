// What the order's administrators read.

import type { Order } from "@vendure/core";
import type { Blockage, OrderLink } from "../orders/order-link.entity";
import { isSameDestination } from "../orders/routes";
import { Tally } from "../tally";

import type { Demand } from "./demand";
import { match } from "./matching";
import type { SaleRun } from "./sale-run";
import { type Reservation, type Supply, tallyOf } from "./supply";
import { groupBy } from "../lists";

/** Who sends what, and what else was done to the order in Stockroute. Shipping does not change it. */
export function describeRouting(supply: Supply): string[] {
  const shipments = [...groupBy(supply.parts, ({ shipment }) => shipment)].flatMap(([shipment, parts]) => {
    const units = tallyOf(parts, "open").plus(tallyOf(parts, "shipped"));
    const date = shipment.delivers_by ? `, to arrive by ${shipment.delivers_by}` : "";
    return units.isEmpty ? [] : `${shipment.warehouse} sends ${units.toString()}${date}.`;
  });
  return [...shipments, ...supply.sales.flatMap(describeSetbacks)];
}

function describeSetbacks({ rejections, returns = [], paused, pause_reason }: Reservation): string[] {
  const list = (lines: { sku: string; quantity: number }[]): string => Tally.ofLines(lines).toString();
  const why = (reason: string | null | undefined): string => (reason ? ` (${reason}).` : ".");
  return [
    ...rejections.map(({ warehouse, lines, reason }) => `${warehouse} gave up ${list(lines)}${why(reason)}`),
    ...returns.map(
      ({ lines, restocked_in, reason }) =>
        `${list(lines)} came back${restocked_in ? ` to ${restocked_in}` : ""}${why(reason)}`,
    ),
    ...(paused ? [`It is paused${why(pause_reason)}`] : []),
  ];
}

/** Parcels that the order has no unfulfilled line for, as when a unit was refunded and another sent in its place. */
export function describeUnrecorded(demand: Demand, supply: Supply): string[] {
  return match(demand.parcels, supply).onlyInStockroute.map(({ shipment: { warehouse, tracking }, units }) => {
    const codes = tracking.length > 0 ? ` (${tracking.join(", ")})` : "";
    return `${warehouse} has shipped ${units.toString()}${codes}, which no fulfillment shows.`;
  });
}

const BLOCKAGES: Record<Blockage, string> = {
  short: "A warehouse has too few units to send it. Receive stock there, or re-route it in Stockroute.",
  stuck: "Its warehouse is not active, or its supply will not come. Re-route it in Stockroute, or cancel it.",
};
const FAILED_PAYMENTS = ["Cancelled", "Declined", "Error"];

/** What is wrong with an order that no step can mend. */
export function describeTroubles(order: Order, link: OrderLink, run: SaleRun, supply: Supply): string[] {
  const { demand, agreement } = run;
  const tracked = (units: Tally): Tally => new Tally([...units].filter(([sku]) => supply.stockless.of(sku) === 0));
  const troubles: string[] = [];
  const report = (units: Tally, say: (units: string) => string): void => {
    const counted = tracked(units);
    if (!counted.isEmpty) troubles.push(say(counted.toString()));
  };

  const unsold = demand.asked.beyond(supply.sold);
  const cause = demand.route ? "they were cancelled there" : "the order has no shipping address";
  report(
    unsold,
    (units) => `Stockroute will not send ${units}, as ${cause}. Modify the order, or refund them with a restock.`,
  );
  report(
    agreement.toRemove(demand, supply),
    (units) => `${units} had left before they were cancelled here. Get them back, and record the return in Stockroute.`,
  );
  const stillOut = match(demand.parcels, supply).onlyInVendure.map(({ units, returned }) => units.beyond(returned));
  report(
    Tally.sum(stillOut).beyond(unsold),
    (units) => `${units} were fulfilled here, but Stockroute had none left to send. They may have gone twice.`,
  );
  const { misdirected } = link.state;
  if (
    misdirected &&
    !isSameDestination(demand.route, misdirected.route) &&
    !["Delivered", "Cancelled"].includes(order.state)
  ) {
    report(
      new Tally(misdirected.units),
      (units) => `${units} had left for the old address before it was changed here. Tell the carrier.`,
    );
  }

  const open = tallyOf(supply.parts, "open");
  if (link.blocked && !open.isEmpty) troubles.push(BLOCKAGES[link.blocked]);
  if (order.payments.length > 0 && order.payments.every(({ state }) => FAILED_PAYMENTS.includes(state))) {
    report(
      open,
      (units) =>
        `Its payment was withdrawn, and Stockroute will still send ${units}. Cancel the order, or take a new payment.`,
    );
  }
  return troubles;
}
