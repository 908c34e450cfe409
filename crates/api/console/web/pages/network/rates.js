import { h } from "../../core/dom.js";
import { commaList } from "../../core/format.js";
import { field, input, numberInput, numberOf, select, textOf } from "../../ui/form.js";
import { card, padded } from "../../ui/parts.js";
import { editableRows } from "../../ui/rows.js";

/** No zone's id has a space. */
const IN_PLACE = "in place";

/** @type {[keyof Api.Rate & ("max_km" | "transit_days" | `per_${string}`), string, step: string][]} */
const FIGURES = [
  ["max_km", "Up to km", "any"],
  ["transit_days", "Days", "1"],
  ["per_shipment", "Per shipment", "1"],
  ["per_km", "Per km", "any"],
  ["per_unit", "Per unit", "1"],
  ["per_unit_km", "Per unit-km", "any"],
  ["per_kg", "Per kg", "any"],
];

/** @param {Api.Rate[] | null | undefined} rates @param {Api.StoredZone[]} zones */
export function rateFields(rates, zones) {
  /** With no list, a warehouse ships as it would by this one rate. @type {Api.Rate} */
  const blank = { service: "standard" };
  const rows = editableRows({ noun: "rate", items: rates ?? [blank], blank, isOrdered: true }, (rate) =>
    edit(rate, zones),
  );
  rows.classList.add("rates");
  const about = h(
    "p",
    {},
    "Each carrier offers its first rate that fits an order. Costs are in minor units, such as cents, and add up.",
  );
  return { card: card("Rates", padded(about, rows)), read: () => ({ rates: rows.read() }) };
}

/** @param {Api.Rate} rate @param {Api.StoredZone[]} zones */
function edit(rate, zones) {
  const current = typeof rate.zone === "string" ? rate.zone : rate.zone ? IN_PLACE : "";
  const ids = new Set(["", ...zones.map((zone) => zone.id), current]);
  const zone = select(
    [...ids].map((id) => [id, id === IN_PLACE ? "Its own, written in place" : id || "Anywhere"]),
    current,
  );
  const [service, tags] = [input(rate.service, { required: true }), input(rate.excluded_tags?.join(", "))];
  const figures = FIGURES.map(([name, label, step]) => ({ name, label, control: numberInput(rate[name], { step }) }));
  return {
    fields: [
      field("Service", service),
      field("Zone", zone),
      ...figures.map(({ label, control }) => field(label, control)),
      field("Not for tags", tags),
    ],
    /** @returns {Api.Rate} */
    read: () => ({
      ...rate,
      service: textOf(service),
      zone: zone.value === IN_PLACE ? rate.zone : textOf(zone),
      excluded_tags: commaList(tags.value),
      ...Object.fromEntries(figures.map(({ name, control }) => [name, numberOf(control)])),
    }),
  };
}
