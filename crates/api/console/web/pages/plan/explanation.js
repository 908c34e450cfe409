// Why each warehouse won or lost each line.

import { h } from "../../core/dom.js";
import { day, distance, money, number } from "../../core/format.js";
import { inPlainWords } from "../../core/problems.js";
import { badge, card, empty, twoLines } from "../../ui/parts.js";
import { longTable } from "../../ui/table.js";
import { nameOf } from "../../ui/warehouses.js";

/** @import { Warehouses } from "../../ui/warehouses.js" */
/** @import { Outcome } from "./tester.js" */

/** @type {Record<Api.Obstacle, string>} */
const OBSTACLES = {
  inactive: "Inactive",
  other_seller: "Another seller's",
  pinned_elsewhere: "The line is pinned elsewhere",
  excluded: "Excluded by the order",
  no_service: "Does not offer this service",
  outside_zone: "Does not ship there",
  too_far: "Too far for its rates",
  address_incomplete: "Needs a fuller address",
  excluded_tag: "May not ship this product",
  too_late: "Cannot deliver in time",
  out_of_stock: "Out of stock",
  too_few_units: "Has too few for an unsplit line",
};

/** @param {Outcome} outcome @param {Warehouses} warehouses */
export function explanation(outcome, warehouses) {
  const lines = (outcome.plan ?? outcome.refusal)?.explanation ?? [];
  const sections = lines.map((line, at) => {
    /** @type {import("../../ui/table.js").Column<Api.Candidate | Api.RuledOut>[]} */
    const columns = [
      ["Warehouse", (row) => nameOf(warehouses, row.warehouse), "wide"],
      [
        "Outcome",
        (row) =>
          twoLines(
            "reason" in row ? badge(OBSTACLES[row.reason], "quiet") : verdict(row, line, outcome, warehouses),
            row.detail && inPlainWords(row.detail),
          ),
        "wide",
      ],
      ["Distance", (row) => distance(row.distance_km), "figure"],
      ["Available", (row) => "cost" in row && number(row.available), "figure"],
      ["Arrives by", (row) => "cost" in row && day(row.delivers_by), "nowrap"],
      ["Cost alone", (row) => "cost" in row && money(row.cost), "figure"],
    ];
    const none = () => empty(line.tracked ? "There are no warehouses" : "Not tracked, so it needs no warehouse");
    const slip = outcome.unknown.get(line.sku);
    const rows = slip ? empty(slip) : longTable(columns, [...line.candidates, ...line.ruled_out], none, 15);
    return h("details", { class: "entry", open: at === 0 }, h("summary", {}, line.sku), rows);
  });
  return lines.length > 0 && card("Why these warehouses", sections);
}

/**
 * A plan is chosen whole, so this compares a candidate with those that got the line, by the strategy's first measure.
 * @param {Api.Candidate} candidate @param {Api.LineExplanation} line @param {Outcome} outcome
 * @param {Warehouses} warehouses
 */
function verdict(candidate, { line, candidates }, { plan, strategy }, warehouses) {
  if (!plan) return "Could ship this line";
  /** @param {string} warehouse */
  const shipmentOf = (warehouse) => plan.shipments.find((shipment) => shipment.warehouse === warehouse);
  /** @param {string} warehouse */
  const unitsOf = (warehouse) => shipmentOf(warehouse)?.lines.find((part) => part.line === line)?.quantity ?? 0;
  if (unitsOf(candidate.warehouse)) return badge(`Ships ${number(unitsOf(candidate.warehouse))}`, "good");

  const winners = candidates.filter((other) => unitsOf(other.warehouse));
  const needed = plan.shipments.reduce((sum, shipment) => sum + unitsOf(shipment.warehouse), 0);
  /** @param {(winner: Api.Candidate) => boolean} test */
  const losesBy = (test) => winners.length > 0 && winners.every(test);
  /** @param {Api.Candidate} winner */
  const isFarther = (winner) => candidate.distance_km > winner.distance_km;
  if (strategy === "nearest" && losesBy(isFarther)) return "Farther away";
  if (strategy === "priority" && losesBy((winner) => candidates.indexOf(candidate) > candidates.indexOf(winner))) {
    const own = warehouses.get(candidate.warehouse);
    // A key that may not read the warehouses does not know their priorities.
    if (!own) return "Later in priority, or as early and no nearer";
    /** @param {Api.Candidate} winner */
    const isTied = (winner) => (warehouses.get(winner.warehouse)?.priority ?? 0) === (own.priority ?? 0);
    if (!winners.some(isTied)) return "Later in priority";
    return winners.filter(isTied).every(isFarther) ? "Same priority, farther away" : "Same priority, no nearer";
  }
  const isLater = plan.shipments.every(
    ({ delivers_by }) => delivers_by && (candidate.delivers_by ?? "never") > delivers_by,
  );
  if (strategy === "fastest" && isLater) return "Arrives later";
  if (winners.length === 1 && candidate.available < needed)
    return `Has only ${number(candidate.available)} of ${number(needed)}`;
  const isInPlan = Boolean(shipmentOf(candidate.warehouse));
  if (isInPlan && losesBy((winner) => candidate.cost_per_unit > winner.cost_per_unit)) return "Costs more a unit";
  if (winners.length === 1 && losesBy((winner) => candidate.cost > winner.cost)) return "Costs more";
  if (!isInPlan && losesBy((winner) => (shipmentOf(winner.warehouse)?.lines.length ?? 0) > 1))
    return "Would add a shipment";
  return "No better for the whole order";
}
