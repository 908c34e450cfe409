// What to take from the shelves, for paper. It stays as it was drawn, so that what is accepted is what was printed.

import { get, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, place, plural, time } from "../../core/format.js";
import { explain } from "../../core/problems.js";
import { redrawPage } from "../../core/refresh.js";
import { may } from "../../core/session.js";
import { askingButton } from "../../ui/dialog.js";
import { backTo, button, card, empty, heading, twoLines } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { loadWarehouses, nameOf } from "../../ui/warehouses.js";
import { orderName, outlook, shipmentBadges } from "../orders/parts.js";
import { lineList, unsent } from "../orders/units.js";
import { workOf } from "./shipments.js";
import { stepShipment } from "./steps.js";

const MOST_SHIPMENTS = 100;

const tickBox = () => h("span", { class: "tick" });

/** @type {import("../../ui/table.js").Column<[string, number]>[]} */
const TOTALS = [
  ["SKU", ([sku]) => [tickBox(), sku], "name"],
  ["Units", ([, units]) => number(units), "figure strong"],
];

/** @type {import("../../ui/table.js").Column<Api.WorkItem>[]} */
const PARCELS = [
  [
    "Order",
    (item) =>
      twoLines(
        [tickBox(), orderName({ id: item.reservation, reference: item.reference })],
        item.pickup ? "Collected here" : place(item.destination),
      ),
    "name",
  ],
  ["Items", (item) => lineList(unsent(item.lines).map(({ sku, quantity, kit }) => ({ sku, quantity, kit })))],
  ["Status", (item) => twoLines(shipmentBadges(item), outlook(item))],
];

/** @param {URLSearchParams} params */
export async function pickListPage(params) {
  const id = params.get("warehouse") ?? "";
  /** @type {[import("../../ui/warehouses.js").Warehouses, Api.PageWorkItem]} */
  const [warehouses, page] = await Promise.all([
    loadWarehouses(),
    get(path`/v1/warehouses/${id}/shipments`, { limit: MOST_SHIPMENTS }),
  ]);
  const items = page.items.filter((item) => !item.ready_at);
  const [back, title] = [
    backTo("Shipments", "shipments", { warehouse: id }),
    `Pick list for ${nameOf(warehouses, id)}`,
  ];
  if (!items.length) return [back, heading(title, null), card(null, empty("Nothing to pick"))];

  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const { sku, quantity } of items.flatMap((item) => unsent(item.lines)))
    totals.set(sku, (totals.get(sku) ?? 0) + quantity);
  const fresh = items.filter((item) => !item.accepted_at);
  const about = `${page.next ? "The oldest " : ""}${plural(items.length, "shipment")}, as of ${time(new Date().toISOString())}.`;
  return [
    back,
    heading(
      title,
      about,
      may("fulfil") && fresh.length > 0 && acceptAll(fresh, warehouses),
      button("Print", () => print(), "primary"),
    ),
    card(
      "To take from the shelves",
      table(
        TOTALS,
        [...totals].sort(([a], [b]) => a.localeCompare(b)),
      ),
    ),
    card("To pack", table(PARCELS, items)),
  ];
}

/** @param {Api.WorkItem[]} items @param {import("../../ui/warehouses.js").Warehouses} warehouses */
function acceptAll(items, warehouses) {
  const effect = "Picking has begun, so support cannot change these without asking you.";
  return askingButton(
    { verb: "Accept all", title: `Accept ${plural(items.length, "shipment")}?`, effect },
    async (change) => {
      let accepted = 0;
      try {
        for (const item of items) await stepShipment(change, workOf(item, warehouses), "accept").then(() => accepted++);
      } catch (cause) {
        const next = items[accepted];
        const name = next && orderName({ id: next.reservation, reference: next.reference });
        throw new Error(
          `${number(accepted)} accepted, and then ${name} was not. ${explain(cause)} Open the pick list again.`,
          { cause },
        );
      }
      redrawPage();
      return `Accepted ${plural(accepted, "shipment")}`;
    },
  );
}
