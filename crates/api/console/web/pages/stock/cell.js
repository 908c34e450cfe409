// One SKU in one warehouse, with its history.

import { get, getAll, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { actorName, money, number, plural, signed, time, words } from "../../core/format.js";
import { lastVisit } from "../../core/route.js";
import { may } from "../../core/session.js";
import { askingButton } from "../../ui/dialog.js";
import { backTo, button, card, empty, heading, notice, stats, twoLines } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { pagedTable } from "../../ui/table.js";
import { reservationLink } from "../orders/parts.js";
import { adjust } from "./adjust.js";
import { allocationsCard } from "./allocations.js";
import { count } from "./count.js";
import { configure } from "./settings.js";
import { changeState } from "./states.js";

/** @type {import("../../ui/table.js").Column<Api.Movement>[]} */
const HISTORY = [
  ["What", (movement) => twoLines(words(movement.reason), movement.note ?? whyStillOnHand(movement)), "wide"],
  [
    "When",
    (movement) => twoLines(time(movement.time), h("span", { title: movement.actor }, actorName(movement.actor))),
    "wide",
  ],
  ["On hand", (movement) => level(movement, "on_hand"), "figure"],
  ["Held", (movement) => level(movement, "held"), "figure"],
  ["Committed", (movement) => level(movement, "committed"), "figure"],
  ["Available", (movement) => number(movement.available), "figure strong"],
  ["Reservation", (movement) => movement.reservation && reservationLink(movement.reservation)],
];

/** @param {URLSearchParams} params */
export async function cellPage(params) {
  const [id, sku] = [params.get("warehouse") ?? "", params.get("sku") ?? ""];
  /** @type {[Api.StoredWarehouse, Api.StoredChannel[]]} */
  const [warehouse, channels] = await Promise.all([
    get(path`/v1/warehouses/${id}`),
    may("readNetwork") ? getAll("/v1/channels") : [],
  ]);
  const levels = liveRegion(async () => {
    /** @type {Api.PageCell} */
    const { items } = await get(path`/v1/warehouses/${id}/stock`, { sku });
    const cell = items.find((cell) => cell.sku === sku);
    if (!cell) return heading(sku, `${warehouse.name ?? id} does not stock this SKU.`);
    return [
      summary(cell, warehouse.name ?? id),
      await allocationsCard(
        cell,
        channels.map((channel) => channel.id),
      ),
    ];
  });
  const history = pagedTable(
    HISTORY,
    (page) => get(path`/v1/warehouses/${id}/movements`, { sku, newest_first: true, ...page }),
    () => empty("No history"),
  );
  return [backTo("Stock", "stock", { warehouse: id }), levels, card("History", history)];
}

/** @param {Api.Cell} cell @param {string} place */
function summary(cell, place) {
  const actions = [
    remove(cell),
    button("Settings", () => configure(cell)),
    button("Change state", () => changeState(cell.warehouse, cell.sku)),
    button("Count", () => count(cell)),
    button("Adjust", () => adjust(cell), "primary"),
  ];
  const waiting = cell.reservations?.flatMap((id) => [" ", reservationLink(id)]);
  const unsellable = Object.entries(cell.unsellable ?? {}).map(([state, units]) => [words(state), number(units)]);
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
      ...Object.fromEntries(unsellable),
    }),
  ];
}

/** For a cell that a typo made. One that is in use is not offered, as it would be emptied and then not deleted.
 * @param {Api.Cell} cell */
function remove({ warehouse, sku, on_hand, held, committed, incoming, waiting, unsellable }) {
  if (held || committed || incoming || waiting || Object.keys(unsellable ?? {}).length) return;
  const route = path`/v1/warehouses/${warehouse}`;
  const effect = `${on_hand ? `Its ${plural(on_hand, "unit")} will be written off. ` : ""}Its settings go, and its history stays.`;
  return askingButton(
    { verb: "Delete", title: `Delete ${sku} from ${warehouse}?`, effect, isDanger: true },
    async (change) => {
      const emptying = { note: "Before deleting the cell", lines: [{ sku, on_hand: 0, expected_on_hand: on_hand }] };
      if (on_hand) await change("POST", `${route}/counts`, { body: emptying });
      await change("POST", `${route}/deletions`, { body: { skus: [sku] } });
      location.hash = lastVisit("stock", { warehouse });
      return `Deleted ${sku}`;
    },
  );
}

/** An empty shelf is reason enough. @param {Api.Movement} movement */
const whyStillOnHand = ({ reason, change, on_hand }) =>
  reason === "shipped" && !change.on_hand && on_hand > 0 && "Before a count, which had taken them off";

/**
 * The level that a movement left, after its change.
 * @param {Api.Movement} movement
 * @param {keyof Api.LevelChange} name
 */
function level(movement, name) {
  const change = movement.change[name];
  return [change !== 0 && h("span", { class: "change" }, signed(change)), number(movement[name])];
}
