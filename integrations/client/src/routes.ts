// What each route takes and answers, read from the generated types.

import type { components, paths } from "./api";
import type { EventPage } from "./events";
import type { Patience } from "./repeats";

/** The API's objects by name, as in `Schemas["Reservation"]`. */
export type Schemas = components["schemas"];

export type Method = "get" | "post" | "put" | "patch" | "delete";

/** The routes that have this method. */
export type Route<M extends Method> = {
  [P in keyof paths]: paths[P] extends Record<M, object> ? P : never;
}[keyof paths];

/** The routes that answer `{ items, next }`. The feed is not one, as its `next` never ends. */
export type ListRoute = {
  [P in Route<"get">]: Answer<"get", P> extends { items: unknown[]; next?: string | null } ? P : never;
}[Exclude<Route<"get">, "/v1/events">];

export type Item<P extends ListRoute> = Answer<"get", P> extends { items: (infer Each)[] } ? Each : never;

/** A route's JSON if it has any, else its text, else nothing. */
export type Answer<M extends Method, P extends keyof paths> = paths[P][M] extends { responses: infer Responses }
  ? Content<Responses[keyof Responses & (200 | 201 | 202 | 204)]>
  : never;

type Content<Response> = Response extends { content: infer Types }
  ? Types extends { "application/json": infer Json }
    ? Json extends Schemas["EventPage"]
      ? EventPage
      : Json
    : string
  : undefined;

/** An answer with its status and headers, such as `ETag` and `Idempotent-Replayed`. */
export interface Reply<Data> {
  data: Data;
  status: number;
  headers: Headers;
}

export interface CommonOptions extends Partial<Patience> {
  /** A POST gets a random one if it has none. Give your own where the repeat may come from another process. */
  idempotencyKey?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export type RequestOptions<M extends Method, P extends keyof paths> = CommonOptions &
  (paths[P][M] extends { parameters: infer Parameters }
    ? Pick<Parameters, keyof Parameters & ("path" | "query")>
    : never) &
  Body<paths[P][M]>;

type Body<Operation> = Operation extends { requestBody?: never }
  ? { body?: never }
  : Operation extends { requestBody: { content: infer Types } }
    ? { body: Sent<Types> }
    : Operation extends { requestBody?: { content: infer Types } }
      ? { body?: Sent<Types> }
      : never;

type Sent<Types> = Types extends { "application/json": infer Json } ? Json : string | Uint8Array;

/** The options may be left out where a route needs none. */
export type Arguments<M extends Method, P extends keyof paths> =
  object extends RequestOptions<M, P> ? [options?: RequestOptions<M, P>] : [options: RequestOptions<M, P>];
