import { Injectable } from "@nestjs/common";
import {
  GlobalSettingsService,
  type ID,
  ProductVariant,
  type RequestContext,
  TransactionalConnection,
} from "@vendure/core";
import { In, IsNull, MoreThan, Raw } from "typeorm";
import { inBatches, KEYS_A_STATEMENT } from "../lists";

/** The longest SKUs then still fit in the line of a request that a proxy passes. */
export const SKUS_A_QUERY = 50;

export interface TrackedVariant {
  sku: string;
  variant: ProductVariant;
}

/** Finds the SKUs by which Stockroute knows Vendure's variants. It knows none whose stock Vendure does not track. */
@Injectable()
export class Variants {
  constructor(
    private readonly connection: TransactionalConnection,
    private readonly globalSettings: GlobalSettingsService,
  ) {}

  /** A function that gives a variant's SKU as Stockroute spells it, or null if the variant is not tracked. */
  async trackedSkus(ctx: RequestContext): Promise<(variant: ProductVariant) => string | null> {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Vendure's own checks of stock still read this one
    const byDefault = (await this.globalSettings.getSettings(ctx)).trackInventory ? "TRUE" : "FALSE";
    return (variant) => {
      const flag: string = variant.trackInventory;
      return (flag === "INHERIT" ? byDefault : flag) === "TRUE" ? variant.sku.trim().normalize("NFC") : null;
    };
  }

  async byIds(ctx: RequestContext, ids: ID[]): Promise<TrackedVariant[]> {
    return this.find(ctx, ids, (batch) => ({ id: In(batch) }));
  }

  /** In Vendure a SKU may have spaces around it, and its accents may be characters of their own. */
  async bySkus(ctx: RequestContext, skus: string[]): Promise<TrackedVariant[]> {
    const spellings = skus.flatMap((sku) => [sku, sku.normalize("NFD")]);
    return this.find(ctx, spellings, (batch) => ({
      sku: Raw((column) => `TRIM(${column}) IN (:...batch)`, { batch }),
      deletedAt: IsNull(),
    }));
  }

  async *all(ctx: RequestContext): AsyncGenerator<TrackedVariant[]> {
    const repository = this.connection.getRepository(ctx, ProductVariant);
    for (let after: ID | undefined; ;) {
      const where = { deletedAt: IsNull(), ...(after === undefined ? {} : { id: MoreThan(after) }) };
      const page = await repository.find({
        where,
        order: { id: "ASC" },
        take: KEYS_A_STATEMENT,
        loadEagerRelations: false,
      });
      if (page.length === 0) return;
      yield await this.tracked(ctx, page);
      after = page.at(-1)?.id;
    }
  }

  private async find<T>(ctx: RequestContext, keys: T[], where: (batch: T[]) => object): Promise<TrackedVariant[]> {
    const found: ProductVariant[] = [];
    for (const batch of inBatches([...new Set(keys)], KEYS_A_STATEMENT)) {
      found.push(
        ...(await this.connection
          .getRepository(ctx, ProductVariant)
          .find({ where: where(batch), loadEagerRelations: false })),
      );
    }
    return this.tracked(ctx, found);
  }

  private async tracked(ctx: RequestContext, variants: ProductVariant[]): Promise<TrackedVariant[]> {
    const skuOf = await this.trackedSkus(ctx);
    return variants.flatMap((variant) => {
      const sku = skuOf(variant);
      return sku === null ? [] : { sku, variant };
    });
  }
}

/** Vendure allows SKUs that Stockroute does not, and one of them would spoil a request about many. */
export function isValidSku(sku: string): boolean {
  return /^\P{Cc}{1,128}$/u.test(sku);
}
