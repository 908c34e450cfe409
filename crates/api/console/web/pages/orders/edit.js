// Editing a paid order, which is always tried first.

import { path, send } from "../../core/api.js";
import { edited } from "../../core/change.js";
import { fill, h } from "../../core/dom.js";
import { day, money } from "../../core/format.js";
import { inPlainWords } from "../../core/problems.js";
import { addressFields } from "../../ui/address.js";
import { ask } from "../../ui/dialog.js";
import { doubtBox } from "../../ui/doubts.js";
import { dateInput, field, fieldRow, textOf } from "../../ui/fields.js";
import { lineRows } from "../../ui/lines.js";
import { notice } from "../../ui/parts.js";
import { serviceInput } from "../../ui/suggestions.js";
import { addressOf } from "./hold-steps.js";
import { forceBox, takeStep } from "./step.js";
import { whatHappened } from "./units.js";

/** @param {Api.Reservation} order @param {import("../../ui/warehouses.js").Warehouses} warehouses */
export function edit(order, warehouses) {
  const [address, service] = [addressFields(addressOf(order.destination)), serviceInput(order.service, warehouses)];
  const [deliverBy, waitUntil] = [dateInput(order.deliver_by), dateInput(order.wait_until)];
  const [added, force] = [lineRows([], { hasSellers: true }), forceBox(order.shipments)];
  const doubts = doubtBox("The address is right");
  const read = () => ({
    destination: address.read(),
    service: textOf(service) ?? "standard",
    deliver_by: textOf(deliverBy) ?? null,
    wait_until: textOf(waitUntil) ?? null,
    add: added.read(),
  });
  const [before, preview, verb] = [read(), h("div", { class: "slot" }), h("span", {}, "Preview")];
  const oninput = () => (fill(preview), fill(verb, "Preview"));

  /** @type {import("../../ui/form.js").Act} */
  async function act(change) {
    const changes = edited(before, read());
    if (!Object.keys(changes).length) throw new Error("Nothing has been edited.");
    doubts.raise(await address.newDoubts());
    const fields = { ...changes, force: force.box.checked };
    if (preview.firstChild)
      return `The order was edited, and now costs ${money((await takeStep(change, order, "edit", fields)).cost)}`;

    const body = { ...fields, dry_run: true, expected_version: order.version };
    /** @type {Api.Reservation} */
    const after = await send("POST", path`/v1/reservations/${order.id}/edit`, { body });
    const effects = [
      ...whatHappened(order, after, warehouses),
      `The cost goes from ${money(order.cost)} to ${money(after.cost)}.`,
      after.promised_by && `It is promised by ${day(after.promised_by)}.`,
      ...(after.warnings ?? []).map((warning) => inPlainWords(warning.detail)),
    ];
    fill(
      preview,
      notice(
        "info",
        h("strong", {}, "If you save this"),
        effects.map((effect) => h("p", {}, effect)),
      ),
    );
    fill(verb, "Save edit");
  }

  const terms = fieldRow(
    field("Service", service),
    field("Deliver by", deliverBy),
    field("May wait for stock until", waitUntil),
  );
  ask(
    { title: "Edit the order", verb, act },
    h("div", { class: "stack", oninput }, address.fields, terms, added, force),
    doubts,
    preview,
  );
}
