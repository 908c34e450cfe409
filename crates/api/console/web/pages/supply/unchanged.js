import { get } from "../../core/api.js";
import { Outdated, isSame } from "../../core/change.js";

/**
 * Two people at one pallet would each record it, so a step on an inbound or a transfer first looks for the other's.
 * @template {{ lines: object[] }} Record
 * @param {string} route @param {Record} shown @param {(line: Record["lines"][0]) => unknown} gist What must be as it was shown.
 */
export async function expectUnchanged(route, shown, gist) {
  const { lines } = await get(route);
  if (!isSame(lines.map(gist), shown.lines.map(gist)))
    throw new Outdated("Someone has recorded units of this, or changed it, since you opened it.");
}
