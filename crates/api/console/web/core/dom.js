// Elements are built here and never parsed from strings, so users' text stays text.

/** @typedef {Node | string | number | false | null | undefined} Content */
/** @typedef {Content | { [at: number]: Children, length: number }} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An element. An attribute whose value is a function, such as `onclick`, becomes a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Children[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces what an element holds.
 * @template {Element} Parent
 * @param {Parent} parent @param {Children[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
  return parent;
}

/** @param {Children} content @returns {(Node | string)[]} */
function nodes(content) {
  if (content == null || content === false) return [];
  if (content instanceof Node) return [content];
  return typeof content === "object" ? Array.from(content).flatMap(nodes) : [String(content)];
}
