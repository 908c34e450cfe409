import { LONG_PATIENCE_MS, get, path } from "../../core/api.js";
import { edited } from "../../core/change.js";
import { h } from "../../core/dom.js";
import { number, percent, words } from "../../core/format.js";
import { lastVisit } from "../../core/route.js";
import { may, session } from "../../core/session.js";
import { ask, askingButton } from "../../ui/dialog.js";
import { field, fieldRow, input, numberInput, numberOf } from "../../ui/fields.js";
import { backTo, button, card, heading } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { table } from "../../ui/table.js";
import { standing } from "./sellers.js";

/** @import { Act } from "../../ui/form.js" */

/** @type {import("../../ui/table.js").Column<[string, Api.QuotaUse]>[]} */
const QUOTAS = [
  ["Quota", ([name]) => words(name), "wide"],
  ["Used", ([, { used }]) => number(used), "figure"],
  ["Limit", ([, { limit }]) => number(limit), "figure"],
  ["Share", ([, { used, limit }]) => percent(used, limit), "figure strong"],
];

/** @param {URLSearchParams} params */
export async function sellerPage(params) {
  const route = path`/v1/sellers/${session.key?.seller ?? params.get("id") ?? ""}`;
  const view = liveRegion(async () => {
    /** @type {Api.Seller} */
    const seller = await get(route);
    const actions = [
      button("Remove", () => remove(route, seller), "danger"),
      suspendOrReinstate(route, seller),
      button("Change quotas", () => setQuotas(route, seller), "primary"),
    ];
    const about = "What would take more than a quota is refused. A cell is one SKU in one warehouse.";
    return [
      heading([seller.id, " ", standing(seller)], about, may("administer") && actions),
      card(null, table(QUOTAS, Object.entries(seller.quotas))),
    ];
  });
  return [may("administer") && backTo("Sellers", "sellers"), view];
}

/** @param {string} route @param {Api.Seller} seller */
function suspendOrReinstate(route, { id, suspended }) {
  const [verb, effect] = suspended
    ? ["Reinstate", "Its keys work again, and its stock is on sale. It must enable its webhooks itself."]
    : ["Suspend", "Its keys stop working, and its stock goes off sale. Its open orders are then stuck."];
  /** @type {Act} */
  const act = (change) =>
    change("PATCH", route, { body: { suspended: !suspended } }).then(
      () => `${id} is ${suspended ? "selling again" : "suspended"}`,
    );
  return askingButton({ verb, title: `${verb} ${id}?`, effect, isDanger: !suspended }, act);
}

/** @param {string} route @param {Api.Seller} seller */
function setQuotas(route, { id, quotas }) {
  const controls = Object.entries(quotas).map(([name, { limit }]) => ({
    name,
    control: numberInput(limit, { placeholder: "The default" }),
  }));
  const read = () => Object.fromEntries(controls.map(({ name, control }) => [name, numberOf(control) ?? null]));
  const before = read();
  /** @type {Act} */
  const act = (change) =>
    change("PATCH", route, { body: { quotas: edited(before, read()) } }).then(() => `Saved the quotas of ${id}`);
  ask(
    { title: `Quotas of ${id}`, verb: "Save quotas", act },
    fieldRow(controls.map(({ name, control }) => field(words(name), control))),
    h("p", {}, "Clear one to go back to its default."),
  );
}

/** @param {string} route @param {Api.Seller} seller */
function remove(route, { id }) {
  const typed = input("", { required: true });
  /** @type {Act} */
  async function act(change) {
    if (typed.value.trim() !== id) throw new Error(`That is not ${id}.`);
    await change("DELETE", route, { patienceMs: LONG_PATIENCE_MS });
    location.hash = lastVisit("sellers");
    return `Removed ${id}`;
  }
  const effect = h("p", {}, "Its keys, webhooks, warehouses, stock and products are deleted. This cannot be undone.");
  ask({ title: `Remove ${id}?`, verb: "Remove seller", isDanger: true, act }, effect, field("Type its id", typed));
}
