import { path, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { ask, openDialog } from "../../ui/dialog.js";
import { field, input, textOf } from "../../ui/form.js";
import { button } from "../../ui/parts.js";
import { pageOf, pagedTable } from "../../ui/table.js";
import { reservationLink } from "../orders/parts.js";

/** @type {import("../../ui/table.js").Column<Api.Rerouted>[]} */
const STUCK = [
  ["Order", (each) => reservationLink(each.reservation), "nowrap"],
  ["Why", (each) => each.refusal?.detail],
];

/** @param {Api.StoredWarehouse} warehouse */
export function reroute({ id, active }) {
  const reason = input("");
  const act = async (/** @type {string} */ once) => {
    /** @type {Api.RerouteReport} */
    const { moved, stuck } = await send("POST", path`/v1/warehouses/${id}/reroute`, {
      body: { reason: textOf(reason) },
      once,
    });
    if (stuck.length) {
      openDialog(`${plural(stuck.length, "shipment")} could not move`, (close) => [
        pagedTable(
          STUCK,
          (page) => pageOf(stuck, page),
          () => null,
          5,
        ),
        h("div", { class: "actions" }, button("Close", close)),
      ]);
    }
    return `Moved ${plural(moved.length, "shipment")}`;
  };
  const effect = active
    ? "It is active, so only the units that it is short of move to other warehouses."
    : "It is inactive, so all its open orders move to other warehouses.";
  ask(
    { title: `Re-route orders from ${id}?`, verb: "Re-route orders", act },
    h("p", {}, effect),
    field("Reason", reason),
  );
}
