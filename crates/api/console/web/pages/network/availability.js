import { get, getAll } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number } from "../../core/format.js";
import { href, remember } from "../../core/route.js";
import { may } from "../../core/session.js";
import { countryInput, field, filters, input, select, textOf } from "../../ui/form.js";
import { badge, card, empty, heading } from "../../ui/parts.js";
import { serviceInput, skuInput } from "../../ui/suggestions.js";
import { pagedTable } from "../../ui/table.js";
import { loadWarehouses, sellerPicker } from "../../ui/warehouses.js";

/** @param {URLSearchParams} params */
export async function availabilityPage(params) {
  const [warehouses, zones] = await Promise.all([loadWarehouses(), may("readZones") ? getAll("/v1/zones") : []]);
  const sku = skuInput(params.get("sku"), { type: "search", placeholder: "All" });
  // Few networks ship to the whole world, so that makes a poor first question.
  const home = params.size ? undefined : [...warehouses.values()][0]?.location.country;
  const country = countryInput(params.get("country") ?? home, { placeholder: "The world" });
  const zone = select(
    [["", "None"], ...zones.map(({ id }) => /** @type {[string, string]} */ ([id, id]))],
    params.get("zone"),
  );
  const [subdivision, postalCode] = [input(params.get("subdivision")), input(params.get("postal_code"))];
  const [service, seller] = [serviceInput(params.get("service"), warehouses), sellerPicker(warehouses, params)];
  const scope = () => ({ country: textOf(country), service: textOf(service), seller: seller.value });
  const question = () => ({
    ...scope(),
    sku: textOf(sku),
    ...(zone.value
      ? { country: undefined, zone: zone.value }
      : { subdivision: textOf(subdivision), postal_code: textOf(postalCode) }),
  });
  const showRegion = () => [country, subdivision, postalCode].forEach((part) => (part.disabled = Boolean(zone.value)));
  showRegion();

  /** @type {import("../../ui/table.js").Column<Api.Availability>[]} */
  const columns = [
    ["SKU", ({ sku }) => (may("readStock") ? h("a", { href: href("map", { ...scope(), sku }) }, sku) : sku), "name"],
    ["Reach", reach],
    ["In the region", (item) => number(item.in_region), "figure extra"],
    ["Ships to all", (item) => item.tracked && number(item.deliverable), "figure extra"],
    ["Ships to part", (item) => number(item.partly_deliverable), "figure extra"],
    ["Every place gets", (item) => item.tracked && number(item.min_deliverable), "figure strong"],
    ["Transit days", (item) => number(item.transit_days), "figure extra"],
  ];
  const items = pagedTable(
    columns,
    (page) => get("/v1/availability", { ...question(), ...page }),
    () => empty("No stock yet"),
  );
  const apply = () => {
    showRegion();
    remember(question());
    items.restart();
  };
  const region = [field("Country", country), field("State or province", subdivision), field("Postal code", postalCode)];
  if (zones.length) region.push(field("Or a zone", zone));
  return [
    heading("Availability", "The units that can be shipped to a region, net of holds, sales and safety stock."),
    card(null, filters(apply, field("SKU", sku), region, field("Service", service), field("Stock of", seller)), items),
  ];
}

/** @param {Api.Availability} item */
function reach({ tracked, min_deliverable, partly_deliverable }) {
  if (!tracked) return badge("Not tracked", "quiet");
  if (min_deliverable) return badge("Everywhere", "good");
  return partly_deliverable ? badge("In part", "warning") : badge("Nowhere", "bad");
}
