// Where a SKU can be had and how soon, as colours for the map and as a list.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, plural } from "../../core/format.js";
import { swatch } from "../../map/map.js";
import { padded } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @typedef {Api.CoverageRow & { days?: number | null }} Row With the days that an order placed now is promised. */
/** @typedef {{ colour: string, meaning: string, holds: (row: Row) => boolean }} Band */

/** @type {[string, string][]} */
export const MEASURES = [
  ["days", "Days"],
  ["units", "Units"],
];

/** @type {Band[]} */
const GAPS = [
  { colour: "unserved", meaning: "Cannot be had", holds: (row) => row.reach === "none" },
  { colour: "partly", meaning: "Only in part of it", holds: (row) => row.reach === "part" },
];
/** @type {Band} */
const UNTIMED = { colour: "land", meaning: "No promised day", holds: (row) => row.days == null };
/** @param {string} colour @param {string} meaning @param {number} least @returns {Band} */
const days = (colour, meaning, least) => ({ colour, meaning, holds: (row) => (row.days ?? -1) >= least });
/** @param {string} colour @param {string} meaning @param {number} most @returns {Band} */
const units = (colour, meaning, most) => ({ colour, meaning, holds: (row) => row.min_deliverable <= most });

/** Worst first; a row is in the first band that holds. @param {string} measure @param {number | undefined} threshold @returns {Band[]} */
function scaleOf(measure, threshold) {
  if (measure === "units")
    return [
      ...GAPS,
      units("scale-1", "Under 10", 9),
      units("scale-2", "10 to 99", 99),
      units("scale-4", "100 to 999", 999),
      units("scale-5", "1,000 or more", Infinity),
    ];
  if (threshold !== undefined) {
    const limit = plural(threshold, "day");
    return [days("slow", `Over ${limit}`, threshold + 1), ...GAPS, UNTIMED, days("scale-4", `Within ${limit}`, 0)];
  }
  return [
    ...GAPS,
    UNTIMED,
    days("scale-1", "7 days or more", 7),
    days("scale-2", "5 or 6", 5),
    days("scale-3", "4", 4),
    days("scale-4", "3", 3),
    days("scale-5", "2", 2),
    days("scale-6", "1 day or less", 0),
  ];
}

/** @param {import("../../core/api.js").Query} question @param {string} measure @param {number} [threshold] In days. */
export async function loadCoverage(question, measure, threshold) {
  /** @type {[Api.CoverageReport, Api.AvailabilityPage, Api.DeliveryTimes]} */
  const [report, supply, times] = await Promise.all([
    get("/v1/coverage", question),
    get("/v1/availability", question),
    get("/v1/delivery-times", { ...question, by_subdivision: true }),
  ]);
  const [scale, daysTo] = [
    scaleOf(measure, threshold),
    new Map(times.items.map((time) => [time.subdivision, time.days])),
  ];
  const rows = report.items
    .map((row) => ({ ...row, days: daysTo.get(row.subdivision) }))
    .map((row) => ({ ...row, band: scale.findIndex(({ holds }) => holds(row)) }));
  rows.sort((a, b) => a.band - b.band || (b.days ?? 0) - (a.days ?? 0) || a.name.localeCompare(b.name));
  const colourOf = (/** @type {{ band: number }} */ row) => scale[row.band]?.colour ?? "land";

  const regions = new Map(
    rows.map((row) => [`${report.country}-${row.subdivision}`, { colour: colourOf(row), tip: describe(row) }]),
  );
  // A country with no outlines of its subdivisions takes the colour of the worst, or of a gap in part of it.
  const [worst] = rows;
  if (worst) {
    const isPatchy = worst.reach === "none" && rows.some((row) => row.reach !== "none");
    regions.set(report.country, {
      colour: isPatchy ? "partly" : colourOf(worst),
      tip: `Worst served: ${describe(worst)}`,
    });
  }
  /** @type {import("../../ui/table.js").Column<typeof rows[0]>[]} */
  const columns = [
    ["Worst first", (row) => h("div", { class: "keyed" }, swatch(colourOf(row)), row.name)],
    ["Units", (row) => number(row.min_deliverable), "figure"],
    ["Days", (row) => number(row.days), "figure"],
  ];
  const over = rows.filter((row) => colourOf(row) === "slow").length;
  const slow =
    measure === "days" &&
    threshold !== undefined &&
    h("strong", {}, `Over ${plural(threshold, "day")} in ${number(over)} of ${number(rows.length)}`);
  const used = scale.filter((band, at) => band.colour !== "land" || rows.some((row) => row.band === at)).reverse();
  return {
    regions,
    key: used.map(({ colour, meaning }) => /** @type {[string, string]} */ ([colour, meaning])),
    units: new Map(supply.items[0]?.warehouses?.map(({ warehouse, available }) => [warehouse, available])),
    panel: [
      padded(
        slow,
        h("small", {}, "Calendar days until it arrives, if it is ordered now. Cut-offs and weekends count."),
      ),
      table(columns, rows),
    ],
  };
}

/** @param {Row} row */
function describe({ name, reach, min_deliverable, days }) {
  if (reach === "none") return `${name}\nIt cannot be had here`;
  const units =
    reach === "all" ? `Every place can get ${plural(min_deliverable, "unit")}` : "Some places here cannot get it";
  return `${name}\n${units}${days == null ? "" : `\nWithin ${plural(days, "day")}, if ordered now`}`;
}
