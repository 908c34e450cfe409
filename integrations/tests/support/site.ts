import assert from "node:assert/strict";
import { join } from "node:path";
import type { Schemas, Stockroute } from "@stockroute/client";
import type { StockroutePluginOptions } from "@stockroute/vendure-plugin";
import { Administrator } from "./administrator";
import { Gateway } from "./gateway";
import { Postgres } from "./postgres";
import { eventually, freePort, Process } from "./processes";
import type { ShopSettings } from "./shop-config";
import { type Cart, type PlacedOrder, Shopper, type Variant } from "./shopper";
import { StockrouteServer } from "./stockroute-server";

type Reservation = Schemas["Reservation"];

type SiteOptions = Partial<StockroutePluginOptions> & { hasUuids?: boolean };

const STANDARD = { zone: "us", per_shipment: 600, per_km: 0.1, transit_days: 3 };
const EXPRESS = { zone: "us", service: "express", per_shipment: 2500, transit_days: 1 };

/** Newark and Reno, which ship within the United States. Only Reno has an express service. */
export async function makeWarehouses(api: Stockroute): Promise<void> {
  await api.put("/v1/zones/{id}", { path: { id: "us" }, body: { include: [{ country: "US" }] } });
  for (const [id, postal_code, rates] of [
    ["newark", "07102", [STANDARD]],
    ["reno", "89502", [STANDARD, EXPRESS]],
  ] as const) {
    await api.put("/v1/warehouses/{id}", {
      path: { id },
      body: { address: { country: "US", postal_code }, rates: [...rates] },
    });
  }
}

/** Waits until `read` gives what is expected. */
export function becomes<T>(read: () => Promise<T>, expected: T | RegExp): Promise<void> {
  return eventually(async () => {
    if (expected instanceof RegExp) assert.match(String(await read()), expected);
    else assert.deepEqual(await read(), expected);
  });
}

/** A Vendure shop on PostgreSQL, which reaches a real Stockroute through a gateway. */
export class Site {
  readonly api: Stockroute;
  readonly admin: Administrator;
  shop?: Process;
  private secondShop?: Process;

  private constructor(
    readonly stockroute: StockrouteServer,
    readonly gateway: Gateway,
    readonly database: Postgres,
    private readonly port: number,
    private readonly options: SiteOptions,
  ) {
    this.api = stockroute.api;
    this.admin = this.administrator();
  }

  /** The servers, with no shop yet. */
  static async prepare(options: SiteOptions = {}): Promise<Site> {
    const [stockroute, database] = await Promise.all([StockrouteServer.start(), Postgres.start()]);
    await makeWarehouses(stockroute.api);
    if (options.channel) await stockroute.api.put("/v1/channels/{id}", { path: { id: options.channel }, body: {} });
    return new Site(stockroute, await Gateway.before(stockroute.url), database, await freePort(), options);
  }

  /** A loaded shop with the shipping methods `standard`, `express` and `flat`. */
  static async open(options: SiteOptions = {}): Promise<Site> {
    const site = await Site.prepare(options);
    await site.startShop(["--load"]);
    await (await site.admin.signIn()).openShop();
    await site.admin.addQuotedShipping("standard");
    await site.admin.addQuotedShipping("express", "express");
    await site.admin.addFlatShipping("flat");
    return site;
  }

  /** The environment in which shop-config.js describes this shop. */
  get env(): NodeJS.ProcessEnv {
    const { hasUuids = false, ...options } = this.options;
    const plugin = { url: this.gateway.url, key: this.stockroute.key, retrySeconds: 4, ...options };
    const settings: ShopSettings = {
      port: this.port,
      databasePort: this.database.port,
      hasUuids,
      plugin: this.admin.hasPlugin ? plugin : undefined,
    };
    return { ...process.env, SHOP: JSON.stringify(settings) };
  }

  async startShop(flags: string[] = []): Promise<void> {
    this.shop = new Process(process.execPath, [join(__dirname, "shop-process.js"), ...flags], { env: this.env });
    await this.shop.prints(/The shop is open/);
  }

  /** Another server and worker on the same database. */
  async startSecondShop(): Promise<void> {
    const twin = new Site(this.stockroute, this.gateway, this.database, await freePort(), this.options);
    await twin.startShop();
    this.secondShop = twin.shop;
  }

