// What each channel may take of a cell.

import { getAll, path } from "../../core/api.js";
import { edited } from "../../core/change.js";
import { h } from "../../core/dom.js";
import { NONE, number } from "../../core/format.js";
import { may } from "../../core/session.js";
import { ask } from "../../ui/dialog.js";
import { field, fieldRow, numberInput, numberOf } from "../../ui/fields.js";
import { button, cardWith, empty } from "../../ui/parts.js";
import { listedInput } from "../../ui/suggestions.js";
import { table } from "../../ui/table.js";

/** @param {number | null | undefined} left @param {number | null | undefined} all */
const leftOf = (left, all) => (all == null ? NONE : `${number(left)} of ${number(all)}`);

/** Nothing, where there are no channels. @param {Api.Cell} cell @param {string[]} channels Those that the key may list. */
export async function allocationsCard(cell, channels) {
  /** @type {Api.Allocation[]} */
  const allocations = await getAll(path`/v1/warehouses/${cell.warehouse}/allocations`, { sku: cell.sku });
  if (!allocations.length && !channels.length) return;
  /** @type {import("../../ui/table.js").Column<Api.Allocation>[]} */
  const columns = [
    ["Channel", (each) => each.channel, "name wide"],
    ["Protected left", (each) => leftOf(each.protected_left, each.protected), "figure"],
    ["Cap left", (each) => leftOf(each.cap_left, each.cap), "figure"],
    ["Can take", (each) => number(each.available), "figure strong"],
    [
      "Actions",
      (each) => may("changeStock") && button("Change", () => allocate(cell, channels, each), "small"),
      "buttons",
    ],
  ];
  const add = may("changeStock") && button("Protect or cap", () => allocate(cell, channels), "small");
  return cardWith(
    "Channels",
    add,
    allocations.length ? table(columns, allocations) : empty("Every channel may take all of it"),
  );
}

/** @param {Api.Cell} cell @param {string[]} channels @param {Api.Allocation} [known] */
function allocate({ warehouse, sku }, channels, known) {
  const channel = listedInput("channels", channels, known?.channel, { required: true, readonly: Boolean(known) });
  const [guarded, cap] = [
    numberInput(known?.protected, { placeholder: "None" }),
    numberInput(known?.cap, { placeholder: "None" }),
  ];
  const read = () => ({ protected: numberOf(guarded) ?? null, cap: numberOf(cap) ?? null });
  const before = read();
  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    // A figure that is sent starts its count again, even if it is the same.
    const changes = edited(before, read());
    if (!Object.keys(changes).length) throw new Error("Nothing has been edited.");
    await change("PATCH", path`/v1/warehouses/${warehouse}/allocations`, {
      body: { lines: [{ sku, channel: channel.value, ...changes }] },
    });
    return `Saved what ${channel.value} may take`;
  }
  const figures = fieldRow(
    field("Protected", guarded, "No other channel can take these."),
    field("Cap", cap, "It can take no more."),
  );
  ask(
    { title: `A channel's share of ${sku}`, verb: "Save share", act },
    field("Channel", channel),
    figures,
    h("p", {}, "A figure that you edit counts from now. Clear it to remove it."),
  );
}
