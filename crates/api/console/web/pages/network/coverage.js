// Where a SKU can be had, as colours for the map and as a list.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, plural } from "../../core/format.js";
import { swatch } from "../../map/map.js";
import { table } from "../../ui/table.js";

/** @typedef {{ colour: string, meaning: string, holds: (row: Api.CoverageRow) => boolean }} Band */

/** @type {[string, string][]} */
export const MEASURES = [
  ["days", "Delivery time"],
  ["units", "Units deliverable"],
];

/** @type {Band[]} */
const GAPS = [
  { colour: "unserved", meaning: "Cannot be had", holds: (row) => row.reach === "none" },
  { colour: "partly", meaning: "Only in part of it", holds: (row) => row.reach === "part" },
];
/** @param {string} colour @param {string} meaning @param {number} least @returns {Band} */
const days = (colour, meaning, least) => ({ colour, meaning, holds: (row) => (row.transit_days ?? -1) >= least });
/** @param {string} colour @param {string} meaning @param {number} most @returns {Band} */
const units = (colour, meaning, most) => ({ colour, meaning, holds: (row) => row.min_deliverable <= most });

/** Worst first; a row is in the first band that holds. @type {Record<"days" | "units", Band[]>} */
const SCALES = {
  days: [
    ...GAPS,
    { colour: "land", meaning: "No transit time", holds: (row) => row.transit_days == null },
    days("scale-1", "6 days or more", 6),
    days("scale-2", "4 to 5 days", 4),
    days("scale-3", "2 to 3 days", 2),
    days("scale-4", "1 day or less", 0),
  ],
  units: [
    ...GAPS,
    units("scale-1", "Under 10", 9),
    units("scale-2", "10 to 99", 99),
    units("scale-3", "100 to 999", 999),
    units("scale-4", "1,000 or more", Infinity),
  ],
};

/** @param {import("../../core/api.js").Query} question @param {string} measure */
export async function loadCoverage(question, measure) {
  /** @type {[Api.CoverageReport, Api.AvailabilityPage]} */
  const [report, supply] = await Promise.all([get("/v1/coverage", question), get("/v1/availability", question)]);
  const scale = SCALES[measure === "units" ? "units" : "days"];
  const rows = report.items.map((row) => ({ ...row, band: scale.findIndex(({ holds }) => holds(row)) }));
  rows.sort((a, b) => a.band - b.band || a.name.localeCompare(b.name));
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
    ["Days", (row) => number(row.transit_days), "figure"],
  ];
  const used = scale.filter((band, at) => band.colour !== "land" || rows.some((row) => row.band === at)).reverse();
  return {
    regions,
    key: used.map(({ colour, meaning }) => /** @type {[string, string]} */ ([colour, meaning])),
    units: new Map(supply.items[0]?.warehouses?.map(({ warehouse, available }) => [warehouse, available])),
    panel: table(columns, rows),
  };
}

/** @param {Api.CoverageRow} row */
function describe({ name, reach, min_deliverable, transit_days }) {
  if (reach !== "all")
    return `${name}\n${reach === "none" ? "It cannot be had here" : "Some places here cannot get it"}`;
  const time = transit_days == null ? "" : `\nAt most ${plural(transit_days, "day")} in transit`;
  return `${name}\nEvery place can get ${plural(min_deliverable, "unit")}${time}`;
}
