// Moving a warehouse's open orders elsewhere, and working through those that could not move.

import { LONG_PATIENCE_MS, get, path } from "../../core/api.js";
import { Outdated } from "../../core/change.js";
import { h } from "../../core/dom.js";
import { plural, time } from "../../core/format.js";
import { explainProblem } from "../../core/problems.js";
import { go } from "../../core/route.js";
import { ask } from "../../ui/dialog.js";
import { checkbox, field, input, textOf } from "../../ui/fields.js";
import { hasUnsavedEdits } from "../../ui/form.js";
import { backTo, card, empty, heading, linkButton, notice, twoLines } from "../../ui/parts.js";
import { liveRegion, region } from "../../ui/region.js";
import { pageOf, pagedTable } from "../../ui/table.js";
import { loadWarehouses, nameOf } from "../../ui/warehouses.js";
import { orderBadges, reservationLink } from "../orders/parts.js";
import { lineList } from "../orders/units.js";

const ROWS = 10;
const REST_MS = 5000;

/** The last re-route of each warehouse that was made in this tab. @type {Map<string, Api.RerouteReport & { at: string }>} */
const reports = new Map();

/** @param {string} id */
export function reroute(id) {
  const route = path`/v1/warehouses/${id}`;
  const [reason, force, keep] = [
    input(""),
    checkbox("Even if picking has begun"),
    checkbox("Keep the promised days, even at a higher cost"),
  ];
  /** What the dialog says of it. @type {boolean | undefined} */
  let isActive;
  const effect = region(async () => {
    isActive = (await get(route)).active;
    return h(
      "p",
      {},
      isActive
        ? "It is active, so only the units that it is short of move to other warehouses."
        : "It is inactive, so all its open orders move to other warehouses.",
    );
  });
  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    if (hasUnsavedEdits()) throw new Error("Save the warehouse first. A re-route goes by what is saved.");
    if ((await get(route)).active !== isActive)
      throw new Outdated("Someone has opened or closed this warehouse since you opened this.");
    const body = { reason: textOf(reason), force: force.box.checked, keep_promise: keep.box.checked };
    /** @type {Api.RerouteReport} */
    const report = await change("POST", `${route}/reroute`, { body, patienceMs: LONG_PATIENCE_MS });
    reports.set(id, { ...report, at: new Date().toISOString() });
    go("rerouted", { warehouse: id });
    return `Moved ${plural(report.moved.length, "shipment")}`;
  }
  const unsaved =
    hasUnsavedEdits() &&
    notice("warning", "This page has edits that are not saved, and a re-route goes by what is saved.");
  ask(
    { title: `Re-route orders from ${id}?`, verb: "Re-route orders", act },
    unsaved,
    effect,
    field("Reason", reason),
    keep,
    force,
  );
}

/** @param {URLSearchParams} params */
export async function reroutedPage(params) {
  const [id, warehouses] = [params.get("warehouse") ?? "", await loadWarehouses()];
  const report = reports.get(id);
  const lists = [
    linkButton("All stuck orders", "reservations", { status: "stuck" }),
    linkButton("All short orders", "reservations", { status: "short" }),
  ];
  const top = [
    backTo(nameOf(warehouses, id), "warehouse", { id }),
    heading(
      `Re-routed from ${nameOf(warehouses, id)}`,
      report && `On ${time(report.at)}. Each order is shown as it is now.`,
      lists,
    ),
  ];
  if (!report)
    return [
      top,
      card(
        null,
        empty(
          "This report was kept only until the page was loaded again",
          "The lists of stuck and short orders have those that still need you.",
        ),
      ),
    ];

  /** @param {Api.Reservation} order */
  const senders = (order) =>
    order.shipments
      .filter((one) => one.status !== "cancelled")
      .map((one) => nameOf(warehouses, one.warehouse))
      .join(" + ");
  /** @type {import("../../ui/table.js").Column<Api.Rerouted & { order: Api.Reservation }>[]} */
  const columns = [
    ["Order", ({ order }) => twoLines(reservationLink(order.id, order.reference), order.customer), "wide"],
    ["Units", (each) => lineList(each.lines, "", 3), "wide"],
    ["Now", ({ order }) => twoLines(orderBadges(order), senders(order))],
    ["Why not", ({ refusal }) => refusal && explainProblem(refusal), "wide"],
  ];
  /** @param {Api.Rerouted[]} items @param {typeof columns} columns */
  function list(items, columns) {
    /** @type {import("../../ui/table.js").FetchPage<Api.Rerouted & { order: Api.Reservation }>} */
    async function fetchPage(page) {
      const found = await pageOf(items, page);
      return {
        ...found,
        items: await Promise.all(
          found.items.map(async (item) => ({ ...item, order: await get(path`/v1/reservations/${item.reservation}`) })),
        ),
      };
    }
    return pagedTable(columns, fetchPage, () => empty("None"), {
      limit: ROWS,
      makeRegion: (load) => liveRegion(load, REST_MS),
    });
  }
  return [
    top,
    card(`${plural(report.stuck.length, "shipment")} could not move`, list(report.stuck, columns)),
    card(`${plural(report.moved.length, "shipment")} moved`, list(report.moved, columns.slice(0, -1))),
  ];
}
