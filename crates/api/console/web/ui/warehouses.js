// Naming and choosing warehouses, for every page that does.

import { getAll } from "../core/api.js";
import { may, session } from "../core/session.js";
import { field, optionsOf, select } from "./fields.js";
import { empty, link } from "./parts.js";
import { editableRows } from "./rows.js";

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

/** Choosing several. One that has been deleted since it was chosen stays. @param {Warehouses} warehouses @param {string[]} items */
export const warehouseRows = (warehouses, items) =>
  editableRows({ noun: "warehouse", items, blank: "" }, (id) => {
    const picker = select(
      [
        ...(warehouses.has(id) ? [] : [/** @type {[string, string]} */ ([id, id || "Choose…"])]),
        ...warehouseOptions(warehouses),
      ],
      id,
      { required: true },
    );
    return { fields: field("Warehouse", picker), read: () => picker.value };
  });

export const noWarehouses = () =>
  empty(
    "No warehouses yet",
    may("editCatalogue") ? link("Add the first one", "warehouse") : "This key sees none. Ask your admin.",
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
  return select([["", "The platform"], ["*", "Everyone"], ...optionsOf([...sellers].sort())], params.get("seller"));
}
