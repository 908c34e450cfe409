import { type DeepPartial, EntityId, type ID, VendureEntity } from "@vendure/core";
import { Column, Entity, Index } from "typeorm";
import type { StoredTally } from "../tally";
import type { Route } from "./routes";

export type Blockage = "short" | "stuck";

export interface Hold {
  id: string;
  version: number;
  expiresAt: string;
  units: StoredTally;
  route: Route;
}

/** Units that left before Stockroute had the order, and have come back. */
export interface Restock {
  sku: string;
  quantity: number;
  /** Null if they left from a stock location that is no warehouse. */
  warehouse: string | null;
  isDone: boolean;
}

/** What Vendure's stock movements say of one SKU of the order in one warehouse. */
export interface Booking {
  sku: string;
  warehouse: string;
  open: number;
  shipped: number;
  returned: number;
}

/** What the plugin remembers of an order. It is changed only under the order's lock. */
export interface LinkState {
  /** Each variant's SKU when it joined the order, by the variant's id. Null if its stock is not tracked. */
  skus: Record<string, string | null>;
  /** The hold that a payment is to confirm. */
  hold: Hold | null;
  /** The reservations that are sold. There is a further one if units are added when the last has ended. */
  sales: { id: string; version: number }[];
  /** The ids of the fulfillments that have left, in the order in which they did. */
  sent: string[];
  /** Those that no job has seen yet. One that is cancelled meanwhile is forgotten, as Stockroute never shipped it. */
  justSent: string[];
  /** The ids of the fulfillments that were made before Stockroute had the order. */
  earlier: string[];
  restocks: Restock[];
  /** See `Agreement`. */
  agreed: { fewest: StoredTally; most: StoredTally; route: Route | null; isRouteInDoubt: boolean };
  /** Units that had left by this route when Vendure changed the address. */
  misdirected?: { units: StoredTally; route: Route };
  /** How many jobs in a row have come to nothing. */
  failures?: number;
  booked: Booking[];
  /** The digests of the last notes in the order's history. */
  noted: { routing?: string; attention?: string };
}

/**
 * Ties an order to its reservations. The order's custom fields only show what is here, as Vendure saves whole orders that
 * it read earlier. There is no foreign key, so that the hold of a deleted order can still be released.
 */
@Entity("stockroute_order_link")
export class OrderLink extends VendureEntity {
  // eslint-disable-next-line @typescript-eslint/no-useless-constructor -- the inherited one is protected
  constructor(input?: DeepPartial<OrderLink>) {
    super(input);
  }

  @Index({ unique: true })
  @EntityId()
  orderId!: ID;

  /** The order's code, which is its reservations' `reference`. */
  @Index()
  @Column()
  code!: string;

  /** Grows with each change on either side, so that a job can tell that it has missed one. */
  @Column({ default: 0 })
  revision!: number;

  /** Set while the two sides may differ. Past this time, the order's job is taken for lost and is queued again. */
  @Index()
  @Column({ type: Date, nullable: true })
  dueAt!: Date | null;

  /** Until then, one job works on the order alone. */
  @Column({ type: Date, nullable: true })
  leasedUntil!: Date | null;

  /** Names that job. One that was too slow, and has been replaced, writes nothing. */
  @Column({ type: String, nullable: true })
  lessee!: string | null;

  /** Why Stockroute lists the order as blocked, if it does. */
  @Index()
  @Column({ type: String, nullable: true })
  blocked!: Blockage | null;

  @Column("simple-json")
  state!: LinkState;
}
