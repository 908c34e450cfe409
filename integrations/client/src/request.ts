// Turning a route and its options into one HTTP request.

import { randomUUID } from "node:crypto";
import type { CommonOptions, Method } from "./routes";

type Scalar = string | number | boolean;

export interface AnyOptions extends CommonOptions {
  path?: Record<string, Scalar>;
  query?: Record<string, Scalar | Scalar[] | null | undefined>;
  body?: unknown;
}

/** Every try sends just this. */
export interface Prepared {
  method: string;
  url: URL;
  headers: Headers;
  body: string | Uint8Array | undefined;
}

export function prepare(base: string, key: string, method: Method, route: string, options: AnyOptions): Prepared {
  const url = new URL(base + route.replace(/{(\w+)}/g, (_, name: string) => segment(name, options.path?.[name])));
  for (const [name, values] of Object.entries(options.query ?? {})) {
    for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
  }

  const { body } = options;
  const isJson = body !== undefined && typeof body !== "string" && !(body instanceof Uint8Array);
  const headers = new Headers(options.headers);
  headers.set("authorization", `Bearer ${key}`);
  if (body !== undefined) headers.set("content-type", isJson ? "application/json" : "application/octet-stream");
  if (method === "post") {
    headers.set("idempotency-key", options.idempotencyKey ?? headers.get("idempotency-key") ?? randomUUID());
  }
  return { method: method.toUpperCase(), url, headers, body: isJson ? JSON.stringify(body) : body };
}

function segment(name: string, value: Scalar = ""): string {
  // A URL drops these however they are escaped, and would lead to another route.
  if (["", ".", ".."].includes(String(value))) throw new TypeError(`path.${name} cannot be "${String(value)}"`);
  return encodeURIComponent(value);
}
