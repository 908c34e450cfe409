// The one way to show what became of a line's units.

import { h } from "../../core/dom.js";
import { number } from "../../core/format.js";
import { nameOf } from "../../ui/warehouses.js";

/** @typedef {{ sku: string, quantity: number, kit?: string | null, shipped?: number, cancelled?: number, returned?: number }} Units */

/** What the units that are neither shipped nor cancelled are. @type {Record<string, string>} */
const OPEN_UNITS = { held: "held", confirmed: "to send", released: "released", expired: "expired" };

/** @param {Units} line */
export const openUnits = ({ quantity, shipped = 0, cancelled = 0 }) => quantity - shipped - cancelled;

/** The units that are still to be sent. @template {Units} Line @param {Line[]} lines */
export const unsent = (lines) =>
  lines.map((line) => ({ ...line, quantity: openUnits(line) })).filter((line) => line.quantity > 0);

/** Such as `2 shipped, 3 cancelled`. @param {Units} line @param {string} status Of its order or its shipment. */
export function fateOf(line, status) {
  const { shipped, cancelled, returned } = line;
  const parts = Object.entries({ [OPEN_UNITS[status] ?? "open"]: openUnits(line), shipped, cancelled });
  const fate = parts.flatMap(([name, units]) => (units ? `${number(units)} ${name}` : [])).join(", ");
  return returned ? `${fate}; ${number(returned)} of the shipped came back` : fate;
}

/**
 * A bare figure stands only for units of which none has been shipped or cancelled.
 * @param {Units[]} lines @param {string} status Of their order or their shipment, if they have one.
 */
export function lineList(lines, status = "", most = Infinity) {
  const items = lines.slice(0, most).map((line) => {
    const name = [line.sku, line.kit && h("span", {}, ` of ${line.kit}`)];
    if (line.shipped || line.cancelled) return h("li", {}, name, h("span", {}, `: ${fateOf(line, status)}`));
    return h("li", {}, h("span", {}, `${number(line.quantity)} × `), name);
  });
  return h(
    "ul",
    { class: "lines" },
    items,
    lines.length > most && h("li", {}, h("span", {}, `and ${number(lines.length - most)} more`)),
  );
}

/** @typedef {"quantity" | "shipped" | "cancelled" | "returned"} Figure */
/** @typedef {Record<Figure, number> & { sku: string, line: number, warehouse: string }} Gain */

/**
 * What a step did with units, a sentence for each SKU and warehouse. A warehouse's key sees only its own side of a move.
 * @param {Api.Reservation} before @param {Api.Reservation} after @param {import("../../ui/warehouses.js").Warehouses} warehouses
 */
export function whatHappened(before, after, warehouses) {
  const gains = gainsOf(before, after);
  const places = (/** @type {Gain[]} */ ones) => ones.map((one) => nameOf(warehouses, one.warehouse)).join(" and ");
  return gains.flatMap((gain) => {
    const say = (/** @type {number} */ units, /** @type {string} */ what) =>
      units > 0 ? `${number(units)} × ${gain.sku} ${what}` : [];
    const opposite = gains.filter(
      (other) => other.line === gain.line && other.sku === gain.sku && other.quantity * gain.quantity < 0,
    );
    const here = gain.warehouse && ` ${places([gain])}`;
    return [
      say(gain.quantity, opposite.length ? `moved from ${places(opposite)} to${here}` : `added${here && " at"}${here}`),
      say(opposite.length ? 0 : -gain.quantity, `taken from${here}`),
      say(gain.shipped, `shipped${here && " from"}${here}`),
      say(gain.cancelled, "cancelled"),
      say(gain.returned, "returned"),
    ].flat();
  });
}

/** @param {Api.Reservation} before @param {Api.Reservation} after */
function gainsOf(before, after) {
  /** @type {Map<string, Gain>} */
  const gains = new Map();
  for (const [order, sign] of /** @type {const} */ ([
    [before, -1],
    [after, 1],
  ])) {
    const placed = order.shipments.flatMap(({ warehouse, lines }) => lines.map((line) => ({ ...line, warehouse })));
    const tracked = new Set(placed.map((part) => part.line));
    const untracked = order.lines.filter(({ line }) => !tracked.has(line)).map((line) => ({ ...line, warehouse: "" }));
    for (const part of [...placed, ...untracked]) {
      const key = JSON.stringify([part.line, part.sku, part.warehouse]);
      const gain = gains.get(key) ?? { ...part, quantity: 0, shipped: 0, cancelled: 0, returned: 0 };
      for (const figure of /** @type {Figure[]} */ (["quantity", "shipped", "cancelled", "returned"]))
        gain[figure] += sign * part[figure];
      gains.set(key, gain);
    }
  }
  return [...gains.values()];
}
