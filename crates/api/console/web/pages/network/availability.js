import { get, getAll } from "../../core/api.js";
import { number, plural } from "../../core/format.js";
import { may } from "../../core/session.js";
import { tell } from "../../ui/dialog.js";
import { countryInput, field, input, numberInput, numberOf, optionsOf, select, textOf } from "../../ui/fields.js";
import { badge, button, empty, heading, link } from "../../ui/parts.js";
import { serviceInput, skuInput, unknownSkus } from "../../ui/suggestions.js";
import { listing, longTable } from "../../ui/table.js";
import { loadWarehouses, nameOf, sellerPicker } from "../../ui/warehouses.js";

/** @typedef {Api.Availability & { days?: number | null, slip?: string }} Item */

const REST_MS = 5000;
const REACHES = { all: "All of it", part: "Part of it", none: "None of it" };

/** @param {URLSearchParams} params */
export async function availabilityPage(params) {
  const [warehouses, zones] = await Promise.all([loadWarehouses(), may("readNetwork") ? getAll("/v1/zones") : []]);
  const sku = skuInput(params.get("sku"), { type: "search", placeholder: "All" });
  // Few networks ship to the whole world, so that makes a poor first question.
  const home = params.size ? undefined : [...warehouses.values()][0]?.location.country;
  const country = countryInput(params.get("country") ?? home, { placeholder: "The world" });
  const zone = select([["", "None"], ...optionsOf(zones.map(({ id }) => id))], params.get("zone"));
  const [subdivision, postalCode] = [input(params.get("subdivision")), input(params.get("postal_code"))];
  const [service, seller] = [serviceInput(params.get("service"), warehouses), sellerPicker(warehouses, params)];
  const [threshold, hasDays] = [numberInput(params.get("over"), { placeholder: "Days" }), may("readCoverage")];
  const scope = () => ({ country: textOf(country), service: textOf(service), seller: seller.value });
  const question = () => ({
    ...scope(),
    sku: textOf(sku),
    ...(zone.value
      ? { country: undefined, zone: zone.value }
      : { subdivision: textOf(subdivision), postal_code: textOf(postalCode) }),
  });
  zone.oninput = () => [country, subdivision, postalCode].forEach((part) => (part.disabled = Boolean(zone.value)));
  zone.dispatchEvent(new Event("input"));

  /** @type {import("../../ui/table.js").FetchPage<Item>} */
  async function fetchPage(page) {
    const [asked, least] = [question(), numberOf(threshold)];
    /** @type {Api.AvailabilityPage} */
    const found = await get("/v1/availability", { ...asked, ...page });
    if (!hasDays || !found.items.length) return found;
    /** @type {[Api.DeliveryTimes, Map<string, string>]} */
    const [times, unknown] = await Promise.all([
      get("/v1/delivery-times", { ...asked, sku: found.items.map((item) => item.sku) }),
      unknownSkus(asked.sku ? [asked.sku] : []),
    ]);
    const items = found.items.map((item, at) => ({
      ...item,
      days: times.items[at]?.days,
      slip: unknown.get(item.sku),
    }));
    return { ...found, items: items.filter((item) => least === undefined || (item.days ?? 0) > least) };
  }

  /** @type {import("../../ui/table.js").Column<Item>[]} */
  const columns = [
    [
      "SKU",
      ({ sku }) => (may("readStock") ? link(sku, "map", { ...scope(), sku, over: threshold.value }) : sku),
      "name wide",
    ],
    ["Reach", reach],
    ["In the region", (item) => number(item.in_region), "figure"],
    ["Ships to all", (item) => item.tracked && number(item.deliverable), "figure"],
    ["Ships to part", (item) => number(item.partly_deliverable), "figure"],
    ["Every place gets", (item) => item.tracked && number(item.min_deliverable), "figure strong"],
    hasDays
      ? ["Promised days", (item) => number(item.days), "figure"]
      : ["Days in transit", (item) => number(item.transit_days), "figure"],
    [
      "Actions",
      (item) => Boolean(item.warehouses?.length) && button("From where", () => breakdown(item, warehouses), "small"),
      "buttons",
    ],
  ];
  const whenEmpty = () =>
    empty(threshold.value ? `Nothing takes over ${plural(threshold.valueAsNumber, "day")}` : "No stock yet");
  const region = [
    field("Country", country),
    field("State or province", subdivision),
    field("Postal code", postalCode),
    zones.length > 0 && field("Or a zone", zone),
  ];
  const controls = [
    field("SKU", sku),
    region,
    field("Service", service),
    field("Stock of", seller),
    hasDays && field("Slower than", threshold),
  ];
  return [
    heading(
      "Availability",
      "The units that can be shipped to a region, net of holds, sales and safety stock. The days are those of its slowest place.",
    ),
    listing(
      params,
      { columns, fetchPage, whenEmpty, filter: () => ({ ...question(), over: threshold.value }), restMs: REST_MS },
      controls,
    ),
  ];
}

/** @param {Item} item */
function reach({ slip, tracked, min_deliverable, partly_deliverable }) {
  if (slip) return slip;
  if (!tracked) return badge("Not tracked", "quiet");
  if (min_deliverable) return badge("Everywhere", "good");
  return partly_deliverable ? badge("In part", "warning") : badge("Nowhere", "bad");
}

/** @param {Item} item @param {import("../../ui/warehouses.js").Warehouses} warehouses */
function breakdown({ sku, warehouses: supplies }, warehouses) {
  /** @type {import("../../ui/table.js").Column<Api.Supply>[]} */
  const columns = [
    ["Warehouse", (supply) => nameOf(warehouses, supply.warehouse), "wide"],
    ["Units", (supply) => number(supply.available), "figure"],
    ["Reaches", (supply) => REACHES[supply.reach]],
    ["Days in transit", (supply) => number(supply.transit_days), "figure"],
  ];
  tell(`Where ${sku} comes from`, longTable(columns, supplies ?? []));
}
