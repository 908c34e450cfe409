// A command that calls a route, with a sample of each field that it needs.

import { alternatives, fieldsOf } from "./schema.js";

/** @import { Schema, Schemas } from "./schema.js" */

/** By a field's name. @type {Record<string, unknown>} */
const SAMPLES = {
  sku: "MUG-NAVY",
  skus: ["MUG-NAVY"],
  country: "US",
  postal_code: "10001",
  warehouse: "edison",
  from: "edison",
  to: "reno",
  name: "Web checkout",
  url: "https://shop.example/events",
  after: "now",
  counted_at: "now",
  ttl_seconds: 600,
  breaks: [1],
  prices: { 2: [1020] },
};
/** A request would do nothing, or be refused, without these. */
const USUAL = ["postal_code", "country", "sku", "counted_at"];

/** @param {string} name @param {Schema} schema @param {Schemas} schemas @returns {unknown} */
function sample(name, schema, schemas) {
  const [{ type, format, items, enum: values } = {}] = alternatives(schema, schemas);
  if (values) return values[name === "to" ? 1 : 0];
  if (name in SAMPLES) return SAMPLES[name];
  if (items) return [sample("", items, schemas)];
  const kind = [type].flat()[0];
  if (kind === "string") return format === "date" ? "2030-01-31" : name.toUpperCase() || "TEXT";
  if (kind === "integer" || kind === "number") return 1;
  const needed = fieldsOf(schema, schemas).filter((field) => field.required || USUAL.includes(field.name));
  return Object.fromEntries(needed.map((field) => [field.name, sample(field.name, field.schema, schemas)]));
}

/** @param {import("./reference.js").Operation} operation @param {Schemas} schemas */
export function curlFor({ method, path, parameters = [], requestBody, security }, schemas) {
  const needed = parameters.filter(
    (one) =>
      one.in === "query" &&
      (one.required ||
        (method === "POST" && one.name === "counted_at") ||
        (method === "GET" && one.name === "sku" && !path.includes("{"))),
  );
  const query = new URLSearchParams(needed.map(({ name, schema }) => [name, String(sample(name, schema, schemas))]));
  const url = new URL(`.${path.replace(/\{(\w+)\}/g, (_, name) => name.toUpperCase())}`, location.href);
  const json = requestBody?.content?.["application/json"]?.schema;
  const lines = [
    `curl -X ${method} '${url}${query.size ? `?${query}` : ""}'`,
    security && '-H "Authorization: Bearer $KEY"',
    parameters.some(({ name }) => name === "Idempotency-Key") && '-H "Idempotency-Key: $(uuidgen)"',
    json ? `-d '${JSON.stringify(sample("", json, schemas))}'` : requestBody && "--data-binary @FILE",
  ];
  return lines.filter(Boolean).join(" \\\n  ");
}
