import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { NONE } from "../../core/format.js";
import { href } from "../../core/route.js";
import { may } from "../../core/session.js";
import { card, empty, heading } from "../../ui/parts.js";
import { pagedTable } from "../../ui/table.js";
import { describeAreas } from "./areas.js";

/** @type {import("../../ui/table.js").Column<Api.StoredZone>[]} */
const COLUMNS = [
  ["Zone", ({ id }) => h("a", { href: href("zone", { id }) }, id), "name"],
  ["Includes", (zone) => describeAreas(zone.include)],
  ["Except", (zone) => describeAreas(zone.exclude ?? []) || NONE],
];

export async function zonesPage() {
  const add = may("administer") && h("a", { class: "button primary", href: href("zone") }, "New zone");
  const none = () => empty("No zones yet", "A rate with no zone ships anywhere.");
  return [
    heading("Zones", "The places that a rate can ship to.", add),
    card(
      null,
      pagedTable(COLUMNS, (page) => get("/v1/zones", page), none),
    ),
  ];
}
