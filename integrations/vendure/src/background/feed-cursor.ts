import { Injectable } from "@nestjs/common";
import { type DeepPartial, type RequestContext, TransactionalConnection, VendureEntity } from "@vendure/core";
import { Column, Entity } from "typeorm";

/** How far the shop has read Stockroute's feed. The load makes the one row as its last step. */
@Entity("stockroute_feed_cursor")
export class FeedCursor extends VendureEntity {
  // eslint-disable-next-line @typescript-eslint/no-useless-constructor -- the inherited one is protected
  constructor(input?: DeepPartial<FeedCursor>) {
    super(input);
  }

  @Column()
  after!: string;
}

@Injectable()
export class FeedCursors {
  constructor(private readonly connection: TransactionalConnection) {}

  /** There is none until the shop has been loaded. */
  async find(ctx: RequestContext): Promise<FeedCursor | undefined> {
    return (await this.connection.getRepository(ctx, FeedCursor).find({ order: { createdAt: "ASC" }, take: 1 }))[0];
  }

  async create(ctx: RequestContext, after: string): Promise<void> {
    await this.connection.getRepository(ctx, FeedCursor).save(new FeedCursor({ after }));
  }

  /** Answers false if another worker has moved it first. */
  async move(ctx: RequestContext, { id, after }: FeedCursor, next: string): Promise<boolean> {
    return (await this.connection.getRepository(ctx, FeedCursor).update({ id, after }, { after: next })).affected === 1;
  }
}
