// A zone's areas: part of a country, a circle or a polygon.

import { fill, h } from "../../core/dom.js";
import { commaList } from "../../core/format.js";
import { explain } from "../../core/problems.js";
import { checkbox, countryInput, field, input, numberInput, select } from "../../ui/fields.js";
import { noteEdit } from "../../ui/form.js";
import { toast } from "../../ui/messages.js";
import { button } from "../../ui/parts.js";
import { editableRows } from "../../ui/rows.js";
import { readGeoJson, swapped } from "./geojson.js";

/** @typedef {{ fields: HTMLElement[], read: () => Api.Area[] }} Editor */
/** @typedef {ReturnType<typeof import("../../map/sketch.js").sketcher>["draw"]} Draw */

/** @param {string} noun @param {Api.Area[]} areas @param {Draw} draw */
export function areaRows(noun, areas, draw) {
  const rows = editableRows({ noun, items: areas.map((area) => [area]), blank: [] }, ([area = {}]) => {
    const editors = { country: country(area), circle: circle(area, draw), polygon: polygon(area, draw) };
    const chosen = () => editors[/** @type {keyof typeof editors} */ (kind.value)];
    /** @type {[string, string][]} */
    const kinds = [
      ["country", "A country"],
      ["circle", "A circle"],
      ["polygon", "A polygon"],
    ];
    const kind = select(kinds, area.center ? "circle" : area.geometry ? "polygon" : "country", {
      oninput: () => fill(fields, chosen().fields),
    });
    const fields = h("div", { class: "contents" }, chosen().fields);
    return { fields: [field("Kind", kind), fields], read: () => chosen().read() };
  });
  return { element: rows, read: () => rows.read().flat() };
}

/** @param {HTMLElement} element */
const whole = (element) => (element.classList.add("whole"), element);

/**
 * An area that the API is given both lists for is only where they meet. People mean either, so that makes two areas.
 * @param {Api.Area} area @returns {Editor}
 */
function country(area) {
  const code = countryInput(area.country, { required: true });
  const states = input(area.subdivisions?.join(", "), { placeholder: "All" });
  const postalCodes = h("textarea", { rows: 2 }, area.postal_codes?.join(", "));
  const within = checkbox(
    "Only those of the postal codes that are in these states",
    Boolean(area.subdivisions && area.postal_codes),
  );
  const showWithin = () => (within.hidden = !(states.value.trim() && postalCodes.value.trim()));
  states.oninput = postalCodes.oninput = showWithin;
  showWithin();
  /** @param {{ value: string }} control */
  const listOf = (control) => (control.value.trim() ? commaList(control.value) : undefined);
  function read() {
    const [country, subdivisions, postal_codes] = [code.value, listOf(states), listOf(postalCodes)];
    return within.hidden || within.box.checked
      ? [{ country, subdivisions, postal_codes }]
      : [
          { country, subdivisions },
          { country, postal_codes },
        ];
  }
  const lists = [
    field("States or provinces", states, "Such as CA, NV."),
    field("Postal codes", postalCodes, "Such as 94103, 902*, 10001...10299."),
    within,
  ];
  return { fields: [field("Country", code), ...lists.map(whole)], read };
}

/** @param {Api.Area} area @param {Draw} draw @returns {Editor} */
function circle({ center, radius_km }, draw) {
  const figure = { required: true, min: null, step: "any" };
  const [lat, lon, radius] = [
    numberInput(center?.lat, figure),
    numberInput(center?.lon, figure),
    numberInput(radius_km, figure),
  ];
  async function pick() {
    const [spot] = await draw({ least: 1, most: 1 });
    if (spot) [lat.valueAsNumber, lon.valueAsNumber] = [spot.lat, spot.lon];
    noteEdit(lat);
  }
  return {
    fields: [
      field("Latitude", lat),
      field("Longitude", lon),
      field("Radius in km", radius),
      h("div", { class: "whole" }, button("Pick the centre on the map", pick, "small")),
    ],
    read: () => [{ center: { lat: lat.valueAsNumber, lon: lon.valueAsNumber }, radius_km: radius.valueAsNumber }],
  };
}

/** @param {Api.Area} area @param {Draw} draw @returns {Editor} */
function polygon({ geometry }, draw) {
  const text = h("textarea", { rows: 4, required: true }, geometry && JSON.stringify(geometry));
  /** @param {Api.Geometry} shape */
  function set(shape) {
    text.value = JSON.stringify(shape);
    noteEdit(text);
  }
  async function sketch() {
    const ring = (await draw({ least: 3 })).map(({ lon, lat }) => [lon, lat]);
    if (ring[0]) set({ type: "Polygon", coordinates: [[...ring, ring[0]]] });
  }
  function swap() {
    try {
      set(swapped(readGeoJson(text.value)));
    } catch (error) {
      toast(explain(error));
    }
  }
  return {
    fields: [
      whole(field("GeoJSON", text, "Draw it, or paste what a map tool exports.")),
      h(
        "div",
        { class: "whole actions start" },
        button("Draw on the map", sketch, "small"),
        button("Swap latitudes and longitudes", swap, "small"),
      ),
    ],
    read: () => [{ geometry: readGeoJson(text.value) }],
  };
}
