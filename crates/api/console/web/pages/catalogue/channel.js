import { path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { lastVisit } from "../../core/route.js";
import { may } from "../../core/session.js";
import { deleteButton, editor, loadRecord } from "../../ui/editor.js";
import { field, fieldRow, idInput, input, textOf } from "../../ui/fields.js";
import { backTo, card, heading, padded } from "../../ui/parts.js";
import { loadWarehouses, warehouseRows } from "../../ui/warehouses.js";

/** @param {URLSearchParams} params */
export async function channelPage(params) {
  const [known, mayEdit] = [params.get("id"), may("administer")];
  /** @type {[import("../../ui/editor.js").Loaded<Api.StoredChannel>, import("../../ui/warehouses.js").Warehouses]} */
  const [loaded, warehouses] = await Promise.all([loadRecord(known && path`/v1/channels/${known}`), loadWarehouses()]);
  const [id, name] = [idInput(known, { required: true, readonly: Boolean(known) }), input(loaded.record?.name)];
  const sources = warehouseRows(warehouses, loaded.record?.warehouses ?? []);
  const read = () => ({
    route: path`/v1/channels/${id.value}`,
    body: { name: textOf(name), warehouses: sources.read() },
    name: id.value,
    then: lastVisit("channels"),
  });
  const fields = padded(
    fieldRow(field("Id", id), field("Name", name)),
    h("p", {}, "Its orders take only from these warehouses. With none, they take from all."),
    sources,
  );
  const remove =
    known &&
    mayEdit &&
    deleteButton({
      route: path`/v1/channels/${known}`,
      name: known,
      effect: "It must have no key, and no units that are protected or capped.",
      list: "channels",
    });
  return [
    backTo("Channels", "channels"),
    heading(loaded.record?.name ?? known ?? "New channel", "Such as your own shop, or a marketplace.", remove),
    h("div", { class: "narrow-page" }, editor({ noun: "channel", loaded, mayEdit, read }, card(null, fields))),
  ];
}
