// Changing something just once, however often its answer is lost.

import { NoAnswer, isRefusal, send } from "./api.js";

/** @typedef {(method: string, route: string, options?: import("./api.js").Options) => Promise<any>} Change */

/** What was on the screen is no longer so, and nothing was done. */
export class Outdated extends Error {}

/** Nothing was done, as there is something to look at first. */
export class Caution extends Error {}

/**
 * While it is not known whether a request acted, that very request is sent again with its idempotency key.
 * @param {(cause: unknown) => Promise<void>} beforeRepeating
 * @returns {Change}
 */
export const changer = (beforeRepeating) => async (method, route, options) => {
  const keyed = { ...options, headers: { ...options?.headers, "idempotency-key": newKey() } };
  for (let isRepeat = false; ; isRepeat = true) {
    try {
      return await send(method, route, keyed);
    } catch (error) {
      if (isRepeat && method === "DELETE" && isRefusal(error, "not_found")) return;
      if (!mayHaveActed(error)) throw error;
      await beforeRepeating(error);
    }
  }
};

/** @param {unknown} error */
const mayHaveActed = (error) =>
  error instanceof NoAnswer || isRefusal(error, "unavailable", "in_progress", "rate_limited", "internal");

/** @param {unknown} error */
export const isOutdated = (error) =>
  error instanceof Outdated || isRefusal(error, "version_conflict", "count_conflict");

/** `crypto.randomUUID` is missing on pages that are served without TLS. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The fields that were edited. Sending only those leaves a colleague's edits of the others as they are.
 * @template {object} Fields
 * @param {Fields} before @param {Fields} after
 */
export function edited(before, after) {
  const isEdited = (/** @type {[string, unknown]} */ [name, value]) => !isSame(value, Reflect.get(before, name));
  return /** @type {Partial<Fields>} */ (Object.fromEntries(Object.entries(after).filter(isEdited)));
}
