// A zone's areas: part of a country, a circle or a polygon.

import { fill, h } from "../../core/dom.js";
import { commaList, distance, number } from "../../core/format.js";
import { countryInput, field, input, numberInput, select } from "../../ui/form.js";
import { messageOf } from "../../ui/parts.js";
import { editableRows } from "../../ui/rows.js";

/** @typedef {{ fields: HTMLElement[], read: () => Api.Area }} Editor */

const MAX_NAMED = 8;
const COUNTRY_NAMES = new Intl.DisplayNames("en", { type: "region" });

/** @param {Api.Area[]} areas */
export const describeAreas = (areas) => abridge(areas.map(describe), "; ");

/** @param {string} noun @param {Api.Area[]} items */
export const areaRows = (noun, items) =>
  editableRows({ noun, items, blank: {} }, (area) => {
    const editors = { country: country(area), circle: circle(area), polygon: polygon(area) };
    const chosen = () => editors[/** @type {keyof typeof editors} */ (kind.value)];
    /** @type {[string, string][]} */
    const kinds = [
      ["country", "A country"],
      ["circle", "A circle"],
      ["polygon", "A polygon"],
    ];
    const kind = select(kinds, area.center ? "circle" : area.geometry ? "polygon" : "country", {
      onchange: () => fill(fields, chosen().fields),
    });
    const fields = h("div", { class: "contents" }, chosen().fields);
    return { fields: [field("Kind", kind), fields], read: () => chosen().read() };
  });

/** @param {Api.Area} area @returns {Editor} */
function country(area) {
  const code = countryInput(area.country, { required: true });
  const subdivisions = input(area.subdivisions?.join(", "), { placeholder: "All" });
  const postalCodes = h("textarea", { rows: 2, placeholder: "All" }, area.postal_codes?.join(", "));
  /** @param {{ value: string }} control */
  const listOf = (control) => (control.value.trim() ? commaList(control.value) : undefined);
  const lists = [
    field("States or provinces", subdivisions, "Such as CA, NV."),
    field("Postal codes", postalCodes, "Such as 94103, 902*, 10001...10299."),
  ];
  lists.forEach((list) => list.classList.add("whole"));
  return {
    fields: [field("Country", code), ...lists],
    read: () => ({ country: code.value, subdivisions: listOf(subdivisions), postal_codes: listOf(postalCodes) }),
  };
}

/** @param {Api.Area} area @returns {Editor} */
function circle({ center, radius_km }) {
  const figure = { required: true, min: null, step: "any" };
  const [lat, lon, radius] = [
    numberInput(center?.lat, figure),
    numberInput(center?.lon, figure),
    numberInput(radius_km, figure),
  ];
  return {
    fields: [field("Latitude", lat), field("Longitude", lon), field("Radius in km", radius)],
    read: () => ({ center: { lat: lat.valueAsNumber, lon: lon.valueAsNumber }, radius_km: radius.valueAsNumber }),
  };
}

/** @param {Api.Area} area @returns {Editor} */
function polygon({ geometry }) {
  const text = h("textarea", { rows: 4, required: true }, geometry && JSON.stringify(geometry));
  const whole = field("GeoJSON", text, "A Polygon or a MultiPolygon.");
  whole.classList.add("whole");
  function read() {
    try {
      return { geometry: JSON.parse(text.value) };
    } catch (cause) {
      throw new Error(`The polygon is not JSON: ${messageOf(cause)}`, { cause });
    }
  }
  return { fields: [whole], read };
}

/** @param {Api.Area} area */
function describe({ country, subdivisions, postal_codes, center, radius_km }) {
  if (center) return `${distance(radius_km ?? 0)} around ${center.lat}, ${center.lon}`;
  const parts = [...(subdivisions ?? []), ...(postal_codes ?? [])];
  const name = country ? COUNTRY_NAMES.of(country) : "A polygon";
  return parts.length ? `${name}: ${abridge(parts, ", ")}` : `${name}`;
}

/** @param {string[]} names @param {string} between */
const abridge = (names, between) =>
  names.slice(0, MAX_NAMED).join(between) +
  (names.length > MAX_NAMED ? ` and ${number(names.length - MAX_NAMED)} more` : "");
