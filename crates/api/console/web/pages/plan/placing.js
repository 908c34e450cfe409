// Holding or selling the order whose plan is on the screen.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { money } from "../../core/format.js";
import { go } from "../../core/route.js";
import { ask } from "../../ui/dialog.js";
import { doubtBox } from "../../ui/doubts.js";
import { field, input, numberInput, textOf } from "../../ui/fields.js";
import { button } from "../../ui/parts.js";
import { LONGEST_HOLD_MINUTES } from "../orders/hold-steps.js";

/** @param {Api.PlanRequest} order @param {Api.Plan} plan */
export const placingButtons = (order, plan) =>
  h(
    "div",
    { class: "actions" },
    button("Hold this order", () => place(order, plan, false)),
    button("Sell this order", () => place(order, plan, true), "primary"),
  );

/** @param {Api.PlanRequest} order @param {Api.Plan} plan @param {boolean} confirm */
function place(order, plan, confirm) {
  const [reference, customer, minutes] = [
    input(""),
    input(""),
    numberInput(15, { min: 1, max: LONGEST_HOLD_MINUTES, required: true }),
  ];
  const doubts = doubtBox("Place another");
  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    const twins = textOf(reference) && (await get("/v1/reservations", { reference: textOf(reference), limit: 1 }));
    doubts.raise([twins?.items.length > 0 && "An order has this reference already."]);
    const terms = confirm ? { confirm } : { ttl_seconds: minutes.valueAsNumber * 60 };
    /** @type {Api.Reservation} */
    const { id, cost } = await change("POST", "/v1/reservations", {
      body: { ...order, ...terms, reference: textOf(reference), customer: textOf(customer) },
    });
    go("reservation", { id });
    const done = confirm ? "Sold" : "Held";
    return cost === plan.cost ? done : `${done} by another plan, at ${money(cost)}, as the stock had changed`;
  }
  const about = confirm
    ? "Its units are sold, and the warehouses are asked to ship them. No payment is taken."
    : "Its units are set aside until it is sold or the time is up.";
  ask(
    { title: confirm ? "Sell this order" : "Hold this order", verb: confirm ? "Sell" : "Hold", act },
    h("p", {}, about),
    field("Reference", reference, "Your own number for it."),
    field("Customer", customer),
    !confirm && field("Minutes", minutes),
    doubts,
  );
}
