// Draws a scene on a canvas. Colours are the names of CSS variables, so the map follows the theme.

/** @import { Spot, Viewport } from "./viewport.js" */
/** @typedef {{ label?: string, isLabelledBelow?: boolean, tip?: string }} Caption */
/** @typedef {Spot & Caption & { colour: string, radius: number, onpick?: () => void }} Marker */
/**
 * @typedef {object} Scene
 * @property {Map<string, { colour: string, tip: string }>} [regions] By ISO 3166 code, such as `FR` or `US-CA`.
 * @property {Api.Footprint} [footprint]
 * @property {{ ring: Spot[], colour: string }[]} [shapes]
 * @property {{ from: Spot, to: Spot, colour: string }[]} [routes]
 * @property {Marker[]} [markers] The last are on top, and are labelled first.
 */
/** @typedef {{ pen: CanvasRenderingContext2D, view: Viewport, ink: (name: string) => string }} Easel */

/** With more than this in view, names would hide the map. */
const MAX_LABELS = 60;

/** @param {Easel} easel @param {import("./outlines.js").Outline[]} land @param {Scene} scene */
export function paint(easel, land, { regions, footprint, shapes = [], routes = [], markers = [] }) {
  const { pen, view } = easel;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, view.width, view.height);
  paintLand(easel, land, regions);
  if (footprint) paintFootprint(easel, footprint);
  shapes.forEach((shape) => paintShape(easel, shape));
  routes.forEach((route) => paintRoute(easel, route));
  paintMarkers(easel, markers);
}

/** @param {Easel} easel @param {import("./outlines.js").Outline[]} land @param {Scene["regions"]} regions */
function paintLand({ pen, view, ink }, land, regions) {
  const [[west, north], [east, south]] = [view.toWorld(0, 0), view.toWorld(view.width, view.height)];
  pen.save();
  pen.scale(view.scale, view.scale);
  pen.translate(-west, -north);
  pen.lineWidth = 0.8 / view.scale;
  pen.lineJoin = "bevel";
  pen.strokeStyle = ink("border-line");
  for (const outline of land) {
    if (outline.east < west || outline.west > east || outline.south < north || outline.north > south) continue;
    pen.fillStyle = ink(regions?.get(outline.code)?.colour ?? "land");
    pen.fill(outline.path, "evenodd");
    pen.stroke(outline.path);
  }
  pen.restore();
}

/** @param {Easel} easel @param {Api.Footprint} footprint */
function paintFootprint({ pen, view, ink }, { points, spacing_degrees }) {
  const radius = Math.max(2, Math.min(7, spacing_degrees * view.scale * 0.45));
  pen.fillStyle = ink("zone");
  for (const [lon = 0, lat = 0] of points) disc(pen, ...view.toScreen({ lat, lon }), radius);
}

/** @param {Easel} easel @param {{ ring: Spot[], colour: string }} shape */
function paintShape({ pen, view, ink }, { ring, colour }) {
  pen.beginPath();
  ring.forEach((corner) => pen.lineTo(...view.toScreen(corner)));
  pen.closePath();
  pen.strokeStyle = ink(colour);
  pen.lineWidth = 2;
  pen.stroke();
}

/** @param {Easel} easel @param {{ from: Spot, to: Spot, colour: string }} route */
function paintRoute({ pen, view, ink }, { from, to, colour }) {
  const [[x, y], [endX, endY]] = [view.toScreen(from), view.toScreen(to)];
  const bend = endX > x ? 0.18 : -0.18;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.quadraticCurveTo((x + endX) / 2 + (endY - y) * bend, (y + endY) / 2 - (endX - x) * bend, endX, endY);
  pen.strokeStyle = ink(colour);
  pen.lineWidth = 2.5;
  pen.stroke();
}

/** @param {Easel} easel @param {Marker[]} markers */
function paintMarkers(easel, markers) {
  const { pen, view, ink } = easel;
  const shown = markers
    .map((marker) => ({ marker, at: view.toScreen(marker) }))
    .filter(({ at: [x, y] }) => x > 0 && x < view.width && y > 0 && y < view.height);
  const isCrowded = shown.length > 5 * MAX_LABELS;
  for (const { marker, at } of shown) {
    const radius = marker.radius * (isCrowded ? 0.55 : 1);
    pen.fillStyle = ink("surface");
    disc(pen, ...at, radius + (isCrowded ? 0.6 : 1.8));
    pen.fillStyle = ink(marker.colour);
    disc(pen, ...at, radius);
  }
  const labelled = shown.filter(({ marker }) => marker.label).reverse();
  if (labelled.length <= MAX_LABELS) paintLabels(easel, labelled);
}

/** Each goes on the first side where it fits, or nowhere.
 * @param {Easel} easel @param {{ marker: Marker, at: [number, number] }[]} labelled */
function paintLabels({ pen, view, ink }, labelled) {
  const taken = labelled.map(({ at: [x, y] }) => ({ left: x - 4, y, width: 8 }));
  // The zoom buttons.
  for (let y = 10; y < 140; y += 20) taken.push({ left: view.width - 48, y, width: 48 });
  pen.font = `600 12px ${ink("font")}`;
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = ink("surface");
  pen.fillStyle = ink("text");
  for (const { marker, at } of labelled) {
    const { label = "", radius } = marker;
    const text = label.length > 28 ? `${label.slice(0, 27)}…` : label;
    const [[x, y], { width }, gap] = [at, pen.measureText(text), radius + 5];
    const centred = Math.max(2, Math.min(view.width - width - 2, x - width / 2));
    const sides = [
      { left: x + gap, y, width },
      { left: x - gap - width, y, width },
      { left: centred, y: y + gap + 6, width },
      { left: centred, y: y - gap - 6, width },
    ];
    if (marker.isLabelledBelow) sides.unshift(...sides.splice(2, 1));
    const isFree = (/** @type {typeof taken[0]} */ side) =>
      taken.every(
        (box) => Math.abs(box.y - side.y) > 13 || box.left > side.left + width || side.left > box.left + box.width,
      );
    const side = sides.find((side) => side.left > 0 && side.left + width < view.width && isFree(side));
    if (!side) continue;
    taken.push(side);
    pen.strokeText(text, side.left, side.y);
    pen.fillText(text, side.left, side.y);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} radius */
function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
