import { Tally } from "../tally";
import type { Parcel } from "./demand";
import { type Part, type Supply, tallyOf } from "./supply";
import { groupBy } from "../lists";

/** Which of Vendure's parcels are which of Stockroute's shipped units. Either side may be the first to tell of one. */
export interface Matching {
  matched: { parcel: Parcel; part: Part; quantity: number }[];
  /** What is left of each parcel that Stockroute has not shipped. */
  onlyInVendure: Parcel[];
  /** What is left of each shipment that Vendure has no parcel for. */
  onlyInStockroute: { shipment: Part["shipment"]; units: Tally }[];
}

type Test = (parcel: Parcel, parts: Part[], shipment: Part["shipment"]) => boolean;

/** The surest sign first. A parcel that names its warehouse is never taken for another's. */
const SIGNS: Test[] = [
  (parcel, _, shipment) => parcel.tracking !== undefined && shipment.tracking.includes(parcel.tracking),
  (parcel, _, shipment) => parcel.warehouse === shipment.warehouse,
  (parcel, parts) => parcel.warehouse === undefined && parcel.units.equals(tallyOf(parts, "shipped")),
  (parcel) => parcel.warehouse === undefined,
];

export function match(parcels: Parcel[], supply: Supply): Matching {
  const parcelsLeft = parcels.map((parcel) => ({
    ...parcel,
    units: new Tally(parcel.units),
    returned: new Tally(parcel.returned),
  }));
  const shipments = groupBy(
    supply.parts.map((part) => ({ ...part })),
    ({ shipment }) => shipment,
  );
  const matched: Matching["matched"] = [];
  for (const isSign of SIGNS) {
    for (const parcel of parcelsLeft) {
      for (const [shipment, parts] of shipments) {
        if (parcel.units.isEmpty || !isSign(parcel, parts, shipment)) continue;
        for (const part of parts) {
          const quantity = parcel.units.take(part.sku, part.shipped);
          part.shipped -= quantity;
          if (quantity > 0) matched.push({ parcel, part, quantity });
        }
      }
    }
  }
  const shipmentsLeft = [...shipments].map(([shipment, parts]) => ({ shipment, units: tallyOf(parts, "shipped") }));
  return {
    matched,
    onlyInVendure: parcelsLeft.filter(({ units }) => !units.isEmpty),
    onlyInStockroute: shipmentsLeft.filter(({ units }) => !units.isEmpty),
  };
}
