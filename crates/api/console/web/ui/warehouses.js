// Naming and choosing warehouses, for every page that does.

import { getAll } from "../core/api.js";
import { h } from "../core/dom.js";
import { href } from "../core/route.js";
import { may, session } from "../core/session.js";
import { select } from "./form.js";
import { empty } from "./parts.js";

const LAST_ITEM = "stockroute.warehouse";

/** @typedef {Map<string, Api.StoredWarehouse>} Warehouses */

/** Those that the key may see, by id. @returns {Promise<Warehouses>} */
export async function loadWarehouses() {
  const warehouses = may("readStock") ? await getAll("/v1/warehouses") : [];
  return new Map(warehouses.map((warehouse) => [warehouse.id, warehouse]));
}

/** @param {Warehouses} warehouses @param {string} id */
export const nameOf = (warehouses, id) => warehouses.get(id)?.name ?? id;

/** @param {Warehouses} warehouses @returns {[string, string][]} */
export const warehouseOptions = (warehouses) =>
  [...warehouses.values()].map(({ id, name }) => [id, name ? `${name} (${id})` : id]);

/** Starts at the one that the link names, or else at the one last chosen.
 * @param {Warehouses} warehouses @param {URLSearchParams} params */
export function warehousePicker(warehouses, params) {
  const [options, named] = [warehouseOptions(warehouses), params.get("warehouse")];
  // A link to a warehouse that is gone gets the API's refusal, and not another warehouse's figures.
  if (named && !warehouses.has(named)) options.unshift([named, named]);
  const onchange = () => sessionStorage.setItem(LAST_ITEM, picker.value);
  const picker = select(options, named ?? sessionStorage.getItem(LAST_ITEM), { onchange });
  onchange();
  return picker;
}

export const noWarehouses = () =>
  empty(
    "No warehouses yet",
    may("editWarehouses")
      ? h("a", { href: href("warehouse") }, "Add the first one")
      : "This key sees none. Ask your admin.",
  );

/** @param {Api.StoredWarehouse} warehouse @param {string} colour @returns {import("../map/paint.js").Marker} */
export const warehouseMarker = ({ id, name, location: { lat, lon } }, colour, radius = 5.5) => ({
  lat,
  lon,
  colour,
  radius,
  label: name ?? id,
  tip: name ?? id,
});

/** Whose stock to count. A seller has no choice. @param {Warehouses} warehouses @param {URLSearchParams} params */
export function sellerPicker(warehouses, params) {
  const own = session.key?.seller;
  if (own) return select([[own, own]]);
  const sellers = new Set([...warehouses.values()].flatMap((warehouse) => warehouse.seller ?? []));
  /** @type {[string, string][]} */
  const options = [...sellers].sort().map((seller) => [seller, seller]);
  return select([["", "The platform"], ["*", "Everyone"], ...options], params.get("seller"));
}
