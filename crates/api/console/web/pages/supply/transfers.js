// Units that one warehouse sends to another. There they are an inbound.

import { get, path } from "../../core/api.js";
import { Outdated, isSame } from "../../core/change.js";
import { h } from "../../core/dom.js";
import { dateIn, day, number, unitsIn } from "../../core/format.js";
import { may } from "../../core/session.js";
import { ask, askingButton } from "../../ui/dialog.js";
import { dateInput, field, fieldRow, input, textOf } from "../../ui/fields.js";
import { button, card, empty, heading, link, statusBadge, twoLines } from "../../ui/parts.js";
import { listedInput } from "../../ui/suggestions.js";
import { listing } from "../../ui/table.js";
import { scanList, unitPicker } from "../../ui/units.js";
import { loadWarehouses, nameOf, noWarehouses, warehousePicker } from "../../ui/warehouses.js";

/** @import { Act } from "../../ui/form.js" */

/** @param {URLSearchParams} params */
export async function transfersPage(params) {
  const warehouses = await loadWarehouses();
  const about = "Units that a warehouse sends to another. They are received there as an inbound.";
  if (!warehouses.size) return [heading("Transfers", about), card(null, noWarehouses())];

  const warehouse = warehousePicker(warehouses, params);
  /** @type {import("../../ui/table.js").Column<Api.Transfer>[]} */
  const columns = [
    [
      "To",
      ({ to, id }) => (warehouses.has(to) ? link(nameOf(warehouses, to), "inbound", { warehouse: to, id }) : to),
      "name wide",
    ],
    ["Items", (transfer) => h("ul", { class: "lines" }, transfer.lines.map(progress)), "wide"],
    ["Expected", (transfer) => twoLines(day(transfer.expected_on), statusBadge(transfer.status))],
    ["Actions", (transfer) => may("changeStock") && transferButtons(transfer), "buttons"],
  ];
  const list = listing(
    params,
    {
      columns,
      filter: () => ({ warehouse: warehouse.value }),
      fetchPage: (page) => get(path`/v1/warehouses/${warehouse.value}/transfers`, page),
      whenEmpty: () => empty("This warehouse has sent no transfers"),
    },
    field("Warehouse", warehouse),
  );
  return [
    heading(
      "Transfers",
      about,
      may("changeStock") && button("New transfer", () => create(warehouse.value, warehouses), "primary"),
    ),
    list,
  ];
}

/** @param {Api.TransferLine} line */
function progress({ sku, unsent, in_transit, received, lost, cancelled }) {
  const parts = Object.entries({ "to send": unsent, "in transit": in_transit, received, lost, cancelled });
  return h(
    "li",
    {},
    sku,
    h("span", {}, `: ${parts.flatMap(([name, units]) => (units ? `${number(units)} ${name}` : [])).join(", ")}`),
  );
}

/** @param {string} from @param {import("../../ui/warehouses.js").Warehouses} warehouses */
function create(from, warehouses) {
  const others = [...warehouses.values()].filter(
    ({ id, seller }) => id !== from && seller === warehouses.get(from)?.seller,
  );
  // A warehouse's key lists only its own, and may send to any of their owner's.
  const to = listedInput(
    "destinations",
    others.map(({ id }) => id),
    "",
    { required: true },
  );
  const [scans, expected, note] = [scanList(), dateInput(dateIn(3), { required: true }), input("")];
  /** @type {Act} */
  async function act(change) {
    const lines = scans.read();
    await change("POST", "/v1/transfers", {
      body: { from, to: to.value.trim(), expected_on: expected.value, note: textOf(note), lines },
    });
    return `${unitsIn(lines)} set aside for ${to.value}`;
  }
  ask(
    { title: `New transfer from ${nameOf(warehouses, from)}`, verb: "Create transfer", act },
    scans,
    fieldRow(field("To", to, "A warehouse's id."), field("Expected on", expected)),
    field("Note", note),
  );
}

/** @param {Api.Transfer} transfer */
function transferButtons(transfer) {
  const route = path`/v1/transfers/${transfer.id}`;
  const unsent = transfer.lines.filter((line) => line.unsent).map(({ sku, unsent }) => ({ sku, quantity: unsent }));
  function ship() {
    const units = unitPicker(unsent, { startsFull: true, isScanned: true });
    /** @type {Act} */
    async function act(change) {
      const lines = units.read();
      /** @param {Api.Transfer} one */
      const left = (one) =>
        one.lines.filter(({ sku }) => lines.some((pick) => pick.sku === sku)).map((line) => line.unsent);
      if (!isSame(left(await get(route)), left(transfer)))
        throw new Outdated("Someone has sent or cancelled some of these since you opened this.");
      await change("POST", `${route}/ship`, { body: { lines } });
      return `${unitsIn(lines)} sent to ${transfer.to}`;
    }
    ask({ title: `Send to ${transfer.to}`, verb: "Mark as sent", act }, units);
  }
  const wording = {
    verb: "Cancel the rest",
    title: "Cancel what is not sent?",
    effect: "Those units go back on sale here.",
    isDanger: true,
    kind: "small danger",
  };
  const cancel = askingButton(wording, (change) =>
    change("POST", `${route}/cancel`).then(() => "The rest of the transfer was cancelled"),
  );
  return unsent.length > 0 && [cancel, button("Send", ship, "small primary")];
}
