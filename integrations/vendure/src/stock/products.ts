import { Injectable } from "@nestjs/common";
import type { Schemas } from "@stockroute/client";
import { inBatches } from "../lists";
import { Settings } from "../settings";
import { SKUS_A_QUERY, type TrackedVariant } from "./variants";

type Product = Schemas["Product"];

/** Stockroute's product records, to which Vendure gives only the weights. */
@Injectable()
export class Products {
  constructor(private readonly settings: Settings) {}

  async find(skus: string[]): Promise<Map<string, Product>> {
    const found = new Map<string, Product>();
    for (const sku of inBatches(skus, SKUS_A_QUERY)) {
      for await (const product of this.settings.api.list("/v1/products", { query: { sku } })) {
        if (!product.seller) found.set(product.sku, product);
      }
    }
    return found;
  }

  /** The records whose weights differ from the variants', with the variants' weights. */
  reweighed(variants: TrackedVariant[], records: Map<string, Product>): Product[] {
    const changed = new Map<string, Product>();
    for (const { sku, variant } of variants) {
      const weight = this.settings.options.weightKg?.(variant);
      if (weight == null || weight === records.get(sku)?.weight_kg) continue;
      if (!Number.isFinite(weight) || weight < 0)
        throw new RangeError(`weightKg gives ${JSON.stringify(weight)} for ${sku}, which is no weight`);
      changed.set(sku, { ...records.get(sku), sku, weight_kg: weight });
    }
    return [...changed.values()];
  }

  /** Sends the weights that have changed. A shop that has none asks Stockroute nothing. */
  async sendWeights(variants: TrackedVariant[]): Promise<void> {
    if (!this.settings.options.weightKg) return;
    await this.store(this.reweighed(variants, await this.find(variants.map(({ sku }) => sku))));
  }

  async store(products: Product[]): Promise<void> {
    if (products.length > 0) await this.settings.api.post("/v1/products", { body: { products } });
  }
}
