// A JSON Schema as a list of fields, whose nested objects open on demand.

import { h } from "../../core/dom.js";
import { code, prose } from "../../ui/parts.js";

/** @import { Children } from "../../core/dom.js" */
/**
 * @typedef {object} Schema
 * @property {string} [$ref] @property {string | string[]} [type] @property {string} [format]
 * @property {string} [description] @property {string[]} [enum] @property {Schema} [items]
 * @property {Schema[]} [allOf] @property {Schema[]} [oneOf]
 * @property {Record<string, Schema>} [properties] @property {string[]} [required]
 */
/** @typedef {Record<string, Schema>} Schemas */
/** @typedef {{ name: string, required: boolean, schema: Schema }} Field */

/** @param {Children} title @param {() => Node} content It is made when it is first opened. */
export function lazyDetails(title, content) {
  const details = h("details", {}, h("summary", {}, title));
  details.addEventListener("toggle", () => details.append(content()), { once: true });
  return details;
}

/** @param {Schema} schema @param {Schemas} schemas */
export function schemaView(schema, schemas) {
  const fields = fieldsOf(schema, schemas);
  return fields.length ? fieldList(fields, schemas) : h("p", {}, typeName(schema, schemas));
}

/** @param {Field[]} fields @param {Schemas} schemas @returns {HTMLElement} */
export function fieldList(fields, schemas) {
  const items = fields.map(({ name, required, schema }) => {
    const inner = fieldsOf(schema, schemas);
    const title = [code(name), h("small", {}, typeName(schema, schemas), required && ", required")];
    const about = schema.description ?? alternatives(schema, schemas).find((each) => each.description)?.description;
    const head = [h("span", {}, title), about && h("p", {}, prose(about))];
    return h("li", {}, inner.length ? lazyDetails(head, () => fieldList(inner, schemas)) : head);
  });
  return h("ul", { class: "schema" }, items);
}

/** What a value may be, besides null. @param {Schema} schema @param {Schemas} schemas @returns {Schema[]} */
export function alternatives({ $ref, oneOf, ...own }, schemas) {
  if ($ref) return alternatives({ ...schemas[$ref.slice($ref.lastIndexOf("/") + 1)], ...own }, schemas);
  return oneOf?.flatMap((each) => alternatives(each, schemas)) ?? (own.type === "null" ? [] : [own]);
}

/** @param {Schema} schema @param {Schemas} schemas @returns {Field[]} */
export const fieldsOf = (schema, schemas) =>
  alternatives(schema, schemas).flatMap(({ items, allOf = [], properties = {}, required = [] }) => [
    ...[...allOf, ...(items ? [items] : [])].flatMap((part) => fieldsOf(part, schemas)),
    ...Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required.includes(name) })),
  ]);

/** @param {Schema} schema @param {Schemas} schemas @returns {string} */
function typeName(schema, schemas) {
  const names = alternatives(schema, schemas).map(({ type = "object", format, items, enum: values }) => {
    if (items) return `list of ${typeName(items, schemas)}`;
    const [kind] = [type].flat();
    return values?.join(" | ") ?? (kind === "string" && format ? format : kind);
  });
  return [...new Set(names)].join(" or ");
}
