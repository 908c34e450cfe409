import { path } from "../../core/api.js";
import { money } from "../../core/format.js";
import { field, numberInput, optionsOf, select } from "../../ui/fields.js";
import { decimalPicker } from "../../ui/files.js";
import { longTable } from "../../ui/table.js";
import { tablePage } from "./table-page.js";

/** @param {URLSearchParams} params */
export const cardPage = (params) =>
  tablePage(params.get("id"), {
    noun: "rate card",
    hint: "A row for each weight and a column for each zone, as a carrier publishes it",
    routeOf: (id) => path`/v1/rate-cards/${id}`,
    tableOf: (/** @type {Api.CardImportReport} */ report) => report.card,
    settings,
    show,
  });

/** @param {Api.StoredCard} [stored] */
function settings(stored) {
  const [unit, decimal] = [select([["", "As the file says"], ...optionsOf(["kg", "g", "lb", "oz"])]), decimalPicker()];
  const [divisor, digits] = [
    numberInput(stored?.dim_divisor, { step: "any", placeholder: "None" }),
    numberInput(null, { max: 4, placeholder: 2 }),
  ];
  return {
    fields: [
      field("Unit", unit),
      field("Dimensional divisor", divisor),
      field("Decimal places", digits),
      field("Decimal mark", decimal),
    ],
    read: () => ({ unit: unit.value, dim_divisor: divisor.value, minor_digits: digits.value, decimal: decimal.value }),
  };
}

/** @param {Api.StoredCard} card */
function show({ breaks, prices, unit }) {
  /** @type {import("../../ui/table.js").Column<number>[]} */
  const zones = Object.entries(prices).map(([zone, prices]) => [
    `Zone ${zone}`,
    (at) => money(prices[at] ?? 0),
    "figure",
  ]);
  return longTable([["Up to", (at) => `${breaks[at]} ${unit}`, "wide strong"], ...zones], [...breaks.keys()]);
}
