// Plans one cart under every strategy, and holds nothing.

import { expectProblem, send } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { day, money, place, plural, words } from "../../core/format.js";
import { remember } from "../../core/route.js";
import { createMap } from "../../map/map.js";
import { form, submitButton } from "../../ui/form.js";
import { card, empty, heading, notice, padded, prose } from "../../ui/parts.js";
import { loadWarehouses, warehouseMarker } from "../../ui/warehouses.js";
import { cartFields, cartQuery, sampleOffer } from "./cart.js";
import { drawPlan, shipmentTable } from "./drawing.js";
import { explanation } from "./explanation.js";

/** @typedef {{ strategy: Api.Strategy, plan?: Api.PlanAnswer, refusal?: Api.Problem }} Outcome */

/** @type {Api.Strategy[]} */
const STRATEGIES = ["cheapest", "fewest_shipments", "fastest", "nearest", "priority"];
/** The refusals that are a strategy's answer, and not a fault. @type {Api.Code[]} */
const NO_PLAN = ["insufficient_stock", "no_plan", "search_exhausted", "unserviceable_destination"];

/** @param {URLSearchParams} params */
export async function planPage(params) {
  const [warehouses, map] = await Promise.all([loadWarehouses(), createMap("The plan's shipments")]);
  const cart = cartFields(params, warehouses);
  const [choices, summary, reasons] = [h("div", { class: "slot" }), h("div"), h("div", { class: "slot stack" })];

  function clear() {
    map.show({ markers: [...warehouses.values()].map((warehouse) => warehouseMarker(warehouse, "idle", 4)) });
    map.fit([...warehouses.values()].map((warehouse) => warehouse.location));
    fill(summary, empty("No plan yet", ["Enter a cart and where it goes.", sampleOffer(warehouses)]));
    fill(choices);
    fill(reasons);
  }

  /** @param {Outcome} outcome */
  function show(outcome) {
    const { plan, refusal } = outcome;
    drawPlan(map, plan, warehouses);
    const warnings = plan?.warnings?.map((warning) => padded(notice("warning", prose(warning.detail))));
    fill(summary, plan ? [warnings, vagueness(plan.destination), shipmentTable(plan, warehouses)] : refused(refusal));
    fill(reasons, explanation(outcome, warehouses));
  }

  async function plan() {
    const order = cart.read();
    remember(cartQuery(order));
    const outcomes = await Promise.all(STRATEGIES.map((strategy) => attempt(order, strategy))).catch((error) => {
      clear();
      throw error;
    });
    fill(choices, strategyChoices(outcomes, show));
    if (outcomes[0]) show(outcomes[0]);
    // On a phone, they are under the form.
    choices.scrollIntoView({ block: "nearest" });
  }

  clear();
  const orderForm = form(plan, cart.fields, submitButton("Plan this order"));
  if (params.has("sku")) orderForm.dispatchEvent(new Event("submit", { cancelable: true }));
  const results = h("div", { class: "stack" }, choices, card(null, warehouses.size > 0 && map, summary), reasons);
  return [
    heading("Plan tester", "See how an order would ship, and why. Nothing is held."),
    h("div", { class: "split form-first" }, card("Order", padded(orderForm)), results),
  ];
}

/** @param {Api.PlanRequest} order @param {Api.Strategy} strategy @returns {Promise<Outcome>} */
async function attempt(order, strategy) {
  try {
    return { strategy, plan: await send("POST", "/v1/plans", { body: { ...order, strategy, explain: true } }) };
  } catch (error) {
    return { strategy, refusal: expectProblem(error, ...NO_PLAN) };
  }
}

/** @param {Api.Problem} [problem] */
const refused = (problem) =>
  padded(notice("warning", h("strong", {}, "This order cannot be planned"), h("p", {}, problem?.detail)));

/** @param {Api.Place} destination */
function vagueness(destination) {
  if (destination.precision !== "country" && destination.precision !== "subdivision") return;
  const area = place({ ...destination, postal_code: null });
  return padded(notice("info", `Distances are to the middle of ${area}, as the address is known no better.`));
}

/** @param {Outcome[]} outcomes @param {(outcome: Outcome) => void} choose */
function strategyChoices(outcomes, choose) {
  const choices = outcomes.map((outcome, at) => {
    const { strategy, plan } = outcome;
    const dates = plan?.shipments.map((shipment) => shipment.delivers_by) ?? [];
    const arrival = dates.every(Boolean) && dates.sort().at(-1);
    return h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: "strategy",
        class: "unseen",
        checked: at === 0,
        onchange: () => choose(outcome),
      }),
      h("span", {}, words(strategy)),
      h("strong", {}, plan ? money(plan.cost) : "No plan"),
      plan && h("small", {}, plural(plan.shipments.length, "shipment")),
      arrival && h("small", {}, `by ${day(arrival)}`),
    );
  });
  return h("div", { class: "strategies", role: "radiogroup", "aria-label": "Strategy" }, choices);
}
