// Inputs that offer what the network has, and accept anything.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { may, session } from "../core/session.js";
import { input } from "./form.js";

/** @import { Attributes } from "../core/dom.js" */

/** @param {string | null | undefined} value @param {Attributes} [attributes] */
export function skuInput(value, attributes) {
  // Typing works without suggestions, so a failure to get them is not reported.
  const onfocus = () => suggestSkus().catch(() => {});
  return input(value, { list: "skus", maxlength: 128, onfocus, ...attributes });
}

/** @param {string | null | undefined} value @param {import("./warehouses.js").Warehouses} warehouses */
export function serviceInput(value, warehouses) {
  const services = [...warehouses.values()].flatMap(({ rates }) => rates ?? []).flatMap((rate) => rate.service ?? []);
  offer("services", [...new Set(services)]);
  return input(value, { list: "services", placeholder: "standard" });
}

/** The first thousand. */
async function suggestSkus() {
  if (document.getElementById("skus") || !may("readAvailability")) return;
  /** @type {{ items: { sku: string }[] }} */
  const { items } = await get("/v1/availability", { seller: session.key?.seller ?? "*", limit: 1000 });
  offer(
    "skus",
    items.map((item) => item.sku),
  );
}

/** @param {string} id @param {string[]} values */
function offer(id, values) {
  const list = document.getElementById(id) ?? document.body.appendChild(h("datalist", { id }));
  fill(
    list,
    values.map((value) => h("option", { value })),
  );
}
