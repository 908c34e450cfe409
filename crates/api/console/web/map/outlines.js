// Countries and U.S. states. NOTICE.txt has the credit.

import { southing } from "./viewport.js";

/** @typedef {{ code: string, path: Path2D, west: number, east: number, north: number, south: number }} Outline */

/** @type {Outline[] | undefined} */
let loaded;

export async function outlines() {
  if (loaded) return loaded;
  /** @type {Record<string, number[][]>} */
  const regions = await (await fetch(new URL("outlines.json", import.meta.url))).json();
  return (loaded = Object.entries(regions).map(([code, rings]) => outline(code, rings)));
}

/** @param {string} code @param {number[][]} rings Steps in hundredths of a degree. @returns {Outline} */
function outline(code, rings) {
  const path = new Path2D();
  let [west, east, north, south] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const steps of rings) {
    let [lon, lat] = [0, 0];
    for (let at = 0; at < steps.length; at += 2) {
      lon += (steps[at] ?? 0) / 100;
      lat += (steps[at + 1] ?? 0) / 100;
      const y = southing(lat);
      path[at ? "lineTo" : "moveTo"](lon, y);
      [west, east, north, south] = [Math.min(west, lon), Math.max(east, lon), Math.min(north, y), Math.max(south, y)];
    }
  }
  return { code, path, west, east, north, south };
}
