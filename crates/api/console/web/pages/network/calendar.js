// When a warehouse ships, and when it hands orders over.

import { h } from "../../core/dom.js";
import { TIME_ZONE, commaList } from "../../core/format.js";
import { checkbox, field, fieldRow, input, numberInput, numberOf, textOf, timeInput } from "../../ui/fields.js";
import { card, padded } from "../../ui/parts.js";
import { editableRows } from "../../ui/rows.js";
import { listedInput } from "../../ui/suggestions.js";
import { WEEK, weekdayPicker } from "../../ui/weekdays.js";

/** @param {Api.Warehouse} [stored] */
export function calendarFields(stored) {
  const zone = listedInput("time-zones", Intl.supportedValuesOf("timeZone"), stored ? stored.time_zone : TIME_ZONE, {
    placeholder: "UTC",
  });
  const [cutoff, handling] = [timeInput(stored?.cutoff_time), numberInput(stored?.handling_days, { placeholder: 0 })];
  const capacity = numberInput(stored?.daily_capacity, { placeholder: "No limit" });
  const [days, holidays] = [weekdayPicker("Working days", stored?.working_days), input(stored?.holidays?.join(", "))];
  const fields = padded(
    fieldRow(
      field("Time zone", zone),
      field("Cut-off", cutoff),
      field("Handling days", handling),
      field("Shipments a day", capacity),
    ),
    days,
    field("Holidays", holidays, "Dates such as 2027-12-25, with commas between them."),
  );
  return {
    card: card("Calendar", fields),
    read: () => ({
      time_zone: textOf(zone),
      cutoff_time: textOf(cutoff),
      handling_days: numberOf(handling),
      daily_capacity: numberOf(capacity),
      working_days: days.read(),
      holidays: commaList(holidays.value),
    }),
  };
}

/** @param {Api.Warehouse} [stored] */
export function pickupFields(stored) {
  const offers = checkbox("Customers can collect orders here", Boolean(stored?.pickup));
  const [ready, keep] = [
    numberInput(stored?.pickup?.ready_in_hours ?? 2, { step: "any", required: true }),
    numberInput(stored?.pickup?.keep_days ?? 7, { required: true }),
  ];
  const blank = { days: WEEK, opens: "09:00", closes: "18:00" };
  const hours = editableRows({ noun: "opening time", items: stored?.opening_hours ?? [], blank }, (item) => {
    const [days, opens, closes] = [
      weekdayPicker("Days", item.days),
      timeInput(item.opens, { required: true }),
      timeInput(item.closes, { required: true }),
    ];
    return {
      fields: [field("Opens", opens), field("Closes", closes), days],
      read: () => ({ days: days.read() ?? WEEK, opens: opens.value, closes: closes.value }),
    };
  });
  const terms = h(
    "fieldset",
    { class: "stack" },
    fieldRow(field("Ready in hours", ready), field("Kept for days", keep)),
    hours,
  );
  offers.box.onchange = () => (terms.hidden = terms.disabled = !offers.box.checked);
  terms.hidden = terms.disabled = !offers.box.checked;
  return {
    card: card("Pickup", padded(offers, terms)),
    read: () =>
      offers.box.checked
        ? { pickup: { ready_in_hours: numberOf(ready), keep_days: numberOf(keep) }, opening_hours: hours.read() }
        : { pickup: undefined },
  };
}
