// GeoJSON as map tools export it.

/** @typedef {number[][][][]} Polygons */

/** The polygons of a geometry, a Feature or a collection of either. @param {string} text @returns {Api.Geometry} */
export function readGeoJson(text) {
  /** @type {Polygons} */
  let polygons;
  try {
    polygons = polygonsIn(JSON.parse(text));
  } catch (cause) {
    throw new Error(`The GeoJSON cannot be read: ${Object(cause).message}`, { cause });
  }
  const [only, ...others] = polygons;
  if (!only) throw new Error("The GeoJSON has no polygon. Points and lines enclose nothing.");
  return others.length ? { type: "MultiPolygon", coordinates: polygons } : { type: "Polygon", coordinates: only };
}

/** @param {any} item @returns {Polygons} */
function polygonsIn(item) {
  if (item?.type === "Polygon") return [item.coordinates];
  if (item?.type === "MultiPolygon") return item.coordinates;
  return (item?.features ?? item?.geometries ?? (item?.geometry ? [item.geometry] : [])).flatMap(polygonsIn);
}

/** @param {Api.Geometry} geometry */
export const ringsOf = (geometry) =>
  polygonsIn(geometry)
    .flat()
    .map((ring) => ring.map(([lon = 0, lat = 0]) => ({ lon, lat })));

/** With each point's latitude and longitude the other way round. @param {Api.Geometry} geometry @returns {Api.Geometry} */
export function swapped(geometry) {
  /** @param {any[]} part @returns {any[]} */
  const swap = (part) => (Array.isArray(part[0]) ? part.map(swap) : [part[1], part[0]]);
  return { ...geometry, coordinates: swap(geometry.coordinates) };
}
