// What the pages about orders share.

import { h } from "../../core/dom.js";
import { day, shortId, time } from "../../core/format.js";
import { may } from "../../core/session.js";
import { badge, code, link, statusBadge } from "../../ui/parts.js";

/** @param {{ id: string, reference?: string | null }} order */
export const orderName = ({ id, reference }) => reference ?? shortId(id);

/** @param {string} id @param {string | null} [reference] */
export function reservationLink(id, reference) {
  const name = h("span", { class: "clamped", title: reference ?? id }, reference ?? code(shortId(id)));
  return may("sell") ? link(name, "reservation", { id }) : name;
}

/** @param {import("../../core/dom.js").Children[]} badges */
const badgeRow = (...badges) => h("span", { class: "badges" }, ...badges);

/** @param {Api.Reservation} order */
export const orderBadges = ({ status, provisional, paused, late, shipments }) =>
  badgeRow(
    statusBadge(status),
    provisional && status === "held" && badge("Provisional", "quiet"),
    paused && status === "confirmed" && badge("Paused", "warning"),
    late && badge("Late", "bad"),
    status === "confirmed" && supplyBadge(shipments.filter((shipment) => shipment.status === "confirmed")),
  );

/** @param {Api.Shipment & Partial<Api.WorkItem>} shipment */
export function shipmentBadges(shipment) {
  const isOpen = shipment.status === "confirmed";
  return badgeRow(
    isOpen ? badge(stageOf(shipment), "info") : statusBadge(shipment.status),
    isOpen && supplyBadge([shipment]),
    shipment.short && badge("Short", "bad"),
    isOpen && shipment.late && badge("Late", "bad"),
    shipment.overdue && badge("Overdue", "bad"),
  );
}

/** @param {Api.Shipment} shipment */
const stageOf = ({ ready_at, accepted_at, pickup }) =>
  ready_at ? "Ready" : accepted_at ? "Being picked" : pickup ? "For pickup" : "To send";

/** @param {Api.Shipment[]} shipments */
function supplyBadge(shipments) {
  if (shipments.some((shipment) => shipment.supply_lost)) return badge("Supply lost", "bad");
  return shipments.some((shipment) => shipment.awaits) && badge("Waiting", "warning");
}

/** What is next for a shipment. One that has ended has no date. @param {Api.Shipment} shipment */
export function outlook({
  status,
  tracking,
  awaits,
  supply_lost,
  ships_on,
  carrier,
  pickup,
  ready_by,
  collect_by,
  overdue,
}) {
  if (status === "shipped") return pickup ? "Collected" : [carrier, ...tracking].filter(Boolean).join(" ");
  if (status === "cancelled") return "";
  if (supply_lost) return `${awaits} will not bring its units`;
  if (collect_by) return `${overdue ? "Overdue since" : "Kept until"} ${time(collect_by)}`;
  if (pickup) return `To be ready by ${time(ready_by)}`;
  const when = day(ships_on) + (carrier ? ` by ${carrier}` : "");
  return awaits ? `Waits for ${awaits}, and ships ${when}` : `Ships ${when}`;
}
