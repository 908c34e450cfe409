// Saying how many units of each SKU, by typing figures or with a scanner that types a SKU and Enter.

import { fill, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { field, input, numberInput } from "./fields.js";
import { markUnsaved, noteEdit } from "./form.js";
import { button, iconButton } from "./parts.js";
import { takeScans } from "./scanner.js";
import { skuInput } from "./suggestions.js";

/** @typedef {{ sku: string, line?: number, quantity: number }} Pick */
/** @typedef {{ sku: string, units: HTMLInputElement }} Row */

/** @param {string} text */
const withoutCase = (text) => text.normalize().toLowerCase();

/**
 * The field that a scanner types into, above its rows.
 * @param {HTMLInputElement} control @param {HTMLElement} rows
 * @param {(sku: string) => string} take Answers with what it did, or throws.
 */
function scanner(control, rows, take) {
  const said = h("div", { class: "scanned", role: "status" });
  takeScans(control, () => {
    const sku = control.value.trim();
    if (!sku) return;
    control.value = "";
    try {
      fill(said, take(sku)).classList.remove("bad");
      markUnsaved(control);
    } catch (error) {
      fill(said, Object(error).message).classList.add("bad");
    }
  });
  const element = h(
    "div",
    { class: "stack tight" },
    field("Scan or type a SKU", control, "Each Enter adds one unit."),
    said,
    rows,
  );
  /** A SKU that was typed and not entered would be left out in silence. */
  function expectNothingPending() {
    if (control.value.trim())
      throw new Error(`${control.value} has not been added. Press Enter after it, or clear it.`);
  }
  return Object.assign(element, { expectNothingPending });
}

/** @param {Row} row */
function addOne({ sku, units }) {
  units.valueAsNumber = (units.valueAsNumber || 0) + 1;
  return `${number(units.valueAsNumber)} × ${sku}`;
}

/** @template {Pick} Line @param {Line[]} lines */
function someUnits(lines) {
  const picked = lines.filter((line) => line.quantity > 0);
  if (!picked.length) throw new Error("Give at least one unit.");
  return picked;
}

/**
 * Some of the units of given lines. If they start full, the first scan begins again from none.
 * @param {Pick[]} lines
 * @param {{ startsFull?: boolean, mayExceed?: boolean, isScanned?: boolean }} options
 */
export function unitPicker(lines, { startsFull, mayExceed, isScanned } = {}) {
  const rows = lines.map(({ sku, line, quantity }) => {
    const units = numberInput(startsFull ? quantity : 0, {
      max: !mayExceed && quantity,
      required: true,
      inputmode: "numeric",
    });
    return { sku, line, most: quantity, units };
  });
  const setAll = (/** @type {boolean} */ isFull) =>
    rows.forEach((row) => (row.units.valueAsNumber = isFull ? row.most : 0));
  let isUntouched = true;
  const oninput = () => (isUntouched = false);
  const list = h(
    "div",
    { class: "picks", oninput },
    rows.map(({ sku, units, most }) => h("div", {}, field(sku, units), h("small", {}, `of ${number(most)}`))),
  );

  /** @param {string} text */
  function take(text) {
    const exact = rows.filter((row) => row.sku === text);
    const alike = exact.length ? exact : rows.filter((row) => withoutCase(row.sku) === withoutCase(text));
    if (!alike[0]) throw new Error(`${text} is not on this list.`);
    if (isUntouched) setAll(false);
    isUntouched = false;
    const row = alike.find((row) => row.units.valueAsNumber < row.most) ?? (mayExceed && alike[0]);
    if (!row) throw new Error(`That is one ${alike[0].sku} too many.`);
    return `${addOne(row)}, of ${number(row.most)}`;
  }

  const scanning = isScanned ? scanner(input("", { autocapitalize: "off" }), list, take) : undefined;
  const all =
    !startsFull &&
    h(
      "div",
      { class: "actions" },
      button("All of them", () => (setAll(true), noteEdit(list)), "small"),
    );
  /** @returns {Pick[]} */
  function read() {
    scanning?.expectNothingPending();
    return someUnits(rows.map(({ sku, line, units }) => ({ sku, line, quantity: units.valueAsNumber })));
  }
  return Object.assign(h("div", { class: "stack tight" }, scanning ?? list, all), { read });
}

/**
 * A list of any SKUs, which grows as they are scanned. The newest is on top.
 * @param {{ now?: () => string, keepsZeros?: boolean }} options With a clock, each line has the time of its last scan.
 */
export function scanList({ now, keepsZeros } = {}) {
  /** @type {Map<string, Row & { time?: string }>} */
  const rows = new Map();
  const [list, control] = [h("div", { class: "picks" }), skuInput("")];

  /** @param {string} sku */
  function take(sku) {
    return addOne(Object.assign(rows.get(sku) ?? addRow(sku), { time: now?.() }));
  }

  /** @param {string} sku */
  function addRow(sku) {
    const row = { sku, units: numberInput(0, { required: true, inputmode: "numeric" }) };
    const remove = iconButton("close", `Remove ${sku}`, () => {
      rows.delete(sku);
      remove.parentElement?.remove();
      control.focus();
    });
    list.prepend(h("div", {}, field(sku, row.units), remove));
    rows.set(sku, row);
    return row;
  }

  const element = scanner(control, list, take);
  function read() {
    element.expectNothingPending();
    const lines = [...rows.values()].map(({ sku, units, time }) => ({ sku, quantity: units.valueAsNumber, time }));
    return keepsZeros && lines.length ? lines : someUnits(lines);
  }
  return Object.assign(element, { read });
}
