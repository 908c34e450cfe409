import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  type OnModuleInit,
} from "@nestjs/common";
import {
  EventBus,
  parseContext,
  ProductVariantEvent,
  type RequestContext,
  StockAdjustment,
  StockMovementEvent,
} from "@vendure/core";
import { StockCounts } from "./stock-counts";

/** Each of these ends with a `ProductVariantEvent`. */
const VARIANT_MUTATIONS = ["createProductVariants", "updateProductVariant", "updateProductVariants"];

/**
 * Hands Vendure's adjustments of stock to `StockCounts`, within their transaction. Those of one mutation go together, so
 * that a form's figures are all checked before any is sent. Others, such as an import's, go one by one.
 */
@Injectable()
export class StockEdits implements OnModuleInit, NestInterceptor {
  /** By HTTP request, while one of those mutations runs. */
  private readonly gathered = new WeakMap<object, StockAdjustment[]>();

  constructor(
    private readonly counts: StockCounts,
    private readonly eventBus: EventBus,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): ReturnType<CallHandler["handle"]> {
    const { req, info } = parseContext(context);
    if (info?.parentType.name === "Mutation") {
      if (VARIANT_MUTATIONS.includes(info.fieldName)) this.gathered.set(req, []);
      else this.gathered.delete(req);
    }
    return next.handle();
  }

  onModuleInit(): void {
    this.eventBus.registerBlockingEventHandler({
      id: "stockroute-stock-edits",
      event: StockMovementEvent,
      handler: async ({ ctx, stockMovements }) => {
        // The plugin's own adjustments, which tell the search index of a change, are not stored and have no id.
        const adjustments = stockMovements.filter(
          (each): each is StockAdjustment => each instanceof StockAdjustment && Boolean(each.id),
        );
        const waiting = this.waiting(ctx);
        if (waiting) waiting.push(...adjustments);
        else await this.counts.send(ctx, adjustments);
      },
    });
    this.eventBus.registerBlockingEventHandler({
      id: "stockroute-stock-edits",
      event: ProductVariantEvent,
      handler: async ({ ctx }) => {
        const waiting = this.waiting(ctx) ?? [];
        if (ctx.req) this.gathered.delete(ctx.req);
        await this.counts.send(ctx, waiting);
      },
    });
  }

  private waiting(ctx: RequestContext): StockAdjustment[] | undefined {
    return ctx.req && this.gathered.get(ctx.req);
  }
}
