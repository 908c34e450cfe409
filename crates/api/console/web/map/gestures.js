// Moving a map by mouse, finger and keyboard.

const STEP_PX = 60;
export const ZOOM_STEP = 1.6;
/** A press that travels less than this is a click. */
const SLIP_PX = 4;

/** @type {Record<string, (view: import("./viewport.js").Viewport) => void>} */
const KEYS = {
  ArrowLeft: (view) => view.pan(STEP_PX, 0),
  ArrowRight: (view) => view.pan(-STEP_PX, 0),
  ArrowUp: (view) => view.pan(0, STEP_PX),
  ArrowDown: (view) => view.pan(0, -STEP_PX),
  "+": (view) => view.zoom(ZOOM_STEP),
  "=": (view) => view.zoom(ZOOM_STEP),
  "-": (view) => view.zoom(1 / ZOOM_STEP),
};

/**
 * @param {HTMLCanvasElement} canvas @param {import("./viewport.js").Viewport} view
 * @param {{ moved: () => void, point: (event: MouseEvent) => void, pick: (event: MouseEvent) => void }} on
 */
export function followGestures(canvas, view, on) {
  /** @type {PointerEvent | undefined} */
  let held;
  let travel = 0;

  canvas.onpointerdown = (event) => {
    [held, travel] = [event, 0];
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (held?.pointerId !== event.pointerId) return on.point(event);
    const [right, down] = [event.clientX - held.clientX, event.clientY - held.clientY];
    [held, travel] = [event, travel + Math.hypot(right, down)];
    view.pan(right, down);
    on.moved();
  };
  canvas.onpointerup = canvas.onpointercancel = () => (held = undefined);
  canvas.onclick = (event) => travel < SLIP_PX && on.pick(event);
  canvas.onwheel = (event) => {
    // Until the map is clicked, the wheel scrolls the page.
    if (document.activeElement !== canvas && !event.ctrlKey) return;
    event.preventDefault();
    view.zoom(Math.exp(-event.deltaY / 300), event.offsetX, event.offsetY);
    on.moved();
  };
  canvas.onkeydown = (event) => {
    const move = KEYS[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(view);
    on.moved();
  };
}
