// The API words its problems for programmers. This is the one place that puts them in the screen's own words.

import { Refusal } from "./api.js";
import { number, words } from "./format.js";

/** What the forms call a field, where that is not its name with spaces. @type {Record<string, string>} */
const LABELS = {
  add: "Added line",
  as_of: "The time",
  center: "Centre",
  components: "Part",
  counted_at: "When it was counted",
  dates: "Dates",
  decimal: "Decimal mark",
  delta: "Units",
  dim_divisor: "Dimensional divisor",
  exclude: "Exception",
  exclude_warehouses: "Excluded warehouses",
  geometry: "GeoJSON",
  include: "Area",
  lat: "Latitude",
  lines: "Line",
  lon: "Longitude",
  max_km: "Up to km",
  max_missing_percent: "Most to zero",
  max_shipments: "Most shipments",
  minor_digits: "Decimal places",
  quantity: "Units",
  radius_km: "Radius in km",
  rates: "Rate",
  sku: "SKU",
  sku_column: "SKU column",
  subdivision: "State or province",
  subdivisions: "States or provinces",
  ttl_seconds: "Minutes",
  url: "URL",
};

/** Advice for a program, and the same for a person. The first that fits a passage is used. @type {[RegExp, string][]} */
const ADVICE = [
  [/; repeat the request with the same Idempotency-Key/, ""],
  [/; `shortages` lists (them|\d+ more)/, ""],
  [/(the hold has expired); confirm with "reacquire": true.*/, "$1; use “Sell again” to try for the stock"],
  [/confirm with "reacquire": true.*/, "tick “Find other units if these are gone”"],
  [/send "otherwise": "cancel"( to cancel them)?/, "tick “Cancel them if no other warehouse can send them”"],
  [/stop it there, and send "force": true/, "stop it there, and tick “Even if picking has begun”"],
  [/; "force": true removes those that are there/, ""],
  [/set "active": false|set `active` to false/, "untick “Active”"],
  [/use duplicates=sum to add up bins/, "set “Repeated rows” to “Add up, as bins”"],
  [/use decimal=point or decimal=comma/, "choose a “Decimal mark”"],
  [
    /use basis=available (if its source knows of those orders), or else basis=on_hand/,
    "under “The figures are”, choose “Net of open orders” $1, or else “All that is on the shelf”",
  ],
  [/a dry run without missing=zero lists them/, "set “SKUs not in the file” to “Leave alone” to see them"],
  [/(name that column `\w+`, or )?give (its|that|that column's) title as `(\w+)`/, "choose it as the `$3`"],
  [/, or have the titles that you give as `sku_column` and `quantity_column`/, ", unless you choose them above"],
  [/(in|with) the `(\w+)` option|(in|with) the option `(\w+)`/, "under `$2$4`"],
  [/set the option `(\w+)`/, "choose a `$1`"],
  [/: a time, or `now`/, ""],
  [/the line's `seller`/, "the `seller`"],
  [/a dry run/, "the preview"],
];

/** The fields that the service's sentences name bare. Any other such word may be somebody's SKU or id. */
const BARE_NAMES =
  /\b(as_of|on_hand|deliver_by|wait_until|expected_on|postal_codes?|radius_km|card_zone|chart_service|max_missing_percent|safety_stock|unit_cost|time_zone)\b/g;
/** Those that they name in backticks, where they may also quote a user's text. */
const QUOTED_NAMES =
  /`(\w+_column|max_shipments|deliver_by|exclude_warehouses|minor_digits|prefix_digits|dates|decimal|encoding|sheet|unit|seller|chart|pickup|warehouse(?=` *$)|warehouse_bytes|product_bytes)`/g;
const PATH = /^((?:[a-z_]+(?:\[\d+\])*\.?)+): /;

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Refusal) return explainProblem(error.problem);
  return error instanceof Error ? error.message : String(error);
}

/** @param {Api.Problem} problem */
export function explainProblem({ code, detail, shortages, reservation }) {
  switch (code) {
    case "version_conflict":
      return `Someone has changed this${reservation ? " order" : ""} since you opened it.`;
    case "count_conflict":
      return "The units on hand have changed since you opened this.";
    case "in_progress":
      return "Stockroute is still at work on it.";
    case "unavailable":
      return `Stockroute cannot do its work just now. ${inPlainWords(detail)}`;
    case "insufficient_stock":
      return [inPlainWords(detail), ...(shortages ?? []).slice(0, 5).map(lack)].join(" ");
    default:
      return inPlainWords(detail);
  }
}

/** @param {Api.Shortage} shortage */
const lack = ({ sku, requested, available }) => `${sku}: ${number(available)} of ${number(requested)} to be had.`;

/** One of the service's sentences, such as a problem's detail, a warning or a note on a file's row. @param {string} detail */
export function inPlainWords(detail) {
  const [prefix = "", path = ""] = detail.match(PATH) ?? [];
  const text = ADVICE.reduce((text, [wording, plain]) => text.replace(wording, plain), detail.slice(prefix.length))
    .replace(QUOTED_NAMES, (_, name) => `“${labelOf(name)}”`)
    .replace(/`([^`]+)`/g, "“$1”")
    .replace(BARE_NAMES, (name, _, at, all) => (all[at - 1] === "“" ? name : `“${labelOf(name)}”`));
  const sentence =
    path && path !== "lines"
      ? `${placeOf(path)}: ${text}`
      : text.replace(/^(the|an?|that|this|there|no|row|rows|line|it) /, words);
  return /[.?]$/.test(sentence) ? sentence : `${sentence}.`;
}

/** @param {string} name */
export const labelOf = (name) => LABELS[name] ?? words(name);

/** `lines[1].quantity` as `Line 2, Quantity`. @param {string} path */
function placeOf(path) {
  const steps = path
    .split(".")
    .filter((step, at, all) => at === all.length - 1 || !["address", "destination"].includes(step));
  const named = steps.map((step) => {
    const [name = "", index] = step.split(/[[\]]/);
    return index ? `${labelOf(name)} ${Number(index) + 1}` : labelOf(name);
  });
  return named.join(", ");
}
