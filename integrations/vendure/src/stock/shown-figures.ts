import { Injectable } from "@nestjs/common";
import { Parent, ResolveField, Resolver } from "@nestjs/graphql";
import { CacheService, Ctx, type ID, RequestContext, StockLevel } from "@vendure/core";

const SHOWN_FOR_MS = 7 * 24 * 60 * 60 * 1000;
const WARNED_FOR_MS = 5 * 60 * 1000;
const SEVERAL = "several";

/** An edit of one stock level, from what Stockroute has now. */
export interface Edit {
  levelId: ID;
  from: number;
  to: number;
}

/**
 * Knows what an administrator's edit of stock can be based on. Vendure's mutation has only the new figure, and any of the
 * session's open forms may have sent it. So this remembers what each session was shown of each stock level.
 */
@Injectable()
export class ShownFigures {
  constructor(private readonly cache: CacheService) {}

  async noteShown(ctx: RequestContext, { id, stockOnHand }: StockLevel): Promise<void> {
    const key = keyOf(ctx, "shown", id);
    const before = await this.cache.get<string>(key);
    const now = before === undefined || before === String(stockOnHand) ? String(stockOnHand) : SEVERAL;
    if (now !== before) await this.cache.set(key, now, { ttl: SHOWN_FOR_MS });
  }

  /** Whether the session has seen no figure but the present one, or has been told of that and sends the same edit again. */
  async isInformed(ctx: RequestContext, { levelId, from, to }: Edit): Promise<boolean> {
    // With no figure seen, an edit is safe where there is nothing to overwrite.
    const shown = (await this.cache.get<string>(keyOf(ctx, "shown", levelId))) ?? "0";
    return shown === String(from) || (await this.cache.get(keyOf(ctx, "warned", levelId))) === `${from} to ${to}`;
  }

  /** Code that runs in no session has nobody to warn, so it can only give first stock. */
  async noteWarned(ctx: RequestContext, { levelId, from, to }: Edit): Promise<void> {
    if (ctx.session) await this.cache.set(keyOf(ctx, "warned", levelId), `${from} to ${to}`, { ttl: WARNED_FOR_MS });
  }

  async noteSaved(ctx: RequestContext, { levelId }: Edit): Promise<void> {
    await this.cache.delete(keyOf(ctx, "warned", levelId));
  }
}

function keyOf(ctx: RequestContext, kind: string, levelId: ID): string {
  return `stockroute:${kind}:${ctx.session?.id ?? "nobody"}:${levelId}`;
}

@Resolver("StockLevel")
export class ShownStockResolver {
  constructor(private readonly figures: ShownFigures) {}

  @ResolveField()
  async stockOnHand(@Ctx() ctx: RequestContext, @Parent() level: StockLevel): Promise<number> {
    await this.figures.noteShown(ctx, level);
    return level.stockOnHand;
  }
}
