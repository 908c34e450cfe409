// The map of the network: warehouses, a zone, and where a SKU can be had.

import { get, getAll, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, place, plural } from "../../core/format.js";
import { live } from "../../core/refresh.js";
import { go, remember } from "../../core/route.js";
import { may } from "../../core/session.js";
import { createMap, spotsOf, swatch } from "../../map/map.js";
import { countryInput, field, filters, numberInput, numberOf, optionsOf, select, textOf } from "../../ui/fields.js";
import { card, heading, link, notice, padded, twoLines } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { serviceInput, skuInput, unknownSkus } from "../../ui/suggestions.js";
import { longTable } from "../../ui/table.js";
import { loadWarehouses, noWarehouses, sellerPicker, warehouseMarker } from "../../ui/warehouses.js";
import { MEASURES, loadCoverage } from "./coverage.js";

/** @type {[string, string][]} */
const OWNERS = [
  ["accent", "The platform's"],
  ["route-1", "A seller's"],
  ["idle", "Inactive"],
];

/** @param {URLSearchParams} params */
export async function mapPage(params) {
  const [warehouses, zones, map] = await Promise.all([
    loadWarehouses(),
    may("readNetwork") ? getAll("/v1/zones") : [],
    createMap("The warehouses"),
  ]);
  let all = [...warehouses.values()];
  const sku = skuInput(params.get("sku"), { type: "search", placeholder: "Colour the map by a SKU" });
  const measure = select(MEASURES, params.get("by"));
  const country = countryInput(params.get("country") ?? all[0]?.location.country);
  const service = serviceInput(params.get("service"), warehouses);
  const seller = sellerPicker(warehouses, params);
  const zone = select([["", "None"], ...optionsOf(zones.map(({ id }) => id))], params.get("zone"));
  const threshold = numberInput(params.get("over"), { placeholder: "Days" });
  const question = () => ({ sku: textOf(sku), country: country.value, service: textOf(service), seller: seller.value });
  let [newest, framed] = [0, ""];

  const list = region(async () => {
    const turn = ++newest;
    const [slip] = (await unknownSkus(textOf(sku) ? [sku.value.trim()] : [])).values();
    const [coverage, footprint] = await Promise.all([
      textOf(sku) && !slip ? loadCoverage(question(), measure.value, numberOf(threshold)) : undefined,
      zone.value ? get(path`/v1/zones/${zone.value}/footprint`) : undefined,
    ]).catch((error) => {
      if (turn === newest) map.show({ markers: all.map((warehouse) => marker(warehouse)) });
      throw error;
    });
    if (turn > 1) all = [...(await loadWarehouses()).values()];
    if (turn !== newest) return;
    const markers = all.map((warehouse) => marker(warehouse, coverage?.units));
    map.show({ markers, footprint, regions: coverage?.regions }, coverage?.key ?? OWNERS);
    if (framed !== zone.value) map.fit(footprint ? spotsOf(footprint) : markers, footprint && 1);
    framed = zone.value;
    const advice = slip ?? (threshold.value && "Name a SKU to see where it takes longer.");
    return coverage?.panel ?? [advice && padded(notice("info", advice)), warehouseList(all)];
  });
  // Colouring a country is too much work to do at every event.
  live(list, (isAsked) => isAsked && list.reload());
  map.fit(all.map((warehouse) => warehouse.location));

  const apply = () => {
    remember({ ...(textOf(sku) && { ...question(), by: measure.value, over: threshold.value }), zone: zone.value });
    list.reload();
  };
  const controls = [
    field("SKU", sku),
    field("Colour by", measure),
    field("Slower than", threshold),
    field("Country", country),
    field("Service", service),
    field("Stock of", seller),
  ];
  const countries = new Set(all.map((warehouse) => warehouse.location.country)).size;
  return [
    heading(
      "Map",
      `${plural(all.length, "warehouse")} in ${countries === 1 ? "one country" : `${countries} countries`}.`,
    ),
    card(
      null,
      may("readCoverage") && filters(apply, controls, field("Zone", zone)),
      h("div", { class: "overview" }, map, h("div", { class: "beside" }, list)),
    ),
  ];
}

/** @param {Api.StoredWarehouse} warehouse */
const colourOf = ({ active, seller }) => (!active ? "idle" : seller ? "route-1" : "accent");

/** @param {Api.StoredWarehouse} warehouse @param {Map<string, number>} [supplies] The units of the chosen SKU. */
function marker(warehouse, supplies) {
  const onpick = () => go("warehouse", { id: warehouse.id });
  const plain = { ...warehouseMarker(warehouse, colourOf(warehouse)), onpick };
  if (!supplies) return { ...plain, tip: `${plain.tip}\n${place(warehouse.location)}` };
  const units = supplies.get(warehouse.id) ?? 0;
  const tip = `${plain.tip}\n${number(units)} available`;
  if (!units) return { ...plain, colour: "idle", radius: 3, label: "", tip };
  return {
    ...plain,
    colour: "text",
    radius: 4 + 1.5 * Math.log10(units),
    label: `${plain.label}: ${number(units)}`,
    tip,
  };
}

/** @param {Api.StoredWarehouse[]} warehouses */
function warehouseList(warehouses) {
  /** @param {Api.StoredWarehouse} each */
  const named = (each) => [swatch(colourOf(each)), link(each.name ?? each.id, "warehouse", { id: each.id })];
  /** @type {import("../../ui/table.js").Column<Api.StoredWarehouse>[]} */
  const columns = [
    ["Warehouse", (each) => twoLines(named(each), [place(each.location), each.seller].filter(Boolean).join(" · "))],
  ];
  return longTable(columns, warehouses, noWarehouses, 50);
}
