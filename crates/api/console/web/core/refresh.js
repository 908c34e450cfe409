// The one way to tell what is on the screen that the data has changed.

/** @param {boolean} isAsked */
function tellViews(isAsked) {
  for (const view of document.querySelectorAll("[data-live]"))
    view.dispatchEvent(new CustomEvent("refresh", { detail: isAsked }));
}

/** Every live view reads its data again, and shows it at once. Forms, and what is typed in them, are left alone. */
export const refresh = () => tellViews(true);

/** The same for a change that the reader did not make, which may wait until it would disturb nothing. */
export const refreshQuietly = () => tellViews(false);

/** Draws the whole page anew, and drops what was typed. */
export const redrawPage = () => dispatchEvent(new Event("redraw"));

/**
 * Makes a view live, for as long as it is on the page.
 * @template {HTMLElement} View
 * @param {View} view @param {(isAsked: boolean) => unknown} reload
 */
export function live(view, reload) {
  view.dataset.live = "";
  view.addEventListener("refresh", (event) => reload(event instanceof CustomEvent && event.detail));
  return view;
}