  async killShop(): Promise<void> {
    await this.shop?.stop("SIGKILL");
    if (process.env.SHOP_LOG) console.log(this.shop?.output);
  }

  async close(): Promise<void> {
    await Promise.all([this.killShop(), this.secondShop?.stop("SIGKILL")]);
    this.gateway.close();
    await Promise.all([this.stockroute.remove(), this.database.remove()]);
  }

  shopper(query = ""): Shopper {
    return new Shopper(`http://127.0.0.1:${this.port}/shop-api${query}`);
  }

  administrator(): Administrator {
    return new Administrator(`http://127.0.0.1:${this.port}/admin-api`);
  }

  /** A variant in Vendure, with these units in Stockroute's warehouses. */
  async variant(
    sku: string,
    stock: Record<string, number>,
    more?: Parameters<Administrator["addVariant"]>[1],
  ): Promise<Variant> {
    for (const [warehouse, units] of Object.entries(stock)) await this.receive(sku, warehouse, units);
    return this.admin.addVariant(sku, more);
  }

  async receive(sku: string, id: string, delta: number): Promise<void> {
    await this.api.post("/v1/warehouses/{id}/adjustments", {
      path: { id },
      body: { lines: [{ sku, delta }], force: true },
    });
  }

  /** Stockroute's units on hand, held and committed, by the warehouses that have any. */
  async cells({ sku }: Pick<Variant, "sku">): Promise<Record<string, number[]>> {
    const cells: Record<string, number[]> = {};
    for (const id of ["newark", "reno"]) {
      const [cell] = (await this.api.get("/v1/warehouses/{id}/stock", { path: { id }, query: { sku: [sku] } })).items;
      if (cell && cell.on_hand + cell.held + cell.committed > 0) cells[id] = [cell.on_hand, cell.held, cell.committed];
    }
    return cells;
  }

  async reservations({ code }: PlacedOrder): Promise<Reservation[]> {
    return (await this.api.get("/v1/reservations", { query: { reference: code } })).items;
  }

  async statuses(order: PlacedOrder): Promise<string[]> {
    return (await this.reservations(order)).map(({ status }) => status);
  }

  /** The reservation whose id is stored with the order. */
  async reservation(order: PlacedOrder): Promise<Reservation> {
    const id =
      (await this.admin.order(order)).customFields?.stockrouteReservation ?? assert.fail("it has no reservation");
    return this.api.get("/v1/reservations/{id}", { path: { id } });
  }

  async actions(order: PlacedOrder): Promise<string[]> {
    const path = { id: (await this.reservation(order)).id };
    return (await this.api.get("/v1/reservations/{id}/events", { path })).items.map(({ action }) => action);
  }

  /** Buys the cart, and waits until Vendure shows how Stockroute will send it. */
  async sell(cart: Cart, address?: object, method?: string): Promise<PlacedOrder> {
    const order = await this.shopper().buy(cart, address, method);
    await becomes(() => this.admin.notes(order), /sends/);
    return order;
  }

  /** The path of the order's open shipment from a warehouse, for a step that the warehouse takes. */
  async shipment(order: PlacedOrder, from: string): Promise<{ id: string; shipment: string }> {
    const { id, shipments } = await this.reservation(order);
    const open = shipments.find(({ warehouse, status }) => warehouse === from && status === "confirmed");
    return { id, shipment: open?.id ?? assert.fail(`${from} has nothing to send`) };
  }

  async warehouseShips(order: PlacedOrder, from: string, body: Schemas["ShipRequest"] = {}): Promise<void> {
    await this.api.post("/v1/reservations/{id}/shipments/{shipment}/ship", {
      path: await this.shipment(order, from),
      body,
    });
  }

  async warehouseRejects(order: PlacedOrder, from: string, body: Schemas["RejectRequest"] = {}): Promise<void> {
    await this.api.post("/v1/reservations/{id}/shipments/{shipment}/reject", {
      path: await this.shipment(order, from),
      body,
    });
  }

  /** The order's state in Vendure, and then each fulfillment as `Shipped 2 TRACKING`. */
  async progress(order: PlacedOrder): Promise<string[]> {
    const { state, fulfillments } = await this.admin.order(order);
    const parcels = fulfillments.map((each) =>
      `${each.state} ${each.lines.reduce((sum, line) => sum + line.quantity, 0)} ${each.trackingCode}`.trim(),
    );
    return [state, ...parcels.sort()];
  }
}
