import { h } from "../../core/dom.js";
import { commaList } from "../../core/format.js";
import { field, input, numberInput, numberOf, optionsOf, select, textOf } from "../../ui/fields.js";
import { card, padded } from "../../ui/parts.js";
import { editableRows } from "../../ui/rows.js";

/** @typedef {Record<"zones" | "carriers" | "cards" | "charts", string[]>} Names What a rate may refer to. */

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

/** @param {Api.Rate[] | null | undefined} rates @param {Names} names */
export function rateFields(rates, names) {
  /** With no list, a warehouse ships as it would by this one rate. @type {Api.Rate} */
  const blank = { service: "standard" };
  const rows = editableRows({ noun: "rate", items: rates ?? [blank], blank, isOrdered: true }, (rate) =>
    edit(rate, names),
  );
  rows.classList.add("rates");
  const about = h(
    "p",
    {},
    "Each carrier offers its first rate that fits an order. Costs are in minor units, such as cents, and add up.",
  );
  return { card: card("Rates", padded(about, rows)), read: () => ({ rates: rows.read() }) };
}

/** @param {Api.Rate} rate @param {Names} names */
function edit(rate, { zones, carriers, cards, charts }) {
  const current = typeof rate.zone === "string" ? rate.zone : rate.zone ? IN_PLACE : "";
  const ids = new Set(["", ...zones, current]);
  const zone = select(
    [...ids].map((id) => [id, id === IN_PLACE ? "Its own, written in place" : id || "Anywhere"]),
    current,
  );
  const [service, tags] = [input(rate.service, { required: true }), input(rate.excluded_tags?.join(", "))];
  /** @param {string[]} ids @param {string | null | undefined} chosen */
  const picker = (ids, chosen) =>
    select([["", "None"], ...optionsOf(new Set([...ids, ...(chosen ? [chosen] : [])]))], chosen);
  const hire = {
    carrier: picker(carriers, rate.carrier),
    card: picker(cards, rate.card),
    card_zone: input(rate.card_zone),
    chart: picker(charts, rate.chart),
    chart_service: input(rate.chart_service),
  };
  const figures = FIGURES.map(([name, label, step]) => ({ name, label, control: numberInput(rate[name], { step }) }));
  return {
    fields: [
      field("Service", service),
      field("Zone", zone),
      ...figures.map(({ label, control }) => field(label, control)),
      field("Not for tags", tags),
      field("Carrier", hire.carrier),
      field("Rate card", hire.card),
      field("Card's zone", hire.card_zone),
      field("Or zone chart", hire.chart),
      field("Chart's service", hire.chart_service),
    ],
    /** @returns {Api.Rate} */
    read: () => ({
      ...rate,
      service: textOf(service),
      zone: zone.value === IN_PLACE ? rate.zone : textOf(zone),
      excluded_tags: commaList(tags.value),
      ...Object.fromEntries(Object.entries(hire).map(([name, control]) => [name, textOf(control)])),
      ...Object.fromEntries(figures.map(({ name, control }) => [name, numberOf(control)])),
    }),
  };
}
