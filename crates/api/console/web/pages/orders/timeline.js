import { getAll, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { actorName, time, words } from "../../core/format.js";
import { region } from "../../ui/region.js";
import { nameOf } from "../../ui/warehouses.js";
import { lineList } from "./parts.js";

/** @import { Warehouses } from "../../ui/warehouses.js" */

/** @param {string} id @param {Warehouses} warehouses */
export const timeline = (id, warehouses) =>
  region(async () => {
    /** @type {Api.TimelineEntry[]} */
    const entries = await getAll(path`/v1/reservations/${id}/events`);
    const items = entries.map((entry, at) =>
      h(
        "li",
        {},
        h("strong", {}, words(entry.action)),
        h("div", {}, difference(entry, entries[at - 1]?.reservation, warehouses)),
        h("small", { title: entry.actor }, `${time(entry.time)} · ${actorName(entry.actor)}`),
      ),
    );
    return h("ol", { class: "timeline" }, items);
  });

/**
 * What a step changed.
 * @param {Api.TimelineEntry} entry
 * @param {Api.Reservation | undefined} before
 * @param {Warehouses} warehouses
 */
function difference({ step, action, reason, reservation: after }, before, warehouses) {
  const senders = after.shipments.map((shipment) => nameOf(warehouses, shipment.warehouse)).join(" + ");
  if (action === "paused" || action === "resumed") return reason;
  if (action === "moved" || action === "served" || action === "resupplied") return senders;
  if (action === "rescheduled" || action === "supply_lost") {
    const waiting = after.shipments.filter((shipment) => shipment.awaits);
    return waiting.map((shipment) => `Awaits ${shipment.awaits}, expected on ${shipment.expected_on}`).join("; ");
  }
  if (action === "ready" || action === "overdue") {
    const kept = after.shipments.filter((shipment) => shipment.collect_by && shipment.status === "confirmed");
    return kept.map((each) => `${nameOf(warehouses, each.warehouse)}, until ${time(each.collect_by)}`).join("; ");
  }
  if (action === "accepted") {
    const picked = after.shipments.find((shipment, at) => shipment.accepted_at !== before?.shipments[at]?.accepted_at);
    return picked && nameOf(warehouses, picked.warehouse);
  }
  switch (step) {
    case "shipped":
    case "cancelled":
    case "returned": {
      const gained = after.lines.map((line, at) => ({
        ...line,
        quantity: line[step] - (before?.lines[at]?.[step] ?? 0),
      }));
      return lineList(
        gained.filter((line) => line.quantity > 0),
        5,
      );
    }
    case "rerouted":
      return after.rejections
        .slice(before?.rejections.length)
        .map(({ warehouse, reason, lines }) =>
          h("div", {}, `Away from ${nameOf(warehouses, warehouse)}`, reason && `: ${reason}`, lineList(lines, 5)),
        );
    case "extended":
      return `Until ${time(after.expires_at)}`;
    case "held":
    case "amended":
    case "confirmed":
      return senders;
  }
}
