import type { Schemas } from "@stockroute/client";
import { groupBy } from "../lists";
import { Tally } from "../tally";

export type Reservation = Schemas["Reservation"];

/** One line of a reservation in one shipment. A kit counts in whole kits, as Vendure knows no parts. */
export interface Part {
  reservation: Reservation;
  shipment: Schemas["Shipment"];
  line: number;
  sku: string;
  open: number;
  shipped: number;
  returned: number;
}

/** What Stockroute says of a paid order, over all of its reservations. */
export class Supply {
  readonly parts: Part[];
  /** The reservation that can still be changed, if any. */
  readonly current: Reservation | undefined;
  /** The units that have left or will. */
  readonly sold: Tally;
  readonly returned: Tally;
  /** What the customer is left with. */
  readonly kept: Tally;
  /** The units that are in no shipment, as Stockroute does not track their product. */
  readonly stockless: Tally;

  constructor(readonly sales: Reservation[]) {
    const lines = sales.flatMap((sale) => sale.lines);
    this.parts = sales.flatMap((sale) => sale.shipments.flatMap((shipment) => partsOf(sale, shipment)));
    this.current = sales.findLast(({ status }) => status === "confirmed");
    this.sold = new Tally(lines.map((line) => [line.sku, line.quantity - line.cancelled]));
    this.returned = new Tally(lines.map((line) => [line.sku, line.returned]));
    this.kept = this.sold.beyond(this.returned);
    const inShipments = new Set(this.parts.map(({ sku }) => sku));
    this.stockless = new Tally([...this.sold].filter(([sku]) => !inShipments.has(sku)));
  }
}

function partsOf(reservation: Reservation, shipment: Schemas["Shipment"]): Part[] {
  return [...groupBy(shipment.lines, ({ line }) => line)].flatMap(([line, pieces]) => {
    const ordered = reservation.lines[line];
    if (!ordered) return [];
    const perUnit = (sku: string): number => ordered.components?.find((part) => part.sku === sku)?.quantity ?? 1;
    const whole = (count: (piece: Schemas["ShipmentLine"]) => number): number =>
      Math.min(...pieces.map((piece) => Math.floor(count(piece) / perUnit(piece.sku))));
    const ended = whole((piece) => piece.shipped + piece.cancelled);
    return {
      reservation,
      shipment,
      line,
      sku: ordered.sku,
      open: whole((piece) => piece.quantity) - ended,
      shipped: ended - whole((piece) => piece.cancelled),
      returned: whole((piece) => piece.returned),
    };
  });
}

export function tallyOf(parts: Part[], count: "open" | "shipped" | "returned"): Tally {
  return new Tally(parts.map((part) => [part.sku, part[count]]));
}

/** Names up to these units among the parts' open ones, as a step's `lines`. */
export function pickOpen(parts: Part[], units: Tally): { line: number; quantity: number }[] {
  const left = new Tally(units);
  return parts
    .map(({ line, sku, open }) => ({ line, quantity: left.take(sku, open) }))
    .filter(({ quantity }) => quantity > 0);
}
