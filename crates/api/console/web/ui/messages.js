// What is said in the corner of the screen, whichever page is open.

import { h } from "../core/dom.js";
import { iconButton } from "./parts.js";

const TOAST_MS = 6000;

/** The forms whose changes are under way. @type {Set<HTMLElement>} */
const unsettled = new Set();

export const messages = h("div", { class: "messages", role: "status" });

/** Says, for a moment, that something was done. @param {string} text */
export function toast(text) {
  const note = messages.appendChild(h("div", { class: "toast" }, text));
  setTimeout(() => note.remove(), TOAST_MS);
}

/**
 * If a form is left while its change is under way, its outcome is shown here until it is dismissed. Call what this
 * answers once the outcome is known.
 * @param {string} title @param {HTMLElement} form @param {HTMLElement} outcome It stays empty for a success.
 */
export function keepInSight(title, form, outcome) {
  const dismiss = iconButton("close", "Dismiss", () => {
    lasting.remove();
    unsettled.delete(form);
  });
  const lasting = h("div", { class: "lasting" }, h("div", { class: "spread" }, h("strong", {}, title), dismiss));
  const follow = () => form.isConnected || outcome.isConnected || messages.appendChild(lasting).append(outcome);
  const observer = new MutationObserver(() => form.isConnected || (observer.disconnect(), follow()));
  observer.observe(document.body, { childList: true, subtree: true });
  unsettled.add(form);
  return () => {
    unsettled.delete(form);
    observer.disconnect();
    if (outcome.firstChild) follow();
    else lasting.remove();
  };
}

/** Whether some change is not yet known to have acted or not. */
export const hasOpenOutcome = () => unsettled.size > 0;
