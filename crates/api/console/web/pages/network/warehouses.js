import { h } from "../../core/dom.js";
import { NONE, place } from "../../core/format.js";
import { href, remember } from "../../core/route.js";
import { may } from "../../core/session.js";
import { field, filters, input } from "../../ui/form.js";
import { badge, card, empty, heading, twoLines } from "../../ui/parts.js";
import { pageOf, pagedTable } from "../../ui/table.js";
import { loadWarehouses, noWarehouses } from "../../ui/warehouses.js";

/** @type {import("../../ui/table.js").Column<Api.StoredWarehouse>[]} */
const COLUMNS = [
  ["Warehouse", ({ id, name }) => twoLines(h("a", { href: href("warehouse", { id }) }, name ?? id), id), "name"],
  ["Where", (each) => place(each.location)],
  ["Owner", (each) => each.seller ?? "The platform", "extra"],
  ["Services", (each) => services(each), "extra"],
  ["Priority", (each) => each.priority, "figure extra"],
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
  const rows = pagedTable(
    COLUMNS,
    async (page) => pageOf([...(await loadWarehouses()).values()].filter(matches), page),
    () => (search.value ? empty("Nothing matches") : noWarehouses()),
  );
  const apply = () => {
    remember({ search: search.value });
    rows.restart();
  };
  const add = may("editWarehouses") && h("a", { class: "button primary", href: href("warehouse") }, "New warehouse");
  return [
    heading("Warehouses", "Where stock is kept, and the rates at which it ships.", add),
    card(null, filters(apply, field("Search", search)), rows),
  ];
}

/** @param {Api.StoredWarehouse} warehouse */
const services = ({ rates }) =>
  rates ? [...new Set(rates.map((rate) => rate.service))].join(", ") || NONE : "standard";
