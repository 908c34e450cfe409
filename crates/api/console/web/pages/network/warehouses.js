import { NONE, place } from "../../core/format.js";
import { may } from "../../core/session.js";
import { field, input } from "../../ui/fields.js";
import { badge, empty, heading, link, linkButton, twoLines } from "../../ui/parts.js";
import { listing, pageOf } from "../../ui/table.js";
import { loadWarehouses, noWarehouses } from "../../ui/warehouses.js";

/** The list is read whole, and no event tells of a change to it. */
const REST_MS = 9000;

/** @type {import("../../ui/table.js").Column<Api.StoredWarehouse>[]} */
const COLUMNS = [
  ["Warehouse", ({ id, name }) => twoLines(link(name ?? id, "warehouse", { id }), id), "name wide"],
  ["Where", (each) => place(each.location)],
  ["Owner", (each) => each.seller ?? "The platform"],
  ["Services", (each) => services(each)],
  ["Priority", (each) => each.priority, "figure"],
  ["Status", (each) => (each.active ? badge("Active", "good") : badge("Inactive", "quiet"))],
];

/** @param {URLSearchParams} params */
export async function warehousesPage(params) {
  const search = input(params.get("search"), { type: "search", placeholder: "A name, an id, a seller or a place" });
  /** @param {Api.StoredWarehouse} each */
  const matches = (each) =>
    [each.id, each.name, each.seller, place(each.location)]
      .join("\n")
      .toLowerCase()
      .includes(search.value.trim().toLowerCase());
  const list = listing(
    params,
    {
      columns: COLUMNS,
      filter: () => ({ search: search.value }),
      fetchPage: async (page) => pageOf([...(await loadWarehouses()).values()].filter(matches), page),
      whenEmpty: () => (search.value ? empty("Nothing matches") : noWarehouses()),
      restMs: REST_MS,
    },
    field("Search", search),
  );
  const add = may("editCatalogue") && linkButton("New warehouse", "warehouse", {}, "primary");
  return [heading("Warehouses", "Where stock is kept, and the rates at which it ships.", add), list];
}

/** @param {Api.StoredWarehouse} warehouse */
const services = ({ rates, pickup }) =>
  [...new Set(rates?.map((rate) => rate.service) ?? ["standard"]), ...(pickup ? ["pickup"] : [])].join(", ") || NONE;
