// The steps that would bring Stockroute in line with a Vendure order. They follow from the two sides' totals and from no
// list of events, so it does not matter how many changes were missed, or which answers were lost.

import type { Schemas } from "@stockroute/client";
import type { Route } from "../orders/routes";
import { Tally } from "../tally";
import type { Agreement } from "./agreement";
import type { Demand, Parcel } from "./demand";
import { match, type Matching } from "./matching";
import { type Part, pickOpen, type Reservation, type Supply, tallyOf } from "./supply";
import { groupBy } from "../lists";

type Request =
  | { kind: "sell"; units: Tally; route: Route }
  | { kind: "edit"; of: Reservation; body: Schemas["EditRequest"] }
  | { kind: "cancel"; of: Reservation; body: Schemas["CancelRequest"] }
  | { kind: "returns"; of: Reservation; body: Schemas["ReturnRequest"] }
  | { kind: "ship"; of: Reservation; shipment: string; body: Schemas["ShipRequest"] }
  | { kind: "move"; of: Reservation; shipment: string; body: Schemas["MoveRequest"] };

export type Step = Request & {
  /** For a person, after "Stockroute cannot". */
  purpose: string;
  change?: Parameters<Agreement["record"]>[0];
  /** Its parts are tried one by one if it is refused, and they say why. */
  isCompound?: boolean;
};

/**
 * The most urgent first. Each is valid only for the reservations as they are, so take one and ask again. Parcels come
 * before a new address, as they left from the warehouses that Vendure showed at the time.
 */
export function* stepsFor(demand: Demand, supply: Supply, agreement: Agreement): Generator<Step> {
  const matching = match(demand.parcels, supply);
  for (const parcel of matching.onlyInVendure) yield* shipping(parcel, supply);
  yield* returning(supply, matching);

  const { current } = supply;
  const { added, removed, route } = changesFor(demand, supply, agreement);
  // If not all can be had, then at least what has left must come off the shelves.
  const hasLeft = added.atMost(Tally.sum(matching.onlyInVendure.map(({ units }) => units)));
  const additions = [added, hasLeft].filter((units) => !units.isEmpty);
  if (!current) {
    const { route } = demand;
    if (!route) return;
    for (const units of additions)
      yield { kind: "sell", units, route, purpose: `sell ${units.toString()}`, change: { added: units, route } };
    return;
  }
  const body = editFor(demand, supply, agreement);
  if (body && [!added.isEmpty, !removed.isEmpty, route].filter(Boolean).length > 1) {
    yield { kind: "edit", of: current, body, purpose: "edit it", change: { added, removed, route }, isCompound: true };
  }
  if (!removed.isEmpty) {
    yield {
      kind: "cancel",
      of: current,
      body: { lines: body?.remove },
      purpose: `cancel ${removed.toString()}`,
      change: { removed },
    };
  }
  if (route) {
    yield { kind: "edit", of: current, body: route, purpose: "change the address or the service", change: { route } };
  }
  for (const units of additions) {
    yield {
      kind: "edit",
      of: current,
      body: { add: units.lines() },
      purpose: `add ${units.toString()}`,
      change: { added: units },
    };
  }
}

/** One edit with all the changes to the order's lines and its route, if there are any. */
export function editFor(demand: Demand, supply: Supply, agreement: Agreement): Schemas["EditRequest"] | undefined {
  const { added, removed, route } = changesFor(demand, supply, agreement);
  if (added.isEmpty && removed.isEmpty && !route) return undefined;
  return { ...route, add: added.lines(), remove: pickOpen(changeable(supply), removed) };
}

function changesFor(
  demand: Demand,
  supply: Supply,
  agreement: Agreement,
): { added: Tally; removed: Tally; route?: Route } {
  return {
    added: agreement.toAdd(demand, supply),
    removed: agreement.toRemove(demand, supply).atMost(tallyOf(changeable(supply), "open")),
    route: agreement.newRoute(demand),
  };
}

/** The parts with units still to send. Those that a warehouse has begun to pick come last. */
function changeable(supply: Supply): Part[] {
  const open = supply.parts.filter((part) => part.reservation === supply.current && part.open > 0);
  return open.sort(
    (one, other) => Number(Boolean(one.shipment.accepted_at)) - Number(Boolean(other.shipment.accepted_at)),
  );
}

/** Ships from the warehouse that the parcel names, or else from a shipment that has just its units, or else from any. */
function* shipping({ units, warehouse, tracking }: Parcel, supply: Supply): Generator<Step> {
  const shipments = [...groupBy(changeable(supply), ({ shipment }) => shipment)].flatMap(([shipment, parts]) => {
    const open = tallyOf(parts, "open");
    const isLikely = warehouse ? shipment.warehouse === warehouse : open.equals(units);
    const picked = units.atMost(open);
    return picked.isEmpty ? [] : { shipment, parts, picked, isLikely };
  });
  const chosen = shipments.find(({ isLikely }) => isLikely) ?? shipments[0];
  if (!chosen || !supply.current) return;
  const lines = pickOpen(chosen.parts, units);
  const step = {
    of: supply.current,
    shipment: chosen.shipment.id,
    purpose: `ship ${chosen.picked.toString()} from ${warehouse ?? chosen.shipment.warehouse}`,
  };
  if (warehouse && !chosen.isLikely) yield { ...step, kind: "move", body: { warehouse, lines } };
  else yield { ...step, kind: "ship", body: { lines, tracking } };
}

/** Restocks where the units left from. What Stockroute has taken back already, as in a store, is not restocked twice. */
function* returning(supply: Supply, { matched }: Matching): Generator<Step> {
  const taken = new Tally(supply.returned);
  const recalledFirst = matched.toSorted(
    (one, other) => Number(other.parcel.isRecalled) - Number(one.parcel.isRecalled),
  );
  for (const { parcel, part, quantity: sent } of recalledFirst) {
    const owed = parcel.returned.take(part.sku, sent);
    const missing = owed - taken.take(part.sku, owed);
    const line = part.reservation.lines.find((each) => each.sku === part.sku && each.shipped > each.returned);
    if (missing === 0 || !line) continue;
    const quantity = Math.min(missing, line.shipped - line.returned);
    const units = new Tally([[part.sku, quantity]]);
    const { warehouse } = part.shipment;
    yield {
      kind: "returns",
      of: part.reservation,
      body: { lines: [{ line: line.line, quantity }], warehouse, reason: "Cancelled in Vendure" },
      purpose: `restock ${units.toString()} in ${warehouse}`,
      change: parcel.isRecalled ? undefined : { removed: units },
    };
  }
}
