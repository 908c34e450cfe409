// The one way to tell what is on the screen that the data has changed.

/** Every live view reads its data again. Forms, and what is typed in them, are left alone. */
export function refresh() {
  for (const view of document.querySelectorAll("[data-live]")) view.dispatchEvent(new Event("refresh"));
}

/**
 * Makes a view live, for as long as it is on the page.
 * @template {HTMLElement} View
 * @param {View} view @param {() => unknown} reload
 */
export function live(view, reload) {
  view.dataset.live = "";
  view.addEventListener("refresh", reload);
  return view;
}
