// The first page: what needs someone now, and how trade has been.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { remember } from "../../core/route.js";
import { may } from "../../core/session.js";
import { field, select } from "../../ui/fields.js";
import { downloadButton } from "../../ui/files.js";
import { heading } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { loadWarehouses } from "../../ui/warehouses.js";
import { attention } from "./attention.js";
import { firstSteps } from "./first-steps.js";
import { periodOf, trade } from "./trade.js";

/** Both halves read much of the ledger. */
const [ATTENTION_REST_MS, TRADE_REST_MS] = [15_000, 120_000];

/** @param {URLSearchParams} params */
export async function overviewPage(params) {
  const [warehouses, orders] = await Promise.all([
    loadWarehouses(),
    may("administer") && get("/v1/reservations", { limit: 1 }).catch(() => null),
  ]);
  if (orders && !orders.items.length) return firstSteps(warehouses);

  const onchange = () => (remember({ days: days.value }), charts.reload());
  const days = select(
    [
      ["7", "7 days"],
      ["30", "30 days"],
      ["90", "90 days"],
    ],
    params.get("days") ?? "30",
    { onchange },
  );
  const charts = liveRegion(() => trade(Number(days.value), warehouses), TRADE_REST_MS);
  const download = downloadButton("Export CSV", "/v1/reports/fulfillment", () => ({
    name: "fulfillment.csv",
    query: { ...periodOf(Number(days.value)), format: "csv" },
  }));
  return [
    heading("Overview", "What needs attention now, and how trade has been."),
    liveRegion(() => attention(warehouses), ATTENTION_REST_MS),
    h(
      "div",
      { class: "spread period" },
      h("h2", {}, "Sales"),
      h("div", { class: "actions" }, field("The last", days), download),
    ),
    charts,
  ];
}
