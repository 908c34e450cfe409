import { get, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { dateIn } from "../../core/format.js";
import { href } from "../../core/route.js";
import { doubtBox } from "../../ui/doubts.js";
import { editor, loadRecord } from "../../ui/editor.js";
import { dateInput, field, fieldRow, idInput } from "../../ui/fields.js";
import { lineRows } from "../../ui/lines.js";
import { backTo, card, heading, padded } from "../../ui/parts.js";
import { unknownSkus } from "../../ui/suggestions.js";

/** @param {URLSearchParams} params */
export async function inboundEditorPage(params) {
  const [warehouse, known] = [params.get("warehouse") ?? "", params.get("id")];
  const routeOf = (/** @type {string} */ id) => path`/v1/warehouses/${warehouse}/inbounds/${id}`;
  /** @type {[import("../../ui/editor.js").Loaded<Api.Inbound>, Api.StoredWarehouse]} */
  const [loaded, { name }] = await Promise.all([
    loadRecord(known && routeOf(known)),
    get(path`/v1/warehouses/${warehouse}`),
  ]);
  const [id, expected] = [
    idInput(known, { required: true, readonly: Boolean(known) }),
    dateInput(loaded.record?.expected_on ?? dateIn(7), { required: true }),
  ];
  const stored = loaded.record?.lines.filter((line) => line.quantity).map(({ sku, quantity }) => ({ sku, quantity }));
  const [lines, doubts] = [lineRows(stored ?? [{ sku: "", quantity: 1 }]), doubtBox("Make new SKUs")];

  async function read() {
    const body = { expected_on: expected.value, lines: lines.read() };
    const added = body.lines.map((line) => line.sku).filter((sku) => !stored?.some((line) => line.sku === sku));
    doubts.raise([...(await unknownSkus(added)).values()]);
    return { route: routeOf(id.value), body, name: id.value, then: href("inbound", { warehouse, id: id.value }) };
  }

  const fields = [
    fieldRow(field("Id", id, "Such as the purchase order's number."), field("Expected on", expected)),
    h("fieldset", { disabled: Boolean(loaded.record?.from) }, lines),
    doubts,
  ];
  return [
    backTo("Inbounds", "inbounds", { warehouse }),
    heading(
      known ? "Edit the inbound" : "New inbound",
      `For ${name ?? warehouse}. A line's units include those that have come.`,
    ),
    h(
      "div",
      { class: "narrow-page" },
      editor({ noun: "inbound", loaded, mayEdit: true, read }, card(null, padded(fields))),
    ),
  ];
}
