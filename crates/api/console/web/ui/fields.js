// The controls that forms and filters are made of.

import { h } from "../core/dom.js";
import { words } from "../core/format.js";

/** @import { Attributes, Children } from "../core/dom.js" */

const TYPING_PAUSE_MS = 200;

/** @param {Children} label @param {HTMLElement} control @param {Children} [hint] */
export const field = (label, control, hint) =>
  h("div", { class: "field" }, h("label", {}, h("span", {}, label), control), hint && h("small", {}, hint));

/** @param {Children[]} fields */
export const fieldRow = (...fields) => h("div", { class: "fields" }, ...fields);

/** @param {string | number | null | undefined} value @param {Attributes} [attributes] */
export const input = (value, attributes) =>
  h("input", { value, autocomplete: "off", spellcheck: "false", ...attributes });

/** @param {string | number | null | undefined} value @param {Attributes} [attributes] */
export const numberInput = (value, attributes) => input(value, { type: "number", min: 0, ...attributes });

/** @param {string | null | undefined} value @param {Attributes} [attributes] */
export const countryInput = (value, attributes) =>
  input(value, { pattern: "[A-Za-z]{2}", title: "Two letters, such as US", class: "upper", ...attributes });

/** @param {string | null | undefined} value @param {Attributes} [attributes] */
export const idInput = (value, attributes) =>
  input(value, {
    pattern: "[A-Za-z0-9._\\-]{1,64}",
    title: "Letters, digits, dots, dashes and underscores",
    ...attributes,
  });

/**
 * @param {[value: string, label: string][]} options
 * @param {string | null} [chosen]
 * @param {Attributes} [attributes]
 */
export const select = (options, chosen, attributes) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** Gives a list other options. @param {HTMLSelectElement} list @param {[string, string][]} options */
export function setOptions(list, options, chosen = "") {
  list.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  list.value = options.some(([value]) => value === chosen) ? chosen : (options[0]?.[0] ?? "");
}

/** Options that are shown as their values. @param {Iterable<string>} values @returns {[string, string][]} */
export const optionsOf = (values) => [...values].map((value) => [value, value]);

/** Options of an enum, shown as words. @param {string[]} names @returns {[string, string][]} */
export const namedOptions = (names) => names.map((name) => [name, words(name)]);

/** @param {string | null | undefined} value @param {Attributes} [attributes] */
export const dateInput = (value, attributes) => input(value, { type: "date", ...attributes });

/** A time of day, which the API gives with seconds. @param {string | null | undefined} value @param {Attributes} [attributes] */
export const timeInput = (value, attributes) =>
  input(value?.replace(/^(\d\d:\d\d):00$/, "$1"), { type: "time", ...attributes });

/** @param {Children} label @param {boolean} [checked] */
export function checkbox(label, checked = false) {
  const box = h("input", { type: "checkbox", checked });
  return Object.assign(h("label", { class: "check" }, box, h("span", {}, label)), { box });
}

/** What was typed, or nothing. @param {{ value: string }} control */
export const textOf = (control) => control.value.trim() || undefined;

/** @param {HTMLInputElement} control */
export const numberOf = (control) => (control.value === "" ? undefined : control.valueAsNumber);

/** @param {Children} label @param {string} [kind] */
export const submitButton = (label, kind = "primary") => h("button", { class: kind }, label);

/**
 * A listener for `input`, which calls once typing has paused and while its controls are on the page.
 * @param {() => unknown} apply
 */
export function afterTyping(apply) {
  let timer = 0;
  return (/** @type {Event} */ event) => {
    const [controls, pause] = [
      /** @type {Element} */ (event.currentTarget),
      event instanceof InputEvent ? TYPING_PAUSE_MS : 0,
    ];
    clearTimeout(timer);
    timer = window.setTimeout(() => controls.isConnected && apply(), pause);
  };
}

/** Filters, which take effect as they are typed. @param {() => unknown} apply @param {Children[]} controls */
export const filters = (apply, ...controls) =>
  h("div", { class: "filters", role: "search", oninput: afterTyping(apply) }, ...controls);

/** Settings that are seldom needed. @param {string} title @param {Children} fields */
export const folded = (title, fields, open = false) =>
  h("details", { open }, h("summary", {}, title), h("div", { class: "stack" }, fields));
