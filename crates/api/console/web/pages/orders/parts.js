// What the pages about orders share.

import { h } from "../../core/dom.js";
import { number, shortId } from "../../core/format.js";
import { href } from "../../core/route.js";
import { may } from "../../core/session.js";
import { code } from "../../ui/parts.js";

/** @param {string} id @param {string | null} [reference] */
export function reservationLink(id, reference) {
  const name = reference ?? code(shortId(id));
  return may("sell") ? h("a", { href: href("reservation", { id }) }, name) : h("span", { title: id }, name);
}

/** @param {{ sku: string, quantity: number }[]} lines */
export function lineList(lines, most = Infinity) {
  const items = lines.slice(0, most).map((line) => h("li", {}, h("span", {}, `${number(line.quantity)} × `), line.sku));
  return h(
    "ul",
    { class: "lines" },
    items,
    lines.length > most && h("li", {}, h("span", {}, `and ${number(lines.length - most)} more`)),
  );
}

/** A shipment's lines, as the units that are still to be sent. @param {Api.Shipment} shipment */
export const unsent = (shipment) =>
  shipment.lines
    .map((line) => ({ ...line, quantity: line.quantity - line.shipped - line.cancelled }))
    .filter((line) => line.quantity > 0);
