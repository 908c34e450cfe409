import { get, getAll, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { commaList, place, words } from "../../core/format.js";
import { go, href } from "../../core/route.js";
import { may, session } from "../../core/session.js";
import {
  checkbox,
  countryInput,
  field,
  fieldRow,
  form,
  idInput,
  input,
  numberInput,
  numberOf,
  submitButton,
  textOf,
} from "../../ui/form.js";
import { backTo, button, card, heading, padded, toast } from "../../ui/parts.js";
import { deleteButton, saveOver } from "./editor.js";
import { rateFields } from "./rates.js";
import { reroute } from "./reroute.js";

/** @type {Api.Weekday[]} */
const WEEK = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/** @param {URLSearchParams} params */
export async function warehousePage(params) {
  const known = params.get("id");
  /** @type {[Api.StoredWarehouse | undefined, Api.StoredZone[]]} */
  const [stored, zones] = await Promise.all([
    known ? get(path`/v1/warehouses/${known}`) : undefined,
    may("readZones") ? getAll("/v1/zones") : [],
  ]);
  const id = idInput(known, { required: true, readonly: Boolean(known) });
  const sections = [identityFields(id, stored), rateFields(stored?.rates, zones), calendarFields(stored)];

  async function save() {
    // What this form has no field for is kept.
    const body = Object.assign(
      { ...stored, id: undefined, location: undefined },
      ...sections.map((section) => section.read()),
    );
    await saveOver(path`/v1/warehouses/${id.value}`, stored, body);
    toast(`Saved ${body.name ?? id.value}`);
    go("warehouses");
  }

  const mayEdit = may("editWarehouses");
  const links = known && [
    h("a", { class: "button", href: href("stock", { warehouse: known }) }, "Stock"),
    h("a", { class: "button", href: href("shipments", { warehouse: known }) }, "Shipments"),
    stored && may("administer") && button("Re-route", () => reroute(stored)),
    mayEdit &&
      deleteButton(path`/v1/warehouses/${known}`, known, "It must have no stock and no open orders.", "warehouses"),
  ];
  const about = stored
    ? `${place(stored.location)}, placed by its ${stored.location.precision.replace("_", " ")}.`
    : "It needs an id and a country.";
  const fields = h(
    "fieldset",
    { class: "stack", disabled: !mayEdit },
    sections.map((section) => section.card),
  );
  return [
    backTo("Warehouses", href("warehouses")),
    heading(stored?.name ?? known ?? "New warehouse", about, links),
    form(save, fields, mayEdit && submitButton("Save warehouse")),
  ];
}

/** @param {HTMLInputElement} id @param {Api.Warehouse} [stored] */
function identityFields(id, stored) {
  const [name, priority] = [input(stored?.name), numberInput(stored?.priority ?? 0, { min: null })];
  const own = session.key?.seller;
  const seller = idInput(own ?? stored?.seller, { readonly: Boolean(own), placeholder: "The platform" });
  const active = checkbox("Active: orders may be routed here", stored?.active ?? true);
  const country = countryInput(stored?.address.country, { required: true });
  const [postalCode, subdivision] = [input(stored?.address.postal_code), input(stored?.address.subdivision)];
  const degrees = { min: null, step: "any", placeholder: "Optional" };
  const [lat, lon] = [numberInput(stored?.address.lat, degrees), numberInput(stored?.address.lon, degrees)];
  const fields = padded(
    fieldRow(
      field("Id", id),
      field("Name", name),
      field("Seller", seller),
      field("Priority", priority, "Lower ships first."),
    ),
    fieldRow(
      field("Country", country),
      field("Postal code", postalCode),
      field("State or province", subdivision),
      field("Latitude", lat),
      field("Longitude", lon),
    ),
    active,
  );
  const address = () => ({
    country: country.value,
    postal_code: textOf(postalCode),
    subdivision: textOf(subdivision),
    lat: numberOf(lat),
    lon: numberOf(lon),
  });
  return {
    card: card("Details", fields),
    read: () => ({
      name: textOf(name),
      seller: textOf(seller),
      priority: numberOf(priority),
      active: active.box.checked,
      address: address(),
    }),
  };
}

/** @param {Api.Warehouse} [stored] */
function calendarFields(stored) {
  const [zone, cutoff] = [
    input(stored?.time_zone, { placeholder: "UTC" }),
    input(stored?.cutoff_time?.replace(/^(\d\d:\d\d):00$/, "$1"), { type: "time" }),
  ];
  const handling = numberInput(stored?.handling_days, { placeholder: 0 });
  const capacity = numberInput(stored?.daily_capacity, { placeholder: "No limit" });
  const days = WEEK.map((day) => checkbox(words(day).slice(0, 3), stored?.working_days?.includes(day) ?? true));
  const holidays = input(stored?.holidays?.join(", "));
  const fields = padded(
    fieldRow(
      field("Time zone", zone, "Such as America/Chicago."),
      field("Cut-off", cutoff),
      field("Handling days", handling),
      field("Shipments a day", capacity),
    ),
    h("div", { class: "actions start", role: "group", "aria-label": "Working days" }, days),
    field("Holidays", holidays, "Dates such as 2027-12-25, with commas between them."),
  );
  return {
    card: card("Calendar", fields),
    read: () => ({
      time_zone: textOf(zone),
      cutoff_time: textOf(cutoff),
      handling_days: numberOf(handling),
      daily_capacity: numberOf(capacity),
      working_days: days.every((day) => day.box.checked) ? undefined : WEEK.filter((_, at) => days[at]?.box.checked),
      holidays: commaList(holidays.value),
    }),
  };
}
