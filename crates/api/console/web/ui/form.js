import { fill, h } from "../core/dom.js";
import { messageOf, notice } from "./parts.js";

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

/** @param {Children} label @param {boolean} [checked] */
export function checkbox(label, checked = false) {
  const box = h("input", { type: "checkbox", checked });
  return Object.assign(h("label", { class: "check" }, box, h("span", {}, label)), { box });
}

/** What was typed, or nothing. @param {{ value: string }} control */
export const textOf = (control) => control.value.trim() || undefined;

/** @param {HTMLInputElement} control */
export const numberOf = (control) => (control.value === "" ? undefined : control.valueAsNumber);

/** @param {string} label @param {string} [kind] */
export const submitButton = (label, kind = "primary") => h("button", { class: kind }, label);

/**
 * A form that is sent once at a time, and that keeps what was typed when it is refused.
 *
 * `act` gets an idempotency key that changes only after a success, so pressing again after a lost answer is safe.
 * @param {(once: string) => Promise<unknown>} act @param {Children} fields @param {Children} buttons
 */
export function form(act, fields, buttons) {
  const failure = h("div", { class: "slot" });
  let once = newKey();

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    fill(failure);
    try {
      await act(once);
      once = newKey();
    } catch (error) {
      fill(failure, notice("bad", messageOf(error))).scrollIntoView({ block: "nearest" });
    }
    element.ariaBusy = "false";
  }

  const element = h("form", { class: "stack", onsubmit }, fields, failure, h("div", { class: "actions" }, buttons));
  return element;
}

/** Filters, which take effect as they are typed. @param {() => unknown} apply @param {Children[]} controls */
export function filters(apply, ...controls) {
  let timer = 0;
  const oninput = (/** @type {Event} */ event) => {
    clearTimeout(timer);
    const pause = event instanceof InputEvent ? TYPING_PAUSE_MS : 0;
    timer = window.setTimeout(() => element.isConnected && apply(), pause);
  };
  const element = h("div", { class: "filters", role: "search", oninput }, ...controls);
  return element;
}

/** `crypto.randomUUID` is missing on pages that are served without TLS. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
