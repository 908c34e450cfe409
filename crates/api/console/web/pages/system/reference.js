// The API's reference, drawn from its OpenAPI document.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { field, filters, input } from "../../ui/fields.js";
import { card, code, empty, heading, padded, prose } from "../../ui/parts.js";
import { curlFor } from "./examples.js";
import { fieldList, lazyDetails, schemaView } from "./schema.js";

/** @import { Schema, Schemas } from "./schema.js" */
/** @typedef {{ description?: string, content?: Record<string, { schema: Schema }> }} Body */
/**
 * @typedef {object} Operation
 * @property {string} method @property {string} path @property {string} summary @property {string[]} tags
 * @property {string} operationId @property {string} [description] @property {object[]} [security] @property {string[]} [roles]
 * @property {{ name: string, in: string, required: boolean, description?: string, schema: Schema }[]} [parameters]
 * @property {Body} [requestBody] @property {Record<string, Body>} responses
 */

/** @type {Record<string, string>} */
const PLACES = { path: "In the path.", query: "In the query.", header: "A header." };

export async function referencePage() {
  const { paths, components } = await get("/openapi.json");
  /** @type {Operation[]} */
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      roles: operation["x-roles"],
      path,
      method: method.toUpperCase(),
    })),
  );
  const search = input("", { type: "search", placeholder: "A path or a word" });
  const groups = h("div", { class: "stack" });

  function apply() {
    const wanted = search.value.trim().toLowerCase();
    const found = operations.filter(({ method, path, summary, operationId, description = "", tags }) =>
      `${method} ${path} ${summary} ${operationId.replaceAll("_", " ")} ${description} ${tags}`
        .toLowerCase()
        .includes(wanted),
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
function entry(operation, schemas) {
  const { method, path, summary, description, roles, parameters = [], requestBody, responses } = operation;
  /** @param {string} title @param {Body} body */
  const part = (title, { content = {} }) =>
    Object.entries(content).map(([type, { schema }]) =>
      h("div", {}, h("h3", {}, title, " ", h("small", {}, type)), schemaView(schema, schemas)),
    );
  const named = parameters.map(({ name, required, description, schema, in: place }) => {
    return { name, required, schema: { ...schema, description: `${PLACES[place]} ${description ?? ""}` } };
  });
  const title = [h("span", { class: `method ${method.toLowerCase()}` }, method), code(path), h("small", {}, summary)];
  const details = lazyDetails(title, () =>
    padded(
      description && h("p", {}, prose(description)),
      h("p", {}, roles ? `For the roles: ${roles.join(", ")}.` : "It needs no key."),
      h("div", {}, h("h3", {}, "Example"), h("pre", {}, curlFor(operation, schemas))),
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
