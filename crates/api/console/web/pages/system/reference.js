// The API's reference, drawn from its OpenAPI document.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { field, filters, input } from "../../ui/form.js";
import { card, code, empty, heading, padded } from "../../ui/parts.js";
import { fieldList, lazyDetails, schemaView } from "./schema.js";

/** @import { Schema, Schemas } from "./schema.js" */
/** @typedef {{ description?: string, content?: Record<string, { schema: Schema }> }} Body */
/**
 * @typedef {object} Operation
 * @property {string} method @property {string} path @property {string} summary @property {string[]} tags
 * @property {{ name: string, in: string, required: boolean, description?: string, schema: Schema }[]} [parameters]
 * @property {Body} [requestBody] @property {Record<string, Body>} responses
 */

export async function referencePage() {
  const { paths, components } = await get("/openapi.json");
  /** @type {Operation[]} */
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
  const search = input("", { type: "search", placeholder: "A path or a word" });
  const groups = h("div", { class: "stack" });

  function apply() {
    const wanted = search.value.trim().toLowerCase();
    const found = operations.filter(({ method, path, summary }) =>
      `${method} ${path} ${summary}`.toLowerCase().includes(wanted),
    );
    const tags = [...new Set(found.map((operation) => operation.tags[0]))].sort();
    const group = (/** @type {string | undefined} */ tag) =>
      card(
        tag,
        found.filter((operation) => operation.tags[0] === tag).map((operation) => entry(operation, components.schemas)),
      );
    fill(groups, tags.length ? tags.map(group) : card(null, empty("No route matches")));
  }

  apply();
  const about = [
    "Routes under ",
    code("/v1"),
    " need ",
    code("Authorization: Bearer KEY"),
    ". Money is in minor units.",
  ];
  return [
    heading("API reference", about, h("a", { class: "button", href: "openapi.json" }, "openapi.json")),
    card(null, filters(apply, field("Search", search))),
    groups,
  ];
}

/** @param {Operation} operation @param {Schemas} schemas */
function entry({ method, path, summary, parameters = [], requestBody, responses }, schemas) {
  /** @param {string} title @param {Body} body */
  const part = (title, { content = {} }) =>
    Object.entries(content).map(([type, { schema }]) =>
      h("div", {}, h("h3", {}, title, " ", h("small", {}, type)), schemaView(schema, schemas)),
    );
  const named = parameters.map(({ name, required, description, schema, in: place }) => {
    return { name, required, schema: { ...schema, description: description ?? `In the ${place}.` } };
  });
  const title = [h("span", { class: `method ${method.toLowerCase()}` }, method), code(path), h("small", {}, summary)];
  const details = lazyDetails(title, () =>
    padded(
      named.length > 0 && h("div", {}, h("h3", {}, "Parameters"), fieldList(named, schemas)),
      requestBody && part("Request", requestBody),
      Object.entries(responses).flatMap(([status, body]) =>
        body.content
          ? part(status === "default" ? "A refusal" : `Answer ${status}`, body)
          : h("h3", {}, `Answer ${status}, with no body`),
      ),
    ),
  );
  details.className = "entry";
  return details;
}
