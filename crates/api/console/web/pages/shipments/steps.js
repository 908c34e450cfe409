// The dialogs that move a shipment on.

import { get, path } from "../../core/api.js";
import { Outdated, isSame } from "../../core/change.js";
import { h } from "../../core/dom.js";
import { number } from "../../core/format.js";
import { may } from "../../core/session.js";
import { ask, askingButton, tell } from "../../ui/dialog.js";
import { checkbox, field, input, select, setOptions, textOf } from "../../ui/fields.js";
import { button } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { unitPicker } from "../../ui/units.js";
import { nameOf } from "../../ui/warehouses.js";
import { orderName } from "../orders/parts.js";
import { forceBox, takeStep } from "../orders/step.js";
import { unsent, whatHappened } from "../orders/units.js";

/** @import { Act } from "../../ui/form.js" */
/**
 * @typedef {object} Work A shipment as it is on the screen.
 * @property {{ id: string, reference?: string | null, paused?: boolean, lines?: Api.Line[] }} order
 * @property {Api.Shipment} shipment
 * @property {import("../../ui/warehouses.js").Warehouses} warehouses
 */

/** @param {Work} work @param {{ mayMove?: boolean }} options */
export function shipmentButtons(work, { mayMove } = {}) {
  const { status, awaits, accepted_at, pickup, ready_at } = work.shipment;
  if (status !== "confirmed" || !may("fulfil")) return;
  return [
    mayMove && button("Move", () => move(work), "small"),
    button("Reject", () => reject(work), "small"),
    !awaits &&
      !work.order.paused && [
        !accepted_at &&
          !ready_at &&
          plainStep(work, "accept", "Accept", "Picking has begun, so support cannot change it without asking you."),
        pickup &&
          !ready_at &&
          plainStep(work, "ready", "Ready", "It lies ready, and is kept for the customer from now."),
        button(pickup ? "Hand over" : "Ship", () => ship(work), "small primary"),
      ],
  ];
}

/**
 * Takes a step, unless the shipment has changed since it was shown. A step on another of its order's shipments is no
 * such change. Answers with what became of the units.
 * @param {import("../../core/change.js").Change} change @param {Work} work @param {string} step @param {object} [fields]
 */
export async function stepShipment(change, { order, shipment, warehouses }, step, fields) {
  /** @type {Api.Reservation} */
  const before = await get(path`/v1/reservations/${order.id}`);
  const gist = (/** @type {Api.Shipment | undefined} */ one) => [one?.status, one?.lines, one?.accepted_at];
  if (!isSame(gist(before.shipments.find(({ id }) => id === shipment.id)), gist(shipment))) {
    throw new Outdated("This shipment has changed since you opened it.");
  }
  return whatHappened(before, await takeStep(change, before, `shipments/${shipment.id}/${step}`, fields), warehouses);
}

/** @param {Work} work @param {string} step @param {string} verb @param {string} effect */
function plainStep(work, step, verb, effect) {
  const name = orderName(work.order);
  const done = `${name} is ${step === "accept" ? "being picked" : "ready"}`;
  return askingButton({ verb, title: `${verb}: ${name}`, effect, kind: "small" }, (change) =>
    stepShipment(change, work, step).then(() => done),
  );
}

/** @param {Work} work */
function ship(work) {
  const { pickup, lines } = work.shipment;
  const [units, tracking] = [
    unitPicker(unsent(lines), { startsFull: true, isScanned: true }),
    input("", { "data-keeps-scans": true }),
  ];
  /** @type {Act} */
  const act = async (change) =>
    (await stepShipment(change, work, "ship", { lines: units.read(), tracking: textOf(tracking) })).join("\n") ||
    "Shipped";
  const title = `${pickup ? "Hand over" : "Ship"} ${orderName(work.order)}`;
  ask(
    { title, verb: pickup ? "Mark as collected" : "Mark as shipped", act },
    units,
    !pickup && field("Tracking number", tracking),
  );
}

/** @param {Work} work */
function reject(work) {
  const [units, reason] = [unitPicker(unsent(work.shipment.lines), { startsFull: true }), input("")];
  const missing = checkbox("The units are not on the shelf: write them off");
  const cancel = checkbox("Cancel them if no other warehouse can send them", work.shipment.pickup);
  /** @type {Act} */
  async function act(change) {
    const otherwise = cancel.box.checked ? "cancel" : undefined;
    const fields = { lines: units.read(), reason: textOf(reason), out_of_stock: missing.box.checked, otherwise };
    const effects = await stepShipment(change, work, "reject", fields);
    // The customer must be told of what was cancelled, so that does not fade as a message would.
    if (effects.some((effect) => effect.endsWith(" cancelled")))
      tell(
        `What became of ${orderName(work.order)}`,
        h(
          "ul",
          {},
          effects.map((effect) => h("li", {}, effect)),
        ),
      );
    return effects.join("\n") || "Rejected";
  }
  const about = h(
    "p",
    {},
    work.shipment.pickup
      ? "A pickup is not sent from elsewhere, so the units are cancelled. Support can move it to another store instead."
      : "The units are routed to another warehouse, and never back to this one.",
  );
  ask(
    { title: `Reject ${orderName(work.order)}`, verb: "Reject units", isDanger: true, act },
    about,
    units,
    field("Reason", reason),
    missing,
    cancel,
  );
}

/** @param {Work} work */
function move(work) {
  const [lines, force] = [unsent(work.shipment.lines), forceBox([work.shipment])];
  const [units, target] = [unitPicker(lines, { startsFull: true }), select([], null, { required: true })];
  const choice = region(async () => {
    const options = await placesWithUnits(work, lines);
    setOptions(target, [["", "Choose…"], ...options]);
    return options.length ? field("Send from", target) : h("p", {}, "No other warehouse has any of these units.");
  });
  /** @type {Act} */
  async function act(change) {
    if (!target.value) throw new Error("There is no warehouse to move them to.");
    return (
      (
        await stepShipment(change, work, "move", {
          warehouse: target.value,
          lines: units.read(),
          force: force.box.checked,
        })
      ).join("\n") || "Moved"
    );
  }
  ask(
    { title: `Move units from ${nameOf(work.warehouses, work.shipment.warehouse)}`, verb: "Move units", act },
    units,
    choice,
    force,
  );
}

/** @param {Work} work @param {Api.ShipmentLine[]} lines @returns {Promise<[string, string][]>} */
async function placesWithUnits({ order, shipment, warehouses }, lines) {
  /** @type {Api.AvailabilityPage} */
  const { items } = await get("/v1/availability", {
    sku: lines.slice(0, 100).map((line) => line.sku),
    seller: order.lines?.find(({ line }) => line === lines[0]?.line)?.seller,
  });
  /** @type {Map<string, string[]>} */
  const stock = new Map();
  for (const { sku, warehouses } of items) {
    for (const { warehouse, available } of warehouses ?? [])
      stock.set(warehouse, [...(stock.get(warehouse) ?? []), `${number(available)} × ${sku}`]);
  }
  stock.delete(shipment.warehouse);
  return [...stock].map(([id, has]) => [id, `${nameOf(warehouses, id)} (has ${has.join(", ")})`]);
}
