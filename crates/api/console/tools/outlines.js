// Writes web/map/outlines.json: for each ISO 3166 code, rings of [lon, lat] steps in hundredths of a degree.

import { readFile, writeFile } from "node:fs/promises";
import countries from "i18n-iso-countries";
import { feature } from "topojson-client";
import { presimplify, simplify } from "topojson-simplify";

/** A point is dropped if its triangle with its neighbours has fewer square degrees than this. */
const COUNTRY_DETAIL = 0.004;
const STATE_DETAIL = 0.0002;

/** The postal abbreviation of each FIPS state number, from 01. */
const STATES =
  "AL AK - AZ AR CA - CO CT DE DC FL GA - HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR PA - RI SC SD TN TX UT VT VA - WA WV WI WY";

/** @type {Record<string, number[][]>} */
const outlines = {};
for (const { id, rings } of await read("world-atlas/countries-50m.json", "countries", COUNTRY_DETAIL)) {
  // Land with no ISO code is drawn, and belongs to no region. The United States are drawn by state.
  const code = countries.numericToAlpha2(id) ?? "";
  if (code !== "AQ" && code !== "US") (outlines[code] ??= []).push(...rings);
}
for (const { id, rings } of await read("us-atlas/states-10m.json", "states", STATE_DETAIL)) {
  const state = STATES.split(" ")[Number(id) - 1];
  if (state) outlines[`US-${state}`] = rings;
}
await writeFile(new URL("../web/map/outlines.json", import.meta.url), JSON.stringify(outlines));

/** @param {string} file @param {string} layer @param {number} detail */
async function read(file, layer, detail) {
  const whole = JSON.parse(await readFile(new URL(`../node_modules/${file}`, import.meta.url), "utf8"));
  const topology = simplify(presimplify(whole), detail);
  const layers = /** @type {Record<string, any>} */ (topology.objects);
  /** @type {import("geojson").FeatureCollection<import("geojson").Polygon | import("geojson").MultiPolygon>} */
  const { features } = /** @type {any} */ (feature(topology, layers[layer]));
  return features.map(({ id, geometry }) => {
    const rings = geometry.type === "Polygon" ? geometry.coordinates : geometry.coordinates.flat();
    return { id: String(id), rings: rings.filter((ring) => ring.length > 3).map(steps) };
  });
}

/** A ring that crosses the date line goes on past it, instead of across the map. @param {number[][]} ring */
function steps(ring) {
  const isEastern = ring.filter(([lon = 0]) => lon > 0).length > ring.length / 2;
  const crosses = ring.some(([lon = 0], at) => Math.abs(lon - (ring[at + 1]?.[0] ?? lon)) > 180);
  let [x, y] = [0, 0];
  return ring.flatMap(([lon = 0, lat = 0]) => {
    if (crosses && lon > 0 !== isEastern) lon += isEastern ? 360 : -360;
    const [dx, dy] = [Math.round(lon * 100) - x, Math.round(lat * 100) - y];
    [x, y] = [x + dx, y + dy];
    return [dx, dy];
  });
}
