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
import { expectUnchanged } from "./unchanged.js";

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
  const outstanding = new Map(inbound.lines.map((line) => [line.sku, line.outstanding]));
  const units = unitPicker(
    [...outstanding].map(([sku, quantity]) => ({ sku, quantity })),
    { isScanned: true, mayExceed: !inbound.from },
  );
  const [state, note, doubts] = [select(STATES), input(""), doubtBox("More came than was expected")];
  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    const lines = units.read();
    doubts.raise(
      lines.map(
        ({ sku, quantity }) =>
          quantity > (outstanding.get(sku) ?? 0) && `Only ${number(outstanding.get(sku))} × ${sku} is still to come.`,
      ),
    );
    await expectUnchanged(route, inbound, (line) => [line.sku, line.quantity, line.received]);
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
