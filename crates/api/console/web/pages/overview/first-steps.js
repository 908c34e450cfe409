// What an empty installation shows.

import { h } from "../../core/dom.js";
import { badge, card, heading, linkButton, twoLines } from "../../ui/parts.js";
import { findSkus } from "../../ui/suggestions.js";

/** @param {import("../../ui/warehouses.js").Warehouses} warehouses */
export async function firstSteps(warehouses) {
  const hasStock = (await findSkus(undefined, 1)).length > 0;
  const steps = [
    {
      title: "Add a warehouse",
      about: "Its address and its rates decide what it ships, and for how much.",
      page: "warehouse",
      isDone: warehouses.size > 0,
    },
    {
      title: "Put in stock",
      about: "Receive a few units by hand, or import a file from the menu.",
      page: "stock",
      isDone: hasStock,
    },
    {
      title: "Place a first order",
      about: "See how it would ship, and then hold or sell it.",
      page: "plan",
      isDone: false,
    },
    {
      title: "Make a key for your shop",
      about: "With the checkout role, your shop holds and sells orders itself.",
      page: "keys",
      isDone: false,
    },
  ];
  const next = steps.find((step) => !step.isDone);
  const items = steps.map((step) => {
    const action = step.isDone
      ? badge("Done", "good")
      : linkButton(step.title, step.page, {}, step === next ? "primary" : "");
    return h("li", { class: "spread" }, h("div", {}, twoLines(h("strong", {}, step.title), step.about)), action);
  });
  return [
    heading("Welcome", "There are no orders yet. These steps lead to the first."),
    h("div", { class: "narrow-page" }, card(null, h("ol", { class: "steps" }, items))),
  ];
}
