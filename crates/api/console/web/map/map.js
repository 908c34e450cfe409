// A map on a canvas, which stays quick with thousands of markers. Pages also list in text whatever it shows.

import { fill, h } from "../core/dom.js";
import { live } from "../core/refresh.js";
import { iconButton } from "../ui/parts.js";
import { ZOOM_STEP, followGestures } from "./gestures.js";
import { outlines } from "./outlines.js";
import { paint } from "./paint.js";
import { Viewport } from "./viewport.js";

/** @import { Spot } from "./viewport.js" */
/** @typedef {{ corners: Spot[], add: (spot: Spot) => void }} Sketch A shape that is being drawn, and what to do with another corner. */
/** @typedef {Awaited<ReturnType<typeof createMap>>} MapView */

const REACH_PX = 12;

/** @param {import("./paint.js").Scene} scene @param {Spot[]} corners */
const withSketch = (scene, corners = []) => ({
  ...scene,
  shapes: [...(scene.shapes ?? []), { ring: corners, colour: "route-1" }],
  markers: [...(scene.markers ?? []), ...corners.map((corner) => ({ ...corner, colour: "route-1", radius: 4 }))],
});

/** @param {Api.Footprint} footprint */
export const spotsOf = ({ points }) => points.map(([lon = 0, lat = 0]) => ({ lon, lat }));

/** @param {string} colour The name of a CSS variable. */
export function swatch(colour) {
  const element = h("span", { class: "swatch" });
  element.style.background = `var(--${colour})`;
  return element;
}

/** @param {string} description */
export async function createMap(description) {
  const land = await outlines();
  const view = new Viewport();
  const canvas = h("canvas", { tabindex: 0, role: "img", "aria-label": `${description}. Arrows move; + and - zoom.` });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const tip = h("div", { class: "tip", hidden: true });
  const legend = h("div", { class: "legend" });
  /** @type {import("./paint.js").Scene} */
  let scene = {};
  let frame = () => view.fit([], 0);
  let nextPaint = 0;
  /** @type {Sketch | undefined} */
  let sketch;

  function redraw() {
    tip.hidden = true;
    nextPaint ||= requestAnimationFrame(() => {
      nextPaint = 0;
      const theme = getComputedStyle(canvas);
      /** @type {Record<string, string>} */
      const inks = {};
      paint(
        { pen, view, ink: (name) => (inks[name] ??= theme.getPropertyValue(`--${name}`)) },
        land,
        withSketch(scene, sketch?.corners),
      );
    });
  }

  /** @param {MouseEvent} event */
  function markerAt({ offsetX, offsetY }) {
    let [nearest, least] = [scene.markers?.[0], REACH_PX];
    for (const marker of scene.markers ?? []) {
      const [x, y] = view.toScreen(marker);
      const gap = Math.hypot(x - offsetX, y - offsetY);
      if (gap <= least) [nearest, least] = [marker, gap];
    }
    return least < REACH_PX ? nearest : undefined;
  }

  /** @param {MouseEvent} event */
  function regionAt({ offsetX, offsetY }) {
    const [x, y] = view.toWorld(offsetX, offsetY);
    const hit = land.find(
      ({ code, path }) =>
        scene.regions?.has(code) && pen.isPointInPath(path, x * devicePixelRatio, y * devicePixelRatio),
    );
    return hit && scene.regions?.get(hit.code);
  }

  /** @param {MouseEvent} event */
  function point(event) {
    const marker = markerAt(event);
    const text = marker?.tip ?? regionAt(event)?.tip;
    canvas.classList.toggle("pointing", Boolean(marker?.onpick));
    fill(tip, text).hidden = !text;
    tip.style.left = `${Math.max(4, Math.min(event.offsetX + 12, view.width - tip.offsetWidth - 4))}px`;
    tip.style.top = `${Math.min(event.offsetY + 14, view.height - tip.offsetHeight - 4)}px`;
  }

  /** @param {() => void} move */
  const moving = (move) => () => {
    move();
    redraw();
  };
  const reframe = moving(() => frame());

  /** @param {MouseEvent} event */
  const pick = (event) =>
    sketch ? sketch.add(view.toSpot(event.offsetX, event.offsetY)) : (markerAt(event)?.onpick ?? point)(event);
  followGestures(canvas, view, { moved: redraw, point, pick });
  canvas.addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && sketch?.add(view.toSpot(view.width / 2, view.height / 2)),
  );
  live(canvas, redraw);
  canvas.onmouseleave = () => (tip.hidden = true);
  new ResizeObserver(() => {
    if (!canvas.clientWidth || (canvas.clientWidth === view.width && canvas.clientHeight === view.height)) return;
    [view.width, view.height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [view.width * devicePixelRatio, view.height * devicePixelRatio];
    reframe();
  }).observe(canvas);

  const controls = h(
    "div",
    { class: "zoom" },
    iconButton(
      "plus",
      "Zoom in",
      moving(() => view.zoom(ZOOM_STEP)),
    ),
    iconButton(
      "minus",
      "Zoom out",
      moving(() => view.zoom(1 / ZOOM_STEP)),
    ),
    iconButton("frame", "Show it all", reframe),
  );
  const credit = h("a", { class: "credit", href: "console/map/NOTICE.txt" }, "Natural Earth · U.S. Census · GeoNames");
  return Object.assign(
    h("div", { class: "map" }, h("div", { class: "sheet" }, canvas, controls, credit, tip), legend),
    {
      /** @param {import("./paint.js").Scene} next @param {[colour: string, meaning: string][]} key */
      show(next, key = []) {
        scene = next;
        fill(
          legend,
          key.map(([colour, meaning]) => h("span", {}, swatch(colour), meaning)),
        );
        redraw();
      },
      /** A click then adds a corner, and so does Enter at the cross in the middle. @param {Sketch | undefined} next */
      setSketch(next) {
        sketch = next;
        canvas.parentElement?.classList.toggle("sketching", Boolean(next));
        if (next) canvas.focus();
        redraw();
      },
      /** @param {Spot[]} spots */
      fit(spots, minDegrees = 12) {
        frame = () => view.fit(spots, minDegrees);
        reframe();
      },
    },
  );
}
