// The public API, which is all that the console talks to.

export const KEY_ITEM = "stockroute.key";

/** @template T @typedef {{ items: T[], next?: string | null }} Page */
/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Query */
/** @typedef {{ query?: Query, body?: object, once?: string, accept?: string, signal?: AbortSignal }} Options
 * `once` is an idempotency key. */

/** An answer that is not a success. */
export class Refusal extends Error {
  /** @param {Api.Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** The refusal's problem, if it has one of these codes; any other error goes on its way.
 * @param {unknown} error @param {Api.Code[]} codes */
export function expectProblem(error, ...codes) {
  if (error instanceof Refusal && codes.includes(error.problem.code)) return error.problem;
  throw error;
}

/** A path whose values are escaped. @param {TemplateStringsArray} parts @param {string[]} values */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/** Leaves out what is empty. @param {Query} query */
export function queryString(query) {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value == null || value === "" || value === false ? [] : [[name, `${value}`]])),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

/** @param {string} method @param {string} route @param {Options} options */
export async function request(method, route, { query = {}, body, once, accept, signal } = {}) {
  const headers = new Headers({ authorization: `Bearer ${sessionStorage.getItem(KEY_ITEM)}` });
  if (once) headers.set("idempotency-key", once);
  if (accept) headers.set("accept", accept);
  if (body) headers.set("content-type", body instanceof Blob ? "application/octet-stream" : "application/json");
  const sent = { method, headers, signal, body: body instanceof Blob ? body : body && JSON.stringify(body) };
  // Relative, so that a proxy may serve Stockroute under a prefix.
  const url = `.${route}${queryString(query)}`;
  // Availability may be cached for a second, which would hide the change that a view is reloading for.
  const response = await fetch(url, { ...sent, cache: "no-cache" }).catch(() => {
    throw new Error("Stockroute did not answer. Check the connection, then try again.");
  });
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("unauthenticated"));
  if (response.headers.get("content-type") === "application/problem+json") throw new Refusal(await response.json());
  throw new Error(`Something between here and Stockroute answered ${response.status}. Try again.`);
}

/** @param {string} method @param {string} route @param {Options} [options] */
export async function send(method, route, options) {
  const response = await request(method, route, options);
  return response.status === 204 ? undefined : response.json();
}

/** @param {string} route @param {Query} [query] */
export const get = (route, query) => send("GET", route, { query });

/** Every item of a list. @param {string} route @param {Query} [query] */
export async function getAll(route, query) {
  const items = [];
  let after;
  do {
    const page = await get(route, { ...query, limit: 1000, after });
    items.push(...page.items);
    after = page.next;
  } while (after);
  return items;
}
