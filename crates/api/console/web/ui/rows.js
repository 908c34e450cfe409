import { h } from "../core/dom.js";
import { noteEdit } from "./form.js";
import { icon } from "./icons.js";
import { button, iconButton } from "./parts.js";

/**
 * The part of a form that is a list: a cart's lines, a warehouse's rates, a zone's areas.
 * @template Item
 * @param {{ noun: string, items: Item[], blank: Item, isOrdered?: boolean }} list
 * @param {(item: Item) => { fields: import("../core/dom.js").Children, read: () => Item }} edit
 */
export function editableRows({ noun, items, blank, isOrdered }, edit) {
  /** @type {WeakMap<Element, () => Item>} */
  const readers = new WeakMap();

  /** @param {Item} item */
  function row(item) {
    const { fields, read } = edit(item);
    const remove = iconButton("close", `Remove this ${noun}`, () => {
      element.remove();
      add.focus();
      noteEdit(rows);
    });
    const raise = iconButton("up", `Move this ${noun} up`, () => {
      if (element.previousElementSibling) element.after(element.previousElementSibling);
      noteEdit(rows);
    });
    const element = h("li", {}, h("div", { class: "fields" }, fields), h("div", {}, isOrdered && raise, remove));
    readers.set(element, read);
    return element;
  }

  const rows = h("ol", { class: "rows" }, items.map(row));
  const add = button(
    [icon("plus"), `Add ${noun}`],
    () => {
      /** @type {HTMLElement | null} */ (rows.appendChild(row(blank)).querySelector("input, select"))?.focus();
      noteEdit(rows);
    },
    "small",
  );
  const read = () =>
    [...rows.children].flatMap((element) => [readers.get(element)?.()].filter((item) => item !== undefined));
  return Object.assign(h("div", { class: "editable" }, rows, add), { read });
}
