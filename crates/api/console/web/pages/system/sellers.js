import { get } from "../../core/api.js";
import { number } from "../../core/format.js";
import { badge, empty, heading, link } from "../../ui/parts.js";
import { listing } from "../../ui/table.js";

const REST_MS = 9000;

/** @param {Api.Seller} seller */
export const standing = ({ suspended }) => (suspended ? badge("Suspended", "bad") : badge("Selling", "good"));

/** @param {string} title @param {string} quota @returns {import("../../ui/table.js").Column<Api.Seller>} */
const usage = (title, quota) => [
  title,
  ({ quotas }) => `${number(quotas[quota]?.used)} of ${number(quotas[quota]?.limit)}`,
  "figure",
];

/** @type {import("../../ui/table.js").Column<Api.Seller>[]} */
const COLUMNS = [
  ["Seller", ({ id }) => link(id, "seller", { id }), "name wide"],
  ["Status", standing],
  usage("Warehouses", "warehouses"),
  usage("Cells", "cells"),
  usage("Products", "products"),
];

/** @param {URLSearchParams} params */
export async function sellersPage(params) {
  const whenEmpty = () => empty("No sellers yet", ["A seller begins with ", link("a key of its own", "keys"), "."]);
  return [
    heading("Sellers", "Those who sell their own stock here, and how much of their quotas they use."),
    listing(params, { columns: COLUMNS, fetchPage: (page) => get("/v1/sellers", page), whenEmpty, restMs: REST_MS }),
  ];
}
