// Inputs that offer what the network has, and accept anything.

import { get, getAll } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { may } from "../core/session.js";
import { afterTyping, input } from "./fields.js";

/** @import { Attributes } from "../core/dom.js" */

const SUGGESTED = 20;

/** @param {string | undefined} search @returns {Promise<string[]>} */
export const findSkus = async (search, limit = SUGGESTED) => (await get("/v1/skus", { search, limit })).items;

/** @param {string | null | undefined} value @param {Attributes} [attributes] */
export function skuInput(value, attributes) {
  // Typing works without suggestions, so a failure to get them is not reported.
  const suggest = () =>
    may("findSkus") &&
    findSkus(control.value.trim()).then(
      (skus) => offer("skus", skus),
      () => {},
    );
  /** @type {HTMLInputElement} */
  const control = input(value, {
    list: "skus",
    maxlength: 128,
    autocapitalize: "off",
    onfocus: suggest,
    oninput: afterTyping(suggest),
    ...attributes,
  });
  if (!document.getElementById("skus")) offer("skus", []);
  return control;
}

/** A sentence for each of these SKUs that has no stock and no product record anywhere. @param {string[]} skus */
export async function unknownSkus(skus) {
  /** @type {Map<string, string>} */
  const unknown = new Map();
  for (const sku of new Set(skus)) {
    const [best] = await findSkus(sku, 1);
    if (best !== sku.trim().normalize())
      unknown.set(sku, `The SKU ${sku} is not known.${best ? ` Did you mean ${best}?` : ""}`);
  }
  return unknown;
}

/** A sentence if another SKU differs from this new one only by case. @param {string} sku */
export async function lookalikeOf(sku) {
  const [best = sku] = await findSkus(sku, 1);
  return (
    best !== sku && best.toLowerCase() === sku.toLowerCase() && `${best} is known, and ${sku} would be another SKU.`
  );
}

/** A sentence if an admin has named a seller that has nothing here yet. @param {string | undefined} id */
export async function unknownSeller(id) {
  const sellers = id && may("administer") && (await getAll("/v1/sellers"));
  return sellers && !sellers.some((seller) => seller.id === id) && `There is no seller ${id} yet.`;
}

/** @param {string | null | undefined} value @param {import("./warehouses.js").Warehouses} warehouses */
export function serviceInput(value, warehouses) {
  const services = [...warehouses.values()].flatMap(({ rates }) => rates ?? []).flatMap((rate) => rate.service ?? []);
  return listedInput("services", services, value, { placeholder: "standard" });
}

/** @param {string} list @param {Iterable<string>} values @param {string | null | undefined} value @param {Attributes} [attributes] */
export function listedInput(list, values, value, attributes) {
  offer(list, [...new Set(values)]);
  return input(value, { list, ...attributes });
}

/** @param {string} id @param {string[]} values */
function offer(id, values) {
  const list = document.getElementById(id) ?? document.body.appendChild(h("datalist", { id }));
  fill(
    list,
    values.map((value) => h("option", { value })),
  );
}
