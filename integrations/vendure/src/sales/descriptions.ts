// What the order's administrators read.

import { Tally } from "../tally";
import type { Agreement } from "./agreement";
import type { Demand } from "./demand";
import { match } from "./matching";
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
  const list = (lines: { sku: string; quantity: number }[]): string =>
    new Tally(lines.map(({ sku, quantity }) => [sku, quantity])).toString();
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

/** The differences between the two sides that no step can mend. */
export function describeDifferences(demand: Demand, supply: Supply, agreement: Agreement): string[] {
  const tracked = (units: Tally): Tally => new Tally([...units].filter(([sku]) => supply.stockless.of(sku) === 0));
  const unsold = tracked(demand.asked.beyond(supply.sold));
  const cause = demand.route ? "they were cancelled there" : "the order has no shipping address";
  const lost = tallyOf(
    supply.parts.filter(({ shipment }) => shipment.supply_lost),
    "open",
  );
  const sentElsewhere = match(demand.parcels, supply).onlyInVendure.filter(({ warehouse }) => warehouse);
  const differences: [Tally, (units: string) => string][] = [
    [
      unsold,
      (units) => `Stockroute will not send ${units}, as ${cause}. Modify the order, or refund them with a restock.`,
    ],
    [
      tracked(agreement.toRemove(demand, supply)),
      (units) =>
        `${units} had left before they were cancelled here. Get them back, and record the return in Stockroute.`,
    ],
    [lost, (units) => `The supply for ${units} will not come. Find other stock, or cancel them.`],
    [
      tracked(new Tally(sentElsewhere.flatMap(({ units }) => [...units]))).beyond(unsold),
      (units) => `${units} were fulfilled here, but Stockroute had none left to send. They may have gone twice.`,
    ],
  ];
  return differences.filter(([units]) => !units.isEmpty).map(([units, say]) => say(units.toString()));
}
