import { setTimeout as sleep } from "node:timers/promises";
import type { EventPage } from "./events";
import { type Patience, send } from "./repeats";
import { type AnyOptions, prepare } from "./request";
import type { Answer, Arguments, Item, ListRoute, Method, Reply, RequestOptions, Route } from "./routes";

export interface ClientOptions extends Partial<Patience> {
  /** Where Stockroute listens, without `/v1`. */
  url: string;
  key: string;
}

export type FollowOptions = NonNullable<RequestOptions<"get", "/v1/events">["query"]> & {
  /** The pause after a page that reached the end of the feed. */
  pollMs?: number;
  /** Ends the loop, without an error. */
  signal?: AbortSignal;
};

/** A node may wait eight seconds for the ledger, and three for Redis, before it answers. */
const DEFAULT_TIMEOUT_MS = 15_000;
const DEFAULT_PATIENCE_MS = 30_000;
const DEFAULT_POLL_MS = 500;

/** Each call answers its route's body, or throws a `ProblemError` or an `UnsettledError`. */
export class Stockroute {
  readonly #url: string;
  readonly #key: string;
  readonly #patience: Patience;

  constructor({ url, key, timeoutMs = DEFAULT_TIMEOUT_MS, patienceMs = DEFAULT_PATIENCE_MS }: ClientOptions) {
    const parsed = URL.canParse(url) ? new URL(url) : undefined;
    const hasMore = parsed?.username || parsed?.search || parsed?.hash || /\/v1\/*$/.test(url);
    if (!parsed || !/^https?:$/.test(parsed.protocol) || hasMore) {
      throw new TypeError("Stockroute's url must be like http://127.0.0.1:8080, with no user, /v1 or query");
    }
    if (typeof key !== "string" || !/^[ -~]+$/.test(key.trim())) {
      throw new TypeError("Stockroute's key is missing, or has characters that no key has");
    }
    this.#url = parsed.href.replace(/\/+$/, "");
    this.#key = key.trim();
    this.#patience = { timeoutMs, patienceMs };
  }

  async get<P extends Route<"get">>(route: P, ...options: Arguments<"get", P>): Promise<Answer<"get", P>> {
    return (await this.#send("get", route, ...options)).data as Answer<"get", P>;
  }

  async post<P extends Route<"post">>(route: P, ...options: Arguments<"post", P>): Promise<Answer<"post", P>> {
    return (await this.#send("post", route, ...options)).data as Answer<"post", P>;
  }

  async put<P extends Route<"put">>(route: P, ...options: Arguments<"put", P>): Promise<Answer<"put", P>> {
    return (await this.#send("put", route, ...options)).data as Answer<"put", P>;
  }

  async patch<P extends Route<"patch">>(route: P, ...options: Arguments<"patch", P>): Promise<Answer<"patch", P>> {
    return (await this.#send("patch", route, ...options)).data as Answer<"patch", P>;
  }

  async delete<P extends Route<"delete">>(route: P, ...options: Arguments<"delete", P>): Promise<Answer<"delete", P>> {
    return (await this.#send("delete", route, ...options)).data as Answer<"delete", P>;
  }

  /** As the methods above, with the answer's status and headers. */
  async request<M extends Method, P extends Route<M>>(
    method: M,
    route: P,
    ...[options]: Arguments<M, P>
  ): Promise<Reply<Answer<M, P>>> {
    return (await this.#send(method, route, options)) as Reply<Answer<M, P>>;
  }

  /** Every item of a list. A page is fetched when the loop reaches it. */
  async *list<P extends ListRoute>(route: P, ...[given]: Arguments<"get", P>): AsyncGenerator<Item<P>, void> {
    const options = (given ?? {}) as AnyOptions;
    let after = options.query?.after;
    do {
      const { data } = await this.#send("get", route, { ...options, query: { ...options.query, after } });
      const page = data as { items: Item<P>[]; next?: string | null };
      yield* page.items;
      after = page.next;
    } while (after != null);
  }

  /**
   * The feed's pages, for ever, and through any outage. Store a page's `next` once its events are handled, and give it as
   * `after` to go on later. A page is empty if the feed has moved on with no event that was asked for.
   */
  async *follow({ pollMs = DEFAULT_POLL_MS, signal, ...query }: FollowOptions = {}): AsyncGenerator<EventPage, void> {
    try {
      for (;;) {
        const page = await this.get("/v1/events", { query, signal, patienceMs: Infinity });
        if (page.next !== query.after) yield page;
        query.after = page.next;
        if (!page.more) await sleep(pollMs, undefined, { signal });
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    }
  }

  #send(method: Method, route: string, options: AnyOptions = {}): Promise<Reply<unknown>> {
    const { timeoutMs = this.#patience.timeoutMs, patienceMs = this.#patience.patienceMs } = options;
    return send(prepare(this.#url, this.#key, method, route, options), { timeoutMs, patienceMs }, options.signal);
  }
}
