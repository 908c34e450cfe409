// What can be done with an order that is not paid.

import { path } from "../../core/api.js";
import { serviceClock } from "../../core/clock.js";
import { h } from "../../core/dom.js";
import { money, time } from "../../core/format.js";
import { addressFields } from "../../ui/address.js";
import { ask, askingButton } from "../../ui/dialog.js";
import { doubtBox } from "../../ui/doubts.js";
import { checkbox, field, input, numberInput, textOf } from "../../ui/fields.js";
import { lineRows } from "../../ui/lines.js";
import { button } from "../../ui/parts.js";
import { takeStep } from "./step.js";

export const LONGEST_HOLD_MINUTES = 30 * 24 * 60;

/** @param {Api.Reservation} order */
export function holdButtons(order) {
  if (order.status === "expired" || order.status === "released") return !order.provisional && sellAgain(order);
  if (order.status !== "held") return;
  return [
    release(order),
    button("Extend", () => extend(order)),
    button(
      order.provisional ? "Complete the address" : "Change the cart",
      () => amend(order),
      order.provisional ? "primary" : "",
    ),
    !order.provisional && button("Confirm sale", () => confirm(order), "primary"),
  ];
}

/** @param {Api.Reservation} order */
const release = (order) =>
  askingButton(
    { verb: "Release hold", title: "Release the hold?", effect: "Its units go back on sale.", isDanger: true },
    async (change) => {
      const { status } = await takeStep(change, order, "release");
      return status === "expired" ? "The hold had already expired, so its units were on sale again" : "Hold released";
    },
  );

/** @param {Api.Reservation} order */
function sellAgain(order) {
  const effect =
    "The order is planned again and sold, if the stock is still there. Its shipments and its cost may differ.";
  return askingButton({ verb: "Sell again", title: "Sell this order?", effect }, async (change) => {
    const { cost } = await takeStep(change, order, "confirm", { reacquire: true });
    return `Sold, at a cost of ${money(cost)}`;
  });
}

/** @param {Api.Reservation} order */
function confirm(order) {
  const reacquire = checkbox("Find other units if these are gone");
  /** @type {import("../../ui/form.js").Act} */
  const act = (change) =>
    takeStep(change, order, "confirm", { reacquire: reacquire.box.checked }).then(() => "Sale confirmed");
  ask(
    { title: "Confirm the sale?", verb: "Confirm sale", act },
    h("p", {}, "Its units are sold, and the warehouses are asked to ship them."),
    reacquire,
  );
}

/** @param {Api.Reservation} order */
function extend(order) {
  const minutes = numberInput(30, { min: 1, max: LONGEST_HOLD_MINUTES, required: true });
  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    // The API counts from now, which would shorten a long hold.
    const left = Math.max(
      0,
      Math.ceil((Date.parse(order.expires_at ?? "") - Date.parse((await serviceClock())())) / 1000),
    );
    const ttl_seconds = Math.min(left + minutes.valueAsNumber * 60, LONGEST_HOLD_MINUTES * 60);
    const { expires_at } = await takeStep(change, order, "extend", { ttl_seconds });
    return `Held until ${time(expires_at)}`;
  }
  ask(
    { title: "Extend the hold", verb: "Extend hold", act },
    field("More minutes", minutes, `It is held until ${time(order.expires_at)}.`),
  );
}

/** The address as it was given. A point that was worked out from it is no part of that. @param {Api.Place} place */
export const addressOf = ({ precision, lat, lon, country, postal_code, subdivision }) => ({
  country,
  postal_code,
  // That of a postal code follows from it, and would contradict a new one.
  subdivision: postal_code ? undefined : subdivision,
  ...(precision === "coordinates" && { lat, lon }),
});

/** @param {Api.Reservation} order */
function amend(order) {
  const { strategy, max_shipments, deliver_by, exclude_warehouses, allow_partial, wait_until, channel, version } =
    order;
  const [address, service] = [addressFields(addressOf(order.destination)), input(order.service, { required: true })];
  const asOrdered = order.lines.map(({ sku, quantity, seller, warehouse, pickup, split }) => ({
    sku,
    quantity,
    seller,
    warehouse,
    pickup,
    split,
  }));
  const [lines, doubts] = [lineRows(asOrdered, { hasSellers: true }), doubtBox("The address is right")];
  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    doubts.raise(await address.newDoubts());
    const kept = { strategy, max_shipments, deliver_by, exclude_warehouses, allow_partial, wait_until, channel };
    const body = {
      ...kept,
      destination: address.read(),
      service: textOf(service),
      lines: lines.read(),
      expected_version: version,
    };
    const { cost } = await change("PUT", path`/v1/reservations/${order.id}`, { body });
    return `The hold was changed, and now costs ${money(cost)}`;
  }
  ask({ title: "Change the hold", verb: "Save hold", act }, address.fields, lines, field("Service", service), doubts);
}
