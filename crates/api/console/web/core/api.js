// The public API, which is all that the console talks to.

export const KEY_ITEM = "stockroute.key";

/** Longer than the service itself waits for its stores, so that it can name the one that is at fault. */
const PATIENCE_MS = 15_000;
/** For files, and for work that grows with the number of orders. */
export const LONG_PATIENCE_MS = 900_000;

/** @template T @typedef {{ items: T[], next?: string | null }} Page */
/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Query */
/**
 * @typedef {object} Options
 * @property {Query} [query]
 * @property {object} [body]
 * @property {Record<string, string>} [headers]
 * @property {number} [patienceMs]
 * @property {AbortSignal} [signal] In place of a time limit.
 */

/** An answer that is not a success. */
export class Refusal extends Error {
  /** @param {Api.Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** Stockroute's answer did not come, or not whole. */
export class NoAnswer extends Error {}

/** @param {unknown} error @param {Api.Code[]} codes @returns {error is Refusal} */
export const isRefusal = (error, ...codes) => error instanceof Refusal && codes.includes(error.problem.code);

/** The refusal's problem, if it has one of these codes; any other error goes on its way.
 * @param {unknown} error @param {Api.Code[]} codes */
export function expectProblem(error, ...codes) {
  if (isRefusal(error, ...codes)) return error.problem;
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
export async function request(method, route, { query = {}, body, headers, patienceMs, signal } = {}) {
  const isFile = body instanceof Blob;
  const type = body && { "content-type": isFile ? "application/octet-stream" : "application/json" };
  // Relative, so that a proxy may serve Stockroute under a prefix.
  const response = await fetch(`.${route}${queryString(query)}`, {
    method,
    headers: { authorization: `Bearer ${sessionStorage.getItem(KEY_ITEM)}`, ...type, ...headers },
    body: isFile ? body : body && JSON.stringify(body),
    signal: signal ?? AbortSignal.timeout(patienceMs ?? (isFile ? LONG_PATIENCE_MS : PATIENCE_MS)),
    // Availability may be cached for a second, which would hide the change that a view is reloading for.
    cache: "no-store",
  }).catch(noAnswer);
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("unauthenticated"));
  if (response.headers.get("content-type") === "application/problem+json") throw new Refusal(await bodyOf(response));
  // A proxy's refusal is final, but its failure may have come after Stockroute acted.
  const Failure = response.status < 500 ? Error : NoAnswer;
  throw new Failure(`Something between here and Stockroute answered ${response.status}.`);
}

/** @param {Error} cause @returns {never} */
function noAnswer(cause) {
  const why = cause.name === "TimeoutError" ? " in time. It may be stuck." : ". Check the connection.";
  throw new NoAnswer(`Stockroute did not answer${why}`, { cause });
}

/** @param {Response} response */
const bodyOf = async (response) => (response.status === 204 ? undefined : response.json().catch(noAnswer));

/** @param {string} method @param {string} route @param {Options} [options] */
export const send = async (method, route, options) => bodyOf(await request(method, route, options));

/** A record, with the tag that saving over it needs. @param {string} route @param {Query} [query] */
export async function getTagged(route, query) {
  const response = await request("GET", route, { query });
  return { record: await bodyOf(response), tag: response.headers.get("etag") ?? "" };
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
