import { path } from "../../core/api.js";
import { NONE } from "../../core/format.js";
import { countryInput, field, numberInput } from "../../ui/fields.js";
import { longTable } from "../../ui/table.js";
import { tablePage } from "./table-page.js";

/** @param {URLSearchParams} params */
export const chartPage = (params) =>
  tablePage(params.get("id"), {
    noun: "zone chart",
    hint: "A row for each range of postal prefixes and a column for each service, as a carrier publishes it",
    routeOf: (id) => path`/v1/zone-charts/${id}`,
    tableOf: (/** @type {Api.ChartImportReport} */ report) => report.chart,
    settings,
    show,
  });

/** @param {Api.StoredChart} [stored] */
function settings(stored) {
  const [country, digits] = [countryInput(stored?.country), numberInput(null, { min: 1, max: 12 })];
  return {
    fields: [field("Country", country), field("Prefix digits", digits)],
    read: () => ({ country: country.value, prefix_digits: digits.value }),
  };
}

/** @param {Api.StoredChart} chart */
function show({ services, rows }) {
  /** @type {import("../../ui/table.js").Column<Api.ChartRow>[]} */
  const zones = services.map((service, at) => [service, (row) => row.zones[at] ?? NONE]);
  return longTable(
    [["Postal codes", ({ from, to }) => (from === to ? from : `${from} to ${to}`), "wide strong"], ...zones],
    rows,
  );
}
