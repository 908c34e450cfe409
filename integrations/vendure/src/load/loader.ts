import { Injectable } from "@nestjs/common";
import { type RequestContext, RequestContextService, type StockLocation } from "@vendure/core";
import { FeedCursors } from "../background/feed-cursor";
import { FeedReader } from "../background/feed-reader";
import { reasonOf } from "../failures";
import { Settings } from "../settings";
import { Locations } from "../stock/locations";
import { OrderLoader } from "./order-loader";
import { StockLoader } from "./stock-loader";

export interface LoadOptions {
  /** Changes nothing on either side. */
  dryRun?: boolean;
  /** Warehouses' ids by the names of stock locations, for those whose name is not a warehouse's name or id. */
  locations?: Record<string, string>;
}

export interface LoadReport {
  /** Warehouses' ids by the names of the shop's stock locations. */
  locations: Record<string, string>;
  /** The cells that were made, and those that Stockroute had already. */
  cells: { loaded: number; kept: number };
  weights: number;
  /** `short` counts the loaded orders whose units are not all on the shelf. */
  orders: { loaded: number; kept: number; short: number };
  /** What was left out, and why. */
  warnings: string[];
}

/** Warehouses' ids by the ids of stock locations, as text. */
export type WarehouseByLocation = Map<string, string>;

/** Moves a shop's stock, weights and open orders into Stockroute. It overwrites no stock, so it can be run again. */
@Injectable()
export class Loader {
  constructor(
    private readonly contexts: RequestContextService,
    private readonly cursors: FeedCursors,
    private readonly feed: FeedReader,
    private readonly locations: Locations,
    private readonly orders: OrderLoader,
    private readonly settings: Settings,
    private readonly stock: StockLoader,
  ) {}

  async load({ dryRun = false, locations = {} }: LoadOptions = {}): Promise<LoadReport> {
    const ctx = await this.contexts.create({ apiType: "admin" });
    await this.expectAdminKey();
    const pairs = await this.pairLocations(ctx, new Map(Object.entries(locations)));
    const warehouses: WarehouseByLocation = new Map(pairs.map(([location, id]) => [String(location.id), id]));
    await this.stock.expectLoadable(ctx, warehouses);
    const report: LoadReport = {
      locations: Object.fromEntries(pairs.map(([location, id]) => [location.name, id])),
      cells: { loaded: 0, kept: 0 },
      weights: 0,
      orders: { loaded: 0, kept: 0, short: 0 },
      warnings: [],
    };

    if (!dryRun) for (const [location, id] of pairs) await this.locations.link(ctx, location, id);
    await this.stock.load(ctx, warehouses, dryRun, report);
    await this.orders.load(ctx, warehouses, dryRun, report);
    if (!dryRun) {
      const after = await this.feed.readAfresh(ctx);
      if (!(await this.cursors.find(ctx))) await this.cursors.create(ctx, after);
    }
    return report;
  }

  private async expectAdminKey(): Promise<void> {
    const { api, options } = this.settings;
    const { role } = await api.get("/v1/whoami").catch((error: unknown) => {
      throw new Error(`Check StockroutePlugin's url and key. From ${options.url}: ${reasonOf(error)}`);
    });
    if (role !== "admin")
      throw new Error(`StockroutePlugin needs a key with the role admin, and this one's is ${role}`);
  }

  /** The stock locations that are warehouses, each with its warehouse's id. */
  private async pairLocations(ctx: RequestContext, given: Map<string, string>): Promise<[StockLocation, string][]> {
    const [locations, warehouses] = [await this.locations.all(ctx), await this.locations.warehouses()];
    if (warehouses.length === 0)
      throw new Error("Stockroute has no warehouse yet. Make the shop's warehouses there first");
    for (const [name, id] of given) {
      const named = locations.filter((location) => location.name === name);
      const linked = named[0]?.customFields.stockrouteWarehouse ?? id;
      if (named.length !== 1)
        throw new Error(
          `Vendure has ${named.length} stock locations named "${name}". It has ${quoted(locations.map(({ name }) => name))}`,
        );
      if (!warehouses.some((each) => each.id === id))
        throw new Error(`Stockroute has no warehouse "${id}". It has ${quoted(warehouses.map(({ id }) => id))}`);
      if (linked !== id) throw new Error(`The stock location "${name}" is already the warehouse ${linked}`);
    }

    const locationOf = new Map<string, StockLocation>();
    for (const location of locations) {
      const isNamed = (text: string | null | undefined): boolean =>
        text?.toLowerCase() === location.name.trim().toLowerCase();
      const namesakes = warehouses.filter(({ id, name }) => isNamed(id) || isNamed(name));
      const id =
        location.customFields.stockrouteWarehouse ??
        given.get(location.name) ??
        (namesakes.length === 1 ? namesakes[0]?.id : undefined);
      if (id === undefined) continue;
      const other = locationOf.get(id);
      if (other)
        throw new Error(
          `The stock locations ${quoted([other.name, location.name])} cannot both be the warehouse ${id}`,
        );
      locationOf.set(id, location);
    }
    return [...locationOf].map(([id, location]) => [location, id]);
  }
}

function quoted(names: string[]): string {
  return names.map((name) => `"${name}"`).join(", ");
}
