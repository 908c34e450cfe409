import { get } from "../../core/api.js";
import { NONE, number } from "../../core/format.js";
import { field, input, textOf } from "../../ui/fields.js";
import { badge, empty, heading, link, linkButton } from "../../ui/parts.js";
import { findSkus } from "../../ui/suggestions.js";
import { listing } from "../../ui/table.js";
import { lineList } from "../orders/units.js";

const MOST_FOUND = 100;
const REST_MS = 9000;

/** @type {import("../../ui/table.js").Column<Api.Product>[]} */
const COLUMNS = [
  ["SKU", ({ sku, seller }) => link(sku, "product", { sku, seller }), "name wide"],
  ["Owner", (product) => product.seller ?? "The platform"],
  ["Weight", (product) => (product.weight_kg ? `${product.weight_kg} kg` : NONE), "figure"],
  ["Tags", (product) => (product.tracked === false ? badge("Not tracked", "quiet") : product.tags?.join(", "))],
  ["Customer limit", (product) => number(product.customer_limit), "figure"],
  ["A kit of", (product) => product.components && lineList(product.components, "", 3), "wide"],
];

/** @param {URLSearchParams} params */
export async function productsPage(params) {
  const search = input(params.get("search"), { type: "search", placeholder: "Part of a SKU" });
  /** @type {import("../../ui/table.js").FetchPage<Api.Product>} */
  async function fetchPage(page) {
    const sku = textOf(search) && (await findSkus(textOf(search), MOST_FOUND));
    return sku?.length === 0 ? { items: [] } : get("/v1/products", { sku, ...page });
  }
  const whenEmpty = () =>
    empty(
      textOf(search) ? "No product record matches" : "No product records yet",
      "A SKU needs one only for a weight, a size, tags, a limit or parts.",
    );
  return [
    heading(
      "Products",
      `Weights, tags and kits. A search looks at the best ${MOST_FOUND} matches.`,
      linkButton("New product", "product", {}, "primary"),
    ),
    listing(
      params,
      { columns: COLUMNS, fetchPage, whenEmpty, filter: () => ({ search: textOf(search) }), restMs: REST_MS },
      field("Search", search),
    ),
  ];
}
