import { Injectable, type OnModuleInit } from "@nestjs/common";
import type { Schemas } from "@stockroute/client";
import {
  EventBus,
  type RequestContext,
  StockLocationEvent,
  RequestContextService,
  StockLocation,
  StockLocationService,
  TransactionalConnection,
} from "@vendure/core";
import { Settings } from "../settings";

type Warehouse = Schemas["StoredWarehouse"];

/** Keeps a stock location for each of the shop's own warehouses. Sellers' warehouses are left out. */
@Injectable()
export class Locations implements OnModuleInit {
  /** The warehouses that were found to be sellers' or deleted, and so need no location. */
  private passedOver = new Set<string>();

  constructor(
    private readonly connection: TransactionalConnection,
    private readonly contexts: RequestContextService,
    private readonly eventBus: EventBus,
    private readonly service: StockLocationService,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.eventBus.registerBlockingEventHandler({
      id: "stockroute-locations",
      event: StockLocationEvent,
      handler: async ({ ctx, type, entity }) => {
        const warehouse = entity.customFields.stockrouteWarehouse;
        if (type !== "deleted" || !warehouse) return;
        const isGone = await this.warehouses().then(
          (all) => !all.some(({ id }) => id === warehouse),
          () => false,
        );
        if (isGone) return;
        // Vendure reports an error from here as "not deleted", but would commit the deletion.
        await this.connection.rollBackTransaction(ctx);
        throw new Error(`This is Stockroute's warehouse ${warehouse}. Delete it there first`);
      },
    });
  }

  all(ctx: RequestContext): Promise<StockLocation[]> {
    return this.connection.getRepository(ctx, StockLocation).find({ order: { createdAt: "ASC" } });
  }

  async byWarehouse(ctx: RequestContext): Promise<Map<string, StockLocation>> {
    const linked = (await this.all(ctx)).filter(({ customFields }) => customFields.stockrouteWarehouse);
    return new Map(linked.map((location) => [location.customFields.stockrouteWarehouse ?? "", location]));
  }

  async warehouses(): Promise<Warehouse[]> {
    const own: Warehouse[] = [];
    for await (const warehouse of this.settings.api.list("/v1/warehouses")) if (!warehouse.seller) own.push(warehouse);
    return own;
  }

  async link(ctx: RequestContext, { id }: StockLocation, stockrouteWarehouse: string): Promise<void> {
    await this.connection.getRepository(ctx, StockLocation).update({ id }, { customFields: { stockrouteWarehouse } });
  }

  /** As `addMissing`, but asks Stockroute only if one of these warehouses is new. */
  async ensure(ctx: RequestContext, warehouses: string[]): Promise<void> {
    if (warehouses.length === 0) return;
    const known = await this.byWarehouse(ctx);
    const unknown = warehouses.filter((id) => !known.has(id) && !this.passedOver.has(id));
    if (unknown.length === 0) return;
    const own = await this.addMissing();
    for (const id of unknown.filter((id) => !own.has(id))) this.passedOver.add(id);
  }

  /** Makes the locations in the default channel, and answers the ids of all the shop's warehouses. */
  async addMissing(): Promise<Set<string>> {
    const ctx = await this.contexts.create({ apiType: "admin" });
    const warehouses = await this.warehouses();
    const known = await this.byWarehouse(ctx);
    for (const { id, name } of warehouses.filter(({ id }) => !known.has(id))) {
      const input = {
        name: (name ?? id).slice(0, 255),
        description: `Stockroute's warehouse ${id}`,
        customFields: { stockrouteWarehouse: id },
      };
      await this.connection.withTransaction(ctx, (ctx) => this.service.create(ctx, input));
    }
    return new Set(warehouses.map(({ id }) => id));
  }
}
