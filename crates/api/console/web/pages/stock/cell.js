// One SKU in one warehouse, with its history.

import { get, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { actorName, money, number, plural, signed, time, words } from "../../core/format.js";
import { href } from "../../core/route.js";
import { may } from "../../core/session.js";
import { backTo, button, card, empty, heading, notice, stats, twoLines } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { pagedTable } from "../../ui/table.js";
import { reservationLink } from "../orders/parts.js";
import { adjust, configure, count } from "./changes.js";

/** @type {import("../../ui/table.js").Column<Api.Movement>[]} */
const HISTORY = [
  ["When", (movement) => time(movement.time), "nowrap extra"],
  [
    "What",
    (movement) =>
      [twoLines(words(movement.reason), movement.note), h("small", { class: "phone" }, time(movement.time))].flat(),
  ],
  ["On hand", (movement) => level(movement, "on_hand"), "figure"],
  ["Held", (movement) => level(movement, "held"), "figure extra"],
  ["Committed", (movement) => level(movement, "committed"), "figure extra"],
  ["Available", (movement) => number(movement.available), "figure strong"],
  ["By", (movement) => h("span", { title: movement.actor }, actorName(movement.actor)), "extra"],
  ["Reservation", (movement) => movement.reservation && reservationLink(movement.reservation), "extra"],
];

/** @param {URLSearchParams} params */
export async function cellPage(params) {
  const [id, sku] = [params.get("warehouse") ?? "", params.get("sku") ?? ""];
  /** @type {Api.StoredWarehouse} */
  const warehouse = await get(path`/v1/warehouses/${id}`);
  const levels = liveRegion(async () => {
    /** @type {Api.PageCell} */
    const { items } = await get(path`/v1/warehouses/${id}/stock`, { sku });
    const cell = items.find((cell) => cell.sku === sku);
    return cell ? summary(cell, warehouse.name ?? id) : heading(sku, `${warehouse.name ?? id} has never had this SKU.`);
  });
  const history = pagedTable(
    HISTORY,
    (page) => get(path`/v1/warehouses/${id}/movements`, { sku, newest_first: true, ...page }),
    () => empty("No history"),
  );
  return [backTo("Stock", href("stock", { warehouse: id })), levels, card("History", history)];
}

/** @param {Api.Cell} cell @param {string} place */
function summary(cell, place) {
  const actions = [
    button("Settings", () => configure(cell)),
    button("Count", () => count(cell)),
    button("Adjust", () => adjust(cell.warehouse, cell.sku), "primary"),
  ];
  const waiting = cell.reservations?.flatMap((id) => [" ", reservationLink(id)]);
  return [
    heading(
      cell.sku,
      `${place} · ${cell.counted_at ? `last counted ${time(cell.counted_at)}` : "never counted"}`,
      may("changeStock") && actions,
    ),
    cell.short > 0 && notice("bad", `Short by ${plural(cell.short, "unit")}. These orders wait for it:`, waiting),
    stats({
      Available: number(cell.available),
      "On hand": number(cell.on_hand),
      Held: number(cell.held),
      Committed: number(cell.committed),
      "Safety stock": number(cell.safety_stock),
      "Unit cost": money(cell.unit_cost),
      ...(Boolean(cell.incoming || cell.waiting) && {
        Incoming: number(cell.incoming),
        "Waited for": number(cell.waiting),
      }),
    }),
  ];
}

/**
 * The level that a movement left, after its change.
 * @param {Api.Movement} movement
 * @param {keyof Api.LevelChange} name
 */
function level(movement, name) {
  const change = movement.change[name];
  return [change !== 0 && h("span", { class: "change" }, signed(change)), number(movement[name])];
}
