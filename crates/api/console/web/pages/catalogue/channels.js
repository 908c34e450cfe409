import { get } from "../../core/api.js";
import { abridge } from "../../core/format.js";
import { may } from "../../core/session.js";
import { empty, heading, link, linkButton, twoLines } from "../../ui/parts.js";
import { listing } from "../../ui/table.js";

/** @type {import("../../ui/table.js").Column<Api.StoredChannel>[]} */
const COLUMNS = [
  ["Channel", ({ id, name }) => twoLines(link(name ?? id, "channel", { id }), id), "name"],
  ["Takes from", ({ warehouses }) => abridge(warehouses ?? [], ", ") || "Every warehouse"],
];

/** @param {URLSearchParams} params */
export async function channelsPage(params) {
  const about =
    "The places that sell from the same shelves. Protect or cap a channel's units on a SKU's own page, under Stock.";
  return [
    heading("Channels", about, may("administer") && linkButton("New channel", "channel", {}, "primary")),
    listing(params, {
      columns: COLUMNS,
      fetchPage: (page) => get("/v1/channels", page),
      whenEmpty: () => empty("No channels yet", "Orders need none."),
    }),
  ];
}
