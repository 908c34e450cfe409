import { h } from "../../core/dom.js";
import { actorName, place, time, words } from "../../core/format.js";
import { nameOf } from "../../ui/warehouses.js";
import { whatHappened } from "./units.js";

/** @import { Warehouses } from "../../ui/warehouses.js" */

const MOST_LINES = 8;

/** @param {Api.TimelineEntry[]} entries @param {Warehouses} warehouses */
export function timeline(entries, warehouses) {
  const items = entries.map((entry, at) => {
    const [before, after] = [entries[at - 1]?.reservation, entry.reservation];
    // A rejection is recorded as a cancellation if none of its units could move.
    const rejection = before && after.rejections[before.rejections.length];
    const title = rejection ? `Rejected at ${nameOf(warehouses, rejection.warehouse)}` : words(entry.action);
    const reason = rejection?.reason ?? entry.reason;
    const effects = [
      circumstance(entry, before, warehouses),
      ...(before ? whatHappened(before, after, warehouses) : []),
    ].filter(Boolean);
    const shown =
      effects.length > MOST_LINES
        ? [...effects.slice(0, MOST_LINES), `and ${effects.length - MOST_LINES} more`]
        : effects;
    return h(
      "li",
      {},
      h("strong", {}, title),
      reason && h("p", {}, `“${reason}”`),
      shown.map((effect) => h("p", {}, effect)),
      h("small", { title: entry.actor }, `${time(entry.time)} · ${actorName(entry.actor)}`),
    );
  });
  return h("ol", { class: "timeline" }, items);
}

/**
 * What a step changed besides the units.
 * @param {Api.TimelineEntry} entry @param {Api.Reservation | undefined} before @param {Warehouses} warehouses
 */
function circumstance({ action, reservation: after }, before, warehouses) {
  const senders = (/** @type {Api.Shipment[]} */ shipments) =>
    shipments.map((shipment) => nameOf(warehouses, shipment.warehouse)).join(" + ");
  if (!before) return after.shipments.length > 0 && `From ${senders(after.shipments)}`;
  if (place(before.destination) !== place(after.destination)) return `Now to ${place(after.destination)}`;
  switch (action) {
    case "rescheduled":
    case "supply_lost": {
      const waiting = after.shipments.filter((shipment) => shipment.awaits);
      return waiting.map((shipment) => `Awaits ${shipment.awaits}, expected on ${shipment.expected_on}`).join("; ");
    }
    case "ready":
    case "overdue": {
      const kept = after.shipments.filter((shipment) => shipment.collect_by && shipment.status === "confirmed");
      return kept.map((each) => `${nameOf(warehouses, each.warehouse)}, until ${time(each.collect_by)}`).join("; ");
    }
    case "accepted":
      return senders(
        after.shipments.filter((shipment, at) => shipment.accepted_at !== before.shipments[at]?.accepted_at),
      );
    case "extended":
      return `Until ${time(after.expires_at)}`;
  }
}
