import { Injectable } from "@nestjs/common";
import { type RequestContext, StockLevel, TransactionalConnection } from "@vendure/core";
import { In, MoreThan } from "typeorm";
import { groupBy } from "../lists";
import { Settings } from "../settings";
import { Levels } from "../stock/levels";
import { Products } from "../stock/products";
import { isValidSku, type TrackedVariant, Variants } from "../stock/variants";
import type { LoadReport, WarehouseByLocation } from "./loader";

const MOST_FAULTS_SHOWN = 20;

/** Loads the tracked variants' weights, and their stock on hand, which has the units of open orders still in it. */
@Injectable()
export class StockLoader {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly levels: Levels,
    private readonly products: Products,
    private readonly settings: Settings,
    private readonly variants: Variants,
  ) {}

  /** Refuses, before anything is changed, a shop of which some stock would be lost. */
  async expectLoadable(ctx: RequestContext, warehouses: WarehouseByLocation): Promise<void> {
    const faults = new Set<string>();
    const withStock = new Map<string, string>();
    for await (const page of this.variants.all(ctx)) {
      // This throws for a weight that is none.
      this.products.reweighed(page, new Map());
      for (const { sku, variant, level } of await this.stocked(ctx, page)) {
        const { name } = level.stockLocation;
        const [id, other] = [String(variant.id), withStock.get(sku)];
        if (!warehouses.has(String(level.stockLocationId))) {
          faults.add(
            `The stock location "${name}" has stock, but is no warehouse. Say which it is, with --location "${name}=WAREHOUSE"`,
          );
        }
        if (!isValidSku(sku)) faults.add(`Variant ${id} has stock, and needs a SKU of 1 to 128 characters on one line`);
        else if (other !== undefined && other !== id && !this.isCopy(level))
          faults.add(`Variants ${other} and ${id} both have stock as ${sku}. Give each a SKU of its own`);
        withStock.set(sku, id);
      }
    }
    const shown = [...faults].slice(0, MOST_FAULTS_SHOWN);
    if (faults.size > shown.length) shown.push(`There are ${faults.size - shown.length} more`);
    if (shown.length > 0) throw new Error(shown.join(".\n"));
  }

  async load(ctx: RequestContext, warehouses: WarehouseByLocation, dryRun: boolean, report: LoadReport): Promise<void> {
    for await (const all of this.variants.all(ctx)) {
      const page = all.filter(({ sku }) => isValidSku(sku));
      for (const { sku, variant } of all) {
        if (!isValidSku(sku))
          report.warnings.push(`Variant ${variant.id} cannot be sold until it has a SKU of 1 to 128 characters.`);
      }
      const records = await this.products.find(page.map(({ sku }) => sku));
      const reweighed = this.products.reweighed(page, records);
      if (!dryRun) await this.products.store(reweighed);
      report.weights += reweighed.length;

      const stocked = await this.stocked(ctx, page);
      for (const [location, levels] of groupBy(stocked, ({ level }) => String(level.stockLocationId))) {
        const path = { id: warehouses.get(location) ?? "" };
        const known = await this.levels.inStockroute(
          path.id,
          levels.map(({ sku }) => sku),
        );
        const lines = levels.flatMap(({ sku, level: { stockOnHand } }) => {
          const there = known.get(sku);
          if (there !== undefined && there !== stockOnHand)
            report.warnings.push(`${path.id} keeps its ${there} of ${sku}, where Vendure had ${stockOnHand}.`);
          if (there !== undefined) return [];
          if (!records.get(sku)?.components?.length) return { sku, on_hand: stockOnHand, expected_on_hand: 0 };
          report.warnings.push(`${sku} is a kit, so its ${stockOnHand} in ${path.id} are left out.`);
          return [];
        });
        const body = { note: "Loaded from Vendure", lines };
        if (!dryRun && lines.length > 0) await this.settings.api.post("/v1/warehouses/{id}/counts", { path, body });
        report.cells.loaded += lines.length;
        report.cells.kept += known.size;
      }
    }
  }

  /** Once its location is linked, a level may be a copy of a cell, which variants of one SKU share. */
  private isCopy(level: StockLevel): boolean {
    return Boolean(level.stockLocation.customFields.stockrouteWarehouse);
  }

  private async stocked(
    ctx: RequestContext,
    page: TrackedVariant[],
  ): Promise<(TrackedVariant & { level: StockLevel })[]> {
    const byId = new Map(page.map((tracked) => [tracked.variant.id, tracked]));
    const where = { productVariantId: In([...byId.keys()]), stockOnHand: MoreThan(0) };
    const levels = await this.connection
      .getRepository(ctx, StockLevel)
      .find({ where, relations: { stockLocation: true } });
    return levels.flatMap((level) => {
      const tracked = byId.get(level.productVariantId);
      return tracked ? { ...tracked, level } : [];
    });
  }
}
