// Plans one cart under every strategy, and places the order under the one that is chosen.

import { expectProblem, send } from "../../core/api.js";
import { isSame } from "../../core/change.js";
import { fill, h } from "../../core/dom.js";
import { day, money, place, plural, words } from "../../core/format.js";
import { explainProblem, inPlainWords } from "../../core/problems.js";
import { remember } from "../../core/route.js";
import { createMap } from "../../map/map.js";
import { submitButton } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { card, empty, heading, notice, padded } from "../../ui/parts.js";
import { unknownSkus } from "../../ui/suggestions.js";
import { loadWarehouses, warehouseMarker } from "../../ui/warehouses.js";
import { cartFields, cartQuery, sampleOffer } from "./cart.js";
import { drawPlan, shipmentTable } from "./drawing.js";
import { explanation } from "./explanation.js";
import { placingButtons } from "./placing.js";

/** @typedef {{ order: Api.PlanRequest, strategy: Api.Strategy, plan?: Api.PlanAnswer, refusal?: Api.Problem }} Attempt */
/** @typedef {Attempt & { unknown: Map<string, string> }} Outcome With a sentence for each SKU that may be mistyped. */

/** @type {Api.Strategy[]} */
const STRATEGIES = ["cheapest", "fewest_shipments", "fastest", "nearest", "priority"];
/** The refusals that are a strategy's answer, and not a fault. @type {Api.Code[]} */
const NO_PLAN = ["insufficient_stock", "no_plan", "search_exhausted", "unserviceable_destination"];

/** @param {URLSearchParams} params */
export async function planPage(params) {
  const [warehouses, map] = await Promise.all([loadWarehouses(), createMap("The plan's shipments")]);
  const cart = cartFields(params, warehouses);
  const [choices, summary, reasons] = [h("div", { class: "slot" }), h("div"), h("div", { class: "slot stack" })];

  const placing = h("div");

  function clear() {
    map.show({ markers: [...warehouses.values()].map((warehouse) => warehouseMarker(warehouse, "idle", 4)) });
    map.fit([...warehouses.values()].map((warehouse) => warehouse.location));
    fill(summary, empty("No plan yet", ["Enter a cart and where it goes.", sampleOffer(warehouses)]));
    fill(choices);
    fill(reasons);
  }

  /** @param {Outcome} outcome */
  function show(outcome) {
    const { order, plan, refusal } = outcome;
    drawPlan(map, plan, warehouses);
    const slips = [
      ...outcome.unknown.values(),
      ...(plan?.warnings ?? []).map((warning) => inPlainWords(warning.detail)),
    ];
    const warnings = slips.length > 0 && padded(slips.map((slip) => notice("warning", slip)));
    const isOfThisCart = isSame({ ...cart.read(), strategy: outcome.strategy }, order);
    fill(placing, plan && isOfThisCart && h("footer", { class: "total" }, placingButtons(order, plan)));
    fill(
      summary,
      warnings,
      plan ? [vagueness(plan.destination), shipmentTable(plan, warehouses), placing] : refusal && refused(refusal),
    );
    fill(reasons, explanation(outcome, warehouses));
  }

  async function plan() {
    const order = cart.read();
    remember(cartQuery(order));
    const attempts = await Promise.all(STRATEGIES.map((strategy) => attempt(order, strategy))).catch((error) => {
      clear();
      throw error;
    });
    const lacking = attempts.some(({ plan }) => !plan || plan.unfilled.length) ? order.lines : [];
    const unknown = await unknownSkus(lacking.map((line) => line.sku));
    const outcomes = attempts.map((attempt) => ({ ...attempt, unknown }));
    fill(choices, strategyChoices(outcomes, show));
    if (outcomes[0]) show(outcomes[0]);
    // On a phone, they are under the form.
    choices.scrollIntoView({ block: "nearest" });
  }

  clear();
  const orderForm = form(plan, cart.fields, submitButton("Plan this order"));
  // The plan is no longer that of the cart beside it.
  orderForm.addEventListener("input", () => fill(placing));
  if (params.has("sku")) orderForm.dispatchEvent(new Event("submit", { cancelable: true }));
  const results = h("div", { class: "stack" }, choices, card(null, warehouses.size > 0 && map, summary), reasons);
  return [
    heading("Plan tester", "See how an order would ship, and why. Nothing is held until you say so."),
    h("div", { class: "split form-first" }, card("Order", padded(orderForm)), results),
  ];
}

/** @param {Api.PlanRequest} cart @param {Api.Strategy} strategy @returns {Promise<Attempt>} */
async function attempt(cart, strategy) {
  const order = { ...cart, strategy };
  try {
    return { order, strategy, plan: await send("POST", "/v1/plans", { body: { ...order, explain: true } }) };
  } catch (error) {
    return { order, strategy, refusal: expectProblem(error, ...NO_PLAN) };
  }
}

/** @param {Api.Problem} problem */
const refused = (problem) =>
  padded(notice("warning", h("strong", {}, "This order cannot be planned"), h("p", {}, explainProblem(problem))));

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
