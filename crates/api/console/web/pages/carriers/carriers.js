import { get } from "../../core/api.js";
import { NONE, number, plural } from "../../core/format.js";
import { may } from "../../core/session.js";
import { cardWith, empty, heading, link, linkButton, twoLines } from "../../ui/parts.js";
import { pagedTable } from "../../ui/table.js";
import { region } from "../../ui/region.js";
import { describeDays } from "../../ui/weekdays.js";

/** @import { Column } from "../../ui/table.js" */

/** @type {Column<Api.StoredCarrier>[]} */
const CARRIERS = [
  ["Carrier", ({ id, name }) => twoLines(link(name ?? id, "carrier", { id }), id), "name wide"],
  ["Collects", (carrier) => describeDays(carrier.collection_days)],
  ["Delivers", (carrier) => describeDays(carrier.delivery_days)],
  ["Cut-off", (carrier) => carrier.cutoff_time?.slice(0, 5) ?? NONE],
];

/** @type {Column<Api.StoredCard>[]} */
const CARDS = [
  ["Rate card", ({ id }) => link(id, "rate-card", { id }), "name"],
  ["Heaviest parcel", (card) => `${card.breaks.at(-1)} ${card.unit}`],
  ["Prices", (card) => `${plural(Object.keys(card.prices).length, "zone")}, ${plural(card.breaks.length, "weight")}`],
];

/** @type {Column<Api.ChartSummary>[]} */
const CHARTS = [
  ["Zone chart", ({ id }) => link(id, "zone-chart", { id }), "name"],
  ["Services", (chart) => `${chart.services.join(", ")} (${chart.country})`],
  ["Rows", (chart) => number(chart.row_count), "figure"],
];

export async function carriersPage() {
  /** @template Row @param {string} title @param {string} route @param {Column<Row>[]} columns @param {[string, string]} addition A label and a page. */
  const list = (title, route, columns, [label, page]) =>
    cardWith(
      title,
      may("administer") && linkButton(label, page),
      pagedTable(
        columns,
        (page) => get(route, page),
        () => empty("None yet"),
        { makeRegion: region },
      ),
    );
  return [
    heading(
      "Carriers",
      "A warehouse's rate names a carrier for its days, a rate card for its prices, and a zone chart for the card's zone.",
    ),
    list("Rate cards", "/v1/rate-cards", CARDS, ["Import a rate card", "rate-card"]),
    list("Carriers", "/v1/carriers", CARRIERS, ["New carrier", "carrier"]),
    list("Zone charts", "/v1/zone-charts", CHARTS, ["Import a zone chart", "zone-chart"]),
  ];
}
