// The pages that edit one record, such as a zone or a product. They save only over what they were made from.

import { getTagged, isRefusal } from "../core/api.js";
import { Outdated, edited } from "../core/change.js";
import { h } from "../core/dom.js";
import { labelOf } from "../core/problems.js";
import { lastVisit } from "../core/route.js";
import { askingButton } from "./dialog.js";
import { submitButton } from "./fields.js";
import { form } from "./form.js";

/** @import { Query } from "../core/api.js" */
/** @template Record @typedef {{ record?: Record, tag?: string }} Loaded Both are missing for a new one. */
/** @typedef {{ route: string, query?: Query, body: object, name: string, then: string }} Save `then` is the link to follow. */

/** @param {string | false | null} route None for a new record. @param {Query} [query] @returns {Promise<Loaded<any>>} */
export const loadRecord = async (route, query) => (route ? getTagged(route, query) : {});

/**
 * @param {{ noun: string, loaded: Loaded<object>, mayEdit: boolean, read: () => Save | Promise<Save> }} editor
 * @param {import("../core/dom.js").Children[]} fields
 */
export function editor({ noun, loaded: { record, tag }, mayEdit, read }, ...fields) {
  /** @type {import("./form.js").Act} */
  async function save(change) {
    const { route, query, body, name, then } = await read();
    try {
      await change("PUT", route, { body, headers: tag ? { "if-match": tag } : { "if-none-match": "*" } });
    } catch (error) {
      if (!isRefusal(error, "version_conflict")) throw error;
      throw record
        ? new Outdated(await changesTo(record, route, query))
        : new Error(`There is another ${noun} of this name already. Edit that one, or name this one otherwise.`);
    }
    location.hash = then;
    return `Saved ${name}`;
  }
  const controls = h("fieldset", { class: "stack", disabled: !mayEdit }, ...fields);
  return form(save, controls, mayEdit && submitButton(`Save ${noun}`), { title: `Save ${noun}`, isGuarded: true });
}

/** @param {object} record @param {string} route @param {Query} [query] */
async function changesTo(record, route, query) {
  const now = await getTagged(route, query).then(
    (loaded) => loaded.record,
    () => null,
  );
  if (!now) return "Someone has changed or deleted this since you opened it.";
  const names = new Set([...Object.keys(edited(record, now)), ...Object.keys(edited(now, record))]);
  return `Someone has changed this since you opened it: ${[...names].map(labelOf).join(", ")}.`;
}

/** @param {{ route: string, query?: Query, name: string, effect: string, list: string }} deletion `list` is the page to go back to. */
export const deleteButton = ({ route, query, name, effect, list }) =>
  askingButton({ verb: "Delete", title: `Delete ${name}?`, effect, isDanger: true }, async (change) => {
    await change("DELETE", route, { query });
    document.querySelector("[data-unsaved]")?.removeAttribute("data-unsaved");
    location.hash = lastVisit(list);
    return `Deleted ${name}`;
  });
