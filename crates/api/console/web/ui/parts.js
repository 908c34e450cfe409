// The pieces that every page is made of.

import { h } from "../core/dom.js";
import { words } from "../core/format.js";
import { href, lastVisit } from "../core/route.js";
import { icon } from "./icons.js";

/** @import { Query } from "../core/api.js" */
/** @import { Children } from "../core/dom.js" */
/** @typedef {"good" | "info" | "warning" | "bad" | "quiet"} Tone */

/** @type {Record<string, Tone>} */
const STATUS_TONES = {
  held: "warning",
  confirmed: "info",
  fulfilled: "good",
  shipped: "good",
  open: "info",
  in_transit: "info",
  received: "good",
};

/** @param {Children} title @param {Children} about @param {Children[]} actions */
export const heading = (title, about, ...actions) =>
  h(
    "header",
    { class: "heading" },
    h("div", {}, h("h1", {}, title), h("p", {}, about)),
    h("div", { class: "actions" }, ...actions),
  );

/** @param {Children} text @param {string} page @param {Query} [query] */
export const link = (text, page, query) => h("a", { href: href(page, query) }, text);

/** @param {Children} text @param {string} page @param {Query} [query] */
export const linkButton = (text, page, query, kind = "") =>
  h("a", { class: `button ${kind}`, href: href(page, query) }, text);

/** A link to a list as it was left. @param {string} title @param {string} page @param {Query} [query] For a first visit. */
export const backTo = (title, page, query) => h("a", { class: "back", href: lastVisit(page, query) }, `← ${title}`);

/** @param {Children} title @param {Children[]} content */
export const card = (title, ...content) => h("section", { class: "card" }, title && h("h2", {}, title), ...content);

/** A card with buttons beside its title. @param {string} title @param {Children} actions @param {Children[]} content */
export const cardWith = (title, actions, ...content) =>
  card(null, h("header", { class: "spread" }, h("h2", {}, title), h("div", { class: "actions" }, actions)), ...content);

/** @param {Children[]} content */
export const padded = (...content) => h("div", { class: "padded stack" }, ...content);

/** @param {Children} text @param {Tone} tone */
export const badge = (text, tone) => h("span", { class: `badge ${tone}` }, text);

/** @param {Api.Status | Api.ShipmentStatus | Api.InboundStatus | Api.TransferStatus} status */
export const statusBadge = (status) => badge(words(status), STATUS_TONES[status] ?? "quiet");

/** @param {Tone} tone @param {Children[]} content */
export const notice = (tone, ...content) =>
  h("div", { class: `notice ${tone}`, role: tone === "bad" || tone === "warning" ? "alert" : "status" }, ...content);

/** @param {string} title @param {Children} [advice] */
export const empty = (title, advice) => h("div", { class: "empty" }, h("strong", {}, title), h("p", {}, advice));

/** @param {Children} main @param {Children} detail */
export const twoLines = (main, detail) => [h("div", {}, main), h("small", {}, detail)];

/** @param {Children} text */
export const code = (text) => h("code", {}, text);

/** The API marks code, and what it quotes, with backticks. @param {string} text */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? code(part) : part));

/** @param {Children} label @param {() => unknown} onclick @param {string} [kind] */
export const button = (label, onclick, kind) => h("button", { type: "button", class: kind, onclick }, label);

/** @param {import("./icons.js").Icon} name @param {string} label @param {() => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  h("button", { type: "button", class: "square", "aria-label": label, title: label, onclick }, icon(name));

/** A row of headline figures. @param {Record<string, Children>} figures */
export const stats = (figures) => terms("stats", figures);

/** @param {Record<string, Children>} details */
export const facts = (details) => terms("facts", details);

/** @param {string} kind @param {Record<string, Children>} values */
function terms(kind, values) {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== false);
  return h(
    "dl",
    { class: kind },
    given.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value))),
  );
}
