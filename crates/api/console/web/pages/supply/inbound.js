import { get, path } from "../../core/api.js";
import { day, number, unitsIn } from "../../core/format.js";
import { may } from "../../core/session.js";
import { ask, askingButton } from "../../ui/dialog.js";
import { doubtBox } from "../../ui/doubts.js";
import { deleteButton } from "../../ui/editor.js";
import { field, input, select, textOf } from "../../ui/fields.js";
import { backTo, button, card, heading, linkButton } from "../../ui/parts.js";
import { liveRegion } from "../../ui/region.js";
import { table } from "../../ui/table.js";
import { unitPicker } from "../../ui/units.js";
import { loadWarehouses, nameOf } from "../../ui/warehouses.js";
import { STATES } from "../stock/states.js";
import { inboundBadge, inboundName } from "./inbounds.js";

/** @type {import("../../ui/table.js").Column<Api.InboundLine>[]} */
const LINES = [
  ["SKU", (line) => line.sku, "name wide"],
  ["Expected", (line) => number(line.quantity), "figure"],
  ["Received", (line) => number(line.received || null), "figure"],
  ["Still to come", (line) => number(line.outstanding || null), "figure strong"],
  ["Waited for", (line) => number(line.promised || null), "figure"],
  ["Lost", (line) => number(line.lost || null), "figure"],
];

/** @param {URLSearchParams} params */
export async function inboundPage(params) {
  const [warehouse, id, warehouses] = [params.get("warehouse") ?? "", params.get("id") ?? "", await loadWarehouses()];
  const route = path`/v1/warehouses/${warehouse}/inbounds/${id}`;
  const view = liveRegion(async () => {
    /** @type {Api.Inbound} */
    const inbound = await get(route);
    const name = inboundName(inbound, warehouses);
    const actions = [
      inbound.status !== "open" &&
        deleteButton({ route, name, effect: "It is forgotten, and the units that came stay.", list: "inbounds" }),
      inbound.status === "open" && close(route, name),
      inbound.status !== "closed" && [
        linkButton("Edit", "inbound-editor", { warehouse, id }),
        button("Receive", () => receive(route, inbound), "primary"),
      ],
    ];
    const about = `Expected at ${nameOf(warehouses, warehouse)} on ${day(inbound.expected_on)}.`;
    return [
      heading([name, " ", inboundBadge(inbound)], about, may("changeStock") && actions),
      card(null, table(LINES, inbound.lines)),
    ];
  });
  return [backTo("Inbounds", "inbounds", { warehouse }), view];
}

/** @param {string} route @param {string} name */
function close(route, name) {
  const effect =
    "No more will come. Orders that wait for it are routed again where they can be. It cannot be opened again.";
  return askingButton({ verb: "Close inbound", title: `Close ${name}?`, effect, isDanger: true }, (change) =>
    change("POST", `${route}/close`).then(() => `Closed ${name}`),
  );
}

/** @param {string} route @param {Api.Inbound} inbound */
function receive(route, inbound) {
  const units = unitPicker(
    inbound.lines.map(({ sku, outstanding }) => ({ sku, quantity: outstanding })),
    { isScanned: true, mayExceed: !inbound.from },
  );
  const [state, note, doubts] = [select(STATES), input(""), doubtBox("These units have come too")];
  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    const lines = units.read();
    /** @type {Api.Inbound} */
    const now = await get(route);
    doubts.raise(lines.map((pick) => doubtOf(pick, inbound, now)));
    await change("POST", `${route}/receive`, { body: { lines, state: state.value, note: textOf(note) } });
    return `Received ${unitsIn(lines)}`;
  }
  ask(
    { title: "Receive", verb: "Save receipt", act },
    units,
    field("The units are", state),
    field("Note", note),
    doubts,
  );
}

/**
 * Two people at one pallet may each record it, or each have a part of it.
 * @param {import("../../ui/units.js").Pick} pick @param {Api.Inbound} shown @param {Api.Inbound} now
 */
function doubtOf({ sku, quantity }, shown, now) {
  const [before, line] = [shown, now].map(({ lines }) => lines.find((line) => line.sku === sku));
  const meanwhile = (line?.received ?? 0) - (before?.received ?? 0);
  if (meanwhile > 0) return `Someone has received ${number(meanwhile)} × ${sku} since you opened this.`;
  return quantity > (line?.outstanding ?? 0) && `Only ${number(line?.outstanding ?? 0)} × ${sku} is still to come.`;
}
