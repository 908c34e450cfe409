import { path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { commaList, words } from "../../core/format.js";
import { lastVisit } from "../../core/route.js";
import { may } from "../../core/session.js";
import { deleteButton, editor, loadRecord } from "../../ui/editor.js";
import { field, fieldRow, folded, idInput, input, textOf, timeInput } from "../../ui/fields.js";
import { backTo, card, heading, padded } from "../../ui/parts.js";
import { WEEK, weekdayPicker } from "../../ui/weekdays.js";

/** @param {URLSearchParams} params */
export async function carrierPage(params) {
  const [known, mayEdit] = [params.get("id"), may("administer")];
  /** @type {import("../../ui/editor.js").Loaded<Api.StoredCarrier>} */
  const loaded = await loadRecord(known && path`/v1/carriers/${known}`);
  const stored = loaded.record;
  const [id, name] = [idInput(known, { required: true, readonly: Boolean(known) }), input(stored?.name)];
  const [collects, delivers] = [
    weekdayPicker("Collects on", stored?.collection_days),
    weekdayPicker("Delivers on", stored?.delivery_days),
  ];
  const [cutoff, holidays] = [timeInput(stored?.cutoff_time), input(stored?.holidays?.join(", "))];
  const byDay = WEEK.map((day) => ({ day, control: timeInput(stored?.cutoff_times?.[day]) }));

  function read() {
    const body = {
      name: textOf(name),
      collection_days: collects.read(),
      delivery_days: delivers.read(),
      cutoff_time: textOf(cutoff),
      cutoff_times: Object.fromEntries(byDay.map(({ day, control }) => [day, textOf(control)])),
      holidays: commaList(holidays.value),
    };
    return { route: path`/v1/carriers/${id.value}`, body, name: id.value, then: lastVisit("carriers") };
  }

  const fields = padded(
    fieldRow(field("Id", id), field("Name", name), field("Cut-off", cutoff, "In each warehouse's own time.")),
    folded(
      "Other cut-offs on some days",
      fieldRow(byDay.map(({ day, control }) => field(words(day), control))),
      byDay.some(({ control }) => control.value),
    ),
    collects,
    delivers,
    field("Holidays", holidays, "Dates such as 2027-12-25, with commas between them."),
  );
  const remove =
    known &&
    mayEdit &&
    deleteButton({ route: path`/v1/carriers/${known}`, name: known, effect: "No rate may name it.", list: "carriers" });
  return [
    backTo("Carriers", "carriers"),
    heading(stored?.name ?? known ?? "New carrier", "Its days decide when its parcels leave and arrive.", remove),
    h("div", { class: "narrow-page" }, editor({ noun: "carrier", loaded, mayEdit, read }, card(null, fields))),
  ];
}
