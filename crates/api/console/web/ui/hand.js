// What the reader is pointing at, pressing, selecting or has the focus on, which a live view must not take away.

import { h } from "../core/dom.js";
import { button } from "./parts.js";

const CONTROLS = "a, button, summary";
/** A finger that has just touched the screen may be about to again. */
const TOUCH_MS = 2000;
const LOOK_AGAIN_MS = 250;

let [isPressing, touchedAt, usesMouse] = [false, -Infinity, true];
for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
  addEventListener(type, ({ pointerType, buttons }) => {
    [isPressing, usesMouse] = [buttons > 0, pointerType === "mouse"];
    if (!usesMouse) touchedAt = Date.now();
  });
}

/** Whether giving a view other content would disturb the reader. @param {HTMLElement} view @param {HTMLElement} next */
function wouldDisturb(view, next) {
  const selection = getSelection();
  if (isPressing || (selection && !selection.isCollapsed && selection.containsNode(view, true))) return true;
  const target = document.querySelector(`main :is(tbody tr, ${CONTROLS}):hover`);
  // What lies above a view stays where it is.
  const isInReach = target && view.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  return Boolean(usesMouse ? isInReach : Date.now() - touchedAt < TOUCH_MS) && shapeOf(view) !== shapeOf(next);
}

/** Is the same for two drawings that differ only in their figures and words. @param {HTMLElement} view */
const shapeOf = (view) =>
  [...view.querySelectorAll("*")].map((part) => (part.matches(CONTROLS) ? keyOf(part) : part.tagName)).join();

/** Names a control by its row and its label, which stay when the rows move. @param {Element} control */
const keyOf = (control) => `${control.closest("[data-key]")?.getAttribute("data-key")} ${control.textContent}`;

/** The views that are kept waiting, each with its new content and the way to show that.
 * @type {Map<HTMLElement, { next: HTMLElement, show: () => void }>} */
const waiting = new Map();

export const waitingSign = h(
  "div",
  { class: "waiting", hidden: true },
  "This page has changed.",
  button("Show", () => release(true), "small"),
);

/** @param {boolean} isAsked */
function release(isAsked) {
  for (const [view, { next, show }] of waiting) {
    if (!isAsked && view.isConnected && wouldDisturb(view, next)) continue;
    waiting.delete(view);
    show();
  }
  waitingSign.hidden = !waiting.size;
}

setInterval(() => waiting.size && release(false), LOOK_AGAIN_MS);

/** Shows a view's new content now if that was asked for, and otherwise once it disturbs nothing.
 * @param {HTMLElement} view @param {HTMLElement} next @param {boolean} isAsked */
export function replaceContent(view, next, isAsked) {
  const show = () => keepingPlace(view, () => view.replaceChildren(...next.childNodes));
  waiting.delete(view);
  if (isAsked) show();
  else if (view.innerHTML !== next.innerHTML) waiting.set(view, { next, show });
  release(false);
}

/** The focus stays on its control, and a wide table stays scrolled. @param {HTMLElement} view @param {() => void} change */
function keepingPlace(view, change) {
  const refocus = noteFocus();
  const offsets = [...view.querySelectorAll(".scroll")].map((table) => table.scrollLeft);
  change();
  view.querySelectorAll(".scroll").forEach((table, index) => (table.scrollLeft = offsets[index] ?? 0));
  refocus();
}

/** Answers a function that gives the focus back to a control that has been drawn anew. If that is gone, it goes to the
 * control's view, and never to another row's button. */
export function noteFocus() {
  const control = document.activeElement;
  const [key, view] = [control && keyOf(control), control?.closest(".region")];
  return () => {
    if (control?.isConnected || !view || document.activeElement !== document.body) return;
    const same = [...view.querySelectorAll(`:is(${CONTROLS}):not(:disabled)`)].find((other) => keyOf(other) === key);
    /** @type {HTMLElement} */ (same ?? view).focus({ preventScroll: true });
  };
}
